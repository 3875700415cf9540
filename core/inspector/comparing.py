"""Two solutions at one line."""

import numpy as np

from pokertui.core.inspector.overlays import cells_of
from pokertui.core.postflop.solution.nodes import NodeView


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
