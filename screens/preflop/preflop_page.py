"""The preflop page: the seats and their actions along the top, one decision's grid, and its figures beside it."""

from pathlib import Path
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.errors import PokerError
from pokertui.core.inspector.links import Link, wrapped_command
from pokertui.core.preflop import editing
from pokertui.core.preflop.editing import TableView
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.open_table import OpenTable
from pokertui.core.preflop.solution.flop_spots import has_flop
from pokertui.core.preflop.solution.library import shipped_name
from pokertui.core.preflop.solution.model import RARE, PreflopSolution
from pokertui.core.preflop.solution.wording import line_story, table_name
from pokertui.core.preflop.solving import Progress
from pokertui.core.preflop.spotfile.keys import spot_values
from pokertui.core.ranges.choosing import chosen_cell
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.core.table.actions import kind_of
from pokertui.screens.base.dialogs.notice import Notice, offer_copy
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import acting, arrows, digits, key
from pokertui.screens.base.page import Page
from pokertui.screens.preflop import leaving, menus
from pokertui.screens.preflop.panels import Sight, grid_overlay, side_lines
from pokertui.screens.preflop.strip import strip_lines
from pokertui.screens.text.preflop import (
    about_text,
    accuracy_text,
    caveats_text,
    shown_actions,
    solving_text,
    table_text,
)
from pokertui.screens.text.words import clipped, counted, spread, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.grids.grid import Grid, moved
from pokertui.screens.widgets.pane import Lines, Pane

_AT_A_DECISION = ("lock", "tree", "view")
_WITHOUT_A_SOLUTION = ("edit", "presets", "restack", "undo", "clear", "stop", "solve")


class PreflopPage(Page):
    HELP = (
        "Act for each seat in turn, to step round the table. Amounts are big blinds, and EVs count from folding. "
        "A change to the table, to a decision's sizes or to a lock solves it again."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *acting(),
        *digits("act", "Take an action by its number"),
        key("back", "back", "Take back the last action"),
        key("board", "flop", "Pick a flop, and open this pot in the spot editor"),
        key("report", "report", "Solve this pot over many flops"),
        key("stop", "stop", "Stop solving"),
        key("solve", "solve", "Solve this table"),
        key("view", "EV", "Show the EVs, each action's EVs, or the strategy again"),
        key("presets", "tables", "Take another table, or open a file or a HoldemResources export"),
        key("edit", "edit", "Set the players, stacks, antes, rake, payouts and sizes"),
        key("lock", "lock", "Lock this decision, or free it"),
        key("copy", "copy"),
        key("more", "stack", "Deeper or shorter stacks", "restack(True)"),
        key("less", "stack", "Deeper or shorter stacks", "restack(False)"),
        key("tree", "sizes", "Set the sizes at this decision"),
        key("player", "range", "The range of the next seat that is in"),
        key("train", "train", "Train on this table"),
        key("analyse"),
        key("first", "", "Go to the first seat"),
        key("line"),
        key("find", "", "Type a hand"),
        key("clear", "", "Free every lock"),
        key("undo", "", "Go back to the table before the last change"),
        key("save", "", "Save the solution, or the table"),
        key("link"),
        key("about"),
        *arrows("", "Move over the hands"),
    ]

    def __init__(self, view: TableView) -> None:
        super().__init__()
        self._table, self._line, self.hand = OpenTable(view.spot(), view.file), view.line, view.hand
        self.node, self._view = 0, int(view.shows_ev)
        self._kept = self._state()
        self._seat: int | None = None  # whose range is shown, if it is not the actor's
        self._status, self._is_solving = solving_text(None), False
        self._grid = Grid(id="grid")

    @property
    def spot(self) -> PreflopSpot:
        return self._table.spot

    @property
    def solution(self) -> PreflopSolution | None:
        return self._table.solution

    def body(self) -> ComposeResult:
        yield Pane(self._heading_lines, id="score")
        yield Pane(self._strip_lines, id="strip")
        with Across():
            with Down(id="left"):
                yield self._grid
                yield Pane(self._note_lines, id="notes")
            yield Pane(self._side_lines, id="side", title="")

    async def begin(self) -> None:
        self.action_solve()

    def fit(self, width: int, height: int) -> None:
        strip = self.query_one("#strip").styles.height = 5 if height < 36 else 6
        self.query_one("#left").styles.width, _ = self._grid.resize_for(round(0.675 * width), height - strip - 2)

    @property
    def help_text(self) -> str:
        return f"{self.HELP} {caveats_text(self.solution) if self.solution else ''}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _WITHOUT_A_SOLUTION or not self.solution:
            can = {"stop": self._is_solving, "solve": not self._is_solving and not self.solution}
            return can.get(action, action in _WITHOUT_A_SOLUTION)
        choices = int(self.solution.tree.child_count[self.node])
        if action in ("board", "report"):
            return has_flop(self.solution, self.node) and not self._is_solving
        if action == "act":
            return any(kind_of(each) in parameters for each in self.choices)
        if action == "pick":
            return bool(choices) and (not parameters or parameters[0] in range(choices))
        return action not in _AT_A_DECISION or (choices > 0 and (action == "view" or not self._is_solving))

    def _state(self) -> TableView:
        return TableView(
            values=spot_values(self.spot),
            file=self._table.file,
            line=self._line,
            hand=self.hand,
            shows_ev=self._view > 0,
        )

    def keep(self) -> None:
        if (state := self._state()) != self._kept:
            state.keep()
            self._kept = state

    def show(self, view: TableView) -> None:
        """From elsewhere. The table that was here is one undo away."""
        self._line, self.hand, self._view = view.line, view.hand, int(view.shows_ev)
        self._table.change(view.spot(), view.file)
        self.action_solve()

    async def take(self, spot: PreflopSpot) -> None:
        self._line = self._line if spot.table.seats == self.spot.table.seats else ""
        if lost := self._table.change(spot):
            self.notify(f"Sizes or locks at {counted(lost, 'decision')} are gone. {self.key('undo')} goes back.")
        self.action_solve()

    def action_solve(self) -> None:
        self._status, self._is_solving = solving_text(None), True
        self.in_background(self._solve)
        self.redraw()
        self.shell.remember()

    async def _solve(self) -> None:
        def tell(update: str | Progress) -> None:
            self._status = solving_text(update)
            self.redraw()

        try:
            solution = await self._table.solve(self.shell.preferences.threads, tell)
        except PokerError as error:
            self._stopped(f"{error}\n\n{self.key('undo')} goes back, and {self.key('edit')} changes the table.")
            return
        self._is_solving = False
        self.action_go(solution.tree.nearest(self._line))

    def _stopped(self, status: str) -> None:
        self._table.solution, self._status, self._is_solving = None, status, False
        self.redraw()

    @property
    def _sight(self) -> Sight:
        assert self.solution
        tree = self.solution.tree
        usual = tree.actor[self.node] if tree.child_count[self.node] else self._seats_in()[0]
        return Sight(
            self.solution, self.node, int(usual) if self._seat is None else self._seat, self.hand, self._table.free
        )

    def _seats_in(self) -> list[int]:
        """Those that have played or are to act, or at an ending all that are left."""
        assert self.solution
        tree, node = self.solution.tree, self.node
        seats = np.flatnonzero(tree.live[node]).tolist()
        return [
            seat for seat in seats if tree.latest[node, seat] or seat == tree.actor[node] or not tree.child_count[node]
        ]

    def update(self) -> None:
        self._grid.tiles, self._grid.cursor = (), self.hand
        self._grid.instead = lambda width, _: [
            Text(),
            *(Text.assemble(" ", each) for each in wrapped(self._status, width - 2)),
        ]
        self._grid.caption("")
        if self.solution:
            title, self._grid.tiles, legend = grid_overlay(self.colours, self._sight, self._view)
            self._grid.caption(title, legend or self.solution.label)

    def _heading_lines(self, width: int, height: int) -> Lines:
        state = (
            accuracy_text(self.solution) if self.solution and not self._is_solving else "solving…" * self._is_solving
        )
        locks = f"  [{counted(len(self.spot.locks), 'lock')}]" if self.spot.locks else ""
        name = Text.assemble((f" {table_name(self.spot)}", "bold"), (locks, f"bold {self.colours.accent}"))
        yield spread(
            name.append(f"  {table_text(self.spot)}" * (width >= 100)), Text(f"{state} ", self.colours.faint), width
        )

    def _strip_lines(self, width: int, height: int) -> Lines:
        return strip_lines(self.colours, self.solution, self.node, width - 1, height) if self.solution else ()

    def _side_lines(self, width: int, height: int) -> Lines:
        if not self.solution:
            return wrapped(table_text(self.spot), width, self.colours.faint)
        advice = f"{self.key('player')} shows the next range." * (len(self._seats_in()) > 1)
        if has_flop(self.solution, self.node):
            advice = f"{self.key('board')} picks a flop to solve, and {self.key('report')} solves many. {advice}"
        return side_lines(self.colours, self._sight, advice, width, height)

    def _note_lines(self, width: int, height: int) -> Lines:
        if not self.solution:
            return ()
        is_rare, story = self.solution.is_rare(self.node), line_story(self.solution.tree, self.node)
        first = self._status if self._is_solving else RARE if is_rare else story or table_text(self.spot)
        lines = clipped(first, width - 2, height, self.colours.accent if self._is_solving or is_rare else "")
        if height - len(lines) >= 2:
            lines += clipped(caveats_text(self.solution), width - 2, height - len(lines), self.colours.faint)
        return [Text.assemble(" ", line) for line in lines]

    def action_go(self, node: int) -> None:
        if self.solution:
            tree = self.solution.tree
            self.node, self._seat = tree.past_forced(node), None
            self._line, self._view = tree.line(self.node), min(self._view, 1)
            self.redraw()
            self.shell.remember()

    @property
    def choices(self) -> list[str]:
        return [each.verb for each in shown_actions(self.solution.tree, self.node)] if self.solution else []

    def action_pick(self, index: int) -> None:
        assert self.solution
        self.action_go(self.solution.tree.children(self.node)[index])

    def action_back(self) -> None:
        assert self.solution
        tree = self.solution.tree
        choices = (
            int(tree.parent[each]) for each in reversed(tree.path(self.node)) if tree.child_count[tree.parent[each]] > 1
        )
        self.action_go(next(choices, 0))

    def action_first(self) -> None:
        self.action_go(0)

    async def action_line(self) -> None:
        assert self.solution
        advice = "Such as fold,fold,raise:2.5,call. A limp or a check is call, and a shove is allin."
        await self.app.push_screen(Prompt("Go to a line", advice, self.solution.tree.find, self.action_go, self._line))

    def action_move(self, right: int, down: int) -> None:
        self.action_point(moved(self.hand, right, down))

    def action_point(self, cell: int, twice: bool = False) -> None:
        self.hand = cell
        self.redraw()
        self.shell.remember()

    async def action_find(self) -> None:
        await self.app.push_screen(Prompt("Go to a hand", "Such as AKs, T9o or 77.", chosen_cell, self.action_point))

    def action_view(self) -> None:
        assert self.solution
        self._view, self._seat = (self._view + 1) % (len(self.solution.tree.children(self.node)) + 1), None
        self.redraw()

    def action_player(self) -> None:
        seats = self._seats_in()
        self._seat = seats[(seats.index(self._sight.seat) + 1) % len(seats)]
        self.redraw()

    async def action_restack(self, up: bool) -> None:
        await self.take(editing.restacked(self.spot, up))

    async def action_clear(self) -> None:
        if self.spot.locks:
            await self.take(editing.changed(self.spot, locks={}))

    def action_undo(self) -> None:
        self._table.undo()
        self.action_solve()

    def action_stop(self) -> None:
        self.workers.cancel_node(self)
        self._stopped(f"The solve was stopped. {self.key('solve')} starts it again, and {self.key('undo')} goes back.")

    async def action_edit(self) -> None:
        await menus.edit_spot(self, self.spot, self.take)

    async def action_presets(self) -> None:
        await menus.choose_table(self, self.take, self.shell.open_table)

    async def action_tree(self) -> None:
        await menus.edit_actions(self, self._sight.solution, self.node, self.take)

    async def action_lock(self) -> None:
        await menus.edit_locks(self, self._sight.solution, self.node, self.hand, self.take)

    async def action_board(self) -> None:
        await leaving.pick_flop(self, self._sight.solution, self.node)

    async def action_report(self) -> None:
        await leaving.report_flops(self, self._sight.solution, self.node)

    async def action_analyse(self) -> None:
        await leaving.send_to_lab(self, self._sight.solution, self.node)

    async def action_copy(self) -> None:
        await leaving.copy_ranges(self, self._sight.solution, self.node)

    async def action_save(self) -> None:
        def saved(path: Path) -> None:
            self._table.file = str(path)

        await leaving.save_table(self, self._sight.solution, saved)

    async def action_link(self) -> None:
        if not (name := self._table.file or shipped_name(self.spot)):
            raise PokerError(f"A link needs a file. {self.key('save')} saves this solution.")
        command = Link(name, self._line, CELL_NAMES[self.hand], "ev" if self._view else "").command
        await offer_copy(self.app, "A link to this view", command, wrapped_command)

    async def action_about(self) -> None:
        await self.app.push_screen(Notice(table_name(self.spot), about_text(self._sight.solution)))

    async def action_train(self) -> None:
        await self.shell.train(
            {"trainer": "preflop", "preflop_table": spot_values(self.spot), "position": "any", "situation": "any"}
        )
