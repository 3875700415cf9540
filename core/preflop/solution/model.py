"""A solved table, whether it has just been solved or was read from a file."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import msgspec
import numpy as np

from pokertui.core.arrays import Doubles, Floats
from pokertui.core.preflop.game.locks import Locks, locks_in
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.tree import Tree
from pokertui.core.preflop.model.beliefs import apartness
from pokertui.core.preflop.spotfile.keys import spot_values
from pokertui.core.pushfold.showdowns import DEALT
from pokertui.core.ranges import Range
from pokertui.core.ranges.classes import CELL_OF

LABEL = "solved over a model of the flop"
RARE_ACTION = 0.002  # of the range that arrives
RARE_LINE = 1e-7  # of all hands that are dealt


class Summary(msgspec.Struct, frozen=True):
    """Values are in (cste) big blinds."""

    written_by: str
    created: str
    model: str  # the revision of the solver, and the flop model's name
    spot: dict[str, Any]
    ev: list[float]  # [seat]
    rake: float  # for each hand, on average
    gains: list[float]  # [seat]: of its best response
    iterations: int
    seconds: float
    approximations: list[str]


@dataclass(frozen=True)
class PreflopSolution:
    """Arrays by node describe the action that leads to the node."""

    summary: Summary
    spot: PreflopSpot
    tree: Tree
    strategy: Floats  # [node, hand]
    evs: Floats  # [node, hand]: counted from folding
    frequencies: Doubles  # [node]: over the range that arrives

    @property
    def nashconv(self) -> float:
        return sum(self.summary.gains)

    @property
    def converged(self) -> bool:
        return self.nashconv <= self.spot.target * self.spot.table.seats

    @property
    def label(self) -> str:
        return (
            LABEL
            if any(LABEL in each for each in self.summary.approximations)
            else "solved with no play after the flop"
        )

    def named(self, spot: PreflopSpot) -> "PreflopSolution":
        """For the same game under another name, or given in chips."""
        summary = msgspec.structs.replace(self.summary, spot=spot_values(spot))
        return self if spot == self.spot else replace(self, summary=summary, spot=spot)

    @cached_property
    def reach(self) -> Doubles:
        """[node]: the chance of getting there."""
        reach = self.frequencies.copy()
        for level in self.tree.levels:
            reach[level] *= reach[self.tree.parent[level]]
        return reach

    def weights(self, node: int, seat: int) -> Doubles:
        """[hand]: how often the seat plays its own part of the line with it."""
        own = [each for each in self.tree.path(node) if self.tree.mover[each] == seat]
        return np.asarray(self.strategy[own].prod(axis=0, dtype=np.float64))

    def chances(self, node: int, seat: int) -> Doubles:
        """[hand]: the chance that the seat holds it there, given the cards of the others. Zeros if it never arrives."""
        found = [self.weights(node, each) * DEALT for each in range(len(self.tree.names))]
        own = found.pop(seat)
        for other in found:
            own *= other @ apartness() if other.any() else 1
        return np.asarray(own / (own.sum() or 1))

    def range_at(self, node: int, seat: int) -> Range:
        """To three decimals, and scaled up if no hand arrives even half of the time."""
        weights = self.weights(node, seat)
        scale = weights.max() if 0 < weights.max() < 0.5 else 1
        return Range((weights / scale).round(3)[CELL_OF])

    def is_rare(self, node: int) -> bool:
        """Somebody hardly ever takes this line, so that its ranges say little about how to play it."""
        return self.reach[node] < RARE_LINE or bool((self.frequencies[self.tree.path(node)] < RARE_ACTION).any())

    def locked_hands(self, node: int) -> Doubles:
        """[hand]: 1 where a lock fixes its play."""
        row_of, rows = self._locks
        return np.zeros(169) if row_of[node] < 0 else np.asarray(1 - rows[row_of[node]], np.float64)

    @cached_property
    def _locks(self) -> Locks:
        return locks_in(self.spot, self.tree)
