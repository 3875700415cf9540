"""A spot's two starting ranges, one above the other."""

from collections.abc import Sequence
from contextlib import suppress

from textual.containers import VerticalGroup

from pokertui.core.cards import Cards
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.spot import PLAYER_NAMES
from pokertui.core.ranges import parse_range
from pokertui.core.ranges.classes import cell_shares
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.grids.overlay import weight_tiles


class RangePair(VerticalGroup):
    def __init__(self) -> None:
        self._grids = Grid(id="oop"), Grid(id="ip")
        super().__init__(*self._grids, disabled=True)
        self._shown: object = None

    def resize_for(self, width: int, height: int) -> tuple[int, int]:
        """Size both grids for this much room, and return the width and height that they take together."""
        wide, tall = [grid.resize_for(width, height // 2) for grid in self._grids][-1]
        return wide, 2 * tall

    def show(self, texts: Sequence[str], board: Cards) -> None:
        """Text that is no range leaves its grid empty."""
        if self._shown == (shown := (texts, board, self._grids[0].colours)):
            return
        self._shown = shown
        for grid, name, text in zip(self._grids, PLAYER_NAMES, texts, strict=True):
            grid.tiles, count = (), ""
            with suppress(PokerError):
                weights = parse_range(text).without(board).weights
                grid.tiles = weight_tiles(grid.colours, cell_shares(weights, board))
                count = f"{weights.sum():.4g} combos"
            grid.caption(f"{name} range", count)
