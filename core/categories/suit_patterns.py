"""Hands by their suits, whatever the board: those with a heart, with two clubs, or with no spade."""

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.cards import COMBO_CARDS
from pokertui.core.categories.names import known_name

_SUIT_NAMES = ("club", "diamond", "heart", "spade")


def _patterns() -> dict[str, Bools]:
    first, second = (COMBO_CARDS & 3).T
    found = {"suited": first == second, "offsuit": first != second}
    for suit, name in reversed(list(enumerate(_SUIT_NAMES))):
        held = np.count_nonzero([first == suit, second == suit], axis=0)
        found |= {f"any_{name}": held > 0, f"one_{name}": held == 1, f"two_{name}s": held == 2, f"no_{name}": held == 0}
    return found


SUIT_PATTERNS = _patterns()  # a [combo] mask for each name


def suit_pattern(text: str) -> str:
    """A typed name in its standard spelling. Empty text is every hand, and stays empty."""
    return known_name(text, SUIT_PATTERNS, "a suit pattern") if text.strip() else ""
