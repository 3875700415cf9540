"""A reviewed decision's tiles, for the replayer and the trainer."""

import numpy as np

from pokertui.core.cards import Cards, unblocked
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.review.situations import ALL_IN, action_name
from pokertui.core.review.solved_node import SolvedNode
from pokertui.screens.text.palette import Ink, Palette
from pokertui.screens.text.preflop import ShownAction
from pokertui.screens.widgets.grids.overlay import strategy_tiles
from pokertui.screens.widgets.grids.tiles import Tile


def node_inks(palette: Palette, node: SolvedNode) -> list[Ink]:
    verbs = ("raise" if action == ALL_IN else action.partition(":")[0] for action in node.actions)
    named = zip(node.actions, verbs, strict=True)
    return palette.inks([ShownAction(0, action_name(action), verb, action == ALL_IN) for action, verb in named])


def node_tiles(palette: Palette, node: SolvedNode, board: Cards) -> list[Tile]:
    """Each hand's mix, filled by how much of it arrives."""
    weights = node.by_combo(np.array(node.weights)) * unblocked(board)
    arriving, possible = np.bincount(CELL_OF, weights), np.bincount(CELL_OF, unblocked(board))
    mixes = np.array([np.bincount(CELL_OF, each * weights) for each in node.by_combo(np.array(node.strategy))], float)
    mixes /= mixes.sum(axis=0).clip(1e-12)
    return strategy_tiles(mixes, arriving / possible.clip(1), node_inks(palette, node), np.zeros(0, np.int64))
