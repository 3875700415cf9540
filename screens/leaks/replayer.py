"""One imported hand, move by move, beside the range that its push/fold decision was graded against."""

import asyncio
from collections.abc import Callable, Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.editor.draft import Draft
from pokertui.core.errors import PokerError
from pokertui.core.grading.pushfold import PushFoldDeal
from pokertui.core.history.frames import Frame, frames_of
from pokertui.core.history.hand import heads_up
from pokertui.core.history.pushfold_spots import (
    AWAY,
    FIRST_IN,
    FLAT_CALL,
    FOLDED,
    LIMPED,
    PLAYED,
    RAISED_SMALL,
    TOO_DEEP,
    UNUSUAL,
    spot_of,
)
from pokertui.core.history.replay import replay
from pokertui.core.history.store.hands import Listed, Scope, load_hand
from pokertui.core.pushfold.model import Model
from pokertui.core.pushfold.setup import Setup
from pokertui.core.review.grader import deal_of, verdict_of
from pokertui.core.review.played_spot import played_spot, table_before_flop
from pokertui.core.units import chips_text
from pokertui.screens.base.dialogs.notice import offer_copy
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.leaks.scene import blinds_text, frame_seats, frame_text
from pokertui.screens.pickers.solving import once_solved
from pokertui.screens.text.grades import grade_style
from pokertui.screens.text.pushfold import accuracy_text, caveats_text, stakes_text
from pokertui.screens.text.words import chips, clipped, spread, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.felt import felt_lines
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.grids.pushfold import frequency_tiles
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Rows

_UNGRADED = {
    LIMPED: "A limp is outside push/fold, so it is not graded.",
    RAISED_SMALL: "A raise of under half the stack is outside push/fold, so it is not graded.",
    FLAT_CALL: "Not graded: a call left chips to bet after the flop, and push/fold has only all-in or fold.",
    TOO_DEEP: "Not graded: going all-in here risks over 20 big blinds against the players who are left.",
    AWAY: "The site folded for you, so it is not graded.",
    UNUSUAL: "Not graded: a straddle, another post or unknown cards are outside the model.",
}


class Replayer(Page):
    HELP = "Amounts are big blinds. The grid is the range for your first decision, at this hand's own stacks."
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling("step"),
        key("left", "", "Step back or on", "scroll_by(-1)"),
        key("right", "", "Step back or on", "scroll_by(1)"),
        key("previous", "hand", "The previous or the next hand", "turn(-1)"),
        key("next", "hand", "The previous or the next hand", "turn(1)"),
        key("view", "table", "Show the table, or the range again"),
        key("edit", "solve the flop", "Open this hand's flop in the spot editor"),
        key("about", "study it", "Open this table on the push/fold page"),
        key("copy", "text", "The hand's own text"),
        key("close", "close"),
    ]

    def __init__(self, scope: Scope, entries: list[Listed], index: int, follow: Callable[[int], None]) -> None:
        super().__init__()
        self._scope, self._entries, self._hand_changed = scope, entries, follow
        self.rows = self._log = Rows[Frame | None](
            self._row, self.redraw, header=self._header, id="log", title="Action"
        )
        self._grid, self._shows_table, self._has_room = Grid(id="grid"), False, False
        self._felts = [Pane(self._felt_lines, id=f"felt{side}", title="") for side in (0, 1)]  # at most one is shown
        self._load(index)

    def _load(self, index: int) -> None:
        self.hand, self._text = load_hand(self._scope.store, self._entries[index])
        self._index, self._result, self._spot = index, replay(self.hand), spot_of(self.hand)
        self._frames, self._trouble = frames_of(self.hand), ""
        self._asked: Model | None = None
        self.deal: PushFoldDeal | None = None
        self._log.items, self._log.index = [*self._frames, None], self._spot.move + 1 if self._spot else 0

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

    def fit(self, width: int, height: int) -> None:
        self._has_room = width >= 110 and height >= 32
        wide, tall = self._grid.resize_for(width - 52 if self._has_room else width - 26, height - 7)
        self.query_one("#left").styles.width = wide if self._has_room else width - 26
        self._grid.styles.width = "1fr"
        self._felts[0].styles.height, self._felts[1].styles.height = tall, min(height // 2, 24)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        can = {"view": bool(self._spot) and not self._has_room, "edit": bool(heads_up(self.hand))}
        return (can | {"about": bool(self.deal), "turn": len(self._entries) > 1}).get(action, True)

    def update(self) -> None:
        spot, deal = self._spot, self.deal
        if spot and self._asked != self.shell.preferences.model:
            self._asked = self.shell.preferences.model
            self.in_background(self._solve)
        self._grid.display = bool(spot) and not self._trouble and (self._has_room or not self._shows_table)
        self._felts[0].display = not self._grid.display
        self._felts[1].display = self._grid.display and self._has_room
        self._grid.tiles, self._grid.instead = (), lambda *_: [Text(" Solving…")]
        self._grid.caption("")
        if deal:
            advice, is_call = deal.chart.advice[deal.situation], bool(deal.situation[1])
            self._grid.tiles, self._grid.cursor = frequency_tiles(self.colours, advice, is_call=is_call), deal.hand
            title = f"{deal.chart.table.situation_name(deal.situation)} · {'calls' if is_call else 'shoves'}"
            self._grid.caption(f"{title} {advice.width:.1%}", accuracy_text(deal.chart))

    async def _solve(self) -> None:
        assert self._spot
        assert self._asked
        if self._spot.choice in (UNUSUAL, FLAT_CALL, TOO_DEEP):
            self._trouble = _UNGRADED[self._spot.choice]
        else:
            try:
                terms = self._entries[self._index].terms
                self.deal = await asyncio.to_thread(deal_of, self.hand, self._spot, terms, self._asked)
            except PokerError as error:
                self.deal, self._trouble = None, f"Not graded: {error}"
        self.redraw()

    @property
    def _frame(self) -> Frame | None:
        """The step under the cursor, or None at the end of the hand."""
        return self._log.current

    def _heading_lines(self, width: int, height: int) -> Lines:
        hand, colours = self.hand, self.colours
        stakes = f"{chips_text(hand.small_blind)}/{chips_text(hand.big_blind)}"
        if hand.ante:
            stakes += f" ({chips_text(hand.ante)})"
        site = "DEMO" if self._scope.is_demo else hand.site
        left = Text.assemble(
            f" {site}  {hand.time[:16]}  {stakes}  ", (f"#{hand.hand_id}  {hand.title}", colours.faint)
        )
        yield spread(left, f"{self._index + 1:,} of {len(self._entries):,} ", width)

    def _header(self, width: int) -> Iterator[Text]:
        frame = self._frame or self._frames[-1]
        yield spread(self.colours.cards(frame.board, ""), f"pot {blinds_text(self.hand, frame.pot)}", width)

    def _row(self, frame: Frame | None, width: int) -> Text:
        return frame_text(self.colours, self.hand, frame, self._result, names=width >= 44)

    def _felt_lines(self, width: int, height: int) -> Lines:
        chairs, middle = frame_seats(self.colours, self.hand, self._frame, self._frames[-1], self._result)
        return felt_lines(self.colours, chairs, middle, width, height)

    def _verdict_lines(self, width: int, height: int) -> Lines:
        spot, deal, colours = self._spot, self.deal, self.colours
        if not spot:
            solve = f" {self.key('edit')} sets up its flop for the solver." if heads_up(self.hand) else ""
            return wrapped(f"There is no push/fold decision in this hand.{solve}", width)
        if not deal:
            return wrapped(self._trouble, width)
        if spot.choice in (PLAYED, FOLDED):
            verdict = verdict_of(deal, spot)
            lost = (
                f", {chips(verdict.loss)} {verdict.decision.unit} lost"
                if verdict.loss and verdict.loss >= 0.005
                else ""
            )
            words = f"{verdict.grade}: {spot.choice}{lost}"
            lines = wrapped(words, width, f"bold {grade_style(colours, verdict.grade)}")
        else:
            lines = wrapped(_UNGRADED[spot.choice], width)
        lines += wrapped(deal.chart.reason(deal.situation, deal.hand), width)
        notes = {
            "The players left are estimated from this table's average stack.": deal.chart.table.field,
            "Above 15bb, good players also raise small.": spot.kind == FIRST_IN and spot.depth > 15,
            f"{caveats_text(deal.chart)} {stakes_text(deal.chart.table)}.": True,
        }
        text = " ".join(note for note, applies in notes.items() if applies)
        return [*lines, *clipped(text, width, max(height - len(lines), 1), colours.faint)]

    def action_turn(self, by: int) -> None:
        self._load((self._index + by) % len(self._entries))
        self.workers.cancel_node(self)
        self._hand_changed(self._index)
        self.redraw()

    def action_view(self) -> None:
        self._shows_table = not self._shows_table
        self.redraw()

    async def action_edit(self) -> None:
        hand, name = self.hand, f"hand-{self._entries[self._index].id}"
        await once_solved(
            self, table_before_flop(hand), lambda solved: self.shell.edit(Draft(played_spot(hand, solved), name))
        )

    async def action_about(self) -> None:
        if deal := self.deal:
            await self.shell.chart(Setup(table=deal.chart.table, situation=deal.situation, hand=deal.hand))

    async def action_copy(self) -> None:
        await offer_copy(
            self.app, "The hand's text", self._text, lambda text, width: [each.plain for each in wrapped(text, width)]
        )
