"""The locks of the next solve: the solution's own, and the pending ones."""

import asyncio
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.arrays import ratio
from pokertui.core.cards import card_name
from pokertui.core.inspector.links import Link
from pokertui.core.jobs.starting import settings_like, start
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.locks import Lock
from pokertui.core.ranges.classes import cell_shares
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.inspector.study_page import StudyPage
from pokertui.screens.text.words import action_name, counted, spread, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.grids.overlay import strategy_tiles, swatch
from pokertui.screens.widgets.pane import Pane
from pokertui.screens.widgets.rows import Caption, Rows


class Item(NamedTuple):
    lock: Lock
    is_pending: bool
    place: int  # among the pending locks, or among the solution's own


class LocksPage(StudyPage):
    HELP = "Solving again applies these locks, lets the rest of the tree adapt, and shows before beside after."
    BINDINGS: ClassVar[list[BindingType]] = [
        key("solve", "solve again", "Solve with these locks, and compare"),
        key("close", "lock more", "Back to the inspector, keeping the locks"),
        key("delete", "remove", "Remove this lock, or put it back"),
        key("clear", "discard all", "Discard every pending change"),
        key("select", "go there", "Go to this lock's node"),
        *scrolling(""),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows = self._list = Rows[Item](self._row, self.redraw, empty=self._empty, id="list", title="Locks")
        self._grid = Grid(id="grid")
        self._conflict: str | None = None

    def body(self) -> ComposeResult:
        yield self.heading()
        with Across():
            with Down(id="left"):
                yield self._grid
                yield Pane(self._advice_lines, id="summary", title="Next")
            yield self._list

    async def begin(self) -> None:
        self._list_locks()

    def fit(self, width: int, height: int) -> None:
        self._grid.disabled = True
        self.query_one("#left").styles.width, _ = self._grid.resize_for(round(0.675 * width), height - 7)

    def _list_locks(self) -> None:
        pending, items = self.shell.pending, list[Item | Caption]()
        self._conflict = pending.conflict(self.study.solution)
        for title, locks in [("Pending", pending.added_locks()), ("Solved with", self.study.spot.locks)]:
            if locks:
                items.append(Caption(title))
            items += [Item(lock, title == "Pending", at) for at, lock in enumerate(locks)]
        self._list.fill(items, lambda item: item.is_pending and item.place == len(pending.added) - 1)
        self.redraw()

    def _line_of(self, lock: Lock) -> Line:
        """The line to the lock's node. For a lock that holds on every runout, it is on one of them."""
        board = self.study.spot.board + lock.cards
        spare = (card_name(card) for card in (*self.study.line.end.dealt, *range(51, -1, -1)) if card not in board)
        names = iter(dict.fromkeys(spare))
        return self.study.follow(",".join(next(names) if word == "*" else word for word in lock.words))

    def update(self) -> None:
        item, self._grid.tiles = self._list.current, ()
        if not item or (self._conflict and item.is_pending):
            self._grid.caption("")
            return
        lock, actions = item.lock, self.study.actions_after(self._line_of(item.lock))
        inks, shares = self.colours.inks(actions), np.array([cell_shares(mix) for mix in lock.mixes])
        weights = (shares.sum(axis=0) > 0).astype(np.float64)
        mixes = ratio(shares, shares.sum(axis=0))
        self._grid.tiles = strategy_tiles(mixes, weights, inks, np.zeros(0, np.int64))
        keys = (
            Text.assemble(swatch(self.colours, ink), f" {action_name(each)}")
            for ink, each in zip(inks, actions, strict=True)
        )
        self._grid.caption(
            f"{self.study.spot.player_names[lock.player]} at {lock.line or 'the root'}", Text(" ").join(keys)
        )

    def _row(self, item: Item, width: int) -> Text:
        dropped = not item.is_pending and not self._conflict and item.place in self.shell.pending.dropped
        combos = counted(int(item.lock.hands.sum()), "combo") if width > 30 else ""
        remark = "removed" if dropped else combos
        line, room = item.lock.line or "root", width - len(remark) - 1
        shown = line if len(line) <= room else "…" + line[1 - room :]
        return spread(Text(shown, "strike" if dropped else ""), Text(remark, self.colours.faint), width)

    def _empty(self, width: int) -> list[Text]:
        return wrapped(f"No locks yet. In the inspector, {self.key('lock')} locks the node that is shown.", width)

    def _advice_lines(self, width: int, height: int) -> Iterator[Text]:
        if self._conflict:
            yield from wrapped(self._conflict, width, f"bold {self.colours.bad}")
        elif count := len(self.shell.pending):
            advice = f"{self.key('solve')} solves again with {counted(count, 'change')}, and shows before beside after."
            yield from wrapped(f"{advice} This solution is kept.", width)
        else:
            yield from wrapped("Nothing is pending.", width, self.colours.faint)

    def action_delete(self) -> None:
        if item := self._list.current:
            pending = self.shell.pending
            pending.remove(item.place) if item.is_pending else pending.toggle_own(self.study.solution, item.place)
            self._list_locks()
            pending.keep()

    async def action_clear(self) -> None:
        async def clear() -> None:
            self.shell.pending.clear()
            self._list_locks()
            self.shell.pending.keep()

        if count := len(self.shell.pending):
            await self.app.push_screen(Confirm("Discard", f"Discard {counted(count, 'pending change')}?", clear))

    async def action_select(self) -> None:
        if (item := self._list.current) and self._conflict and item.is_pending:
            await self.shell.inspect(Link(self.shell.pending.source))
        elif item:
            await self.go_beneath(self._line_of(item.lock))

    async def action_solve(self) -> None:
        from pokertui.screens.inspector.comparison.compare import Compare

        study, pending = self.study, self.shell.pending
        spot = pending.next_spot(study.solution)
        stem = study.name.removesuffix("-locked")
        settings = settings_like(study.solution.header, spot, f"{stem}-locked" if spot.locks else stem)
        job = await asyncio.to_thread(start, spot, settings, self.shell.preferences.threads)
        pending.clear()
        await self.shell.poll_jobs()
        await self.app.switch_screen(Compare(job.id))
        pending.keep()
