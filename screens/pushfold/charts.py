"""The push/fold page: one situation's grid, and every seat beside it."""

import asyncio
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.errors import PokerError
from pokertui.core.inputs.values import percentage
from pokertui.core.pushfold.chart import Advice, Chart
from pokertui.core.pushfold.charts import MAX_LEANING, chart_for
from pokertui.core.pushfold.gain_units import GainUnit, gain_units
from pokertui.core.pushfold.setup import Setup
from pokertui.core.pushfold.table import Situation, Table
from pokertui.core.pushfold.tree import situations_at
from pokertui.core.ranges import format_range
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import arrows, key
from pokertui.screens.base.page import Page
from pokertui.screens.pickers.painter import Painter
from pokertui.screens.pickers.range_menu import offer_ranges
from pokertui.screens.pickers.table_menu import edit_table
from pokertui.screens.pushfold.seats import exploit_lines, seat_lines
from pokertui.screens.pushfold.sheet_page import open_sheet
from pokertui.screens.text.pushfold import accuracy_text, caveats_text, stakes_text
from pokertui.screens.text.words import clipped, counted, heading, percent, spread, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.felt import felt_lines
from pokertui.screens.widgets.grids.grid import Grid, moved
from pokertui.screens.widgets.grids.pushfold import (
    changed_tiles,
    edge_lines,
    frequency_tiles,
    strength_tiles,
)
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.push_fold_felt import push_fold_felt


class Charts(Page):
    HELP = (
        "Fold and go all-in to step round the table. The widths beside the later seats are their answers if this seat "
        "goes all-in. Locking a range shows everyone else's best response to it. Amounts are big blinds."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("fold", "fold", "This seat folds", "step(False)"),
        key("pick_1", "", "This seat folds", "step(False)"),
        key("call", "all-in", "This seat calls, or goes all-in", "step(True)"),
        key("bet", "all-in", "This seat calls, or goes all-in", "step(True)"),
        key("pick_2", "", "This seat calls, or goes all-in", "step(True)"),
        key("back", "back", "Go back a seat"),
        key("more", "stack", "One big blind more, or less", "restack(1)"),
        key("less", "stack", "One big blind more, or less", "restack(-1)"),
        key("edit", "table", "Set the players, stacks, antes and payouts"),
        key("view", "EV", "Show each hand's gain over folding, or its frequency again"),
        key("lock", "lock", "Edit this range and lock it, or free it again"),
        key("mix", "lean", "Make this player tighter or looser against everyone"),
        key("categories", "sheet", "Ranges by position and stack, and each hand's largest stack"),
        key("train", "train", "Train on this table"),
        key("views", "units", "Show gains in big blinds, in money, or in percent of the prize pool"),
        key("tree", "situations", "Choose any situation"),
        key("switch", "one/all", "The stack keys change this seat, or every seat"),
        key("model"),
        key("first", "", "Go to the first seat"),
        key("clear", "", "Free every locked range"),
        key("undo", "", "Go back to the table before the last set-up, review or freeing"),
        key("copy", "", "Copy this range"),
        *arrows("", "Move over the hands"),
    ]

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.setup = self._kept = self._earlier = setup
        self.chart: Chart | None = None
        self._free: Chart | None = None  # the equilibrium, while there are locks
        self._unit_name = "bb"
        self._asked: object = None
        self._is_solving = self._shows_gain = self._one_seat = False
        self._grid = Grid(id="grid")

    def body(self) -> ComposeResult:
        yield Pane(self._heading_lines, id="heading")
        with Across():
            with Down(id="left"):
                yield self._grid
                yield Pane(self._note_lines, id="notes", title="")
            with Down():
                yield Pane(self._seat_lines, id="seats", title="Seats")
                yield Pane(self._felt_lines, id="felt", title="")

    def fit(self, width: int, height: int) -> None:
        wide, _ = self._grid.resize_for(round(0.675 * width), height - 7)
        self.query_one("#left").styles.width = wide
        self.query_one("#felt").display = width - wide >= 56 and height >= 44

    @property
    def help_text(self) -> str:
        return f"{self.HELP} {caveats_text(self.chart) if self.chart else ''}"

    def keep(self) -> None:
        if self.setup != self._kept:
            self.setup.keep()
            self._kept = self.setup

    @property
    def _advice(self) -> Advice | None:
        """This situation's range, if any. During a solve, the last table's stays up if it has the same seats."""
        return (
            self.chart.advice.get(self.setup.situation)
            if self.chart and self.chart.table.seats == self.setup.table.seats
            else None
        )

    def show(self, setup: Setup) -> None:
        self.setup = setup
        self.redraw()
        self.shell.remember()

    def take(self, setup: Setup) -> None:
        """From elsewhere. The table that was here is one undo away."""
        self._earlier = self.setup
        self.show(setup)

    def action_undo(self) -> None:
        self.take(self._earlier)

    def update(self) -> None:
        setup, advice = self.setup, self._advice
        if self._asked != (asked := (setup.table, self.shell.preferences.model, setup.locks, setup.leanings)):
            self._asked, self._is_solving = asked, True
            self.in_background(self._solve)
        is_call, title, legend = bool(setup.situation[1]), setup.table.situation_name(setup.situation), Text()
        self._grid.tiles, self._grid.cursor = (), setup.hand
        if advice and self._shows_gain:
            self._grid.tiles, legend = strength_tiles(self.colours, advice, self._unit)
            unit = self._unit.name.removeprefix("in ")
            title += " · score over the threshold" if advice.gain is None else f" · gain over folding, in {unit}"
        elif advice:
            self._grid.tiles = frequency_tiles(self.colours, advice, is_call=is_call)
            title += f" · {'calls' if is_call else 'shoves'} {advice.width:.1%}"
            if advice.is_locked:
                title += " · locked"
            if self._free and (was := self._free.advice.get(setup.situation)):
                self._grid.tiles = changed_tiles(self.colours, advice, was, is_call=is_call)
                legend = Text(f"↑ and ↓ differ from Nash, which plays {was.width:.1%}")
        self._grid.caption(title, "solving…" if self._is_solving else legend)
        self._grid.instead = self._absence_lines

    async def _solve(self) -> None:
        setup, model = self.setup, self.shell.preferences.model
        # A held key asks for many tables, and only the last matters.
        await asyncio.sleep(0.08 if setup.table.seats > 4 else 0)
        try:
            chart = await asyncio.to_thread(chart_for, setup.table, model, setup.locks, setup.leanings)
            is_locked = model.takes_locks and (setup.locks or setup.leanings)
            self._free = await asyncio.to_thread(chart_for, setup.table, model, (), ()) if is_locked else None
            self.chart = chart
        except PokerError as error:
            self.chart = self._free = None
            self.notify(f"{error} {self.key('clear')} frees the locks.", severity="error")
        self._is_solving = False
        self.redraw()

    def _absence_lines(self, width: int, height: int) -> Lines:
        if self._is_solving:
            return [Text(" Solving…")]
        if self.setup.situation in situations_at(self.setup.table):
            return wrapped(f"The Chen chart covers only first-in shoves. {self.key('model')} switches to nash.", width)
        return wrapped(f"This seat has no choice here. {self.key('tree')} lists those that do.", width)

    def _heading_lines(self, width: int, height: int) -> Lines:
        colours, table, (seat, all_in) = self.colours, self.setup.table, self.setup.situation
        state = "solving…" if self._is_solving or not self.chart else accuracy_text(self.chart)
        yield spread(f" {stakes_text(table)}", Text(f"{state} ", colours.faint), width)
        steps = [f"{table.names[each]} all-in" for each in all_in]
        if not steps and seat > 0:
            steps = ["folded to"]
        held = [f"{table.names[each]} at {factor:.0%}" for each, factor in self.setup.leanings]
        held += [counted(len(self.setup.locks), "lock")] if self.setup.locks else []
        locks = f"[{', '.join(held)}] " if held and self.shell.preferences.model.takes_locks else ""
        line = Text.assemble(" ", *(f"{step} › " for step in steps), (f"{table.names[seat]} to act", "bold"))
        scope = f"{self.key('more')}{self.key('less')} {table.names[seat] if self._one_seat else 'every'} stack "
        yield spread(line, Text.assemble((locks, f"bold {colours.accent}"), (scope, colours.faint)), width)

    def _seat_lines(self, width: int, height: int) -> Lines:
        colours, setup = self.colours, self.setup
        chart = self.chart if self.chart and self.chart.table.seats == setup.table.seats else None
        lines = list(seat_lines(colours, setup, chart, self._free if chart else None, width))
        if not chart or not (advice := self._advice):
            return lines
        hand, unit, is_call = setup.hand, self._unit, bool(setup.situation[1])
        if self._free:
            lines += [heading(colours, setup.table.names[setup.situation[0]], width)]
            lines += exploit_lines(colours, setup, chart, self._free)
        lines += [Text(), heading(colours, f"{CELL_NAMES[hand]}  {advice.frequency[hand]:.0%} all-in", width)]
        lines += wrapped(chart.reason(setup.situation, hand), width)
        if unit.per_blind != 1 and advice.gain is not None:
            lines += wrapped(f"That is {unit.text(advice.gain[hand])} {unit.name}.", width)
        lines += wrapped(advice.place_text(hand), width, colours.faint)
        if (room := (height - len(lines) - 2) // 2) >= 2:
            lines += [Text(), heading(colours, "The edge of the range", width)]
            lines += edge_lines(colours, advice, min(room, 8), unit, is_call=is_call, width=width)
        return lines

    @property
    def _unit(self) -> GainUnit:
        """That gains are shown in. A chart has only scores."""
        units = gain_units(self.setup.table)
        return units.get(self._unit_name if self.shell.preferences.model.has_evs else "bb", units["bb"])

    def _felt_lines(self, width: int, height: int) -> Lines:
        return felt_lines(self.colours, push_fold_felt(self.setup.table, self.setup.situation, ()), width, height)

    def _note_lines(self, width: int, height: int) -> Lines:
        lines = clipped(caveats_text(self.chart) if self.chart else "", width, height, self.colours.faint)
        if (advice := self._advice) and (room := height - len(lines)) >= 2:
            lines += clipped(format_range(advice.hands(2)).replace(",", ", "), width, room)
        return lines

    def action_move(self, right: int, down: int) -> None:
        self.action_point(moved(self.setup.hand, right, down), False)

    def action_point(self, cell: int, twice: bool) -> None:
        self.show(replace(self.setup, hand=cell))

    def action_seat(self, seat: int) -> None:
        self.show(replace(self.setup, situation=(seat, tuple(each for each in self.setup.situation[1] if each < seat))))

    def action_first(self) -> None:
        self.show(replace(self.setup, situation=next(iter(situations_at(self.setup.table)), (0, ()))))

    def action_step(self, plays: bool) -> None:
        self.show(self.setup.after(plays=plays))

    def action_back(self) -> None:
        self.show(self.setup.before())

    def action_restack(self, by: int) -> None:
        self.show(self.setup.restacked(by, everyone=not self._one_seat))

    def action_switch(self) -> None:
        self._one_seat = not self._one_seat
        self.redraw()

    def action_view(self) -> None:
        self._shows_gain = not self._shows_gain
        self.redraw()

    def action_clear(self) -> None:
        self.take(replace(self.setup, locks=(), leanings=()))

    async def action_edit(self) -> None:
        def take(table: Table) -> None:
            self.take(self.setup.at_table(table))

        await edit_table(self, self.setup.table, take)

    async def action_tree(self) -> None:
        async def go(situation: Situation) -> None:
            self.show(replace(self.setup, situation=situation))

        table, known = self.setup.table, self.chart.advice if self.chart and not self._is_solving else {}
        choices = [
            Choice(table.situation_name(each), partial(go, each), percent(known[each].width) if each in known else "")
            for each in situations_at(table)
        ]
        await self.app.push_screen(Menu("Situations", choices))

    async def action_lock(self) -> None:
        async def lock(text: str) -> None:
            self.show(self.setup.locking(text))

        if not self.shell.preferences.model.takes_locks or not (advice := self._advice):
            raise PokerError("A lock needs the nash model, and a seat that has a choice.")
        if self.setup.situation in dict(self.setup.locks):
            self.show(self.setup.locking(None))
        else:
            title = f"Lock {self.setup.table.situation_name(self.setup.situation)}"
            await self.app.push_screen(Painter(title, advice.hands(2), (), lock, even_unchanged=True))

    async def action_mix(self) -> None:
        def read(text: str) -> float:
            if 0 < (share := percentage(0, 100 * MAX_LEANING)(text.strip() or 100)) < 5 and "%" not in text:
                raise PokerError(f"{share:g} may be a factor or a percentage. Write {100 * share:g}%, or {share:g}%.")
            return share / 100

        if not self.shell.preferences.model.takes_locks:
            raise PokerError(f"A lock needs the nash model. {self.key('model')} switches to it.")
        seat = self.setup.situation[0]
        title, now = f"How wide {self.setup.table.names[seat]} plays", dict(self.setup.leanings).get(seat, 1)
        advice = "In percent of each equilibrium range: 70 is tighter, and 150 is looser. 100 frees the player."
        await self.app.push_screen(
            Prompt(title, advice, read, lambda factor: self.show(self.setup.leaning(factor)), f"{now:.0%}")
        )

    def action_views(self) -> None:
        if len(names := list(gain_units(self.setup.table))) == 1:
            raise PokerError(f"This table is played for chips. {self.key('edit')} sets its payouts.")
        self._unit_name, self._shows_gain = names[(names.index(self._unit_name) + 1) % len(names)], True
        self.redraw()

    async def action_categories(self) -> None:
        await open_sheet(self, self.setup)

    async def action_copy(self) -> None:
        if advice := self._advice:
            await offer_ranges(self, {self.setup.table.situation_name(self.setup.situation): advice.hands(3)})

    async def action_train(self) -> None:
        await self.shell.train({"trainer": "pushfold", "table": self.setup.table, "position": "any", "kind": "any"})
