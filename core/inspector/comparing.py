"""Two solutions at one line."""

from typing import NamedTuple

import numpy as np

from pokertui.core.inspector.overlays import cells_of
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.postflop.spotfile.comparing import differing_keys
from pokertui.core.postflop.spotfile.templates import TEMPLATE_KEYS

_TREE_KEYS = {*TEMPLATE_KEYS["trees"], "bet_unit"}


class RootChange(NamedTuple):
    evs: tuple[float, float]  # each player's, in chips, from the first solution to the second
    error: float  # the two exploitabilities together. With no rake or ICM, the true change is no further off

    @property
    def is_within_error(self) -> bool:
        return max(map(abs, self.evs)) <= self.error


def is_reshaped(first: Solution, second: Solution) -> bool:
    """Whether the two differ in their trees, and in nothing else."""
    keys = differing_keys(first.header.spot, second.header.spot)
    return bool(keys) and set(keys) <= _TREE_KEYS


def root_change(first: Solution, second: Solution) -> RootChange:
    before, after = first.measurement, second.measurement
    oop, ip = (new - old for old, new in zip(before.ev, after.ev, strict=True))
    return RootChange((oop, ip), before.exploitability + after.exploitability)


def biggest_changes(first: NodeView, second: NodeView) -> list[tuple[int, int, float]]:
    """(cell, action, rise in its frequency from 0 to 1) for the cells whose strategy differs between the nodes.

    The action is the index of the one whose frequency rises most. The cells in which most weight changes action come
    first. The list is empty if the nodes have different actions.
    """
    if first.player is None or [each.label for each in first.actions] != [each.label for each in second.actions]:
        return []
    before, after = cells_of(first, first.player), cells_of(second, first.player)
    change = np.nan_to_num(after.frequencies - before.frequencies)
    moved = np.abs(change).sum(axis=0) * np.minimum(before.weight, after.weight)
    cells = [cell for cell in np.argsort(-moved, kind="stable").tolist() if moved[cell] > 0.01]
    return [(cell, int(change[:, cell].argmax()), float(change[:, cell].max())) for cell in cells]
