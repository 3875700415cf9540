"""A ladder of prizes, as people type it or paste it from a lobby, and as short text again."""

import re
from collections.abc import Sequence
from itertools import groupby

from pokertui.core.errors import PokerError, quoted
from pokertui.core.inputs.amounts import CURRENCY, amount, amounts
from pokertui.core.tournament.field import MAX_PLAYERS

_PLACE = r"#?(\d{1,3},\d{3}(?= ?(?:[-–:]|st|nd|rd|th|to))|\d{1,9})(?:st|nd|rd|th)?"
_PRIZE = (
    rf"(?:{CURRENCY} ?)?\d+(?:,\d{{3}}(?!\d| ?[-–:]\s*\S))*(?:\.\d+)?(?:[km]\b)?(?: ?%|[$€£](?!\d)| [$€£](?! ?\d))?"
)
_ROW = re.compile(
    rf"{_PLACE}(?: ?(?:[-–—]|to) ?{_PLACE})?(?: places?)?(?:\s*[:=)–-]\s*|\.?\s+|[,;|]\s*)({_PRIZE})"
    r"(?: each| tickets?| ?\+ ?bounty| ?\([^()]{0,30}\))*(?:[\s,;/|]+|$)",
    re.IGNORECASE,
)
_HEADING = re.compile(rf"(?:(?!{CURRENCY})[^\d#.-])*")
# Places that nothing marks show by a first "prize" of 1 that is followed by a larger one, and then by a 2.
_BARE_PLACES = r"^1[\s,;|]+\D?(?:[2-9]|1\d|1,\d{3}\b)(?s:.*)[\s,;]2\b"
_HAS_PLACES = re.compile(rf":|\d(?:st|nd|rd|th)\b|\d ?(?:[-–—]|to) ?\d|^#|^1[.)]\s|{_BARE_PLACES}")


def typed_ladder(value: object) -> tuple[float, ...]:
    """Prizes from first place down: a plain list, or places and ranges of places, each with its prize.

    >>> typed_ladder("1: $5,000, 2: 3.2k, 3-4: 900")
    (5000.0, 3200.0, 900.0, 900.0)
    """
    if not isinstance(value, str):
        return amounts(value)
    text = value.replace("\xa0", " ").strip()
    rows = text[heading.end() :] if (heading := _HEADING.match(text)) else text
    return _by_place(rows) if _HAS_PLACES.search(rows.lower()) else amounts(text)


def _by_place(text: str) -> tuple[float, ...]:
    rows, at = [], 0
    while at < len(text):
        if not (row := _ROW.match(text, at)):
            raise PokerError(f"{quoted(text[at:])} is not a place and its prize. Write 1: 5000, 2: 3200, 3-6: 900.")
        first, last = (int(place.replace(",", "")) for place in (row[1], row[2] or row[1]))
        if not 1 <= first <= last <= MAX_PLAYERS:
            raise PokerError(f"in {quoted(row[0].strip(' ,;'))}, places must run upwards from 1 to {MAX_PLAYERS:,}.")
        rows.append((first, last, amount(row[3])))
        at = row.end()
    ladder: list[float] = []
    for first, last, prize in sorted(rows):
        if first <= len(ladder):
            raise PokerError(f"place {first:,} is listed twice.")
        if first > len(ladder) + 1:
            raise PokerError(f"place {len(ladder) + 1:,} has no prize. List every place from the first down.")
        ladder += [prize] * (last + 1 - first)
    return tuple(ladder)


def ladder_text(payouts: Sequence[float]) -> str:
    """Text that reads back as this ladder. A long one is written with ranges of places.

    >>> ladder_text([50, 30, 20]), ladder_text([90, *[10] * 10])
    ('50, 30, 20', '1: 90, 2-11: 10')
    """
    if len(payouts) <= 10:
        return ", ".join(f"{prize:.12g}" for prize in payouts)
    rows, last = [], 0
    for prize, equal in groupby(payouts):
        first, last = last + 1, last + len(list(equal))
        rows.append(f"{first}-{last}: {prize:.12g}" if last > first else f"{first}: {prize:.12g}")
    return ", ".join(rows)


def check_ladder(payouts: Sequence[float], players: int) -> None:
    if not any(payouts):
        raise PokerError("nothing is paid. List the prizes from first place down, as in 50, 30, 20.")
    for place in range(1, len(payouts)):
        if payouts[place] > payouts[place - 1]:
            raise PokerError(
                f"place {place + 1} pays {payouts[place]:g}, more than place {place}. List prizes from the top, "
                "with a comma and a space between them."
            )
    if (places := sum(prize > 0 for prize in payouts)) > players:
        raise PokerError(
            f"{places:,} places are paid, but {players:,} seats have chips. "
            "List only the prizes still to be won, or add the players at the other tables."
        )
