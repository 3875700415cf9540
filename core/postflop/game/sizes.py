"""Bet sizes as people write them: `33`, `2.5x`, `20c`, `2e`, `a`."""

import re
from typing import Literal, NamedTuple

import numpy as np

from pokertui.core.errors import PokerError, quoted

MAX_SIZES = 32  # at one node


class Size(NamedTuple):
    unit: Literal["%", "x", "c", "e", "a"]  # of the pot, times the bet, chips, geometric, all-in
    amount: float = 0.0  # for "e", the streets to get all-in over; 0 means all that remain

    def __str__(self) -> str:
        return (np.format_float_positional(self.amount, trim="-") if self.amount else "") + self.unit


ALL_IN = Size("a")


def parse_sizes(text: str, *, raising: bool) -> tuple[Size, ...]:
    """Distinct sizes in the order written. Only a raise may be a multiple of the bet."""
    tidy = re.sub(r"all[ -]?in", "a", re.sub(r"(?<=\d) +(?=[%xc])", "", text.lower()))
    if comma := re.search(r"(?<![\d.])(0,\d+|\d,\d+x)", tidy):
        raise PokerError(
            f"{quoted(comma[0])} may hold a decimal comma. Write {comma[0].replace(',', '.')}, or add a space."
        )
    sizes = tuple(dict.fromkeys(_parse_size(word, raising) for word in re.findall(r"[^\s,;]+", tidy)))
    if len(sizes) > MAX_SIZES:
        raise PokerError(f"{len(sizes)} sizes is more than the {MAX_SIZES} allowed at one node. Remove some.")
    return sizes


def format_sizes(sizes: tuple[Size, ...]) -> str:
    return ", ".join(map(str, sizes))


def _parse_size(word: str, raising: bool) -> Size:
    if word == "a":
        return ALL_IN
    if geometric := re.fullmatch("([1-9]?)e", word):
        return Size("e", int(geometric[1] or 0))
    match = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)([%xc]?)", word)
    if not match or not 0 < float(match[1]) <= 1e9:
        raise PokerError(
            f"{quoted(word)} is not a size. Write 33 (percent of the pot), 2.5x (the bet), 20c (chips), "
            "e or 2e (geometric), or a (all-in)."
        )
    amount = float(match[1])
    if match[2] != "x":
        return Size("c" if match[2] == "c" else "%", amount)
    if not raising:
        raise PokerError(f"{word} is a multiple of the bet, so it sizes raises only. For a bet, write a percentage.")
    if amount <= 1:
        raise PokerError(f"{word} is no raise. Write a multiple above 1, such as 2.5x.")
    return Size("x", amount)
