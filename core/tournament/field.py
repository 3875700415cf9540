"""The players at a tournament's other tables."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from pokertui.core.arrays import Doubles, Ints

MAX_PLAYERS = 10_000
# Stored solutions are priced again from their fields, so these two are part of the file format.
SPREAD = 0.7  # the standard deviation of the logarithm of a stack
_SIZES = 64  # different stacks that stand for a field, at most


@dataclass(frozen=True)
class Field:
    """Either every stack, or only how many players there are and the chips that they hold together."""

    players: int
    chips: float
    stacks: tuple[float, ...] = ()

    @classmethod
    def of_stacks(cls, stacks: tuple[float, ...]) -> "Field":
        return cls(len(stacks), sum(stacks), stacks)

    def scaled(self, factor: float) -> "Field":
        """The same field in another unit, such as big blinds."""
        return Field(self.players, self.chips * factor, tuple(stack * factor for stack in self.stacks))

    def groups(self) -> tuple[Doubles, Ints]:
        """Each different stack, and how many players hold it. Unknown stacks follow a log-normal distribution."""
        if self.stacks:
            return np.unique(self.stacks, return_counts=True)
        edges = np.linspace(0, self.players, min(self.players, _SIZES) + 1).round().astype(np.int64)
        middles, counts = (edges[1:] + edges[:-1]) / 2 / self.players, np.diff(edges)
        shape = np.exp([NormalDist(0, SPREAD).inv_cdf(middle) for middle in middles])
        return shape * self.chips / (shape @ counts), counts
