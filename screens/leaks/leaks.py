"""The push/fold leaks: findings by cost, and where and when they arise."""

import asyncio
from collections.abc import Awaitable, Iterator
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.history.pushfold_spots import BOUNTY, UNUSUAL
from pokertui.core.history.store.hands import Listed
from pokertui.core.history.store.scope import TOURNAMENT
from pokertui.core.review.leaks import UNGRADED, Finding, Report, hands_behind, report_of
from pokertui.core.review.selection import Selection
from pokertui.core.tracker.stats import hero_rates
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.leaks.panels import heat_lines, trend_lines
from pokertui.screens.leaks.tracker_page import PUSH_FOLD, TrackerPage, Tracking, tracker_keys
from pokertui.screens.text import leaks as wording
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.palette import Ink
from pokertui.screens.text.words import clipped, fitted
from pokertui.screens.widgets.boxes import Across
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Caption, Rows


class Leaks(TrackerPage[Report]):
    VIEW = PUSH_FOLD
    FOLLOWS_REVIEW = False
    HELP = (
        "Your first decision is graded as push/fold wherever the effective stack is 20 big blinds or less, at that "
        "hand's own stacks. A finding is one kind of mistake in one position and stack band. Its spots are all the "
        "times you were there. MP is every seat between UTG and HJ."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        key("select", "hands", "The hands behind this row"),
        key("train", "drill", "Drill this finding"),
        *tracker_keys(),
        key("model"),
        key("close", "close"),
    ]

    def __init__(self, tracking: Tracking) -> None:
        super().__init__(tracking)
        self._has_moved = False
        self._graded: object = None  # what the grader was last started on
        self.rows = self._list = Rows[Finding | str](
            self._row, self._moved, header=self._header, empty=self._empty, id="findings", title=""
        )

    def content(self) -> ComposeResult:
        yield self._list
        yield Pane(self._note_lines, id="remarks")
        with Across(id="where"):
            yield Pane(self._heat_lines, id="heat", title="")
            yield Pane(self._trend_lines, id="trend", title="")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        can = {"select": bool(self._list.current), "train": isinstance(self._list.current, Finding)}
        return can[action] if action in can else super().check_action(action, parameters)

    def grades_changed(self) -> None:
        self.query_one("#heading", Pane).redraw()
        self.read_soon(is_last=not self.shell.grading)

    def work_out(self, selection: Selection) -> Report:
        return report_of(self.scope, {TOURNAMENT: hero_rates(selection.own)})

    def take(self, found: Report) -> None:
        """The cursor follows its row as the ranking changes, once it has been moved. What is new gets graded."""

        def name(item: Finding | str | None) -> object:
            return item.leak.name if isinstance(item, Finding) else item

        was, ungraded = name(self._list.current) if self._has_moved else None, [*filter(found.ungraded.get, UNGRADED)]
        items: list[Finding | str | Caption] = list(found.findings)
        if ungraded:
            if not found.findings:
                items.append(Caption("" if found.waiting else "No mistakes found.", ""))
            items += [Caption("Not graded as push/fold"), *ungraded]
        self._list.index *= self._has_moved
        self._list.fill(items, lambda item: name(item) == was)
        if found.waiting and self._graded != (state := (found.scope, found.stored)):
            self._graded = state
            self.shell.grade(found.scope)

    def _moved(self) -> None:
        self._has_moved = bool(self._list.index)
        self.redraw()

    def update(self) -> None:
        report = self.found
        if report and report.scope.model != self.shell.preferences.model:
            self.found, self._list.items = None, ()
            self.call_next(self.resumed)
        is_full, cost = bool(report and report.hands), "bb lost" if self.scope.model.has_evs else "Mistakes"
        self.query_one("#remarks").display = self.query_one("#where").display = is_full
        self._list.caption("Push/fold findings", wording.model_text(report) if report and is_full else "")
        self.query_one("#heat", Pane).caption(f"{cost} by position and stack")
        self.query_one("#trend", Pane).caption(f"{cost} in 100 spots, by month")

    def summary(self) -> str:
        grading = self.shell.grading if self.found and self.found.waiting else None
        state = "" if not grading else f", grading {grading[0]:,} of {grading[1]:,}" if grading[1] else ", grading…"
        return wording.totals_text(self.found) + state if self.found else ""

    def _header(self, width: int) -> Iterator[Text]:
        cost = "bb lost" if self.scope.model.has_evs else ""
        yield Text(f"{'':31}{cost:>8}{'mistakes':>10}{'spots':>7}", self.colours.faint)

    def _row(self, item: Finding | str, width: int) -> Text:
        assert self.found
        colours = self.colours
        if isinstance(item, str):
            return Text(f"{UNGRADED[item]:49}{self.found.ungraded[item]:7,}")
        top = self.found.findings[0]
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

    def _empty(self, width: int) -> list[Text]:
        text = "No push/fold spots: the stacks were over 20 big blinds."
        if self.found and (self.found.waiting or self.found.graded):
            text = "Grading…" if self.found.waiting else "No mistakes found."
        return self.empty_lines(width, text if self.found and self.found.hands else "")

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
            text = cures.get(item, "Push/fold cannot judge these. The review on the first page grades most of them.")
        if not text and self.found:
            text = wording.caveat_text(self.found)
        return (Text.assemble(" ", line) for line in clipped(text, width - 2, height, self.colours.faint))

    def _heat_lines(self, width: int, height: int) -> Lines:
        chosen = item.region[:2] if isinstance(item := self._list.current, Finding) else None
        return heat_lines(self.colours, self.found, chosen, width) if self.found else ()

    def _trend_lines(self, width: int, height: int) -> Lines:
        return trend_lines(self.colours, self.found, width, height) if self.found else ()

    async def action_select(self) -> None:
        def show(found: list[Listed]) -> Awaitable[None]:
            ids = np.array([each.id for each in found], np.int64)
            return self.tracking.list_hands(title, ids, "EV lost" if isinstance(item, Finding) else "time")

        if item := self._list.current:
            title = item.leak.name if isinstance(item, Finding) else UNGRADED[item].capitalize()
            await Wait("Listing the hands").run(self.app, asyncio.to_thread(hands_behind, self.scope, item, -1), show)

    async def action_train(self) -> None:
        if isinstance(item := self._list.current, Finding):
            filters = {"leak": item.leak, "habit": None, "is_demo": self.scope.is_demo}
            await self.shell.train({"trainer": "leaks", **filters})
