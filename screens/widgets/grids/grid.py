"""The 13x13 grid of hands. Suited hands lie above the diagonal."""

from collections.abc import Callable, Sequence
from itertools import chain

from textual import events
from textual.strip import Strip

from pokertui.screens.text.palette import styled
from pokertui.screens.widgets.grids.tiles import Tile, draw_tile
from pokertui.screens.widgets.pane import Lines, Pane


def moved(cell: int, right: int, down: int, rows: int = 13) -> int:
    """The cell that is this many steps to the right and down. The edges wrap round."""
    return (cell // 13 + down) % rows * 13 + (cell + right) % 13


def cell_size(width: int, height: int) -> tuple[int, int]:
    """The width and height of the largest well-shaped cell for a grid in this much room, frame included."""
    tall = max((height - 2) // 13, 1)
    wide = max(min((width - 2) // 13, max(6 + tall, 3 * tall)), 4)
    tallest = 2 if wide == 5 else max(wide // 3, 1)
    return wide, min(tall, tallest)


class Grid(Pane):
    """It fills its room with thirteen columns of tiles. A click runs the page's `point` action."""

    ROWS = 13

    def __init__(self, *, id: str, title: str | None = "") -> None:
        super().__init__(id=id, title=title)
        self.tiles: Sequence[Tile] = ()
        self.cursor: int | None = None
        self.instead: Callable[[int, int], Lines] = lambda width, height: ()  # while there are no tiles

    def resize_for(self, width: int, height: int) -> tuple[int, int]:
        """Take the size that suits this much room, and return its width and height, frame included."""
        wide, tall = cell_size(width, height)
        self.styles.width, self.styles.height = size = 13 * wide + 2, 13 * tall + 2
        return size

    def lines(self, width: int, height: int) -> Lines:
        if not self.tiles:
            yield from self.instead(width, height)
            return
        (wide, tall), colours = self._cell_size(width, height), self.colours
        margin = Strip.blank(max(width - 13 * wide, 0) // 2, styled(colours, "none"))
        yield from [Strip.blank(0)] * (height % self.ROWS // 2)
        for start in range(0, len(self.tiles), 13):
            row = [draw_tile(colours, self.tiles[at], wide, tall, at == self.cursor) for at in range(start, start + 13)]
            yield from (
                Strip(chain(margin, *parts), margin.cell_length + 13 * wide) for parts in zip(*row, strict=True)
            )

    def _cell_size(self, width: int, height: int) -> tuple[int, int]:
        return max(width // 13, 2), max(height // self.ROWS, 1)

    def on_click(self, event: events.Click) -> None:
        wide, tall = self._cell_size(*self.size)
        if (offset := event.get_content_offset(self)) is not None and self.tiles:
            column, row = (
                (offset.x - self.size.width % 13 // 2) // wide,
                (offset.y - self.size.height % self.ROWS // 2) // tall,
            )
            if 0 <= column < 13 and 0 <= row < self.ROWS:
                self.app.call_later(self.app.run_action, f"screen.point({13 * row + column}, {event.chain > 1})")
