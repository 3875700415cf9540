"""The leaks page: findings by cost, where and when they arise, and the rates."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.errors import PokerError
from pokertui.core.history.importing.demo import make_demo
from pokertui.core.history.importing.importer import Tally
from pokertui.core.history.pushfold_spots import BOUNTY, UNUSUAL
from pokertui.core.history.rates import ALL, GAMES
from pokertui.core.history.store.hands import Scope
from pokertui.core.review.leaks import UNGRADED, Finding, Report, hands_behind, report_of
from pokertui.core.review.worker import update_in_subprocess
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.leaks.hand_list import HandList
from pokertui.screens.leaks.menus import choose_filter, choose_import
from pokertui.screens.leaks.panels import heat_lines, rate_lines, trend_lines
from pokertui.screens.text import leaks as wording
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.palette import Ink
from pokertui.screens.text.words import clipped, fitted, spread, wrapped
from pokertui.screens.widgets.boxes import Across
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Caption, Rows

_REFRESH = 1.0  # seconds between readings of the grades, while they come
_EMPTY = """No hands yet.

{import} imports hand histories: a file, a folder or a zip archive from PokerStars, GGPoker, Winamax, WPN, 888, \
partypoker, iPoker or Ignition, or in PHH.

{flip} fills this page with demo hands, which never mix with yours."""


class Leaks(Page):
    HELP = (
        "Your first decision is graded wherever the effective stack is 20 big blinds or less, at that hand's own "
        "stacks. A finding is one kind of mistake in one position and stack band. Its spots are all the times you "
        f"were there. MP is every seat between UTG and HJ. {wording.RATES_KEY}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        key("select", "hands", "The hands behind this row"),
        key("train", "drill", "Drill this finding"),
        key("import", "import"),
        key("view", "rates", "Show the rates, or the heat map and the trend again"),
        key("filters", "filters", "Filter by date, site or tournament"),
        key("history", "all hands", "List every hand"),
        key("switch", "cash", "Rates for cash games, or for tournaments"),
        key("flip", "demo", "Demo hands, or your own again"),
        key("model", "model"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.scope = Scope()
        self.report: Report | None = None
        self._trouble, self._game = "", ""
        self._shows_rates = self._has_room = self._is_reading = self._is_stale = self._has_moved = False
        self._read_at = 0.0
        self._graded: object = None  # what the grader was last started on
        self.rows = self._list = Rows[Finding | str](
            self._row, self._moved, header=self._header, empty=self._empty, id="findings", title=""
        )

    def body(self) -> ComposeResult:
        yield Pane(self._heading_lines, id="score")
        yield self._list
        yield Pane(self._note_lines, id="remarks")
        with Across(id="where"):
            yield Pane(self._heat_lines, id="heat", title="")
            yield Pane(self._trend_lines, id="trend", title="")
        yield Pane(self._rate_lines, id="rates", title="")

    def fit(self, width: int, height: int) -> None:
        self._has_room = height >= 36

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_hands = not self.report or bool(self.report.stored)  # a key typed while it is read is not lost
        can = dict.fromkeys(("filters", "history", "switch"), has_hands)
        can |= {"select": bool(self._list.current), "train": isinstance(self._list.current, Finding)}
        return (can | {"view": has_hands and not self._has_room}).get(action, True)

    def resumed(self) -> None:
        self.show(self.scope)

    def show(self, scope: Scope) -> None:
        """It reads the store afresh, and has what is new graded."""
        self.scope = scope = replace(scope, model=self.shell.preferences.model)
        if self.report and self.report.scope != scope:
            self.report, self._list.items, self._has_moved = None, (), False
        self.redraw()
        self.in_background(self._read)

    def grades_changed(self) -> None:
        self._is_stale = True
        self.query_one("#score", Pane).redraw()
        if not self._is_reading:
            self.in_background(partial(self._read, grades_only=True))

    async def _read(self, *, grades_only: bool = False) -> None:
        self._is_reading, self._is_stale, scope = True, True, self.scope
        try:
            while self._is_stale:
                await asyncio.sleep(self._read_at + _REFRESH - time.monotonic() if grades_only else 0)
                self._is_stale, rates = False, self.report.rates if self.report and grades_only else None
                if not grades_only:
                    await update_in_subprocess(scope, self._show_updating)
                self.report = report = await asyncio.to_thread(report_of, scope, rates)
                self._trouble, self._read_at, self._is_reading = "", time.monotonic(), True
                self._fill(report)
                if (
                    report.waiting
                    and not grades_only
                    and (not self.shell.grading or self._graded != (scope, report.stored))
                ):
                    self._graded = scope, report.stored
                    self.shell.grade(scope)
                grades_only = True
                self.redraw()
        except PokerError as error:
            self._trouble, self.report, self._list.items = str(error), None, ()
            self.redraw()
        finally:
            self._is_reading = False

    def _show_updating(self, tally: Tally) -> None:
        self._trouble = f"Reading your hands again, since the readers have improved: {tally.share:.0%}"
        self.redraw()

    def _fill(self, report: Report) -> None:
        """The cursor follows its row as the ranking changes, once it has been moved."""

        def name(item: Finding | str | None) -> object:
            return item.leak.name if isinstance(item, Finding) else item

        was, ungraded = name(self._list.current) if self._has_moved else None, [*filter(report.ungraded.get, UNGRADED)]
        items: list[Finding | str | Caption] = list(report.findings)
        if ungraded:
            if not report.findings:
                items.append(Caption("" if report.waiting else "No mistakes found.", ""))
            items += [Caption("Not graded"), *ungraded]
        if not self._has_moved:
            self._list.index = 0
        self._list.fill(items, lambda item: name(item) == was)

    def _moved(self) -> None:
        self._has_moved = bool(self._list.index)
        self.redraw()

    def update(self) -> None:
        report = self.report
        if self.scope.model != self.shell.preferences.model:
            self.call_next(self.resumed)
        is_full, cost = bool(report and report.hands), "bb lost" if self.scope.model.has_evs else "Mistakes"
        self.query_one("#remarks").display = is_full
        self.query_one("#where").display = is_full and (self._has_room or not self._shows_rates)
        self.query_one("#rates").display = is_full and (self._has_room or self._shows_rates)
        self._list.caption("Findings", wording.model_text(report) if report and is_full else "")
        self.query_one("#heat", Pane).caption(f"{cost} by position and stack")
        self.query_one("#trend", Pane).caption(f"{cost} in 100 spots, by month")
        self.query_one("#rates", Pane).caption(f"Rates: {self._shown_game}", "samples are faint, and ? is under 20")

    @property
    def _shown_game(self) -> str:
        """The kind of game whose rates are shown. At first, it is the one with more hands."""
        rates = self.report.rates if self.report else {}
        return self._game or max(rates, key=lambda game: rates[game][ALL]["vpip"].sample, default=GAMES[0])

    def _heading_lines(self, width: int, height: int) -> Lines:
        colours, report = self.colours, self.report
        grading = self.shell.grading if report and report.waiting else None
        demo = Text("DEMO " if self.scope.is_demo else "", f"bold {colours.accent}")
        state = (
            f"grading {grading[0]:,} of {grading[1]:,}" if grading and grading[1] else wording.scope_text(self.scope)
        )
        state = "grading…" if grading and not 0 < grading[0] < grading[1] else state
        if not state and self.scope.is_demo:
            state = "generated hands"
        totals = wording.totals_text(report) if report and report.stored else ""
        yield spread(Text.assemble(" ", demo, totals), Text(f"{state[: width // 3]} ", colours.accent), width)

    def _header(self, width: int) -> Iterator[Text]:
        cost = "bb lost" if self.scope.model.has_evs else ""
        yield Text(f"{'':31}{cost:>8}{'mistakes':>10}{'spots':>7}", self.colours.faint)

    def _row(self, item: Finding | str, width: int) -> Text:
        assert self.report
        colours = self.colours
        if isinstance(item, str):
            return Text(f"{UNGRADED[item]:49}{self.report.ungraded[item]:7,}")
        top = self.report.findings[0]
        share, room = (item.cost or item.mistakes) / (top.cost or top.mistakes), min(width - 68, 60)
        cost = "" if item.cost is None else f"{item.cost:.2f}"
        marks = ["tentative"] if item.is_tentative else []
        if item.in_bounties:
            marks.append("bounty")
        return Text.assemble(
            fitted(item.leak.name, 31),
            (f"{cost:>8}", "bold"),
            f"{item.mistakes:10,}{item.spots:7,} ",
            ink_bar(colours, share, Ink(colours.bets[2], "█"), room if room < 20 else room - 8),
            (f" {' '.join(marks)}", colours.faint),
        )

    def _empty(self, width: int) -> Iterator[Text]:
        report, text = self.report, self._trouble or "Reading…"
        if report and not report.stored:
            text = _EMPTY.format_map({name: self.key(name) for name in ("import", "flip")})
        elif report and not report.hands:
            text = "No hand with a hero fits these filters." if wording.scope_text(self.scope) else ""
            text = text or "None of these hands has a hero. Name one: pokertui import PATH --hero NAME"
        elif report:
            text = "Grading…" if report.waiting else "No mistakes found."
            text = (
                text if report.graded or report.waiting else "No push/fold spots: the stacks were over 20 big blinds."
            )
        yield Text()
        yield from (Text.assemble("  ", line) for line in wrapped(text, min(width - 4, 74)))

    def _note_lines(self, width: int, height: int) -> Lines:
        item = self._list.current
        cures = {
            BOUNTY: f"They need the payouts, or the buy-in and the starting stack. {self.key('payouts')} attaches them."
        }
        if not self.scope.model.covers_calls:
            cure = f"The Chen chart grades no calls and no bounties. {self.key('model')} switches to nash."
            cures = {UNUSUAL: cure, BOUNTY: cure}
        text = ""
        if isinstance(item, Finding):
            text = " ".join(item.notes)
        elif item:
            text = cures.get(item, "Push/fold cannot judge these.")
        if not text and self.report:
            text = wording.caveat_text(self.report)
        return (Text.assemble(" ", line) for line in clipped(text, width - 2, height, self.colours.faint))

    def _heat_lines(self, width: int, height: int) -> Lines:
        chosen = item.region[:2] if isinstance(item := self._list.current, Finding) else None
        return heat_lines(self.colours, self.report, chosen, width) if self.report else ()

    def _trend_lines(self, width: int, height: int) -> Lines:
        return trend_lines(self.colours, self.report, width, height) if self.report else ()

    def _rate_lines(self, width: int, height: int) -> Lines:
        return rate_lines(self.colours, self.report.rates[self._shown_game], width) if self.report else ()

    async def _open(self, group: Finding | str | None, title: str) -> None:
        scope, reading = self.scope, asyncio.to_thread(hands_behind, self.scope, group)
        await Wait("Listing the hands").run(
            self.app, reading, lambda found: self.app.push_screen(HandList(scope, group, title, found))
        )

    async def action_select(self) -> None:
        if item := self._list.current:
            await self._open(item, item.leak.name if isinstance(item, Finding) else UNGRADED[item].capitalize())

    async def action_history(self) -> None:
        await self._open(None, "All hands")

    async def action_train(self) -> None:
        if isinstance(item := self._list.current, Finding):
            await self.shell.train({"trainer": "leaks", "leak": item.leak, "is_demo": self.scope.is_demo})

    async def action_import(self) -> None:
        await choose_import(self, lambda: self.show(replace(self.scope, is_demo=False)))

    async def action_filters(self) -> None:
        await choose_filter(self, self.scope, self.show)

    async def action_flip(self) -> None:
        if self.scope.is_demo:
            self.show(Scope())
        else:
            making = asyncio.to_thread(make_demo)
            await Wait("Making the demo hands").run(self.app, making, lambda _: self.show(Scope(is_demo=True)))

    def action_view(self) -> None:
        self._shows_rates = not self._shows_rates
        self.redraw()

    def action_switch(self) -> None:
        self._game = GAMES[1] if self._shown_game == GAMES[0] else GAMES[0]
        self._shows_rates = True
        self.redraw()
