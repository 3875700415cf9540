"""The locks and profiles of the next solve: the solution's own, and the pending ones."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.arrays import ratio
from pokertui.core.cards import card_name
from pokertui.core.errors import PokerError
from pokertui.core.inspector.links import Link
from pokertui.core.jobs.starting import settings_like, start
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.locks import Lock
from pokertui.core.postflop.game.profiles import Profile
from pokertui.core.postflop.spotfile.sizings import SEATS
from pokertui.core.ranges.classes import cell_shares
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.inspector.study_page import StudyPage
from pokertui.screens.pickers.profile_page import ProfilePage, profile_choices
from pokertui.screens.text.locks import overall_text, profile_lines, whose_text
from pokertui.screens.text.words import action_name, counted, spread, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.grids.overlay import strategy_tiles, swatch
from pokertui.screens.widgets.pane import Pane
from pokertui.screens.widgets.rows import Caption, Rows


class Item(NamedTuple):
    lock: Lock | Profile
    is_pending: bool
    place: int  # among the pending locks, or among the solution's own. A profile's is its player


async def choose_profile(page: StudyPage) -> None:
    """It ends on the list of pending locks."""
    study, pending, choices = page.study, page.shell.pending, list[Choice]()
    if reason := pending.conflict(study.solution):
        raise PokerError(f"{reason} They are listed under Pending locks.")

    async def write(player: int) -> None:
        await page.app.push_screen(ProfilePage(Profile("custom", {}), partial(_take_profile, page, player)))

    for player in (study.player, 1 - study.player):
        prefix = f"{study.spot.player_names[player]} as "
        choices += profile_choices(partial(_take_profile, page, player), prefix)
        choices.append(Choice(f"{prefix}a new profile", partial(write, player), "type its frequencies"))
    await page.app.push_screen(Menu("Player profiles", choices))


async def _take_profile(page: StudyPage, player: int, profile: Profile) -> None:
    page.shell.pending.set_profile(page.study.solution, player, profile)
    await (page.app.switch_screen if isinstance(page, LocksPage) else page.app.push_screen)(LocksPage(player))
    page.shell.pending.keep()


class LocksPage(StudyPage):
    HELP = "Solving again applies these locks, lets the rest of the tree adapt, and shows before beside after."
    BINDINGS: ClassVar[list[BindingType]] = [
        key("solve", "solve again", "Solve with these locks, and compare"),
        key("close", "lock more", "Back to the inspector, keeping the locks"),
        key("delete", "remove", "Remove this lock, or put it back"),
        key("clear", "discard all", "Discard every pending change"),
        key("select", "go there", "Go to this lock's node, or change this profile"),
        key("presets", "profile", "Have a player play as a profile, such as a nit"),
        *scrolling(""),
    ]

    def __init__(self, profiled: int | None = None) -> None:
        """It opens on this player's pending profile, or else on the newest pending lock."""
        super().__init__()
        self._profiled = profiled
        self.rows = self._list = Rows[Item](self._row, self.redraw, empty=self._empty, id="list", title="Locks")
        self._grid = Grid(id="grid")
        self._grid.instead = self._description_lines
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
        own = dict(enumerate(self.study.spot.profiles))
        for title, locks, profiles in [
            ("Pending", pending.added_locks(), pending.new_profiles()),
            ("Solved with", self.study.spot.locks, own),
        ]:
            found = [Item(each, title == "Pending", at) for at, each in [*profiles.items(), *enumerate(locks)] if each]
            items += [Caption(title), *found] if found else []
        changes = [each for each in reversed(items) if isinstance(each, Item) and each.is_pending]
        wanted = [
            each for each in changes if isinstance(each.lock, Profile) and each.place == self._profiled
        ] or changes
        self._list.fill(items, lambda item: any(item is each for each in wanted[:1]))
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
        if isinstance(lock := item.lock, Profile):
            self._grid.caption(f"{self.study.spot.player_names[item.place]} as {lock.name}")
            return
        title = f"{self.study.spot.player_names[lock.player]} at {lock.line or 'the root'}"
        if lock.overall or lock.categories:
            self._grid.caption(title)
            return
        actions = self.study.actions_after(self._line_of(lock))
        inks, shares = self.colours.inks(actions), np.array([cell_shares(mix) for mix in lock.mixes])
        weights = (shares.sum(axis=0) > 0).astype(np.float64)
        mixes = ratio(shares, shares.sum(axis=0))
        self._grid.tiles = strategy_tiles(mixes, weights, inks, np.zeros(0, np.int64))
        keys = (
            Text.assemble(swatch(self.colours, ink), f" {action_name(each)}")
            for ink, each in zip(inks, actions, strict=True)
        )
        self._grid.caption(title, Text(" ").join(keys))

    def _description_lines(self, width: int, height: int) -> Iterator[Text]:
        """In place of the grid, for what fixes no single hands."""
        if not (item := self._list.current) or (self._conflict and item.is_pending):
            return
        if isinstance(lock := item.lock, Profile):
            plain = lock if max(map(len, profile_lines(lock))) < width else replace(lock, samples={})
            yield from (
                Text(f" {line}", "" if at else self.colours.faint) for at, line in enumerate(profile_lines(plain))
            )
            aggressor = "Nobody" if lock.aggressor is None else self.study.spot.player_names[lock.aggressor]
            yield from wrapped(f" {aggressor} raised last before this street.", width, self.colours.faint)
            return
        mix = lock.mixes[:, lock.hands][:, 0]
        actions = zip(self.study.actions_after(self._line_of(lock)), mix.tolist(), strict=True)
        plays = overall_text(lock) or ", ".join(f"{action.label} {share:.0%}" for action, share in actions if share)
        how = "The solver chooses the hands, and all else here." if lock.overall else "Each such hand plays that mix."
        where = " It holds on every runout, each by itself." if "*" in lock.words else ""
        text = f"\n{whose_text(lock).capitalize()}: {plays}.\n\n{how}{where}"
        yield from (Text.assemble(" ", line) for line in wrapped(text, width - 2))

    def _row(self, item: Item, width: int) -> Text:
        pending, is_own = self.shell.pending, not item.is_pending and not self._conflict
        if isinstance(lock := item.lock, Profile):
            dropped, remark = is_own and SEATS[item.place] in pending.profiles, ""
            line = f"{self.study.spot.player_names[item.place]} as {lock.name}"
        else:
            dropped, line = is_own and item.place in pending.dropped, lock.line or "root"
            remark = (overall_text(lock) or whose_text(lock))[: width // 2] if width > 30 else ""
        remark = "removed" if dropped else remark
        room = width - len(remark) - 1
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
            if not isinstance(item.lock, Profile):
                pending.remove(item.place) if item.is_pending else pending.toggle_own(self.study.solution, item.place)
            elif self._conflict and item.is_pending:
                del pending.profiles[SEATS[item.place]]
            else:
                pending.set_profile(self.study.solution, item.place, None)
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
        elif item and isinstance(item.lock, Profile):
            await self.app.push_screen(ProfilePage(item.lock, partial(_take_profile, self, item.place)))
        elif item and isinstance(item.lock, Lock):
            await self.go_beneath(self._line_of(item.lock))

    async def action_presets(self) -> None:
        await choose_profile(self)

    async def action_solve(self) -> None:
        from pokertui.screens.inspector.comparison.compare import Compare

        study, pending = self.study, self.shell.pending
        spot = pending.next_spot(study.solution)
        stem = study.name.removesuffix("-locked")
        settings = settings_like(study.solution.header, spot, f"{stem}-locked" if spot.is_locked else stem)
        job = await asyncio.to_thread(start, spot, settings, self.shell.preferences.threads)
        pending.clear()
        await self.shell.poll_jobs()
        locked_at = study.line
        first = study.first_decision
        study.arrive(first, await asyncio.to_thread(study.node, first))
        await self.app.switch_screen(Compare(job.id, locked_at))
        pending.keep()
