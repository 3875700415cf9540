"""What a page may ask of the app around it."""

from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from textual.dom import DOMNode

from pokertui.core.inspector.links import Link
from pokertui.core.inspector.pending import Pending
from pokertui.core.inspector.study import Study
from pokertui.core.preferences import Preferences
from pokertui.screens.text.palette import Palette

if TYPE_CHECKING:
    from pokertui.core.editor.draft import Draft
    from pokertui.core.history.store.scope import Scope
    from pokertui.core.jobs.queue_view import QueueView
    from pokertui.core.lab.lab import Lab
    from pokertui.core.preflop.editing import TableView
    from pokertui.core.pushfold.setup import Setup
    from pokertui.core.tournament.form import TournamentForm

T = TypeVar("T")
Callback = Callable[[], Awaitable[object]]


class Shell(Protocol):
    colours: Palette
    preferences: Preferences
    study: Study
    jobs: "QueueView"
    recent: list[Path]  # solutions from outside the library that have been opened
    offers_tour: bool
    is_first_start: bool  # the inspector offers the first things to do
    grading: tuple[int, int] | None  # spots done, and in all, while hands are being graded

    @property
    def pending(self) -> Pending:
        """The locks that wait for the next solve."""

    async def inspect(self, link: Link) -> None:
        """Open a solution, and go to the inspector."""

    async def edit(self, draft: "Draft", then: str = "") -> None:
        """Go to the editor with this spot, asking first if it holds unsaved work. `then` is an action to run there."""

    async def edit_in_place(self, draft: "Draft", started: Callable[[int], Awaitable[None]]) -> None:
        """Open an editor over this page. It closes once it has started a solve, and `started` gets the job's number."""

    async def analyse(self, lab: "Lab") -> None:
        """Go to the range lab with these ranges and this board."""

    async def study_table(self, view: "TableView") -> None:
        """Go to the preflop page with this table."""

    async def open_table(self, path: Path) -> None:
        """The same, from a preflop file, a solution of one, or a HoldemResources export."""

    async def chart(self, setup: "Setup") -> None:
        """Go to the push/fold page with this table."""

    async def open_tournament(self, form: "TournamentForm | None" = None) -> None:
        """Go to the tournament page, with this on its form."""

    async def train(self, filters: Mapping[str, object]) -> None:
        """Go to the trainer, with these filters changed."""

    def grade(self, scope: "Scope") -> None:
        """Have these hands graded in the background, in place of any others."""

    async def browse(self, folder: Path) -> None:
        """Go to this flop report."""

    async def watch_job(self, number: int) -> None:
        """Go to this job in the list of solves."""

    async def poll_jobs(self) -> None:
        """Read the queue now."""

    def soon(self, callback: Callback) -> None:
        """Do this between two keys, and show any PokerError that it raises."""

    def prefer(self, key: str, value: object) -> None:
        """Change a setting, and save it."""

    def remember(self) -> None:
        """The view has changed, so that a restart should return to the new one."""


def shell_of(node: DOMNode) -> Shell:
    """The app that this widget or screen belongs to."""
    return cast(Shell, node.app)
