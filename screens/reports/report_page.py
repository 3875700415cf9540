"""The flop report page: one node across the flops, by flop, by texture, or by the hands and cards in play."""

import asyncio
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.errors import PokerError
from pokertui.core.inspector.links import Link
from pokertui.core.jobs import queue
from pokertui.core.jobs.library import known_reports
from pokertui.core.jobs.queue_view import JobState
from pokertui.core.postflop.game.lines import Action, Line, past_forced_steps
from pokertui.core.postflop.game.tree import DECISION
from pokertui.core.reports.across_flops import AcrossFlops, beside
from pokertui.core.reports.browsing import BREAKDOWNS, BY_CARD, GROUPINGS, Browsing, OpenReport, line_text
from pokertui.core.reports.export import save_flops, save_node
from pokertui.core.reports.plan import is_report
from pokertui.core.reports.results import solution_path
from pokertui.core.reports.textures import fits, textures_text
from pokertui.core.training.filters import ANY, THIS_NODE
from pokertui.screens.base.dialogs.export import export_file
from pokertui.screens.base.dialogs.notice import Notice
from pokertui.screens.base.keys import acting, digits, key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.pickers.textures import texture_menu
from pokertui.screens.reports.heading import heading_lines
from pokertui.screens.reports.menus import grouping_menu, node_menu, report_menu
from pokertui.screens.reports.table import fill_table
from pokertui.screens.text.reports import accuracy_text, coverage_text
from pokertui.screens.text.words import counted, wrapped
from pokertui.screens.widgets.figure_table import FigureTable
from pokertui.screens.widgets.pane import Lines, Pane

_EMPTY = """A flop report is one spot, solved over many flops.

To make one, set up a flop spot in the editor ({editor}) and press {report}. Or run:

pokertui report SPOT --flops 25 --out DIR

{presets} opens one that you have."""


def _opened(folder: str) -> OpenReport | None:
    """A report to compare with is forgotten once it has gone."""
    return OpenReport(Path(folder)) if folder and is_report(Path(folder)) else None


class Flops(Page):
    HELP = (
        "Every figure is of the node above the table, and a turn or a river stands for all of them. EV, equity and "
        "realisation (EQR) are the named player's. Share is a flop's chance among those solved, or a category's part "
        "of the range, and reach is how often play gets to this node. Averages weigh a flop by its share and its reach."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        *acting(shown=False),
        *digits("play", "Play an action"),
        key("back", "back"),
        key("select", "open", "Inspect this flop, or list this group's flops"),
        key("left", "sort", "Sort by the previous or the next column", "shift(-1)"),
        key("right", "sort", "Sort by the previous or the next column", "shift(1)"),
        key("view", "group", "Group by a texture, or by category, hand or card"),
        key("views", "", "Choose what the rows are"),
        key("filters", "filter", "Show only some textures"),
        key("compare", "compare", "Compare with another report, or stop comparing"),
        key("train", "train", "Train on these flops, from this node"),
        key("flip", "reverse", "Reverse the order"),
        key("presets", "reports", "Open another report"),
        key("export", "export", "Export as CSV"),
        key("tree", "nodes", "Go to any node"),
        key("player", "player", "The other player's EV and equity"),
        key("clear", "", "Remove the filters"),
        key("about", "", "About this report, and the flops that failed"),
        key("stop", "stop", "Stop solving it"),
        key("solve", "resume", "Solve the flops that are missing, and fill in older ones"),
    ]

    def __init__(self, browsing: Browsing) -> None:
        super().__init__()
        self.browsing = self._kept = browsing
        self.report: OpenReport | None = None
        self._second: OpenReport | None = None  # that it is compared with
        self._trouble, self._other, self._is_reading = "", False, False
        self._line, self._actions = Line(), list[Action]()
        self._shown: tuple[AcrossFlops, AcrossFlops | None] | None = None
        self._shown_for: object = None
        self._seen: object = None
        self.rows = self._list = FigureTable(self._empty)

    def body(self) -> ComposeResult:
        yield Pane(self._heading_lines, id="heading")
        yield self._list

    @property
    def _job(self) -> JobState | None:
        """The newest job for this report, or None if the queue has none."""
        return next(
            (each for each in reversed(self.shell.jobs.states) if each.report == Path(self.browsing.folder)), None
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.report:
            return action == "presets"
        is_active, results = bool((job := self._job) and not job.status.ended), self.report.results
        if action == "pick" and parameters:
            return parameters[0] in range(len(self._actions))
        can = {
            "stop": is_active,
            "solve": not is_active and bool(self._unsurveyed or len(results.flops) < len(results.plan.flops)),
            "select": self.browsing.grouping not in BREAKDOWNS,
        }
        return (can | {"back": bool(self._line.steps), "clear": bool(self.browsing.textures)}).get(action, True)

    def keep(self) -> None:
        if self.browsing != self._kept:
            self.browsing.keep()
            self._kept = self.browsing

    def take(self, folder: Path) -> None:
        name = str(folder.resolve())
        if name != self.browsing.folder:
            self.browsing = Browsing(folder=name, recent=tuple(dict.fromkeys([name, *self.browsing.recent]))[:20])
            self.report, self._second, self._list.items, self._list.column = None, None, (), 0
        self.resumed()

    def resumed(self) -> None:
        self.redraw()
        self.in_background(self._read)

    def jobs_changed(self) -> None:
        super().jobs_changed()
        job = self._job
        if self._seen != (seen := job and (job.status.count, job.status.state)) and not self._is_reading:
            self._seen = seen
            self.in_background(self._read)

    async def _read(self) -> None:
        self._is_reading = True
        try:
            if not self.browsing.folder and (known := await asyncio.to_thread(known_reports, self.browsing.recent)):
                self.browsing = replace(self.browsing, folder=str(known[0]))
            if self.report and not self.report.results.is_outdated:
                await asyncio.to_thread(self.report.results.read)
            elif self.browsing.folder:
                self.report = await asyncio.to_thread(OpenReport, Path(self.browsing.folder))
            self._second = await asyncio.to_thread(_opened, self.browsing.other)
            self._shown_for = None
            self._trouble = (
                ""
                if self.report
                else _EMPTY.format_map({name: self.key(name) for name in ("editor", "report", "presets")})
            )
        except PokerError as error:
            self.report, self._trouble = None, f"{error}\n\n{self.key('presets')} opens another."
        finally:
            self._is_reading = False
        self._show(self.browsing, follows=True)

    def _show(self, browsing: Browsing, *, follows: bool = False) -> None:
        """If it `follows`, the cursor stays with its row, unless it is at the top."""
        if self._job == self.shell.jobs.unseen:
            self.shell.jobs.unseen = None
        self.browsing = browsing
        if report := self.report:
            self._line, self._trouble = report.line(browsing.line), ""
            self._actions = report.actions_after(self._line)
            try:
                self._fill(report, follows=follows)
            except PokerError as error:
                self._list.items, self._trouble = (), str(error)
        else:
            self._list.items, self._shown = (), None
        self.shell.remember()
        self.redraw()

    def _fill(self, report: OpenReport, *, follows: bool = False) -> None:
        textures, text = self.browsing.textures, line_text(self._line)
        if not self._shown or self._shown_for != (text, textures):
            self._shown = None
            self._shown = (
                beside(report, self._second, text, textures)
                if self._second
                else (AcrossFlops(report, self._line, textures), None)
            )
            self._shown_for = text, textures
        fill_table(self._list, *self._shown, self.browsing.grouping, self._player, follows=follows)

    @property
    def _unsurveyed(self) -> int:
        return self._shown[0].unsurveyed if self._shown else 0

    @property
    def _player(self) -> int:
        """The player whose EV and equity are shown: 0 for OOP, 1 for IP."""
        actor = self.report.actor_after(self._line) if self.report else 0
        return 1 - actor if self._other else actor

    def update(self) -> None:
        if not (report := self.report):
            self._list.caption("Flop report")
            return
        kind = f"By {self.browsing.grouping}" if self.browsing.grouping else "Flops"
        whose = (
            f"{report.spot.player_names[self._player]}'s EV and equity {'here' if self._line.steps else 'at the root'}"
        )
        legend = accuracy_text(report.results)
        if self._second and self._shown:
            legend = f"B is {self._second.results.folder.name}, on {counted(len(self._shown[0].flops), 'flop')} in both"
        elif self._unsurveyed:
            legend = f"{counted(self._unsurveyed, 'older flop')} lack the deeper figures: {self.key('solve')} fills in"
        self._list.caption(" · ".join(filter(None, [kind, textures_text(self.browsing.textures), whose])), legend)

    def _heading_lines(self, width: int, height: int) -> Lines:
        return heading_lines(self.colours, self.report, self._line, self._job, width) if self.report else ()

    def _empty(self, width: int) -> Iterator[Text]:
        text = self._trouble or "Reading…"
        if self.report and self._trouble:
            text = self._trouble[0].upper() + self._trouble[1:] if not self._second else self._trouble
        elif self._unsurveyed:
            text = f"This report kept no such figures. {self.key('solve')} solves its flops again for them."
        elif self._shown and self._shown[0].flops:
            text = "No hand gets here on these flops."
        elif self.report and self.report.results.flops:
            text = f"No solved flop has these textures. {self.key('clear')} removes the filters."
        elif self.report:
            job = self._job
            text = (
                job.status.error
                if job and job.status.error
                else "No flop is solved yet. They appear here as they finish."
            )
        yield Text()
        yield from (Text.assemble("  ", line) for line in wrapped(text, min(width - 4, 74)))

    def _go(self, line: Line) -> None:
        self._show(replace(self.browsing, line=line_text(line)), follows=True)

    @property
    def choices(self) -> list[str]:
        return [action.verb for action in self._actions]

    def action_pick(self, index: int) -> None:
        """Past the end of a street, it goes on to the next choice."""
        assert self.report
        line = self._line.playing(self._actions[index])
        if self.report.street_of(line).kind[line.end.node] != DECISION:
            line = past_forced_steps(self.report.spot, self.report.tree, line)
        if not self.report.actions_after(line):
            raise PokerError("That ends the betting, so there is nothing further to show.")
        self._go(line)

    def action_back(self) -> None:
        assert self.report
        line = self._line.cut(-1)
        while line.steps and len(self.report.actions_after(line)) < 1 + bool(line.end.dealt):
            line = line.cut(-1)
        self._go(line)

    async def action_tree(self) -> None:
        assert self.report
        await self.app.push_screen(node_menu(self.report, self._go))

    def action_shift(self, by: int) -> None:
        self._list.shift(by)
        self._show(self.browsing)

    def action_flip(self) -> None:
        self._list.reverse()
        self._show(self.browsing)

    def action_player(self) -> None:
        self._other = not self._other
        self._show(self.browsing, follows=True)

    def action_view(self) -> None:
        later = GROUPINGS[GROUPINGS.index(self.browsing.grouping) + 1 :]
        self._group(next((each for each in later if each != BY_CARD or self._line.end.dealt), ""))

    async def action_views(self) -> None:
        await self.app.push_screen(grouping_menu(self.browsing.grouping, self._group))

    def _group(self, grouping: str) -> None:
        self._show(replace(self.browsing, grouping=grouping))

    async def action_compare(self) -> None:
        def compare(folder: Path | None) -> None:
            self.browsing = replace(self.browsing, other=str(folder.resolve()) if folder else "")
            self.in_background(self._read)

        compare(None) if self._second else await self.app.push_screen(
            await report_menu(self.browsing, compare, "Compare with")
        )

    def action_clear(self) -> None:
        self._show(replace(self.browsing, textures=()))

    async def action_filters(self) -> None:
        await self.app.push_screen(
            texture_menu(self.browsing.textures, lambda textures: self._show(replace(self.browsing, textures=textures)))
        )

    async def action_select(self) -> None:
        if (row := self._list.current) and self.browsing.grouping:
            self._show(replace(self.browsing.only(self.browsing.grouping, row.name), grouping=""))
        elif row:
            await self.shell.inspect(
                Link(str(solution_path(Path(self.browsing.folder), row.name)), str(self._on_the_flop))
            )

    @property
    def _on_the_flop(self) -> Line:
        """As much of the line as a flop's small save holds."""
        return self._line.through(1).cut(-1) if self._line.end.dealt else self._line

    async def action_train(self) -> None:
        if self._line.end.dealt:
            raise PokerError("A report's flops are saved without their turns. Go back to the flop to train on them.")
        place = {"solution": self.browsing.folder, "line": str(self._line), "textures": self.browsing.textures}
        street = THIS_NODE if len(self._actions) > 1 else ANY
        await self.shell.train({"trainer": "postflop", **place, "street": street, "seat": ANY, "hand": ""})

    async def action_export(self) -> None:
        assert self.report
        plan, grouping = self.report.results.plan, self.browsing.grouping
        if self._shown and (grouping or self._line.end.dealt or self._second):
            across, other = self._shown
            advice, save = "The table at this node.", partial(save_node, across, grouping, self._player, other)
        else:
            flops = [each for each in self.report.results.flops if fits(each.cards, self.browsing.textures)]
            advice = "A row for each flop that passes the filters, with every node on the flop."
            save = partial(save_flops, flops, plan)
        await export_file(self, "Export these flops", advice, plan.name, save)

    async def action_presets(self) -> None:
        await self.app.push_screen(await report_menu(self.browsing, self.take))

    async def action_about(self) -> None:
        assert self.report
        results, job = self.report.results, self._job
        lines = [str(results.folder), coverage_text(results), accuracy_text(results)]
        lines += [f"Its job is {job.status.state}: {job.status.error}"] if job and job.status.error else []
        lines += [f"{board} failed: {reason}" for board, reason in results.failed.items()]
        await self.app.push_screen(Notice(results.plan.name, "\n".join(lines)))

    def action_stop(self) -> None:
        if job := self._job:
            queue.ask_to_stop(job.job)
            self.notify("Stopping. The flops that are done are kept.")

    async def action_solve(self) -> None:
        assert self.report
        fills_in = bool(self._unsurveyed) and not self.report.results.missing
        if (job := self._job) and not fills_in:
            await asyncio.to_thread(queue.resume_as_it_was, job.job)
        else:
            results, threads = self.report.results, self.shell.preferences.threads or None
            await asyncio.to_thread(queue.submit_report, results.folder, results.plan, threads, None, fills_in=fills_in)
        await self.shell.poll_jobs()
