"""A preflop decision's tiles, for the preflop page and the trainer."""

import numpy as np
from rich.text import Text

from pokertui.core.arrays import Array, Doubles
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.preflop import shown_actions
from pokertui.screens.text.words import chips
from pokertui.screens.widgets.grids.overlay import Overlay, lock_legend, scale, strategy_tiles
from pokertui.screens.widgets.grids.tiles import Tile

_LEVEL = 0.005  # big blinds: an EV within this of folding's is drawn as level with it


def strategy_overlay(palette: Palette, solution: PreflopSolution, node: int) -> Overlay:
    """Each hand's mix, filled by how much of it arrives."""
    weights, locked = (
        solution.weights(node, solution.tree.actor[node]),
        np.flatnonzero(solution.locked_hands(node)[CELL_OF]),
    )
    frequencies = solution.strategy[solution.tree.children(node)].astype(np.float64)
    tiles = strategy_tiles(
        frequencies, weights * (weights >= 0.0005), palette.inks(shown_actions(solution.tree, node)), locked
    )
    return Overlay("", tiles, Text(lock_legend(tiles) if len(locked) else ""))


def ev_tiles(palette: Palette, evs: Array, weights: Doubles) -> tuple[list[Tile], Text]:
    """Tiles and a legend for [hand] EVs. A step at zero, and the square root beside it, show the edge of a range."""
    arrives = weights >= 0.0005
    most = float(np.abs(evs[arrives]).max()) or 1
    levels = 0.5 + np.sign(evs) * (0.12 + 0.38 * np.sqrt(np.abs(evs) / most))
    level_ink = palette.faded(palette.heat(0), 0)
    tiles = [
        Tile(label, ((1, palette.heat(level) if abs(ev) >= _LEVEL else level_ink),), note=chips(ev, 5))
        if is_here
        else Tile(label)
        for label, level, ev, is_here in zip(CELL_NAMES, levels.tolist(), evs.tolist(), arrives, strict=True)
    ]
    return tiles, scale(palette, chips(-most, 5), chips(most, 5), palette.ramp)
