"""Two solutions side by side, at one line. The second may still be solving."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.errors import PokerError
from pokertui.core.inspector.comparing import biggest_changes, has_same_root, root_change
from pokertui.core.inspector.links import Link
from pokertui.core.inspector.overlays import hand_figures
from pokertui.core.inspector.study import NotSavedError, Study, open_study
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.spot import PLAYERS
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.core.units import chips_text
from pokertui.screens.base.keys import key
from pokertui.screens.inspector.comparison.bubble import bubble_lines, players_factors, show_bubble
from pokertui.screens.inspector.heading import warnings
from pokertui.screens.inspector.panels import action_lines, hand_facts, hand_lines
from pokertui.screens.inspector.playing_page import PlayingPage
from pokertui.screens.inspector.resolving import offer_to_solve
from pokertui.screens.inspector.study_page import LINKING, PLAYING, STEPPING
from pokertui.screens.text.jobs import progress_text
from pokertui.screens.text.solve_report import accuracy_text
from pokertui.screens.text.words import action_name, chips, joined, percent, points, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.grids.grid import Grid, cell_size
from pokertui.screens.widgets.grids.overlay import overlay
from pokertui.screens.widgets.pane import Lines, Pane


def difference_text(keys: list[str] | None) -> str:
    """Which keys of two spots differ, in words. Empty for None, which means that this is not known."""
    if keys is None:
        return ""
    if not keys:
        return "the same game"
    names = ", ".join(each.removeprefix("starting_").replace("_", " ") for each in keys[:3])
    return f"differs in {names}…" if len(keys) > 3 else f"differs in {names}"


class Compare(PlayingPage):
    HELP = (
        "The first line is what each player gains or loses over the whole hand. Below the root, EVs count from the "
        "node and are of the hands that get there, so they do not say who gains. Both sides follow one line. Beside "
        "the right side's frequencies and EVs is their change from the left, and the last column is the frequency of "
        "the hand under the cursor."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *PLAYING,
        key("view", "view"),
        key("select", "open right", "Inspect the right-hand solution"),
        key("lock", "locked node", "Go to the node that was locked"),
        key("close", "close"),
        key("bubble", "bubble factors"),
        key("player", "player"),
        key("runouts", "runout"),
        *STEPPING,
        key("first", "", "Go back to the first decision", "rewind(0)"),
        key("line", "", "Go to a line by typing it"),
        key("find", "", "Find a hand by typing it"),
        key("views"),
        *LINKING,
    ]

    def __init__(self, other: Study | int, locked_at: Line | None = None) -> None:
        """A number is the job that will make it."""
        super().__init__()
        self._locked_at = locked_at
        self.other = other if isinstance(other, Study) else None
        self._job = other if isinstance(other, int) else None
        self._right: NodeView | None = None
        self._trouble = ""  # why the right side has no node
        self._grids = Grid(id="first"), Grid(id="second")
        self._grids[1].instead = self._waiting_lines
        self._tables = [Pane(partial(self._table_lines, side), id=f"table{side}", title="") for side in (0, 1)]
        self._extra = Pane(self._extra_lines, id="extra", title="")
        self._cost = Pane(self._cost_lines, id="cost")
        self._cost.display, self._cost.styles.height = False, 1
        self._legends = [Text(), Text()]
        self._drawn: object = None

    def body(self) -> ComposeResult:
        yield self.heading()
        yield self._cost
        with Across():
            for grid, table in zip(self._grids, self._tables, strict=True):
                with Down(classes="side"):
                    yield grid
                    yield table
        yield self._extra

    async def begin(self) -> None:
        await self.arrived(forward=False)

    def resumed(self) -> None:
        self.jobs_changed()
        super().resumed()

    def fit(self, width: int, height: int) -> None:
        self.set_class(narrow := width < 108, "-narrow")
        _, tall = cell_size(width // 2, height - 20)
        for grid in self._grids:
            grid.styles.height = 13 * tall + (1 if narrow else 2)
        self._extra.display = height - 13 * tall >= 22
        self._extra.styles.height = 8 if height - 13 * tall < 30 else 9

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_locked = bool(self._locked_at and self._locked_at != self.study.line)
        return {"bubble": bool(self._tournament), "select": bool(self.other), "lock": is_locked}.get(action, True)

    @property
    def _tournament(self) -> Solution | None:
        """The first of the two solutions that is under ICM, or None if both are for chips."""
        return next((each.solution for each in (self.study, self.other) if each and each.spot.tournament), None)

    @property
    def _is_comparable(self) -> bool:
        """Whether the two nodes' EVs can be compared: they are of one pot and board, in one unit."""
        left, right = self.study.view, self._right
        return bool(
            right and (right.board, right.pot, right.spot.payoff_unit) == (left.board, left.pot, left.spot.payoff_unit)
        )

    def link(self) -> Link:
        return self.study.link(compare=self.other.path if self.other else None)

    async def arrived(self, *, forward: bool) -> None:
        if other := self.other:
            try:
                line = other.follow(str(self.study.line))
                self._right = await asyncio.to_thread(other.node, line)
            except NotSavedError as error:
                self._right, self._trouble = None, f"On this side, {error}"
                self.shell.soon(partial(offer_to_solve, self, other, error.start, partial(self.arrived, forward=False)))
            except PokerError as error:
                self._right, self._trouble = None, f"This side has no such node: {error}"
        self.changed()
        if forward and self.study.is_chance(self.study.line):
            await self.action_runouts()

    def jobs_changed(self) -> None:
        super().jobs_changed()
        if self._job is not None and (state := self.shell.jobs.find(self._job)):
            self._trouble = f"{progress_text(state)}\n\nIt goes on if you leave this page, or quit."
            if state.status.ended:
                self._job, self._trouble = None, progress_text(state)
                if state.status.saved:
                    self.shell.jobs.unseen = None
                    self.shell.soon(partial(self._open_right, state.status.saved))
            self._grids[1].redraw()

    async def _open_right(self, path: str) -> None:
        self.other = await asyncio.to_thread(open_study, Link(path))
        if self.is_attached:
            await self.arrived(forward=False)

    def update(self) -> None:
        study, views = self.study, (self.study.view, self._right)
        if self._drawn != (drawn := (views, self.other, study.player, study.overlay, self.colours, self.size)):
            self._drawn = drawn
            for side, (grid, view, each) in enumerate(zip(self._grids, views, (study, self.other), strict=True)):
                shown = view and overlay(
                    self.colours, view, study.player, study.overlay, views[1 - side] if self._is_comparable else None
                )
                grid.tiles = shown.tiles if shown else ()
                flags = "".join(f" [{flag}]" for flag in warnings(view)) if view else ""
                name = Text.assemble(each.name if each else "Solving", (flags, self.colours.accent))
                if view and (view.board, view.pot) != (study.view.board, study.view.pot):
                    name = Text.assemble(self.colours.cards(view.board, ""), f" pot {chips_text(view.pot)} ", name)
                self._legends[side] = shown.legend if shown else Text()
                grid.caption(name, joined([shown.legend, shown.title], self.size.width // 2 - 6) if shown else "")
                title = f"{shown.title.partition('· ')[2] or 'Range'} · " if shown and self.has_class("-narrow") else ""
                accuracy = accuracy_text(view.solution) if view else ""
                self._tables[side].caption(title + accuracy.partition(" ")[2] if title else accuracy)
        for grid in self._grids:
            grid.cursor = study.cell
        self._cost.display = bool(self.other and has_same_root(study.solution, self.other.solution))
        self._extra.caption(
            "Bubble factors" if self._tournament else "Hands that change most, by the action that rises"
        )

    def _cost_lines(self, width: int, height: int) -> Lines:
        if not self.other:
            return
        cost = root_change(self.study.solution, self.other.solution)
        names, pot = self.study.spot.player_names, self.study.spot.pot / 100
        changes = [
            Text.assemble(f"{name[:8]} ", (f"{change:+.3f}", f"bold {self.colours.accent}"))
            for name, change in zip(names, cost.evs, strict=True)
        ]
        error = f"{'within' if cost.is_within_error else 'beyond'} the solves' error of {cost.error:.3f}"
        share = f"{max(map(abs, cost.evs)) / pot:.2%} of the pot"
        remarks = [Text(each, self.colours.faint) for each in (error, share)]
        yield Text.assemble(" Root EV: ", joined([*changes, *remarks], width - 10))

    def _waiting_lines(self, width: int, height: int) -> Lines:
        lines = wrapped(self._trouble or "Starting the solver…", width - 4)
        return [*[Text()] * ((height - len(lines)) // 2), *(Text.assemble("  ", line) for line in lines)]

    def _table_lines(self, side: int, width: int, height: int) -> Lines:
        study, colours, left = self.study, self.colours, self.study.view
        if not (view := self._right if side else left):
            return
        evs = []
        for player in PLAYERS:
            ev, comparable = hand_figures(view, player).ev, side and self._is_comparable
            change = f" {chips(ev - hand_figures(left, player).ev, 7, '+')}" if comparable else ""
            name = view.spot.player_names[player][:8]
            evs.append(
                Text.assemble(
                    (f"{name} {'EV here' if study.line.steps and width >= 50 else 'EV'} ", colours.faint),
                    chips(ev, 7),
                    (change, colours.accent),
                )
            )
        lines = [joined(evs, width)]
        if self.has_class("-narrow") and study.overlay != "strategy":
            hand = hand_figures(view, study.player, study.hand)
            lines += [self._legends[side], Text(study.hand_name, "bold"), hand_facts(colours, hand, width)]
        elif view.player is not None:
            shares = hand_figures(view, view.player).frequencies
            own = hand_figures(view, view.player, study.hand).frequencies
            before = hand_figures(left, view.player).frequencies if side else []
            earlier = dict(zip((action.label for action in left.actions), before, strict=False))
            after = [
                Text.assemble(
                    (f"{points(share - earlier[action.label]) if action.label in earlier else '':>7}", colours.accent),
                    f"{percent(mine, 0):>5}",
                )
                for action, share, mine in zip(view.actions, shares, own, strict=True)
            ]
            if len(shares) + 1 != height:  # the titles give way if the actions fit exactly
                change_title = "change" if side else ""
                lines.append(Text(f"{change_title:>7}{study.hand_name:>5}".rjust(width), colours.faint))
            lines += action_lines(colours, view, shares, width, after, height - len(lines))
        yield from lines
        if (room := height - len(lines)) >= 5:
            yield from hand_lines(colours, view, study.player, study.hand, study.hand_name, width, room)

    def _extra_lines(self, width: int, height: int) -> Lines:
        if solution := self._tournament:
            matrix = list(bubble_lines(self.colours, solution, width))
            whole = len(matrix) <= height
            yield from matrix if whole else ()
            more = "" if whole else f" {self.key('bubble')} shows every seat's."
            yield Text(f"In this pot: {players_factors(solution)}.{more}", self.colours.faint)
            return
        changes = biggest_changes(self.study.view, self._right) if self._right else []
        if not changes:
            yield Text(" None to list here." if self._right else "", self.colours.faint)
        across = max(width // 28, 1)
        for row in range(height):
            line = Text()
            for cell, action, change in changes[: across * height][row::height]:
                name = action_name(self.study.view.actions[action]).lower()
                line.append(f" {CELL_NAMES[cell]:4}", "bold").append(f"{name:12.12}")
                line.append(f"{points(change):>7}    ", self.colours.accent)
            yield line

    async def action_select(self) -> None:
        if self.other:
            line = ""
            with suppress(PokerError):
                line = str(self.other.follow(str(self.study.line)))
            await self.shell.inspect(self.study.link()._replace(file=str(self.other.path), line=line))

    async def action_lock(self) -> None:
        if self._locked_at:
            await self.go(self._locked_at)

    async def action_bubble(self) -> None:
        await show_bubble(self, self._tournament or self.study.solution)
