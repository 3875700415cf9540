"""The range painter."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.arrays import Bools
from pokertui.core.cards import COMBO_COUNT, Cards, unblocked
from pokertui.core.ranges import Range, format_range, parse_range
from pokertui.core.ranges.classes import CELL_NAMES, cell_combos, cell_shares
from pokertui.core.ranges.painting import Canvas, and_better
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import arrows, digits, key
from pokertui.screens.base.page import Page
from pokertui.screens.pickers.range_menu import choose_range, offer_to_save
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.palette import Ink
from pokertui.screens.text.words import clipped, combo_text, heading, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.grids.grid import Grid, moved
from pokertui.screens.widgets.grids.overlay import weight_tiles
from pokertui.screens.widgets.pane import Lines, Pane


class Painter(Page):
    HELP = "Painting gives hands the brush's weight, and painting them again erases them. Pasting replaces the range."
    BINDINGS: ClassVar[list[BindingType]] = [
        key("flip", "paint", "Paint this hand, or erase it"),
        key("fill", "and better", "Paint this hand and those with a better kicker"),
        *digits("brush", "A brush of 10% to 90%; the same key again is 100%"),
        key("select", "accept", "Use this range"),
        key("switch", "suits", "Paint single combos of this hand, or whole hands again"),
        key("close", "cancel", "Leave the range as it was"),
        key("find", "type", "Type the range, in any notation"),
        key("presets", "presets", "Start from a saved or a preset range"),
        key("save", "", "Save the range by name"),
        key("undo", "undo"),
        key("clear", "clear", "Erase the whole range"),
        key("more", "", "A heavier or a lighter brush", "brush(5)"),
        key("less", "", "A heavier or a lighter brush", "brush(-5)"),
        *arrows("", "Move over the hands"),
    ]

    def __init__(
        self,
        title: str,
        hands: Range,
        board: Cards,
        accept: Callable[[str], Awaitable[None]],
        *,
        even_unchanged: bool = False,
    ) -> None:
        super().__init__()
        self._title, self._canvas, self._board, self._accept = title, Canvas(hands), board, accept
        self._grid = Grid(id="grid")
        self._cell, self._even_unchanged = 0, even_unchanged
        self._combo: int | None = None  # its place among the cell's, while single combos are painted

    def body(self) -> ComposeResult:
        with Across():
            with Down(id="left"):
                yield self._grid
                yield Pane(self._text_lines, id="summary", title="As text")
            yield Pane(self._side_lines, id="side", title="Brush")

    def fit(self, width: int, height: int) -> None:
        self.query_one("#left").styles.width, _ = self._grid.resize_for(
            round((0.675 if width < 150 else 0.8) * width), height - 4
        )

    @property
    def _combos(self) -> list[int]:
        combos: list[int] = np.flatnonzero(cell_combos(self._cell))[::-1].tolist()
        return combos

    def update(self) -> None:
        weights = self._canvas.weights
        self._grid.tiles, self._grid.cursor = weight_tiles(self.colours, cell_shares(weights)), self._cell
        live = f", {weights[unblocked(self._board)].sum():.4g} on this board" if self._board else ""
        self._grid.caption(self._title, f"{weights.sum() / COMBO_COUNT:.1%}: {weights.sum():.4g} combos{live}")

    def _text_lines(self, width: int, height: int) -> Lines:
        text = format_range(Range(self._canvas.weights)).replace(",", ", ")
        return clipped(text or f"Empty. {self.key('flip')} paints a hand.", width, height, self.colours.faint)

    def _side_lines(self, width: int, height: int) -> Lines:
        colours, brush, live = self.colours, self._canvas.brush, unblocked(self._board)
        ink = Ink(colours.held, "█")
        yield Text.assemble((f"{brush:4}%  ", "bold"), ink_bar(colours, brush / 100, ink, width - 8))
        yield Text()
        yield heading(colours, CELL_NAMES[self._cell], width)
        for at, combo in enumerate(self._combos):
            weight = self._canvas.weights[combo]
            bar = ink_bar(colours, weight, ink, width - 12) if live[combo] else Text("blocked", colours.faint)
            line = Text.assemble(("▸" if at == self._combo else " ", colours.accent), combo_text(colours, combo))
            yield Text.assemble(line, f"{weight:5.0%} ", bar, style=colours.chosen if at == self._combo else "")
        yield Text()
        scope = "picks single combos" if self._combo is None else "goes back to the grid"
        yield from wrapped(f"{self.key('switch')} {scope}.", width, colours.faint)

    def _paint(self, hands: Bools) -> None:
        self._canvas.paint(hands)
        self.redraw()

    async def _replace(self, hands: Range) -> None:
        self._canvas.replace(hands.weights)
        self.redraw()
        for note in hands.notes:
            self.notify(note)

    def paste(self, text: str) -> None:
        self.shell.soon(partial(self._replace, parse_range(text)))

    def action_move(self, right: int, down: int) -> None:
        if self._combo is not None and down:
            self._combo = (self._combo + down) % len(self._combos)
        else:
            self._cell, self._combo = moved(self._cell, right, down), None if self._combo is None else 0
        self.redraw()

    def action_point(self, cell: int, twice: bool) -> None:
        self._cell, self._combo = cell, None
        self.action_flip()

    def action_flip(self) -> None:
        whole = self._combo is None
        self._paint(cell_combos(self._cell) if whole else np.arange(COMBO_COUNT) == self._combos[self._combo or 0])

    def action_fill(self) -> None:
        self._paint(and_better(self._cell))

    def action_pick(self, index: int) -> None:
        self._canvas.choose_brush(10 * (index + 1))
        self.redraw()

    def action_brush(self, by: int) -> None:
        self._canvas.brush = min(max(self._canvas.brush + by, 5), 100)
        self.redraw()

    def action_switch(self) -> None:
        self._combo = 0 if self._combo is None else None
        self.redraw()

    def action_undo(self) -> None:
        self._canvas.undo()
        self.redraw()

    async def action_clear(self) -> None:
        await self._replace(Range(np.zeros(COMBO_COUNT)))

    async def action_find(self) -> None:
        advice, now = "Any notation, such as 22+,AJs+,KQo:0.5 or 22%.", format_range(Range(self._canvas.weights))
        await self.app.push_screen(Prompt(self._title, advice, parse_range, self._replace, now))

    async def action_presets(self) -> None:
        await choose_range(self, self._replace)

    async def action_save(self) -> None:
        await offer_to_save(self, Range(self._canvas.weights))

    async def action_select(self) -> None:
        await self.app.pop_screen()
        if self._canvas.is_changed or self._even_unchanged:
            await self._accept(format_range(Range(self._canvas.weights)))

    @property
    def unsaved(self) -> str:
        return "what is painted" if self._canvas.is_changed else ""
