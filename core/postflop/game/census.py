"""How large a betting tree is, counted without building it.

Decisions in the same state have the same future, so each state is expanded once and carries a count.
"""

from dataclasses import dataclass, field
from math import perm

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.postflop.game.betting import Decisions, expand, first_decision, most_sizes, opening
from pokertui.core.postflop.game.spot import RIVER, Spot

_BUDGET = 3_000_000  # actions to expand in all, which bounds the time
_LEAST = 3_000  # actions that one depth may expand however little budget is left


@dataclass
class StreetCount:
    """The nodes of one street, on one board."""

    rounds: int = 0  # betting lines that reach the street
    decisions: int = 0
    folds: int = 0
    ends: int = 0  # chance nodes, or showdowns on the river
    actions: list[int] = field(default_factory=lambda: [0, 0])  # per player, at decisions with a choice
    choices: list[int] = field(default_factory=lambda: [0, 0])  # those decisions

    @property
    def nodes(self) -> int:
        return self.decisions + self.folds + self.ends


@dataclass(frozen=True)
class Census:
    streets: dict[int, StreetCount]
    exact: bool  # false when there were too many states, and neighbouring ones were counted as one

    @property
    def nodes(self) -> dict[str, int]:
        """Counts for the plain game, in which every card is dealt."""
        first = min(self.streets)
        totals = {"decision": 0, "chance": 0, "fold": 0, "showdown": 0}
        for street, count in self.streets.items():
            boards = perm(52 - first, street - first)
            totals["decision"] += boards * count.decisions
            totals["fold"] += boards * count.folds
            totals["showdown" if street == RIVER else "chance"] += boards * count.ends
        return totals


def take_census(spot: Spot, budget: int = _BUDGET) -> Census:
    """Nodes by street. They are exact unless more than `budget` actions would have to be expanded."""
    streets, exact, width = {}, True, most_sizes(spot) + 1
    decisions, counts = first_decision(spot), np.ones(1)
    for street in spot.streets:
        tally = streets[street] = StreetCount(rounds=int(counts.sum()))
        all_in = decisions.mine == spot.stack
        ends = [tuple(column[all_in] for column in (decisions.mine, decisions.lead, decisions.mark, counts))]
        decisions, counts, depth = decisions.pick(~all_in), counts[~all_in], 0
        # Only sizes that count from the start of the street make its `base` part of a state.
        based = any(size.unit in "xc" for key, sizes in spot.sizings.items() if key[1] == street for size in sizes)
        while len(counts):
            decisions, counts = _merged(decisions._replace(base=decisions.base * based), counts)
            if len(counts) > (room := max(budget // 4, _LEAST) // width):
                decisions, counts, exact = *_thinned(decisions, counts, room), False
            after = expand(spot, street, depth, decisions)
            budget -= len(counts) + len(after.parents)
            actions = np.bincount(after.parents, minlength=len(counts)) + after.folds + after.closes
            tally.decisions += int(counts.sum())
            tally.folds += int(counts[after.folds].sum())
            tally.actions[depth % 2] += int((counts * actions)[actions > 1].sum())
            tally.choices[depth % 2] += int(counts[actions > 1].sum())
            ends.append(tuple(column[after.closes] for column in (decisions.theirs, *after.passed_on, counts)))
            decisions, counts, depth = after.following, counts[after.parents], depth + 1
        invested, lead, mark, counts = (np.concatenate(column) for column in zip(*ends, strict=True))
        decisions = opening(invested, lead, mark)
        tally.ends = int(counts.sum())
    return Census(streets, exact and max(count.nodes for count in streets.values()) < 2**53)


def _merged(decisions: Decisions, counts: Doubles) -> tuple[Decisions, Doubles]:
    """Each distinct state once, with like states side by side."""
    situation = 4 * decisions.raises + decisions.lead
    order = np.lexsort((decisions.base, decisions.mine, situation << 40 | decisions.theirs, decisions.mark))
    ordered = decisions.pick(order)
    firsts = np.flatnonzero(np.append(True, np.logical_or.reduce([column[1:] != column[:-1] for column in ordered])))
    return ordered.pick(firsts), np.add.reduceat(counts[order], firsts)


def _thinned(decisions: Decisions, counts: Doubles, room: int) -> tuple[Decisions, Doubles]:
    """Each run of neighbouring states replaced by the one at its middle, by count."""
    firsts = np.arange(room) * len(counts) // room
    merged, running = np.add.reduceat(counts, firsts), np.cumsum(counts)
    middles = np.searchsorted(running, np.cumsum(merged) - merged / 2)
    return decisions.pick(np.clip(middles, firsts, np.append(firsts[1:], len(counts)) - 1)), merged
