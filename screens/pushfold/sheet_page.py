"""Ranges by position and stack, and the largest stack at which each hand is played."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.cards import RANKS
from pokertui.core.pushfold import sheet as sheets
from pokertui.core.pushfold.gain_units import typed_edge
from pokertui.core.pushfold.setup import Setup
from pokertui.core.pushfold.sheet import Sheet
from pokertui.core.pushfold.table import Situation
from pokertui.core.ranges import format_range
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.screens.base.dialogs.export import export_file
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.pickers.range_menu import offer_ranges
from pokertui.screens.text.palette import Ink, writing_on
from pokertui.screens.text.pushfold import LARGEST_KEY, accuracy_text, caveats_text, largest_texts, sheet_text
from pokertui.screens.text.words import clipped, percent, spread
from pokertui.screens.widgets.boxes import Across
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.grids.tiles import Tile
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Rows


async def open_sheet(page: Page, setup: Setup) -> None:
    await _solve(page, setup, sheets.DEPTHS, lambda sheet: page.app.push_screen(SheetPage(sheet, setup)))


async def _solve(
    page: Page, setup: Setup, depths: tuple[int, int], then: Callable[[Sheet], Awaitable[object] | None]
) -> None:
    wait, loop, is_over = Wait("Solving every stack"), asyncio.get_running_loop(), threading.Event()

    def tell(done: int) -> None:
        if is_over.is_set():
            raise asyncio.CancelledError
        loop.call_soon_threadsafe(wait.say, f"{done} of {depths[1] + 1 - depths[0]} are solved.")

    async def work() -> Sheet:
        try:
            return await asyncio.to_thread(sheets.sheet_of, setup.table, page.shell.preferences.model, depths, tell)
        finally:
            is_over.set()

    await wait.run(page.app, work(), then)


class SheetPage(Page):
    HELP = (
        "Every seat has the stack of the row. A cell is the share of hands that the seat plays, and the range under "
        f"the cursor is at the bottom. The grid has that seat's hands. {LARGEST_KEY}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        key("left", "", "The previous or the next seat", "shift(-1)"),
        key("right", "", "The previous or the next seat", "shift(1)"),
        key("previous", "against", "First in, or calling each seat in turn", "face(-1)"),
        key("next", "against", "First in, or calling each seat in turn", "face(1)"),
        key("view", "by hand", "Show each hand's largest stack, or the sheet again"),
        key("mix", "edge", "Play only the hands that gain at least this much"),
        key("export", "export", "Export as CSV"),
        key("edit", "stacks", "Choose the stacks to solve"),
        key("close", "close"),
        key("copy", "", "Copy this range"),
    ]

    def __init__(self, sheet: Sheet, setup: Setup) -> None:
        super().__init__()
        self.sheet, self._setup = sheet, setup
        self._seat, self._against = setup.situation[0], setup.situation[1][:1]
        self._shows_grid = self._has_room = False
        self._grid = Grid(id="grid")
        self.rows = self._list = Rows[int](self._row, self.redraw, header=self._header, id="sheet", title="")
        self._list.fill(
            list(sheet.advice), lambda depth: depth >= min(setup.table.stacks[self._seat], max(sheet.advice))
        )

    def body(self) -> ComposeResult:
        yield Pane(self._heading_lines, id="score")
        with Across():
            yield self._list
            yield self._grid
        yield Pane(self._range_lines, id="range", title="")

    def fit(self, width: int, height: int) -> None:
        self._has_room = width >= 116 and height >= 34
        self.query_one("#range").styles.height = 5 if height < 38 else height - 31
        self._grid.styles.width = max(width // 2 // 13, 4) * 13 + 2 if self._has_room else "1fr"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "view" or not self._has_room

    @property
    def _seats(self) -> list[int]:
        """Those that have a choice, first in or against the seat in view."""
        return [seat for seat, against in self.sheet.situations if against == self._against]

    @property
    def _situation(self) -> Situation:
        return min(self._seats, key=lambda seat: abs(seat - self._seat), default=0), self._against

    def update(self) -> None:
        sheet = self.sheet
        if not self._seats and sheet.situations:
            self._against = sheet.situations[0][1]
        name, verb = sheet.table.situation_name(self._situation), "calls" if self._against else "shoves"
        self._list.display = self._has_room or not self._shows_grid
        self._grid.display = self._has_room or self._shows_grid
        self._list.caption(f"Calling {sheet.table.names[self._against[0]]}" if self._against else "Shoving first in")
        self._grid.caption(
            f"{name} · the largest stack that {verb}", "+ or deeper, * with a gap, suited above the diagonal"
        )
        self.query_one("#range", Pane).caption(f"{name}, {self._list.current} bb")
        self._grid.tiles, self._grid.instead = (), self._small_grid_lines
        if self._has_room:
            self._grid.tiles = [
                Tile(hand, ((1, ink),) if text else (), note=text)
                for hand, (text, ink) in zip(CELL_NAMES, self._cells(), strict=False)
            ]

    def _cells(self) -> list[tuple[str, Ink]]:
        """[hand]: its largest stack, and an ink for that. None at all if nobody has a choice."""
        if not self._seats:
            return []
        levels = self.sheet.largest_stacks(self._situation)[0] / max(self.sheet.advice)
        return list(
            zip(largest_texts(self.sheet, self._situation), map(self.colours.heat, levels.tolist()), strict=True)
        )

    def _small_grid_lines(self, width: int, height: int) -> Lines:
        """A cell has no room for both a name and a figure, so the ranks run along the sides."""
        colours, cells, ranks = self.colours, self._cells(), RANKS[::-1]
        if not cells:
            yield Text(" Nobody has a choice at these stacks.")
            return
        yield Text("   " + "".join(f"{rank:>3}  " for rank in ranks), colours.faint)
        for row, rank in enumerate(ranks):
            line = Text.assemble((f" {rank} ", colours.faint))
            for text, ink in cells[13 * row : 13 * row + 13]:
                figure = f"{text.rstrip('+*') or '·':>3}{text.lstrip('0123456789'):2}"
                line.append(figure, writing_on(ink.colour) if text and colours.coloured else "")
            yield line

    def _heading_lines(self, width: int, height: int) -> Lines:
        yield spread(f" {sheet_text(self.sheet)}", Text(f"{accuracy_text(self.sheet)} ", self.colours.faint), width)

    def _column_width(self, width: int) -> int:
        return min((width - 3) // max(len(self._seats), 1), 10)

    def _header(self, width: int) -> Iterator[Text]:
        names, wide = self.sheet.table.names, self._column_width(width)
        yield Text("bb " + "".join(f"{names[seat]:>{wide - 1}} " for seat in self._seats), self.colours.faint)

    def _row(self, depth: int, width: int) -> Text:
        colours, wide, line = self.colours, self._column_width(width), Text(f"{depth:2} ", "bold")
        for seat in self._seats:
            advice, style = self.sheet.at(depth, (seat, self._against)), ""
            if advice and colours.coloured:
                style = writing_on(colours.heat(advice.width**0.6, colours.thermal).colour)
            if (depth, seat) == (self._list.current, self._situation[0]):
                style = colours.cursor
            line.append(f"{percent(advice.width, int(wide > 6)) if advice else '-':>{wide - 1}} ", f"not bold {style}")
        return line

    def _range_lines(self, width: int, height: int) -> Lines:
        advice = self.sheet.at(self._list.current or min(self.sheet.advice), self._situation)
        text = format_range(advice.hands(2)).replace(",", ", ") or "Nothing." if advice else "This seat has no choice."
        lines = clipped(text, width, height)
        room = height - len(lines)
        return lines + (clipped(caveats_text(self.sheet), width, room, self.colours.faint) if room else [])

    def action_point(self, cell: int, twice: bool) -> None:
        """The grid has no cursor."""

    def action_shift(self, by: int) -> None:
        if seats := self._seats:
            self._seat = seats[(seats.index(self._situation[0]) + by) % len(seats)]
            self.redraw()

    def action_face(self, by: int) -> None:
        if faced := list(dict.fromkeys(against for _, against in self.sheet.situations)):
            self._against = faced[(faced.index(self._against) + by) % len(faced)]
            self.redraw()

    def action_view(self) -> None:
        self._shows_grid = not self._shows_grid
        self.redraw()

    def _take(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._list.fill(list(sheet.advice))
        self.redraw()

    async def action_mix(self) -> None:
        def read(text: str) -> Sheet:
            return self.sheet.with_edge(typed_edge(text, self.sheet.table))

        advice = "In big blinds, as 0.1. In a tournament it may be money, as $2, or a part of the prize pool, as 0.05%."
        await self.app.push_screen(Prompt("Minimum edge", advice, read, self._take, f"{self.sheet.min_edge:.4g}"))

    async def action_edit(self) -> None:
        async def solve(depths: tuple[int, int]) -> None:
            await _solve(self, self._setup, depths, lambda sheet: self._take(sheet.with_edge(self.sheet.min_edge)))

        now = f"{min(self.sheet.advice)}-{max(self.sheet.advice)}"
        await self.app.push_screen(Prompt("Stacks", "Big blinds, such as 8-15.", sheets.depth_range, solve, now))

    async def action_copy(self) -> None:
        if (depth := self._list.current) and (advice := self.sheet.at(depth, self._situation)):
            await offer_ranges(
                self, {f"{self.sheet.table.situation_name(self._situation)}, {depth} bb": advice.hands(3)}
            )

    async def action_export(self) -> None:
        tables = {
            "ranges": ("A row for each position and stack.", sheets.RANGE_COLUMNS, sheets.range_rows),
            "largest-stacks": ("A row for each position and hand.", sheets.HAND_COLUMNS, sheets.hand_rows),
        }

        async def export(name: str) -> None:
            advice, columns, rows_of = tables[name]
            await export_file(self, "Export", advice, name, partial(sheets.save_rows, columns, rows_of(self.sheet)))

        choices = [
            Choice(name.replace("-", " ").capitalize(), partial(export, name), each[0]) for name, each in tables.items()
        ]
        await self.app.push_screen(Menu("Export", choices))
