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
from pokertui.core.preflop.model.trembles import LEAST_FREQUENCY, likely_hands
from pokertui.core.preflop.spotfile.keys import spot_values
from pokertui.core.pushfold.showdowns import DEALT
from pokertui.core.ranges import Range
from pokertui.core.ranges.classes import CELL_OF

LABEL = "solved over a model of the flop"
RARE = "This line is hardly ever played. Where a seat has no range for it, it has the hands that lose least."
_TRACE = 0.005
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
        """[hand]: how often the seat plays its own part of the line with it.

        An action that it hardly ever takes is given the hands that lose least by it, as the other seats believe.
        """
        tree, found = self.tree, np.ones(169)
        for step in (each for each in tree.path(node) if tree.mover[each] == seat):
            shares = self.strategy[step].astype(np.float64)
            if (short := LEAST_FREQUENCY - self.frequencies[step]) > 0:
                losses = self.evs[tree.children(tree.parent[step])].max(axis=0) - self.evs[step]
                likely = likely_hands(losses, tree.put[step].sum())
                shares += (likely * short * (found @ DEALT) / (likely * found @ DEALT)).clip(max=1)
                shares /= (shares * found).max()
            found *= shares
        return np.asarray(found.clip(max=1))

    def chances(self, node: int, seat: int) -> Doubles:
        """[hand]: the chance that the seat holds it there, given the cards of the others."""
        found = [self.weights(node, each) * DEALT for each in range(len(self.tree.names))]
        own = found.pop(seat) * np.prod([other @ apartness() / other.sum() for other in found], axis=0)
        return np.asarray(own / own.sum())

    def range_at(self, node: int, seat: int) -> Range:
        """To three decimals and without its traces, and scaled up if no hand arrives even half of the time."""
        weights = self.weights(node, seat)
        weights /= weights.max() if weights.max() < 0.5 else 1
        return Range((weights * (weights >= _TRACE)).round(3)[CELL_OF])

    def best_play_evs(self, seat: int) -> Floats:
        """[node, hand]: as `evs` for the seat's actions, if it goes on with the best action at each later decision.

        The solved strategy is barely trained where a hand does not go, and would make such an action look worse.
        """
        tree, gains = self.tree, np.zeros(self.evs.shape, np.float32)
        for level in reversed(tree.levels):
            parents, starts = np.unique(tree.parent[level], return_index=True)
            best = np.maximum.reduceat(self.evs[level] + gains[level], starts)
            played = np.add.reduceat(self.strategy[level] * self.evs[level], starts)
            others = np.add.reduceat(self.frequencies[level, None].astype(np.float32) * gains[level], starts)
            gains[parents] = np.where(tree.actor[parents, None] == seat, best - played, others)
        return np.asarray(self.evs + gains)

    def pot(self, node: int) -> float:
        return float(self.tree.put[node].sum() + self.spot.table.dead.sum())

    def behind(self, nodes: int | slice) -> Doubles:
        """[..., seat], to a hundredth of a big blind."""
        return np.asarray(
            (np.array(self.spot.table.stacks) - self.tree.put[nodes] - self.spot.table.dead + 1e-9).round(2)
        )

    def is_rare(self, node: int) -> bool:
        """Somebody hardly ever takes this line, so that its ranges say little about how to play it."""
        return bool(self.reach[node] < RARE_LINE or (self.frequencies[self.tree.path(node)] < LEAST_FREQUENCY).any())

    def locked_hands(self, node: int) -> Doubles:
        """[hand]: 1 where a lock fixes its play."""
        row_of, rows = self._locks
        return np.zeros(169) if row_of[node] < 0 else np.asarray(1 - rows[row_of[node]], np.float64)

    @cached_property
    def _locks(self) -> Locks:
        return locks_in(self.spot, self.tree)
