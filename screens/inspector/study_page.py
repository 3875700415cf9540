"""What the pages of an open solution share: the heading, moving through the tree, and links."""

import asyncio
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from pokertui.core.categories.suit_patterns import SUIT_PATTERNS
from pokertui.core.inspector.links import OVERLAYS, Link, wrapped_command
from pokertui.core.inspector.study import NotSavedError, Study
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.notice import offer_copy
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import acting, arrows, digits, key
from pokertui.screens.base.page import Page
from pokertui.screens.inspector.heading import heading_lines
from pokertui.screens.widgets.grids.grid import moved
from pokertui.screens.widgets.grids.overlay import VIEWS
from pokertui.screens.widgets.pane import Lines, Pane

STEPPING: list[BindingType] = [
    key("previous", "", "The same line on the previous or next card", "step(-1)"),
    key("next", "", "The same line on the previous or next card", "step(1)"),
]
PLAYING: list[BindingType] = [
    *arrows("", "Move over the hands"),
    *acting(),
    *digits("play", "Play an action by its number"),
    key("back", "back"),
]
LINKING: list[BindingType] = [key("link", "", "Copy a link to this view")]


class StudyPage(Page):
    VIEW: ClassVar[str] = ""  # its name in a link

    @property
    def study(self) -> Study:
        return self.shell.study

    @property
    def choices(self) -> list[str]:
        return [action.verb for action in self.study.view.actions]

    def heading(self) -> Pane:
        def lines(width: int, height: int) -> Lines:
            return heading_lines(self.colours, self.study, width, self.pending_count)

        return Pane(lines, id="heading", depends_on=lambda: (self.study.view, self.pending_count))

    @property
    def pending_count(self) -> int:
        """How many lock changes are pending for this solution. Those for another solution do not count."""
        return 0 if self.shell.pending.conflict(self.study.solution) else len(self.shell.pending)

    def link(self) -> Link:
        """A link that reopens this view."""
        return self.study.link(self.VIEW)

    def changed(self) -> None:
        self.redraw()
        self.shell.remember()

    async def arrived(self, *, forward: bool) -> None:
        """The study is at a new node."""
        self.changed()

    async def go(self, line: Line) -> None:
        study, forward = self.study, len(line.steps) > len(self.study.line.steps)

        async def arrive(view: NodeView) -> None:
            study.arrive(line, view)
            await self.arrived(forward=forward)

        try:
            study.check_saved(line)
        except NotSavedError as missing:
            from pokertui.screens.inspector.resolving import offer_to_solve

            await offer_to_solve(self, study, missing.start, lambda: self.go(line))
        else:
            await Wait("Reading the solution").run(self.app, asyncio.to_thread(study.node, line), arrive)

    async def go_beneath(self, line: Line) -> None:
        """Leave this page, and let the one beneath it make the move."""
        await self.app.pop_screen()
        if isinstance(beneath := self.app.screen, StudyPage):
            await beneath.go(line)

    def action_move(self, right: int, down: int) -> None:
        self.study.point_at(moved(self.study.cell, right, down))
        self.changed()

    async def action_point(self, cell: int, twice: bool) -> None:
        self.study.point_at(cell)
        self.changed()
        if twice:
            await self.app.run_action("screen.select")

    async def action_back(self) -> None:
        await self.go(self.study.stepping_back())

    async def action_rewind(self, length: int) -> None:
        await self.go(self.study.line.cut(length) if length else self.study.first_decision)

    async def action_step(self, by: int) -> None:
        await self.go(self.study.stepping(by))

    def action_player(self) -> None:
        other = 1 - self.study.player
        self.study.side = None if other == self.study.view.player else other
        self.changed()

    async def action_view(self) -> None:
        self.study.overlay = OVERLAYS[(OVERLAYS.index(self.study.overlay) + 1) % len(OVERLAYS)]
        self.changed()

    async def action_overlay(self, name: str) -> None:
        self.study.overlay = name
        self.changed()

    def view_choices(self, prefix: str = "") -> list[Choice]:
        """A menu choice for each view of the grid, with `prefix` before its name."""
        return [
            Choice(prefix + title, partial(self.action_overlay, name), meaning)
            for name, (title, meaning) in VIEWS.items()
        ]

    async def action_views(self) -> None:
        await self.app.push_screen(Menu("View", self.view_choices(), start=OVERLAYS.index(self.study.overlay)))

    async def action_filters(self) -> None:
        async def choose(suits: str) -> None:
            self.study.suits = suits
            self.study.select_shown_cell()
            self.changed()

        names = ["", *SUIT_PATTERNS]
        choices = [Choice(name.replace("_", " ") or "every suit", partial(choose, name)) for name in names]
        await self.app.push_screen(Menu("Show only", choices, start=names.index(self.study.suits)))

    async def action_find(self) -> None:
        advice = "A hand such as AKs, or one combo such as AhKh."
        await self.app.push_screen(Prompt("Find a hand", advice, self.study.find_hand, lambda _: self.changed()))

    async def action_line(self) -> None:
        advice = "Actions and cards from the root, such as check,bet:33,call,Ah."
        await self.app.push_screen(Prompt("Go to a line", advice, self.study.follow, self.go, str(self.study.line)))

    async def action_link(self) -> None:
        await offer_copy(self.app, "A link to this view", self.link().command, wrapped_command)
