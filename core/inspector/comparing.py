"""Two solutions at one line."""

from typing import NamedTuple

import numpy as np

from pokertui.core.inspector.overlays import cells_of
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.postflop.spotfile.comparing import differing_keys
from pokertui.core.postflop.spotfile.templates import TEMPLATE_KEYS

_KEYS_OF_PLAY = {*TEMPLATE_KEYS["trees"], "bet_unit", "locks", "profiles"}
_LEAST_WEIGHT = 0.05  # of a hand that arrives on both sides, for its change to be worth listing


class RootChange(NamedTuple):
    evs: tuple[float, float]  # each player's, in chips, from the first solution to the second
    error: float  # the two exploitabilities together. With no rake or ICM, the true change is no further off

    @property
    def is_within_error(self) -> bool:
        return max(map(abs, self.evs)) <= self.error


def has_same_root(first: Solution, second: Solution) -> bool:
    """Whether the two differ in their trees, their locks or their profiles, and in nothing else."""
    keys = differing_keys(first.header.spot, second.header.spot)
    return bool(keys) and set(keys) <= _KEYS_OF_PLAY


def root_change(first: Solution, second: Solution) -> RootChange:
    before, after = first.measurement, second.measurement
    oop, ip = (new - old for old, new in zip(before.ev, after.ev, strict=True))
    return RootChange((oop, ip), before.exploitability + after.exploitability)


def biggest_changes(first: NodeView, second: NodeView) -> list[tuple[int, int, float]]:
    """(cell, action, rise in its frequency from 0 to 1) for the cells whose strategy differs between the nodes.

    The action is the index of the one whose frequency rises most. The largest rise comes first, and hands that hardly
    arrive are left out. The list is empty if the nodes have different actions.
    """
    if first.player is None or [each.label for each in first.actions] != [each.label for each in second.actions]:
        return []
    before, after = cells_of(first, first.player), cells_of(second, first.player)
    change = np.nan_to_num(after.frequencies - before.frequencies)
    rise, weight = change.max(axis=0).round(3), np.minimum(before.weight, after.weight)
    cells = [
        cell for cell in np.lexsort((-weight, -rise)).tolist() if rise[cell] > 0.01 and weight[cell] >= _LEAST_WEIGHT
    ]
    return [(cell, int(change[:, cell].argmax()), float(change[:, cell].max())) for cell in cells]
