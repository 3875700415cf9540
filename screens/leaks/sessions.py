"""Results by stake and by session."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.review.selection import Selection
from pokertui.core.tracker.figures import time_text
from pokertui.core.tracker.winnings import Total, Winnings
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.leaks.tracker_page import SESSIONS, TrackerPage, Tracking, tracker_keys
from pokertui.screens.text.tracker import stake_text, winnings_text
from pokertui.screens.text.words import counted, fitted
from pokertui.screens.widgets.rows import Rows, under_captions


class _Line(NamedTuple):
    name: str
    total: Total


class Sessions(TrackerPage[dict[str, list[_Line]]]):
    VIEW = SESSIONS
    HELP = (
        "A session ends after half an hour with no hand. Won and adjusted are big blinds, and adjusted takes each "
        "all-in at its equity. Currencies are never added together."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(),
        key("select", "hands", "The hands behind this row"),
        *tracker_keys(),
        key("close", "close"),
    ]

    def __init__(self, tracking: Tracking) -> None:
        super().__init__(tracking)
        self.rows = self._list = Rows[_Line](
            self._row, header=self._header, empty=self.empty_lines, id="list", title="Stakes and sessions"
        )

    def content(self) -> ComposeResult:
        yield self._list

    def work_out(self, selection: Selection) -> dict[str, list[_Line]]:
        winnings = Winnings(selection)
        sessions = [
            _Line(f"{time_text(began)[:16] or 'no date'} {seconds // 3600:2}h{seconds // 60 % 60:02}", total)
            for began, seconds, total in winnings.sessions()
        ]
        return {"Stakes": [_Line(stake_text(each), total) for each, total in winnings.by_stake()], "Sessions": sessions}

    def take(self, found: dict[str, list[_Line]]) -> None:
        self._list.fill(under_captions(found))

    def summary(self) -> str:
        return counted(len(self.found["Sessions"]), "session") if self.found else ""

    def _header(self, width: int) -> Iterator[Text]:
        rate = f"{'bb/100':>9}" * (width > 100)
        yield Text(f"{'hands':>31}{'won':>9}{rate}{'adjusted':>10}{'EV lost':>9}  money", self.colours.faint)

    def _row(self, line: _Line, width: int) -> Text:
        total, colours = line.total, self.colours
        rate = f"{100 * total.won / len(total.ids):+z9.1f}" * (width > 100)
        return Text.assemble(
            fitted(line.name, 23),
            f"{len(total.ids):8,}",
            (f"{total.won:+z9.1f}", f"bold {colours.good if total.won >= 0 else colours.bad}"),
            f"{rate}{total.adjusted:+z10.1f}{total.ev_lost:9.1f}  {winnings_text(total.money)}",
        )

    async def action_select(self) -> None:
        if line := self._list.current:
            await self.tracking.list_hands(line.name, line.total.ids, "time")
