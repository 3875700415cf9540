"""The 169 hand classes, such as AKs, and their places in the 13x13 grid."""

import numpy as np

from pokertui.core.arrays import Bools, Doubles, Ints
from pokertui.core.cards import COMBO_CARDS, RANKS, Cards, unblocked

_HIGH, _LOW = (COMBO_CARDS >> 2).T
_SUITED = COMBO_CARDS[:, 0] & 3 == COMBO_CARDS[:, 1] & 3

# [combo] -> 13 * row + column. Aces come first, and suited hands lie above the diagonal.
CELL_OF: Ints = 168 - _SUITED * (13 * _HIGH + _LOW) - ~_SUITED * (13 * _LOW + _HIGH)


def cell_combos(cell: int) -> Bools:
    """[combo]: belongs to the cell."""
    return np.equal(CELL_OF, cell)


def cell_shares(weights: Doubles, board: Cards = ()) -> Doubles:
    """[combo] weights -> [cell]: the mean weight of its combos that miss the board."""
    live = unblocked(board)
    shares: Doubles = np.bincount(CELL_OF, weights * live, 169) / np.bincount(CELL_OF, live, 169).clip(1)
    return shares


def class_name(high: int, low: int, kind: str) -> str:
    """`kind` is "s", "o", or "" for both."""
    return RANKS[high] + RANKS[low] + (kind if high != low else "")


def class_combos(high: int, low: int, kind: str) -> Bools:
    """[combo]: belongs to the class."""
    ranked: Bools = (high == _HIGH) & (low == _LOW)
    return ranked & (_SUITED if kind == "s" else ~_SUITED) if kind else ranked


CELL_NAMES = tuple(
    class_name(max(row, column), min(row, column), "s" if row > column else "o")
    for row in range(12, -1, -1)
    for column in range(12, -1, -1)
)
