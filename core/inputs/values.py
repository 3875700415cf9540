"""Readers of one value, however it was given: in a file, a flag or a field. Each refuses with its reason."""

import math
import re
from collections.abc import Callable
from typing import TypeVar

from pokertui.core.errors import PokerError, nearest, printable, quoted

T = TypeVar("T")


def number(low: float, high: float) -> Callable[[object], float]:
    """Reads a finite number within bounds. It may stand in quotes."""

    def convert(value: object) -> float:
        if isinstance(value, str) and re.fullmatch(r"\s*\d+(,\d+)+(\.\d*)?\s*", value):
            raise PokerError(f"{quoted(value)} may hold a decimal comma. Use a point, and no thousands separator.")
        try:
            found = float(value) if isinstance(value, int | float | str) and not isinstance(value, bool) else math.nan
        except (ValueError, OverflowError):
            found = math.nan
        if not low <= found <= high:
            raise PokerError(f"expected a number from {low:,.15g} to {high:,.15g}, not {quoted(value)}.")
        return found

    return convert


def percentage(low: float, high: float) -> Callable[[object], float]:
    """The same, and it may end in %."""
    return lambda value: number(low, high)(value.strip().removesuffix("%") if isinstance(value, str) else value)


def share(value: object) -> float:
    """Reads a share from 0 to 1, written as a fraction or with a percent sign."""
    if isinstance(value, str) and value.strip().endswith("%"):
        return percentage(0, 100)(value) / 100
    if (found := number(0, 100)(value)) > 1:
        raise PokerError(f'a share runs from 0 to 1. For {found:g}%, write {found / 100:g} or "{found:g}%".')
    return found


def whole(low: int, high: int) -> Callable[[object], int]:
    """Reads a whole number within bounds."""

    def convert(value: object) -> int:
        found = number(low, high)(value)
        if not found.is_integer():
            raise PokerError(f"expected a whole number, not {quoted(value)}.")
        return int(found)

    return convert


def flag(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "false"):
        raise PokerError(f"expected true or false, not {quoted(value)}.")
    return word == "true"


def text(value: object) -> str:
    if not isinstance(value, str):
        raise PokerError(f'expected text in "quotes", not {quoted(value)}.')
    return value


def label(value: object) -> str:
    """Text that will be displayed."""
    return printable(" ".join(text(value).split()))


def listed(convert: Callable[[object], T]) -> Callable[[object], tuple[T, ...]]:
    """Reads a list, with `convert` for each item."""

    def convert_all(value: object) -> tuple[T, ...]:
        if not isinstance(value, list | tuple):
            raise PokerError(f"expected a list in [brackets], not {quoted(value)}.")
        return tuple(convert(item) for item in value)

    return convert_all


def pair(convert: Callable[[object], T]) -> Callable[[object], tuple[T, T]]:
    """Reads a list of two: OOP's and IP's."""

    def convert_both(value: object) -> tuple[T, T]:
        items = listed(convert)(value)
        if len(items) != 2:
            raise PokerError(f"expected two values, [OOP, IP], not {len(items)}.")
        return items[0], items[1]

    return convert_both


def one_of(choices: tuple[str, ...]) -> Callable[[object], str]:
    """Reads one of these words, in any letter case, and with spaces, hyphens or underscores alike."""

    def convert(value: object) -> str:
        word = re.sub("[ _-]", "", text(value).lower()).replace("color", "colour")
        for choice in choices:
            if re.sub("[_-]", "", choice) == word:
                return choice
        raise PokerError(f"{quoted(value)} is not known. {nearest(word, choices)}")

    return convert
