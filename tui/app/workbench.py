"""The app: its sections, the queue that it watches, and the view that it returns to."""

import asyncio
import gc
import importlib
import pkgutil
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from textual.binding import BindingType
from textual.screen import Screen
from textual.timer import Timer
from textual.worker import WorkType

import pokertui.screens
from pokertui.core.errors import PokerError
from pokertui.core.inspector.last_view import LastView
from pokertui.core.inspector.links import PAGE_NAMES, PAGES, Link
from pokertui.core.inspector.opening import Opening, open_both
from pokertui.core.inspector.pending import Pending
from pokertui.core.inspector.study import Study
from pokertui.core.jobs.queue_view import QueueView
from pokertui.core.postflop.solution.library import in_library
from pokertui.core.reports.plan import is_report
from pokertui.core.system.paths import home_trouble
from pokertui.core.system.samples import solved_samples
from pokertui.screens.base.dialogs.notice import Confirm, Notice
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import key
from pokertui.screens.base.page import Page
from pokertui.screens.base.top_bar import SECTIONS
from pokertui.screens.inspector.study_page import StudyPage
from pokertui.tui.app.sections import first_page
from pokertui.tui.app.terminal import Terminal

if TYPE_CHECKING:
    from pokertui.core.editor.draft import Draft
    from pokertui.core.history.store.scope import Scope
    from pokertui.core.lab.lab import Lab
    from pokertui.core.preflop.editing import TableView
    from pokertui.core.pushfold.setup import Setup
    from pokertui.core.tournament.form import TournamentForm

P = TypeVar("P", bound=Page)
_POLL_SECONDS = 0.5
_RECENT = 20
_GOING = {
    "inspector": "Go to the inspector",
    "editor": "Go to the spot editor",
    "solves": "Go to the solves: the queue and the library",
    "lab": "Go to the range lab",
    "preflop": "Go to the preflop solver",
    "pushfold": "Go to the push/fold charts",
    "payouts": "Go to the tournament calculator",
    "trainer": "Go to the trainer",
    "leaks": "Go to the review of your hands, and the tracker",
    "flops": "Go to the flop report",
}  # for the help, where a key's own meaning is too short


class Workbench(Terminal, inherit_bindings=False):
    CSS_PATH = "app.tcss"
    TITLE = "pokertui"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("help", "help", "This help"),
        key("palette", "commands", "The command palette: anything, by name"),
        key("quit", "quit", "Quit. Solves go on"),
        *(key(section, "", _GOING.get(section, ""), f"go('{section}')") for section in SECTIONS),
        key("section_before", "", "Go to the section on the left, or on the right", "cycle(-1)"),
        key("section_after", "", "Go to the section on the left, or on the right", "cycle(1)"),
        key("newest"),
        key("open", "", "Open a solution, a spot file or a sample"),
        key("settings", "", "Settings: theme, symbols, threads and keys"),
        key("tour", "", "Take the tour"),
        key("repaint"),
    ]

    def __init__(self, opening: Opening) -> None:
        super().__init__()
        self._opening, last = opening, opening.last
        self.study, self.jobs, self._pending = opening.study, QueueView(), Pending()
        self.recent, self.offers_tour = [Path(path) for path in last.recent], not last.tour_offered
        self.is_first_start = self.offers_tour and not opening.is_asked_for
        self.troubles += opening.troubles
        try:
            self._pending = Pending.load()
        except PokerError as error:
            self.troubles.append(str(error))
        self._pending_stamp = Pending.stamp()
        self._save_timer: Timer | None = None
        self.grading: tuple[int, int] | None = None
        self._grader: object = None
        self._jobs_seen = last.jobs_seen or time.time()
        for section in SECTIONS:
            self.add_mode(section, partial(self._first_page, section))

    def _first_page(self, section: str) -> Page:
        return first_page(section, self, self.study)

    async def on_mount(self) -> None:
        self.leave_on_signals()
        opening = self._opening
        self.jobs.accept(self.jobs.read(), self._jobs_seen)
        await self.switch_mode("inspector")
        with self.showing_errors():
            await self._arrive(opening.study, opening.link, opening.other)
            if opening.spot:
                from pokertui.core.editor.draft import Draft

                await self.edit(Draft.of_file(opening.spot))
            elif opening.table:
                await self.study_table(opening.table)
            elif opening.report:
                await self.browse(opening.report)
            elif opening.trainer is not None:
                await self.train(
                    {"trainer": opening.trainer, "leak": None, "habit": None, "is_demo": False}
                    if opening.trainer
                    else {}
                )
            elif opening.section in SECTIONS and not opening.page:
                await self.switch_mode(opening.section)
            if section := PAGE_NAMES.get(opening.page):
                await self.run_action(f"go('{section}')" if section in SECTIONS else section)
        for trouble in self.troubles:
            self.notify(trouble, severity="error")
        self.run_worker(self._keep_polling())
        if not self.is_headless:
            self.call_after_refresh(self.set_timer, 0.1, lambda: self.run_worker(_warm_up, thread=True))

    @property
    def page(self) -> Page:
        """The page in view, under any dialogs."""
        return next(each for each in reversed(self.screen_stack) if isinstance(each, Page))

    @property
    def pending(self) -> Pending:
        """The locks that wait for the next solve, read again if another open app has changed them."""
        if self._pending_stamp != (stamp := Pending.stamp()):
            self._pending_stamp = stamp
            with suppress(PokerError):
                self._pending = Pending.load()
        return self._pending

    async def inspect(self, link: Link) -> None:
        async def open_it() -> None:
            wait = Wait(f"Opening {Path(link.file).name}")
            await wait.run(self, asyncio.to_thread(open_both, link), lambda both: self._arrive(both[0], link, both[1]))

        await self.page.after_asking(self.get_screen_stack("inspector"), open_it)

    async def _arrive(self, study: Study, link: Link, other: Study | None) -> None:
        await self.switch_mode("inspector")
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self.study, self.is_first_start = study, self.is_first_start and study is self.study
        is_listed = in_library(study.path) or is_report(study.path.parent.parent)
        if not is_listed and study.path not in solved_samples().values():
            self.recent = [*dict.fromkeys([study.path, *self.recent])][:_RECENT]
        if self.jobs.unseen and self.jobs.unseen.solution == study.path:
            self.jobs.unseen = None
        self.page.redraw()
        self.remember()
        if other:
            from pokertui.screens.inspector.comparison.compare import Compare

            await self.push_screen(Compare(other))
        elif link.line and (line := study.follow(link.line)) != study.line and isinstance(self.page, StudyPage):
            await self.page.go(line)  # it is past the end of a small save
        elif link.view in PAGES:
            await self.run_action(f"screen.{link.view}")

    async def _open_section(self, section: str, kind: type[P], callback: Callable[[P], None]) -> None:
        """Go to a section's first page, and change it."""

        async def take() -> None:
            while len(self.screen_stack) > 1:
                await self.pop_screen()
            assert isinstance(self.screen, kind)
            callback(self.screen)
            self.remember()

        await self.switch_mode(section)
        await self.page.after_asking(self.screen_stack, take)

    async def edit(self, draft: "Draft", then: str = "") -> None:
        from pokertui.screens.editor.editor import Editor

        async def take() -> None:
            await self._open_section("editor", Editor, lambda editor: editor.take(draft))
            if then:
                await self.run_action(f"screen.{then}")
            elif draft.remarks:
                saving = f"{self.page.key('save')} saves it as a spot file, with these notes at its head."
                await self.push_screen(Notice(draft.name, "\n\n".join([*draft.remarks, saving])))

        await self.switch_mode("editor")
        if isinstance(editor := self.screen_stack[0], Editor) and editor.draft.is_changed:
            question = f"The editor holds unsaved changes to {editor.draft.name}. Lose them, and edit {draft.name}?"
            await self.push_screen(Confirm("Unsaved changes", question, take))
        else:
            await take()

    async def edit_in_place(self, draft: "Draft", started: Callable[[int], Awaitable[None]]) -> None:
        from pokertui.screens.editor.editor import Editor

        await self.push_screen(Editor(draft, started))

    async def analyse(self, lab: "Lab") -> None:
        from pokertui.screens.lab.range_lab import RangeLab

        await self._open_section("lab", RangeLab, lambda page: page.take(lab))

    async def study_table(self, view: "TableView") -> None:
        from pokertui.screens.preflop.preflop_page import PreflopPage

        await self._open_section("preflop", PreflopPage, lambda page: page.show(view))

    async def open_table(self, path: Path) -> None:
        from pokertui.core.preflop.editing import view_of

        async def show(found: tuple["TableView", tuple[str, ...]]) -> None:
            await self.study_table(found[0])
            for note in found[1]:
                self.notify(note)

        await Wait(f"Opening {path.name}").run(self, asyncio.to_thread(view_of, str(path)), show)

    async def chart(self, setup: "Setup") -> None:
        from pokertui.screens.pushfold.charts import Charts

        await self._open_section("pushfold", Charts, lambda page: page.take(setup))

    async def open_tournament(self, form: "TournamentForm | None" = None) -> None:
        from pokertui.screens.tournament.tournament_page import TournamentPage

        def take(page: TournamentPage) -> None:
            if form and form != page.form:
                page.take(form)
                self.notify(f"{page.key('undo')} brings back the form that was here.")

        await self._open_section("payouts", TournamentPage, take)

    async def train(self, filters: Mapping[str, object]) -> None:
        from pokertui.screens.training.trainer import Trainer

        await self._open_section("trainer", Trainer, lambda page: page.refilter(filters))

    async def browse(self, folder: Path) -> None:
        from pokertui.screens.reports.report_page import Flops

        await self._open_section("flops", Flops, lambda page: page.take(folder))

    def grade(self, scope: "Scope") -> None:
        from pokertui.core.review.worker import grade_in_subprocess

        def on_progress(counts: tuple[int, int] | None) -> None:
            if self._grader is work and self.is_running:
                self.grading = counts
                for page in self.screen_stack:
                    if isinstance(page, Page) and page.is_mounted:
                        page.grades_changed()

        async def work() -> None:
            with self.showing_errors():
                await grade_in_subprocess(scope, on_progress)
            on_progress(None)

        self._grader, self.grading = work, (0, 0)
        self.run_worker(cast(WorkType[None], work), group="grading", exclusive=True)

    async def watch_job(self, number: int) -> None:
        from pokertui.screens.solves.solves import Solves

        await self.poll_jobs()
        await self.action_go("solves")
        if isinstance(self.screen, Solves):
            self.screen.show_job(number)

    async def poll_jobs(self) -> None:
        if self.jobs.accept(await asyncio.to_thread(self.jobs.read), self._jobs_seen) and self.is_running:
            self.page.jobs_changed()

    async def _keep_polling(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS * (1 if self.jobs.active else 4))
            self.soon(self.poll_jobs)

    def remember(self) -> None:
        if not self._save_timer:
            self._save_timer = self.set_timer(1, self.keep_everything)

    def keep_everything(self) -> None:
        """Losing the place is no reason to interrupt anyone. Unsaved work in the editor is."""
        self._save_timer, pages = None, self.get_screen_stack("inspector")
        if (trouble := home_trouble()) and trouble in self.troubles:  # it was said at the start
            return
        link = next((each.link() for each in reversed(pages) if isinstance(each, StudyPage)), self.study.link())
        seen = (
            self._jobs_seen
            if self.jobs.unseen
            else max([self._jobs_seen, *(each.changed for each in self.jobs.states if each.status.ended)])
        )
        recent = [str(path) for path in self.recent]
        with suppress(PokerError):
            LastView(
                section=self.current_mode, link=link._asdict(), recent=recent, tour_offered=True, jobs_seen=seen
            ).keep()
        for stack in self._open_stacks():
            if stack and isinstance(stack[0], Page):
                with self.showing_errors():
                    stack[0].keep()

    def _open_stacks(self) -> Iterator[list[Screen[Any]]]:
        """The screens of each section that has been visited."""
        for section in SECTIONS:
            with suppress(KeyError):
                yield self.get_screen_stack(section)

    async def action_go(self, section: str) -> None:
        """In its own section, the key leaves any settings page."""
        from pokertui.screens.settings.settings import SettingsPage

        if isinstance(self.screen, SettingsPage):
            await self.pop_screen()
        if section == "solves" and self.jobs.unseen and not self.jobs.unseen.status.saved:
            self.jobs.unseen = None
        await self.switch_mode(section)
        self.page.jobs_changed()
        self.remember()

    async def action_cycle(self, by: int) -> None:
        names = list(SECTIONS)
        await self.action_go(names[(names.index(self.current_mode) + by) % len(names)])

    async def action_newest(self) -> None:
        await self.poll_jobs()
        if not (job := self.jobs.newest_finished):
            raise PokerError(f"No solve has finished yet. {self.page.key('solves')} shows the queue and the library.")
        await (self.browse(job.report) if job.report else self.inspect(Link(str(job.solution))))

    async def action_settings(self) -> None:
        from pokertui.screens.settings.settings import SettingsPage

        if not isinstance(self.screen, SettingsPage):
            await self.push_screen(SettingsPage())

    async def action_help(self) -> None:
        from pokertui.screens.base.help import help_for

        await self.push_screen(help_for(self.page))

    async def action_palette(self) -> None:
        from pokertui.tui.app.menus import command_palette

        await self.push_screen(await command_palette(self.page))

    async def action_open(self) -> None:
        from pokertui.tui.app.menus import open_menu

        await self.push_screen(await open_menu(self.page))

    async def action_tour(self) -> None:
        from pokertui.tui.app.tour import show_step

        self.offers_tour = False
        await show_step(self, 0)

    async def action_quit(self) -> None:
        async def leave() -> None:
            self.keep_everything()
            self.exit()

        screens = [each for stack in self._open_stacks() for each in stack]
        await (leave() if isinstance(self.screen, Confirm) else self.page.after_asking(screens, leave))


def _warm_up() -> None:
    """After the first screen, so that no key waits for an import, or for a collection that walks them all."""
    for module in pkgutil.walk_packages(pokertui.screens.__path__, "pokertui.screens."):
        importlib.import_module(module.name)
    gc.freeze()
