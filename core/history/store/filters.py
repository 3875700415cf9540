"""Filters on hands, as people type them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from pokertui.core.errors import PokerError, nearest, printable, quoted
from pokertui.core.history.facts import POT_TYPES, STAGES
from pokertui.core.history.parsing.money import currency_in
from pokertui.core.history.player_stats import POSITIONS, position_group
from pokertui.core.history.results import FORMATS
from pokertui.core.history.sites.readers import READERS
from pokertui.core.history.store.notes import typed_tags
from pokertui.core.history.store.scope import GAMES, OUTCOMES
from pokertui.core.inputs.amounts import amount
from pokertui.core.ranges import parse_range
from pokertui.core.table.positions import position_named
from pokertui.core.units import chips_text, to_cents


def typed_date(text: str) -> str:
    """A year, a month or a day. Empty is no limit."""
    if not text.strip():
        return ""
    if found := re.fullmatch(r"([0-9]{4})(?:[-/.]([0-9]{1,2}))?(?:[-/.]([0-9]{1,2}))?", text.strip()):
        with suppress(ValueError):
            day = date(*(int(each) for each in found.groups("1")))
            return day.isoformat()[: 1 + 3 * (found.lastindex or 1)]
    raise PokerError(f"{quoted(text)} is not a date. Write the year first: 2024, 2024-01 or 2024-01-31.")


def typed_stake(text: str) -> str:
    """The blinds, the big blind alone, or a name that gives a hundred big blinds. A currency may go with it.

    >>> [typed_stake(text) for text in ("$0.25/$0.50", "NL50", "0,5 eur")]
    ['0.5 USD', '0.5', '0.5 EUR']
    """
    figures = re.findall(r"[\d.,]*\d", text)
    if not 1 <= len(figures) <= 2:
        raise PokerError(f"{quoted(text)} is not a stake. Write the blinds, as in 0.25/0.50, or NL50.")
    is_named = len(figures) == 1 and "nl" in text.lower()
    return f"{_money(figures[-1], 0.01 if is_named else 1)} {currency_in(text)}".strip()


def typed_buy_in(text: str) -> str:
    """One amount with its fee, or the least and the most.

    >>> [typed_buy_in(text) for text in ("$10+$1", "5 to 22")]
    ['11', '5-22']
    """
    ends = [re.findall(r"[\d.,]*\d", end) for end in re.split("[-–]|to", text)]
    if len(ends) > 2 or not all(ends):
        raise PokerError(f"{quoted(text)} is not a buy-in. Write an amount with its fee, as in 11, or a span: 5-22.")
    totals = sorted(sum(float(_money(part)) for part in end) for end in ends)
    return "-".join(_money(f"{total:.2f}") for total in totals)


def _money(figure: str, scale: float = 1) -> str:
    value = amount(re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", figure))
    return chips_text(to_cents(value * scale)).replace(",", "")


def _one_of(noun: str, names: Sequence[str], text: str) -> str:
    def plain(name: str) -> str:
        return re.sub(r"[\W_]+", "", name.lower())

    wanted = _OTHER_NAMES.get(plain(text), plain(text))
    if not (found := [name for name in names if plain(name) == wanted]):
        raise PokerError(f"{quoted(text)} is not {noun}. {nearest(text.lower(), names)}")
    return found[0]


def _position(text: str) -> str:
    return "MP" if text.upper() == "MP" else position_group(position_named(text))


def _cards(text: str) -> str:
    if not parse_range(text).weights.any():
        raise PokerError(f"{quoted(text)} has no hands.")
    return printable(text)


def _tag(text: str) -> str:
    if len(tags := typed_tags(text)) != 1:
        raise PokerError(f"{quoted(text)} is not one tag. A tag is one word.")
    return tags[0]


_OTHER_NAMES = {"srp": "singleraised", "sng": "sitandgo", "sitgo": "sitandgo", "hu": "headsup", "spins": "spin"}
_OTHER_NAMES |= {"tournaments": "tournament", "win": "won", "loss": "lost", "3betpot": "3bet", "4betpot": "4bet"}
CHOICES: dict[str, Sequence[str]] = {
    "site": tuple(READERS),
    "game": GAMES,
    "position": POSITIONS,
    "pot": POT_TYPES,
    "street": STAGES[1:],
    "result": tuple(OUTCOMES),
    "format": FORMATS,
}
_READERS: dict[str, Callable[[str], str]] = {
    "since": typed_date,
    "until": typed_date,
    "site": partial(_one_of, "a site", CHOICES["site"]),
    "tournament": lambda text: printable(text.removeprefix("#")),
    "game": partial(_one_of, "a kind of game", GAMES),
    "stake": typed_stake,
    "position": _position,
    "pot": partial(_one_of, "a type of pot", POT_TYPES),
    "street": partial(_one_of, "a street", STAGES),
    "cards": _cards,
    "result": partial(_one_of, "a result", CHOICES["result"]),
    "tag": _tag,
    "buy_in": typed_buy_in,
    "format": partial(_one_of, "a format", FORMATS),
}


def typed_filter(name: str, text: str) -> str:
    """As a `Scope` holds it. Empty is no filter."""
    return _READERS[name](text.strip()) if text.strip() else ""
