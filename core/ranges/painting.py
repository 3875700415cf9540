"""A range while it is being painted."""

import numpy as np

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.ranges import Range
from pokertui.core.ranges.classes import CELL_OF


class Canvas:
    def __init__(self, hands: Range) -> None:
        self.weights: Doubles = hands.weights
        self.brush = 100  # percent
        self._history: list[Doubles] = []

    @property
    def is_changed(self) -> bool:
        return bool(self._history)

    def choose_brush(self, percent: int) -> None:
        """The same one again is the full weight."""
        self.brush = 100 if self.brush == percent else percent

    def replace(self, weights: Doubles) -> None:
        self._history.append(self.weights)
        self.weights = weights

    def paint(self, hands: Bools) -> None:
        """Hands that all have the brush's weight already are erased instead."""
        weight = self.brush / 100
        self.replace(np.where(hands, 0 if (self.weights[hands] == weight).all() else weight, self.weights))

    def undo(self) -> None:
        if self._history:
            self.weights = self._history.pop()


def and_better(cell: int) -> Bools:
    """[combo]: the hand with each better kicker, or the pair and each higher one. It is what a plus sign means."""
    row, column = divmod(cell, 13)
    if row == column:
        return np.isin(CELL_OF, range(0, cell + 1, 14))
    step = 1 if row < column else 13
    return np.isin(CELL_OF, range(14 * min(row, column) + step, cell + 1, step))
