"""Raise sizes before the flop, as people write them: `2.5`, `9bb`, `3x`, `3x+1x`, `75%`, `a`."""

import re
from typing import Literal, NamedTuple

from pokertui.core.errors import PokerError, quoted

MAX_SIZES = 6  # at one decision
_NUMBER = r"(\d{1,7}(?:\.\d*)?|\.\d+)"


class RaiseSize(NamedTuple):
    unit: Literal["bb", "x", "%", "a"]  # the new total, times the bet, of the pot after a call, all-in
    amount: float = 0.0
    per_caller: float = 0.0  # added for each limper or caller, in the same unit

    def __str__(self) -> str:
        if self.unit == "a":
            return "a"
        return f"{self.amount:.10g}{self.unit}" + (f"+{self.per_caller:.10g}{self.unit}" if self.per_caller else "")


ALL_IN = RaiseSize("a")


def parse_sizes(value: object, *, bare_is_total: bool) -> tuple[RaiseSize, ...]:
    """Distinct sizes, from text or a list. A number with no unit is big blinds, where that is its only reading.

    >>> [str(size) for size in parse_sizes("2.5, 3X + 1, all-in", bare_is_total=True)]
    ['2.5bb', '3x+1x', 'a']
    """
    text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    tidy = re.sub(r"all[ _-]?in|\b(?:ai|jam|shove)\b", "a", text.lower().replace("×", "x"))
    tidy = re.sub(r"(?<=\d) +(?=bb|[x%])| *(?=\+)|(?<=\+) *|raise[: ] *", "", tidy)
    if comma := re.search(r"(?<![\d.])\d{1,2},\d(?![\d.])", tidy):
        cure = f"Write {comma[0].replace(',', '.')}, or add a space."
        raise PokerError(f"{quoted(comma[0])} may hold a decimal comma. {cure}")
    words = [word for word in re.findall(r"[^\s,;]+", tidy) if word != "none"]
    sizes = tuple(dict.fromkeys(_parse_size(word, bare_is_total) for word in words))
    if len(sizes) > MAX_SIZES:
        raise PokerError(f"{len(sizes)} sizes is more than the {MAX_SIZES} allowed at one decision. Remove some.")
    return sizes


def format_sizes(sizes: tuple[RaiseSize, ...]) -> str:
    return ", ".join(map(str, sizes)) or "none"


def _parse_size(word: str, bare_is_total: bool) -> RaiseSize:
    if word == "a":
        return ALL_IN
    match = re.fullmatch(rf"{_NUMBER}(bb|x|%|)(?:\+{_NUMBER}(bb|x|%|))?", word)
    if not match or not float(match[1]):
        raise PokerError(
            f"{quoted(word)} is not a size. Write 2.5bb (the total), 3x (the bet), 3x+1x (and more for each caller), "
            "75% (of the pot) or a (all-in)."
        )
    amount, unit, extra = float(match[1]), match[2] or match[4], float(match[3] or 0)
    if match[4] and match[4] != unit:
        raise PokerError(f"{quoted(word)} mixes two units. Give both parts in one, as in 3x+1x or 4bb+1bb.")
    if not unit and not bare_is_total:
        raise PokerError(f"{amount:g} has two readings. Write {amount:g}x of the bet, or a total of {amount:g}bb.")
    if unit != "%" and amount <= 1:
        raise PokerError(f"{quoted(word)} is no raise. Write a size above 1, such as 2.5{unit}.")
    return RaiseSize("x" if unit == "x" else "%" if unit == "%" else "bb", amount, extra)
