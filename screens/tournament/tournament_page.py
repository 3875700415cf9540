"""The tournament page: one form, and beneath it what each seat's chips are worth."""

import asyncio
from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.errors import PokerError
from pokertui.core.preflop.editing import TableView
from pokertui.core.pushfold.setup import Setup
from pokertui.core.pushfold.table_keys import table_from, table_values
from pokertui.core.tournament.form import SECTIONS, Entry, TournamentForm, key_at_fault
from pokertui.core.tournament.standing import Standing, standing_from
from pokertui.screens.base.keys import key
from pokertui.screens.base.page import Page
from pokertui.screens.text.icm import approximations_text, prizes_text
from pokertui.screens.text.words import fitted, wrapped
from pokertui.screens.tournament.attaching import open_events
from pokertui.screens.tournament.saving import choose_saved, save_form
from pokertui.screens.tournament.standings import VIEWS, standing_lines
from pokertui.screens.widgets.field import Field
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Caption, Rows

Row = tuple[Entry, ...]
_LABEL = 12


class TournamentPage(Page):
    HELP = (
        "A risk premium is how much more than 50% the row's seat needs, to take an even-money all-in against the "
        "column's. It is negative where a bounty pays for the risk. Equity includes the bounties still to be won, and "
        "KO is the cash for knocking that seat out, in chips of average worth. Pasting fills the field at the cursor."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *(key(name, "", "Move up or down", f"scroll_by({by})") for name, by in [("up", -1), ("down", 1)]),
        *(key(name, "", "Move along a row", f"shift({by})") for name, by in [("left", -1), ("right", 1)]),
        key("select", "type", "Type in this field, or accept what is typed"),
        key("switch", "next", "Go to the next field"),
        key("close", "cancel", "Give up what is being typed"),
        key("presets", "open", "Take a structure, or a saved table"),
        key("save", "save", "Save the whole table under a name"),
        key("solve", "push/fold", "Solve push/fold at this table"),
        key("tree", "preflop", "Solve this table with raises, limps and calls"),
        key("history", "attach", "Attach the structure to imported tournaments"),
        key("view", "view", "Show risk premiums, the equity needed, or bubble factors"),
        key("train", "train", "Train on this table"),
        key("save_as", "", "Save the structure alone under a name"),
        key("delete", "", "Empty this field"),
        key("clear", "", "Empty the form"),
        key("undo"),
        key("page_up", "", "Show earlier or later seats", "pan(-4, 0)"),
        key("page_down", "", "Show earlier or later seats", "pan(4, 0)"),
        key("previous", "", "Show earlier or later opponents", "pan(0, -4)"),
        key("next", "", "Show earlier or later opponents", "pan(0, 4)"),
    ]

    def __init__(self, form: TournamentForm) -> None:
        super().__init__()
        self.form = self._kept = form
        self.standing: Standing | None = None
        self._error: PokerError | None = None
        self._history: list[TournamentForm] = []
        self._column, self._view, self._corner = 0, next(iter(VIEWS)), (0, 0)
        self.rows = self._list = Rows[Row](self._row, self.redraw, id="form", title="")
        self._results = Pane(self._result_lines, id="standings", title="")
        self._field = Field()
        self._field.display, self._field.holds_amounts = False, True

    def body(self) -> ComposeResult:
        yield self._list
        yield self._results
        yield self._field

    async def begin(self) -> None:
        self.in_background(self._price)

    def fit(self, width: int, height: int) -> None:
        was, items = self._list.current, list[Row | Caption]()
        for title, rows in SECTIONS.items():
            items += [Caption(title), *rows] if height >= 28 else rows
        self._list.fill(items, lambda row: row == was)
        self._list.styles.height = len(items) + 2
        if self._field.display:
            self.call_after_refresh(self._place_field)

    def keep(self) -> None:
        if self.form != self._kept:
            self.form.keep()
            self._kept = self.form

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._field.display:
            return action in ("select", "close", "switch", "scroll_by")
        return action != "close"

    @property
    def entry(self) -> Entry:
        """The field under the cursor."""
        row = self._list.current or next(iter(SECTIONS.values()))[0]
        return row[min(self._column, len(row) - 1)]

    def take(self, form: TournamentForm) -> None:
        """The form that was here is one undo away."""
        self._stop_typing()
        if form != self.form:
            self._history.append(self.form)
            self._show(form)

    def _show(self, form: TournamentForm) -> None:
        self.form, self._corner = form, (0, 0)
        self.in_background(self._price)
        self.redraw()
        self.shell.remember()

    async def _price(self) -> None:
        try:
            self.standing, self._error = await asyncio.to_thread(standing_from, self.form.keys), None
        except PokerError as error:
            self.standing, self._error = None, error
        self.redraw()

    def update(self) -> None:
        self._list.caption(self.form.name or "Tournament", self.entry.advice)
        if not (standing := self.standing):
            self._results.caption("Seats")
            return
        tournament, seats = standing.tournament, len(standing.stacks)
        is_cut = seats > 10 or seats + len(self._list.items) + 7 > self.app.size.height
        more = f" · {self.key('page_down')} and {self.key('next')} for more" if is_cut else ""
        mark = f" · approximate: {self.key('help')}" if tournament.approximations else ""
        stakes = f"{prizes_text(tournament, seats)} · {standing.prize_pool:,.0f} to win"
        self._results.caption(f"Equity, and each row's {self._view} against each column{more}", stakes + mark)

    @property
    def help_text(self) -> str:
        approximations = self.standing.tournament.approximations if self.standing else ()
        return f"{self.HELP} {approximations_text(approximations)}"

    def _result_lines(self, width: int, height: int) -> Lines:
        if self._error:
            return [
                Text(),
                *(Text.assemble(" ", line) for line in wrapped(str(self._error), width - 2, self.colours.bad)),
            ]
        if not self.standing:
            return ()
        lines = list(standing_lines(self.colours, self.standing, self._view, self._corner, width))
        for text in filter(None, [approximations_text(self.standing.tournament.approximations), self.HELP]):
            if len(lines) + len(notes := wrapped(text, width, self.colours.faint)) < height:
                lines += [Text(), *notes]
        return lines

    def _spans(self, row: Row, width: int) -> Iterator[tuple[Entry, int, int]]:
        """Each field of a row, with where its text begins and how wide it is."""
        wide = width if len(row) == 1 else width // 3
        return ((entry, at * wide + _LABEL, wide - _LABEL - 1) for at, entry in enumerate(row))

    def _row(self, row: Row, width: int) -> Text:
        colours, line, wrong = self.colours, Text(), self._error and key_at_fault(self._error)
        for entry, _, wide in self._spans(row, width):
            text = self.form.texts.get(entry.key, "")
            style = colours.cursor if entry == self.entry else "" if text else colours.faint
            line.append(fitted(entry.label, _LABEL, f"bold {colours.bad}" if entry.key == wrong else colours.faint))
            line.append(fitted(Text.assemble((text[: wide + 1] or "·", style)), wide)).append(" ")
        return line

    def _place_field(self) -> None:
        x, y, width, _ = self._list.content_region
        for entry, start, wide in self._spans(self._list.current or (), width - 2):
            if entry == self.entry:
                self._field.styles.offset, self._field.styles.width = (x + 1 + start, y + self._list.cursor_y - 1), wide

    def _stop_typing(self) -> None:
        self._field.display, self._list.disabled = False, False
        self.set_focus(None)
        self.redraw()

    def _accept(self) -> None:
        if self._field.display:
            self.paste(self._field.value)

    def paste(self, text: str) -> None:
        self.take(self.form.with_text(self.entry.key, text))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.widget is not self._field:
            self._accept()

    def action_select(self) -> None:
        if self._field.display:
            self._accept()
            return
        self._field.offer(self.form.texts.get(self.entry.key, ""))
        self._field.display, self._list.disabled = True, True  # so that the mouse's wheel does not move the cursor
        self._place_field()
        self.set_focus(self._field)
        self.redraw()

    async def action_close(self) -> None:
        self._stop_typing()

    def action_scroll_by(self, by: int, pages: bool = False) -> None:
        self._accept()
        super().action_scroll_by(by, pages)

    def action_shift(self, by: int) -> None:
        row = self._list.current or (self.entry,)
        self._column = (row.index(self.entry) + by) % len(row)
        self.redraw()

    def action_switch(self) -> None:
        was_typing = self._field.display
        self._accept()
        self.action_shift(1)
        if not self._column:
            self._list.move(1 if self._list.current != self._list.items[-1] else -len(self._list.items))
        if was_typing:
            self.action_select()

    def action_delete(self) -> None:
        self.paste("")

    def action_clear(self) -> None:
        self.take(TournamentForm(texts={}))

    def action_undo(self) -> None:
        if self._history:
            self._show(self._history.pop())

    def action_view(self) -> None:
        views = list(VIEWS)
        self._view = views[(views.index(self._view) + 1) % len(views)]
        self.redraw()

    def action_pan(self, down: int, right: int) -> None:
        last = max(len(self.standing.stacks) - 4, 0) if self.standing else 0
        self._corner = min(max(self._corner[0] + down, 0), last), min(max(self._corner[1] + right, 0), last)
        self.redraw()

    async def action_presets(self) -> None:
        await choose_saved(self, self.form, self.take)

    async def action_save(self) -> None:
        await save_form(self, self.form, self.take, whole=True)

    async def action_save_as(self) -> None:
        await save_form(self, self.form, self.take, whole=False)

    async def action_history(self) -> None:
        await open_events(self, self.form)

    async def action_solve(self) -> None:
        await self.shell.chart(Setup(table=table_from(self.form.keys)))

    async def action_tree(self) -> None:
        view = TableView(values=table_values(table_from(self.form.keys)))
        view.check()
        await self.shell.study_table(view)

    async def action_train(self) -> None:
        table = table_from(self.form.keys)
        await self.shell.train({"trainer": "pushfold", "table": table, "position": "any", "kind": "any"})
