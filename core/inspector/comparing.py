"""Two solutions at one line."""

import numpy as np

from pokertui.core.inspector.overlays import cells_of
from pokertui.core.postflop.solution.nodes import NodeView


def biggest_changes(first: NodeView, second: NodeView) -> list[tuple[int, int, float]]:
    """(cell, action, change in its frequency) for each hand that is at both nodes, by how much of the range moves.

    The action is the one that the hand takes up most. Nodes with different actions have no such list.
    """
    if first.player is None or [each.label for each in first.actions] != [each.label for each in second.actions]:
        return []
    before, after = cells_of(first, first.player), cells_of(second, first.player)
    change = np.nan_to_num(after.frequencies - before.frequencies)
    moved = np.abs(change).sum(axis=0) * np.minimum(before.weight, after.weight)
    cells = [cell for cell in np.argsort(-moved, kind="stable").tolist() if moved[cell] > 0.01]
    return [(cell, int(change[:, cell].argmax()), float(change[:, cell].max())) for cell in cells]
