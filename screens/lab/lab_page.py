"""What the lab's pages share: the heading, and the equities, which are worked out in the background."""

import asyncio
from typing import ClassVar

from pokertui.core.equity.exact import Showdown
from pokertui.core.lab.lab import Lab
from pokertui.core.lab.versus import Matchup
from pokertui.screens.base.page import Page
from pokertui.screens.lab.drawing import heading_lines
from pokertui.screens.widgets.pane import Pane

_STALE_SECONDS = 0.15  # seconds for which the old equities stay up, so that painting does not flicker


class LabPage(Page):
    _last: ClassVar[tuple[Matchup, Showdown | str] | None] = None  # every page of the lab asks about the same one

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab = lab
        self.found: Showdown | str = ""  # or why there is none
        self._asked: Matchup | None = None

    def heading(self) -> Pane:
        return Pane(lambda width, _: heading_lines(self.colours, self.lab, self.found, width), id="heading")

    def redraw(self) -> None:
        if self._asked != (asked := Matchup.of(self.lab)):
            if not self._asked or self._asked[1:] != asked[1:]:
                self.found = "working out the equity…"
            self._asked = asked
            if self._last and self._last[0] == asked:
                self.workers.cancel_node(self)
                self.found = self._last[1]
            else:
                self.in_background(self._find_equities)
        super().redraw()

    def resumed(self) -> None:
        self.lab.checkpoint()
        super().resumed()

    def changed(self) -> None:
        self.lab.checkpoint()
        self.redraw()
        self.shell.remember()

    async def _find_equities(self) -> None:
        asked = Matchup.of(self.lab)
        work = asyncio.ensure_future(asyncio.to_thread(asked.solve))
        if not (await asyncio.wait([work], timeout=_STALE_SECONDS))[0]:
            self.found = "working out the equity…"
            self.redraw()
        self.found = await work
        LabPage._last = asked, self.found
        self.redraw()

    def action_player(self) -> None:
        self.lab.player = 1 - self.lab.player
        self.redraw()
