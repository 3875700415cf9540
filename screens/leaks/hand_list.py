"""A list of imported hands, which can be sorted, filtered, tagged and annotated."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.arrays import Ints
from pokertui.core.history.store.hands import hands_numbered
from pokertui.core.review.export import save_hands, save_histories
from pokertui.core.review.findings import Habit
from pokertui.core.review.selection import Selection
from pokertui.core.tracker.listing import SORTS, Listing, Row
from pokertui.screens.base.dialogs.export import export_file
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.leaks.hand_rows import hand_row, hand_titles
from pokertui.screens.leaks.menus import ask_note, ask_tags, choose_payouts
from pokertui.screens.leaks.replayer import Replayer
from pokertui.screens.leaks.tracker_page import HANDS, TrackerPage, Tracking, tracker_keys
from pokertui.screens.text.words import counted
from pokertui.screens.widgets.rows import Rows


class HandList(TrackerPage[Listing]):
    VIEW = HANDS
    HELP = (
        "The stake is the big blind. Results and losses are big blinds, and a loss is that of your decisions, whatever "
        "the cards did next. A line has your actions street by street: X check, B bet, C call, R raise and F fold."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        key("select", "replay", "Replay this hand"),
        key("left", "sort", "Sort by the previous or the next column", "shift(-1)"),
        key("right", "sort", "Sort by the previous or the next column", "shift(1)"),
        key("flip", "reverse", "Reverse the order"),
        key("tag", "tag"),
        key("note", "note"),
        *tracker_keys(),
        key("payouts", "payouts", "Attach payouts to this tournament, for ICM"),
        key("export", "export", "Export this list as CSV"),
        key("close", "close"),
    ]

    def __init__(
        self,
        tracking: Tracking,
        title: str = "All hands",
        only: Ints | None = None,
        sort: str = "time",
        habit: Habit | None = None,
    ) -> None:
        """With a habit, each hand's replay opens on that mistake."""
        super().__init__(tracking)
        self._title, self._only, self._sort, self._habit, self._descending = title, only, sort, habit, True
        self.rows = self._list = Rows[Row](self._row, header=self._header, empty=self.empty_lines, id="list", title="")

    def content(self) -> ComposeResult:
        yield self._list

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("select", "payouts", "export", "tag", "note"):
            return bool(row := self._list.current) and (action != "payouts" or bool(row and row.facts.tournament))
        return super().check_action(action, parameters)

    def work_out(self, selection: Selection) -> Listing:
        if self._only is not None:
            selection = selection.among(np.isin(selection.hands["id"], self._only))
        listing = Listing(selection, self._sort, descending=self._descending)
        listing[:1]  # read here, and not while drawing
        return listing

    def take(self, found: Listing) -> None:
        was = self._list.current
        self._list.items, self._list.index = found, found.place_of(was.id) if was and self._list.index else 0

    def summary(self) -> str:
        return counted(len(self._list.items), "hand")

    def update(self) -> None:
        self._list.caption(self._title, "big blinds")

    def _header(self, width: int) -> Iterator[Text]:
        yield hand_titles(self.colours, width, self._sort, descending=self._descending)

    def _row(self, row: Row, width: int) -> Text:
        return hand_row(self.colours, row, width)

    async def _sorted(self, sort: str, descending: bool) -> None:
        self._sort, self._descending, self._list.index = sort, descending, 0
        if self.found is not None:
            self.found = await asyncio.to_thread(Listing, self.found.selection, sort, descending=descending)
            self._list.items = self.found
        self.redraw()

    async def action_shift(self, by: int) -> None:
        await self._sorted(SORTS[(SORTS.index(self._sort) + by) % len(SORTS)], True)

    async def action_flip(self) -> None:
        await self._sorted(self._sort, not self._descending)

    async def action_select(self) -> None:
        def follow(index: int) -> None:
            self._list.move(index - self._list.index)

        if self.found:
            await self.app.push_screen(Replayer(self.found, self._list.index, follow, self._habit))

    async def action_tag(self) -> None:
        if self.found and (row := self._list.current):
            await ask_tags(self, self.found, row)

    async def action_note(self) -> None:
        if self.found and (row := self._list.current):
            await ask_note(self, self.found, row)

    async def action_payouts(self) -> None:
        if row := self._list.current:
            await choose_payouts(self, self.scope, row.facts, self.resumed)

    async def action_export(self) -> None:
        def save(path: Path) -> str:
            if path.suffix.lower() == ".csv":
                save_hands(hands_numbered(self.scope, ids), path)
            elif left_out := save_histories(self.scope.store, hands_numbered(self.scope, ids), path):
                return f"It leaves out {counted(len(left_out), 'hand')} that cannot be read."
            return ""

        ids = self.found.ids.tolist() if self.found else []
        advice = "A .csv file has a row for each hand, and an .ohh file has the whole hands, for another tracker."
        await export_file(self, "Export these hands", advice, "hands", save, (".csv", ".ohh"))
