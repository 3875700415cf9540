"""What the review's pages share: the filters, the hands that they pick, and the strip that leads between the pages."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.arrays import Ints
from pokertui.core.errors import PokerError
from pokertui.core.history.importing.demo import make_demo
from pokertui.core.history.importing.importer import Tally
from pokertui.core.history.sites.readers import FORMATS
from pokertui.core.history.store.scope import CASH, TOURNAMENT, Scope
from pokertui.core.jobs.queue_view import JobState
from pokertui.core.review.selection import Selection, select
from pokertui.core.review.worker import update_in_subprocess
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import digits, key
from pokertui.screens.base.page import Page
from pokertui.screens.leaks.menus import choose_filter, choose_import
from pokertui.screens.text.leaks import scope_text
from pokertui.screens.text.words import clickable, spread, wrapped
from pokertui.screens.widgets.pane import Lines, Pane

T = TypeVar("T")
VIEWS = OVERVIEW, HANDS, STATS, SESSIONS, PLAYERS, RESULTS, PUSH_FOLD = (
    *("Overview", "Hands", "Stats", "Sessions", "Players", "Results", "Push/fold"),
)
_REFRESH = 2.0  # seconds between readings while a review runs, or five times as long as a reading takes
_EMPTY = f"""No hands yet.

{{import}} imports hand histories: a file, a folder or a zip archive. It reads {FORMATS}.

{{flip}} fills this page with demo hands, which never mix with yours."""


@dataclass
class Tracking:
    """The first page makes it, and gives it the ways to the others, so that none of them imports another."""

    open_view: Callable[[str], Awaitable[None]]
    list_hands: Callable[[str, Ints, str], Awaitable[None]]  # a title, the hands' ids, and what to sort by
    scope: Scope = field(default_factory=Scope)  # with no game until one is chosen
    game: str = CASH  # that is shown: the chosen one, or else the one with more hands
    views: tuple[str, ...] = VIEWS[:5]  # that fit the user's hands
    has_both_games: bool = False
    stored: int | None = None  # hands in the store, once it has been read


def tracker_keys() -> list[BindingType]:
    return [
        *digits("", "Go to that page of the review"),
        key("filters", "filters", "Filter by date, site, stake, position, cards and more"),
        key("switch", "cash/MTT", "Cash games, or tournaments"),
        key("import", "import"),
        key("history", "", "List every hand"),
    ]


class TrackerPage(Page, Generic[T]):
    """It reads the store in a thread whenever it comes into view, and again as a review goes on."""

    VIEW: ClassVar[str]
    FOLLOWS_REVIEW: ClassVar[bool] = True

    def __init__(self, tracking: Tracking) -> None:
        super().__init__()
        self.tracking, self.trouble = tracking, ""
        self.found: T | None = None
        self._read_scope: Scope | None = None
        self._is_reading, self._is_stale, self._next_reading = False, False, 0.0
        self._review_seen: object = None
        self._has_read = asyncio.Event()

    def work_out(self, selection: Selection) -> T:
        """In a thread. The selection is of one game."""
        raise NotImplementedError

    def take(self, found: T) -> None:
        """Fill the page."""

    def summary(self) -> Text | str:
        """For the line under the strip."""
        return ""

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Pane(self._heading_lines, id="heading")
        yield from self.content()

    @property
    def scope(self) -> Scope:
        """With the game that is shown."""
        return replace(self.tracking.scope, game=self.tracking.game, model=self.shell.preferences.model)

    @property
    def review_job(self) -> JobState | None:
        return self.shell.jobs.review_of(is_demo=self.tracking.scope.is_demo)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_hands = self.tracking.stored != 0  # a key typed while they are read is not lost
        if action == "pick" and parameters:
            return has_hands and parameters[0] in range(len(VIEWS))
        can = dict.fromkeys(("filters", "history", "pick"), has_hands)
        return (can | {"switch": self.tracking.has_both_games}).get(action, True)

    def resumed(self) -> None:
        self.show(self.tracking.scope)

    def show(self, scope: Scope) -> None:
        """It reads the store afresh."""
        self.tracking.scope = scope
        if self._read_scope != scope:
            self.found, self.trouble = None, ""
            if self.rows:
                self.rows.items, self.rows.index = (), 0
        self.redraw()
        self.in_background(self._read)

    def jobs_changed(self) -> None:
        super().jobs_changed()
        self.query_one("#heading", Pane).redraw()
        job = self.review_job
        if self.FOLLOWS_REVIEW and self._review_seen != (seen := job and (job.status.count, job.status.state)):
            self._review_seen = seen
            self.read_soon(is_last=not job or job.status.ended or job.status.is_idle)

    def read_soon(self, *, is_last: bool) -> None:
        """Grades have come. While more are coming, readings are spaced out."""
        if self._is_reading:
            self._is_stale = True
        elif is_last or time.monotonic() >= self._next_reading:
            self.in_background(self._read)

    async def _read(self) -> None:
        scope, started = self.tracking.scope, time.monotonic()
        self._is_reading, self._is_stale = True, False
        try:
            await update_in_subprocess(scope, self._show_updating)
            whole = await asyncio.to_thread(select, replace(scope, game=""))
            game = scope.game or whole.main_game
            self._track(scope, whole, selection := await asyncio.to_thread(whole.of_game, game), game)
            found = await asyncio.to_thread(self.work_out, selection)
            self.found, self.trouble, self._read_scope = found, "", scope
            self.take(found)
        except PokerError as error:
            self.found, self.trouble = None, str(error)
            if self.rows:
                self.rows.items = ()
        finally:
            self._is_reading = False
        self._next_reading = time.monotonic() + max(_REFRESH, 5 * (time.monotonic() - started))
        self._has_read.set()
        self.redraw()
        if self._is_stale:
            self.set_timer(self._next_reading - time.monotonic(), partial(self.read_soon, is_last=True))

    async def once_read(self) -> None:
        """So that keys which were typed ahead find the page filled."""
        await Wait("Reading your hands").run(self.app, self._has_read.wait(), lambda _: None)

    def _track(self, scope: Scope, whole: Selection, selection: Selection, game: str) -> None:
        """Not in a thread, which would go on after a newer reading has replaced this one."""
        tracking = self.tracking
        is_unfit = {RESULTS: not whole.has_tournaments, PUSH_FOLD: not selection.hands["is_push_fold"].any()}
        tracking.views = tuple(view for view in VIEWS if not is_unfit.get(view))
        tracking.game, tracking.stored = game, whole.stored
        tracking.has_both_games = bool(scope.game) or all(whole.counts.values())

    def _show_updating(self, tally: Tally) -> None:
        self.trouble = f"Reading your hands again, since the readers have improved: {tally.share:.0%}"
        self.redraw()

    def empty_lines(self, width: int, otherwise: str = "") -> list[Text]:
        """For a list that has no rows."""
        text = self.trouble or "Reading…"
        if self.found is not None and not self.tracking.stored:
            text = _EMPTY.format_map({name: self.key(name) for name in ("import", "flip")})
        elif self.found is not None:
            filtered = f"Nothing fits these filters. {self.key('filters')} changes them."
            text = otherwise or (filtered if scope_text(self.tracking.scope) else "Nothing here yet.")
        return [Text(), *(Text.assemble("  ", line) for line in wrapped(text, min(width - 4, 74)))]

    def _heading_lines(self, width: int, height: int) -> Lines:
        colours, tracking, strip = self.colours, self.tracking, Text()
        for at, view in enumerate(VIEWS):
            if view in tracking.views or view == self.VIEW:
                number, style = self.key(f"pick_{at + 1}"), "bold reverse" if view == self.VIEW else ""
                tab = Text.assemble(" ", (number, "" if style else colours.accent), f" {view} ", style=style)
                strip.append(clickable(tab, f"screen.pick({at})"))
        yield strip if tracking.stored != 0 else Text()
        game = "cash" if tracking.game == CASH else "tournaments"
        filters = scope_text(replace(tracking.scope, game=""))
        state = ", ".join(filter(None, [game * tracking.has_both_games, filters]))
        demo = Text("DEMO " if tracking.scope.is_demo else "", f"bold {colours.accent}")
        left = Text.assemble(" ", demo, self.summary() if self.found is not None else "")
        yield spread(left, Text(f"{state[: max(width // 3, width - left.cell_len - 3)]} ", colours.accent), width)

    async def action_pick(self, index: int) -> None:
        if VIEWS[index] in self.tracking.views or self.found is None:
            await self.tracking.open_view(VIEWS[index])

    async def action_history(self) -> None:
        await self.tracking.open_view(HANDS)

    def action_switch(self) -> None:
        self.show(replace(self.tracking.scope, game=TOURNAMENT if self.tracking.game == CASH else CASH))

    async def action_filters(self) -> None:
        await choose_filter(self, self.tracking.scope, self.show)

    async def action_import(self) -> None:
        await choose_import(self, lambda: self.show(replace(self.tracking.scope, is_demo=False)))

    async def show_demo(self) -> None:
        """Or the user's own hands again."""
        if self.tracking.scope.is_demo:
            self.show(Scope())
        else:
            making = asyncio.to_thread(make_demo)
            await Wait("Making the demo hands").run(self.app, making, lambda _: self.show(Scope(is_demo=True)))
