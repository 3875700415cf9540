"""The currency of a game, and what it cost to enter a tournament."""

import re
from functools import lru_cache

from pokertui.core.history.parsing.notation import amount

_CODE = re.compile(r"(?<![a-z])(?:usdt?|eur|gbp|cad|aud|inr|cny|jpy|brl|rub|sek|dkk|chf)(?![a-z])", re.IGNORECASE)
_SIGNS = {"R$": "BRL", "C$": "CAD", "$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY", "₽": "RUB", "₮": "USDT"}
_FIGURE = r"\d(?:[\d.,]{0,14}\d)?"
_PART = rf"[^\d\s+]{{0,3}}({_FIGURE})(?: ?[^\d\s+]{{1,3}})?"
_PARTS = re.compile(rf"{_PART} ?[+/] ?{_PART}(?: ?[+/] ?{_PART})?")
_PRICE = re.compile(rf"(?:[$€£₹¥₽₮] ?({_FIGURE})|({_FIGURE}) ?[$€£₹¥₽])(?![\d.,]*(?:[km]\b| ?(?:gtd|guar)))", re.I)
_FREE = re.compile(r"\b(?:free(?:roll)?|gratuit)\b|бесплатно", re.IGNORECASE)


@lru_cache(1 << 12)
def currency_in(text: str) -> str:
    """Its code. Empty means play money, or that the text does not say.

    >>> [currency_in(text) for text in ("$0.50/$1 CAD", "0,05€/0,10€", "100/200")]
    ['CAD', 'EUR', '']
    """
    if code := _CODE.search(text):
        return code[0].upper()
    return next((code for sign, code in _SIGNS.items() if sign in text), "")


@lru_cache(1 << 12)
def cost_in(text: str) -> int | None:
    """A whole buy-in with its fee, in hundredths. None if the text does not settle it.

    >>> [cost_in(text) for text in ("$10+$1", "Daily Special $25, $5K GTD", "Freeroll $100", "Ticket")]
    [1100, 2500, 0, None]
    """
    if parts := _PARTS.search(text):
        return sum(amount(each) for each in parts.groups() if each)
    if _FREE.search(text):
        return 0
    prices = _PRICE.findall(text)
    return amount("".join(prices[0])) if len(prices) == 1 else None
