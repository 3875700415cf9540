"""One imported hand, move by move, beside the solution of each of the hero's decisions."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.editor.draft import Draft
from pokertui.core.errors import PokerError
from pokertui.core.grading.pushfold import PushFoldDeal
from pokertui.core.history.frames import Frame, frames_of
from pokertui.core.history.hand import heads_up
from pokertui.core.history.pushfold_spots import FOLDED, PLAYED, spot_of
from pokertui.core.history.replay import replay
from pokertui.core.history.store.hands import hands_numbered, load_hand
from pokertui.core.pushfold.model import Model
from pokertui.core.pushfold.setup import Setup
from pokertui.core.review.decision_store import grades_of
from pokertui.core.review.findings import Habit
from pokertui.core.review.grader import deal_of
from pokertui.core.review.grades import REASONS
from pokertui.core.review.played_spot import played_spot, table_before_flop
from pokertui.core.review.worker import solve_hand_in_subprocess
from pokertui.core.tracker.listing import Listing
from pokertui.core.units import chips_text
from pokertui.screens.base.dialogs.notice import offer_copy
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.leaks.decision_panel import Panel, note_lines, option_lines, push_fold_panel, reviewed_panel
from pokertui.screens.leaks.menus import ask_note, ask_tags
from pokertui.screens.pickers.reviewed import study_decision
from pokertui.screens.pickers.solving import once_solved
from pokertui.screens.text.grades import grade_style
from pokertui.screens.text.words import chips, fitted, spread, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.felt import felt_lines
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.played_hand import blinds_text, frame_felt, frame_text
from pokertui.screens.widgets.rows import Rows


class Replayer(Page):
    HELP = (
        "Amounts are big blinds. The grid is your range at the decision under the cursor, or at the last one before "
        "it. An action's EV counts from folding, and assumes the best play afterwards."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling("step"),
        key("left", "", "Step back or on", "scroll_by(-1)"),
        key("right", "", "Step back or on", "scroll_by(1)"),
        key("switch", "decision", "Go to your next decision"),
        key("previous", "hand", "The previous or the next hand", "turn(-1)"),
        key("next", "hand", "The previous or the next hand", "turn(1)"),
        key("about", "study it", "Open this decision in the inspector, or on its preflop or push/fold page"),
        key("solve", "exact", "Solve this hand now, at its exact stacks and sizes"),
        key("view", "table", "Show the table, or the range again"),
        key("tag", "tag"),
        key("note", "note"),
        key("edit", "edit flop", "Open this hand's flop in the spot editor"),
        key("copy", "text", "The hand's own text"),
        key("close", "close"),
    ]

    def __init__(
        self,
        listing: Listing,
        index: int,
        follow: Callable[[int], None] = lambda index: None,
        habit: Habit | None = None,
    ) -> None:
        super().__init__()
        self._listing, self._scope, self._hand_changed, self._habit = listing, listing.selection.scope, follow, habit
        self.rows = self._log = Rows[int](self._row, self.redraw, header=self._header, id="log", title="Action")
        self._grid, self._shows_table, self._has_room = Grid(id="grid"), False, False
        self._felts = [Pane(self._felt_lines, id=f"felt{side}", title="") for side in (0, 1)]  # at most one is shown
        self._panel: Panel | None = None
        self._load(index)

    def _load(self, index: int) -> None:
        """The cursor starts on the costliest decision, or on the mistake that the list is of."""
        (self._entry,) = hands_numbered(self._scope, [self._listing[index].id])
        self.hand, self._text = load_hand(self._scope.store, self._entry)
        self._index, self._result, self._frames = index, replay(self.hand), frames_of(self.hand)
        self._spot = spot if (spot := spot_of(self.hand)) and spot.choice in (PLAYED, FOLDED) else None
        self.grades, self._trouble = grades_of(self._scope, self._entry.id), ""
        self._asked: Model | None = None
        self.deal: PushFoldDeal | None = None
        moves = accumulate(bool(frame.move) for frame in self._frames)
        self._decisions = {  # the hero's moves, by frame
            at: count - 1
            for at, (frame, count) in enumerate(zip(self._frames, moves, strict=True))
            if frame.move and frame.move.player == self.hand.hero
        }

        def rank(frame: int) -> tuple[bool, float]:
            grade, habit = self.grades.get(self._decisions[frame]), self._habit
            if not (grade and grade.node):
                return False, 0
            return bool(habit and (habit.street, habit.situation) == (grade.street, grade.situation)), grade.loss

        self._log.items, self._log.index = range(len(self._frames) + 1), max(self._decisions, key=rank, default=0)

    def body(self) -> ComposeResult:
        yield Pane(self._heading_lines, id="score")
        with Across():
            with Down(id="left"):
                yield self._grid
                yield self._felts[0]
                yield Pane(self._verdict_lines, id="verdict", title="")
            with Down():
                yield self._felts[1]
                yield self._log
                yield Pane(self._option_lines, id="options", title="Solution")

    def fit(self, width: int, height: int) -> None:
        self._has_room = width >= 110 and height >= 32
        wide, tall = self._grid.resize_for(width - 52 if self._has_room else width - 26, height - 7)
        self.query_one("#left").styles.width = wide if self._has_room else width - 26
        self._grid.styles.width = "1fr"
        self._felts[0].styles.height, self._felts[1].styles.height = tall, min(height * 2 // 5, 24)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        can = {"view": bool(self._panel) and not self._has_room, "edit": bool(heads_up(self.hand))}
        can |= {"about": bool(self._panel), "turn": len(self._listing) > 1, "switch": len(self._decisions) > 1}
        return (can | {"solve": bool(self._decisions)}).get(action, True)

    @property
    def _frame(self) -> Frame | None:
        """The step under the cursor, or None at the end of the hand."""
        return self._frames[self._log.index] if self._log.index < len(self._frames) else None

    @property
    def _decision(self) -> int | None:
        """The frame of the hero's last move so far, or else of its first."""
        return max((at for at in self._decisions if at <= self._log.index), default=min(self._decisions, default=None))

    @property
    def _is_push_fold(self) -> bool:
        """Such a decision is shown under the model that is chosen now."""
        if not self._spot or self._decision is None or self._decisions[self._decision] != self._spot.move:
            return False
        return not (grade := self.grades.get(self._spot.move)) or not grade.node or grade.node.model == "pushfold"

    def update(self) -> None:
        at, self._panel = self._decision, None
        if self._is_push_fold and self._spot:
            if self._asked != self.shell.preferences.model:
                self._asked = self.shell.preferences.model
                self.in_background(self._solve_push_fold)
            self._panel = push_fold_panel(self.colours, self.deal, self._spot) if self.deal else None
        elif at is not None and (grade := self.grades.get(self._decisions[at])) and grade.node:
            position = self.hand.positions[self.hand.hero or 0]
            self._panel = reviewed_panel(self.colours, grade, position, self._frames[at].board)
        panel, options = self._panel, self.query_one("#options")
        is_coming = self._is_push_fold and not self._trouble
        self._grid.display = bool(panel or is_coming) and (self._has_room or not self._shows_table)
        self._felts[0].display = not self._grid.display
        self._felts[1].display = self._grid.display and self._has_room
        self._grid.tiles, self._grid.cursor = (panel.tiles, panel.cell) if panel else ((), None)
        self._grid.instead = lambda *_: [Text(" Solving…")]
        self._grid.caption(panel.title if panel else "", panel.accuracy if panel else "")
        options.display, options.styles.height = bool(panel), len(panel.inks) + 3 if panel else 0

    async def _solve_push_fold(self) -> None:
        assert self._spot
        assert self._asked
        try:
            self.deal = await asyncio.to_thread(deal_of, self.hand, self._spot, self._entry.terms, self._asked)
        except PokerError as error:
            self.deal, self._trouble = None, f"Not graded: {error}"
        self.redraw()

    def _heading_lines(self, width: int, height: int) -> Lines:
        hand, colours = self.hand, self.colours
        stakes = f"{chips_text(hand.small_blind)}/{chips_text(hand.big_blind)}"
        if hand.ante:
            stakes += f" ({chips_text(hand.ante)})"
        site = "DEMO" if self._scope.is_demo else hand.site
        left = Text.assemble(
            f" {site}  {hand.time[:16]}  {stakes}  ", (f"#{hand.hand_id}  {hand.title}", colours.faint)
        )
        yield spread(left, f"{self._index + 1:,} of {len(self._listing):,} ", width)

    def _header(self, width: int) -> Iterator[Text]:
        frame = self._frame or self._frames[-1]
        yield spread(self.colours.cards(frame.board, ""), f"pot {blinds_text(self.hand, frame.pot)}", width)

    def _row(self, at: int, width: int) -> Text:
        frame = self._frames[at] if at < len(self._frames) else None
        line = frame_text(self.colours, self.hand, frame, self._result, names=width >= 44 and at not in self._decisions)
        if not (grade := self.grades.get(self._decisions.get(at, -1))) or not grade.node:
            return line
        loss = f"-{chips(grade.loss, 4)}" if grade.loss >= 0.005 else ""
        mark = f"{grade.grade} {loss}" if width >= 44 else loss or "ok"
        return Text.assemble(
            fitted(line, min(23, width - len(mark) - 1)), " ", (mark, grade_style(self.colours, grade.grade))
        )

    def _felt_lines(self, width: int, height: int) -> Lines:
        return felt_lines(self.colours, frame_felt(self.hand, self._frame, self._result), width, height)

    def _option_lines(self, width: int, height: int) -> Lines:
        return option_lines(self.colours, self._panel, width) if self._panel else ()

    def _verdict_lines(self, width: int, height: int) -> Lines:
        row, at = self._listing[self._index], self._decision
        own = " ".join(filter(None, [*(f"#{tag}" for tag in row.tags.split()), row.note]))
        if self._panel:
            return note_lines(self.colours, self._panel, own, width, height)
        text = "You had no decision in this hand."
        if self._is_push_fold:
            text = self._trouble
        elif at is not None and (grade := self.grades.get(self._decisions[at])):
            text = f"Not graded: a decision {REASONS[grade.reason or '']}. {grade.detail or ''}"
        elif at is not None:
            text = f"This decision is not reviewed yet. {self.key('solve')} solves the hand now."
        return [*wrapped(text, width), *wrapped(own, width, self.colours.accent)]

    def action_turn(self, by: int) -> None:
        self._load((self._index + by) % len(self._listing))
        self.workers.cancel_node(self)
        self._hand_changed(self._index)
        self.redraw()

    def action_switch(self) -> None:
        later = (at for at in self._decisions if at > self._log.index)
        self._log.move(next(later, min(self._decisions)) - self._log.index)

    def action_view(self) -> None:
        self._shows_table = not self._shows_table
        self.redraw()

    async def action_solve(self) -> None:
        def show(_: object) -> None:
            self.grades = grades_of(self._scope, self._entry.id)
            self.redraw()

        wait = Wait("Solving this hand", "At its exact stacks and sizes. A full table can take a minute.")
        scope = replace(self._scope, model=self.shell.preferences.model)
        await wait.run(self.app, solve_hand_in_subprocess(scope, self._entry.id, self.shell.preferences.threads), show)

    async def action_edit(self) -> None:
        hand, name = self.hand, f"hand-{self._entry.id}"
        await once_solved(
            self, table_before_flop(hand), lambda solved: self.shell.edit(Draft(played_spot(hand, solved), name))
        )

    async def action_about(self) -> None:
        if self._is_push_fold and (deal := self.deal):
            await self.shell.chart(Setup(table=deal.chart.table, situation=deal.situation, hand=deal.hand))
        elif self._decision is not None:
            grade = self.grades[self._decisions[self._decision]]
            await study_decision(self, self._scope.is_demo, grade.hand, grade.move, grade.combo)

    async def action_tag(self) -> None:
        await ask_tags(self, self._listing, self._listing[self._index])

    async def action_note(self) -> None:
        await ask_note(self, self._listing, self._listing[self._index])

    async def action_copy(self) -> None:
        await offer_copy(
            self.app, "The hand's text", self._text, lambda text, width: [each.plain for each in wrapped(text, width)]
        )
