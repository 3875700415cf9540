"""The pool, and the opponents that the hero has met most."""

import asyncio
from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.review.selection import Selection, select
from pokertui.core.tracker.opponents import MOST_LISTED, Opponent, Seats
from pokertui.core.tracker.tendencies import profile_from_hands
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.leaks.stats import Stats
from pokertui.screens.leaks.tracker_page import PLAYERS, TrackerPage, Tracking, tracker_keys
from pokertui.screens.pickers.profile_page import ProfilePage
from pokertui.screens.text.tracker import stat_text
from pokertui.screens.text.words import counted, fitted
from pokertui.screens.widgets.rows import Rows

_COLUMNS = {
    **{"vpip": "VPIP", "pfr": "PFR", "three_bet": "3-bet", "cbet_flop": "c-bet", "fold_to_cbet_flop": "f c-b"},
    **{"wtsd": "WTSD", "net_bb_per_100": "bb/100", "fold_to_three_bet": "f 3-b", "steal": "steal"},
    **{"fold_to_steal": "f stl", "check_raise": "x/r", "aggression": "aggr", "wwsf": "WWSF", "wsd": "W$SD"},
}


class Players(TrackerPage[list[Opponent]]):
    VIEW = PLAYERS
    FOLLOWS_REVIEW = False
    HELP = (
        f"The pool is everybody but you. The {MOST_LISTED} opponents that you met most follow it, and any other can be "
        "found by name. f is fold to, x/r is check-raise, and ? marks a sample under 20."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(),
        key("select", "stats", "Every statistic of this player, by position"),
        key("find", "find", "Type a player's name"),
        key("line", "hands", "The hands that this player was in"),
        key("lock", "profile", "Build a profile of this player, or of the pool, to solve against"),
        *tracker_keys(),
        key("close", "close"),
    ]

    def __init__(self, tracking: Tracking) -> None:
        super().__init__(tracking)
        self.rows = self._list = Rows[Opponent](
            self._row, header=self._header, empty=self.empty_lines, id="list", title="Opponents"
        )

    def content(self) -> ComposeResult:
        yield self._list

    def work_out(self, selection: Selection) -> list[Opponent]:
        seats = Seats(selection)
        return [pool, *seats.most_met()] if len((pool := seats.pool()).hands) else []

    def take(self, found: list[Opponent]) -> None:
        self._list.fill(found)

    def summary(self) -> str:
        return f"The pool, and {counted(len(self.found) - 1, 'opponent')}" if self.found else ""

    def _columns(self, width: int) -> list[str]:
        return list(_COLUMNS)[: (width - 27) // 7]

    def _header(self, width: int) -> Iterator[Text]:
        yield Text(
            f"{'hands':>27}" + "".join(f"{_COLUMNS[name]:>7}" for name in self._columns(width)), self.colours.faint
        )

    def _row(self, player: Opponent, width: int) -> Text:
        line = Text.assemble(fitted(player.name or "The pool", 18, "" if player.name else "bold"))
        line.append(f"{len(player.hands):9,}")
        for name in self._columns(width):
            rate = player.overall[name]
            line.append(f"{stat_text(name, rate):>7}", self.colours.faint if rate.is_tentative else "")
        return line.append(f"  {player.site}" * (width > 140), self.colours.faint)

    async def _open(self, name: str) -> None:
        await self.app.push_screen(Stats(self.tracking, name))

    async def action_select(self) -> None:
        if player := self._list.current:
            await self._open(player.name)

    async def action_find(self) -> None:
        await self.app.push_screen(
            Prompt("Player", "The whole screen name. Letter case counts.", str.strip, self._open)
        )

    async def action_lock(self) -> None:
        if player := self._list.current:
            wait, scope = Wait(f"Reading the hands of {player.name or 'the pool'}"), self.tracking.scope
            work = asyncio.to_thread(lambda: profile_from_hands(select(scope), player.name))
            await wait.run(self.app, work, lambda profile: self.app.push_screen(ProfilePage(profile)))

    async def action_line(self) -> None:
        if player := self._list.current:
            await self.tracking.list_hands(f"Hands with {player.name or 'the pool'}", player.hands, "time")
