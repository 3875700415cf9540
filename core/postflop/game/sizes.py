"""Bet sizes as people write them: `33`, `2.5x`, `20c`, `2e`, `a`, `a<=300`."""

import re
from typing import Literal, NamedTuple

import numpy as np

from pokertui.core.errors import PokerError, quoted

MAX_SIZES = 32  # at one node


class Size(NamedTuple):
    unit: Literal["%", "x", "c", "e", "a"]  # of the pot, times the bet, chips, geometric, all-in
    amount: float = 0.0  # see `__str__` for "e" and "a", where it may be 0

    def __str__(self) -> str:
        """`2e` is all-in over two streets, and `e` over all that remain. `a<=300` is offered up to 300% of the pot."""
        amount = np.format_float_positional(self.amount, trim="-") if self.amount else ""
        return f"a<={amount}" if self.unit == "a" and amount else amount + self.unit


ALL_IN = Size("a")


def parse_sizes(text: str, *, raising: bool, bare_is_percent: bool = False) -> tuple[Size, ...]:
    """Distinct sizes in the order written. Only a raise may be a multiple of the bet.

    A small number with no unit is refused, unless it is known to be a percentage.
    """
    tidy = re.sub(r"all[ -]?in|\bai\b", "a", re.sub(r"(?<=\d) +(?=[%xc])| *(?=<=)|(?<=<=) *", "", text.lower()))
    if comma := re.search(r"(?<![\d.])(0,\d+|\d,\d+x)", tidy):
        raise PokerError(
            f"{quoted(comma[0])} may hold a decimal comma. Write {comma[0].replace(',', '.')}, or add a space."
        )
    words = re.findall(r"[^\s,;]+", tidy)
    if bare_is_percent:
        words = [f"{word}%" if re.fullmatch(r"[0-9.]+", word) else word for word in words]
    sizes = tuple(dict.fromkeys(_parse_size(word, raising) for word in words))
    if len(sizes) > MAX_SIZES:
        raise PokerError(f"{len(sizes)} sizes is more than the {MAX_SIZES} allowed at one node. Remove some.")
    return sizes


def format_sizes(sizes: tuple[Size, ...]) -> str:
    return ", ".join(map(str, sizes))


def _parse_size(word: str, raising: bool) -> Size:
    if word == "a":
        return ALL_IN
    if (limited := re.fullmatch(r"a<=([0-9]{1,9}\.?[0-9]*)%?", word)) and float(limited[1]):
        return Size("a", float(limited[1]))
    if geometric := re.fullmatch("([1-9]?)e", word):
        return Size("e", int(geometric[1] or 0))
    match = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)([%xc]?)", word)
    if not match or not 0 < float(match[1]) <= 1e9:
        raise PokerError(
            f"{quoted(word)} is not a size. Write 33 (percent of the pot), 2.5x (the bet), 20c (chips), "
            "e or 2e (geometric), or a (all-in)."
        )
    amount = float(match[1])
    if not match[2] and (amount <= 5 if raising else amount < 5):
        raise PokerError(_readings(amount, raising))
    if match[2] != "x":
        return Size("c" if match[2] == "c" else "%", amount)
    if not raising:
        raise PokerError(f"{word} is a multiple of the bet, so it sizes raises only. For a bet, write a percentage.")
    if amount <= 1:
        raise PokerError(f"{word} is no raise. Write a multiple above 1, such as 2.5x.")
    return Size("x", amount)


def _readings(amount: float, raising: bool) -> str:
    """A bare number is a percentage of the pot, but hardly anyone means one as small as this."""
    other = f"For {amount:g} times the pot, write {100 * amount:g}%."
    if raising and amount > 1:
        other = f"For {amount:g} times the bet, write {amount:g}x."
    return f"{amount:g} has two readings. {other} For {amount:g}% of the pot, write {amount:g}%."
