"""Amounts, cards and dates as poker clients write them, in any locale."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from pokertui.core.cards import RANKS, SUITS, Cards
from pokertui.core.errors import PokerError, quoted

_NUMBER = r"\d(?:[\d.,']{0,20}\d)?(?: \d{3}(?!\d)){0,4}(?:[.,]\d\d?(?!\d))?(?:[km]\b)?"
MONEY = rf"(?:(?:[a-z]{{1,2}}\$|rs\.?|[^\w\s/()\[\]+:,.#-]) ?)?({_NUMBER})(?: ?(?:[$€£₹¥₽]|(?:usd|eur|gbp)\b))?"
STAKES = re.compile(rf"{MONEY} ?/ ?{MONEY}(?: ?/ ?{MONEY})?", re.IGNORECASE)
_AMOUNT = re.compile(_NUMBER, re.IGNORECASE)
_MAX_AMOUNT = 10**15

_CARDS = {
    spelling: 4 * at + suit_at
    for at, rank in enumerate(RANKS.lower())
    for suit_at, suit in enumerate(SUITS)
    for spelling in (rank + suit, rank.replace("t", "10") + suit)
}
_RANKS = {rank: at for at, rank in enumerate(RANKS.lower())} | {
    "10": 8,
    "kn": 9,
    "b": 9,
    "d": 10,
    "r": 11,
    "h": 11,
    "e": 12,
}
_RANKS |= {"в": 9, "д": 10, "к": 11, "т": 12}
_SUIT_WORDS = (
    "♣ clubs kreuz trefl trèfle trefle tréboles treboles paus fiori klaveren klöver т",
    "♦ diamonds karo carreau diamantes ouros quadri ruiten ruter б",
    "♥ hearts herz kier cœur coeur corazones copas cuori harten hjärter ч",
    "♠ spades pik pique picas espadas picche schoppen spader п",
)
_SUITS = {word: at for at, words in enumerate(_SUIT_WORDS) for word in words.split()}
_INITIALS = ("cdhs", "tdcp", "poce", "fqcp", "krhs")  # English, Spanish, Portuguese, Italian, Dutch and Swedish
_CARD = re.compile(r"(10|kn(?=.)|.)(.+)")

_MONTHS = (
    "jan ene gen янв", "feb fév fev фев", "mar mär mrz maa мар", "apr avr abr апр", "may mai mag mei maj мая май",
    "jun juin giu июн", "jul juil lug июл", "aug aoû aou ago авг", "sep set сен", "oct okt ott out окт", "nov ноя",
    "dec dez déc dic дек",
)  # fmt: skip
_MONTH_OF = {start: at for at, starts in enumerate(_MONTHS, 1) for start in starts.split()}
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?))?(?: ?(?P<half>[ap])m\b)?"
_WORD = r"(?P<month>[^\W\d]{3,12})\.?"
_DATES = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?: - |[ t]){_CLOCK}",
        rf"(?P<day>\d\d?)[-/. ](?P<month>\d\d?)[-/. ](?P<year>\d{{4}}) {_CLOCK}",
        rf"(?P<day>\d\d?)[-/. ]{_WORD}[-/. ](?P<year>\d{{4}}) {_CLOCK}",
        rf"{_WORD} (?P<day>\d\d?),? {_CLOCK}(?: \S{{1,10}})? (?P<year>\d{{4}})",
    )
]


@lru_cache(1 << 16)
def amount(text: str) -> int:
    """The first in the text, in hundredths. A separator before exactly three digits marks thousands."""
    if text.isdecimal() and len(text) < 13:
        return 100 * int(text)
    if not (found := _AMOUNT.search(text)):
        raise PokerError(f"{quoted(text)} is not an amount")
    number = found[0].lower().replace(" ", "").replace("'", "")
    scale = {"k": 1000, "m": 10**6}.get(number[-1], 1)
    *groups, last = re.split("[.,]", number.rstrip("km"))
    is_decimal = groups and (len(last) != 3 or groups == ["0"] or scale > 1)
    value = int("".join([*groups, last])) * scale * 100
    if is_decimal:
        value = (2 * value // 10 ** len(last) + 1) // 2
    if value > _MAX_AMOUNT:
        raise PokerError(f"{quoted(text)} is too large an amount")
    return value


def cards_of(texts: Sequence[str]) -> list[Cards]:
    """All of a hand's cards at once, since the initials of translated suits make sense only together."""
    groups = [text.lower().replace(",", " ").split() for text in texts]
    with suppress(KeyError):
        return [tuple([_CARDS[word] for word in words]) for words in groups]
    split = {word: _CARD.fullmatch(word) for words in groups for word in words if word.strip("x?")}
    letters = {found[2] for found in split.values() if found} - _SUITS.keys()
    initials = next((each for each in _INITIALS if letters <= set(each)), _INITIALS[0])
    suits, cards = _SUITS | {letter: at for at, letter in enumerate(initials)}, {}
    ranks = _RANKS | {"v": 10 if initials == _INITIALS[-1] else 9}  # a Dutch queen, or a French jack
    for word, found in split.items():
        if not found or found[1] not in ranks or found[2] not in suits:
            raise PokerError(f"{quoted(word)} is not a card")
        cards[word] = 4 * ranks[found[1]] + suits[found[2]]
    return [tuple(cards[word] for word in words if word in cards) for words in groups]


def time_in(text: str) -> str:
    """The first date and time, or nothing. Where day and month could be either way round, see `date_order.py`."""
    for form in _DATES:
        if found := form.search(text):
            word, half = found["month"].lower(), (found["half"] or "").lower()
            month = int(word) if word.isdecimal() else _MONTH_OF.get(word[:4]) or _MONTH_OF.get(word[:3], 0)
            day, hour = int(found["day"]), int(found["hour"])
            may_be_american = half and day <= 12 and re.match(r"\d+[-/]", found[0])
            if form is _DATES[1] and (month > 12 or may_be_american):
                day, month = month, day
            if half:
                hour = hour % 12 + (12 if half == "p" else 0)
            with suppress(ValueError):
                return str(
                    datetime(int(found["year"]), month, day, hour, int(found["minute"]), int(found["second"] or 0))
                )
    return ""
