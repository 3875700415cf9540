"""The Range value."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import unblocked


@dataclass(frozen=True, eq=False)
class Range:
    weights: Doubles  # [combo], each from 0 to 1
    notes: tuple[str, ...] = ()  # where its text may not mean what its author thought

    def __post_init__(self) -> None:
        self.weights.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self.weights, other.weights)

    def __hash__(self) -> int:
        return hash(self.weights.tobytes())

    def without(self, cards: Iterable[int]) -> "Range":
        return Range(self.weights * unblocked(cards))
