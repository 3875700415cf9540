"""The flop report page: a row for each flop or each texture, at one node."""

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
from pokertui.core.postflop.game.lines import Action, Line
from pokertui.core.postflop.game.tree import DECISION
from pokertui.core.reports.browsing import Browsing, OpenReport
from pokertui.core.reports.export import save_flops
from pokertui.core.reports.results import ROOT, Flop, average, solution_path
from pokertui.core.reports.textures import TEXTURES, fits
from pokertui.core.training.filters import ANY, THIS_NODE
from pokertui.screens.base.dialogs.export import export_csv
from pokertui.screens.base.dialogs.notice import Notice
from pokertui.screens.base.keys import digits, key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.reports.heading import heading_lines
from pokertui.screens.reports.menus import node_menu, report_menu, texture_menu
from pokertui.screens.reports.table import Columns, Row, rows_of
from pokertui.screens.text.reports import accuracy_text, coverage_text
from pokertui.screens.text.words import wrapped
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Rows

_WIDEST = 150  # so that a flop stays near its figures
_EMPTY = """A flop report is one spot, solved over many flops.

To make one, set up a flop spot in the editor ({editor}) and press {report}. Or run:

pokertui report SPOT --flops 25 --out DIR

{presets} opens one that you have."""


class Flops(Page):
    HELP = (
        "The bars and frequencies are of the node above them. EV, equity and realisation (EQR) are the named player's "
        "at the root. Share is a flop's chance among those solved, with card removal, and reach is how often play gets "
        "to this node. Averages weigh a flop by its share, and its frequencies by its reach too."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        *digits("play", "Play an action"),
        key("back", "back"),
        key("select", "open", "Inspect this flop, or list this group's flops"),
        key("left", "sort", "Sort by the previous or the next column", "shift(-1)"),
        key("right", "sort", "Sort by the previous or the next column", "shift(1)"),
        key("view", "group", "Group by high card, suits, pairing or connectedness"),
        key("filters", "filter", "Show only some textures"),
        key("train", "train", "Train on these flops, from this node"),
        key("flip", "reverse", "Reverse the order"),
        key("presets", "reports", "Open another report"),
        key("export", "export", "Export these flops as CSV"),
        key("tree", "nodes", "Go to any node on the flop"),
        key("player", "player", "The other player's EV and equity"),
        key("clear", "", "Remove the filters"),
        key("about", "", "About this report, and the flops that failed"),
        key("stop", "stop", "Stop solving it"),
        key("solve", "resume", "Solve the flops that are missing"),
    ]

    def __init__(self, browsing: Browsing) -> None:
        super().__init__()
        self.browsing = self._kept = browsing
        self.report: OpenReport | None = None
        self._trouble, self._column, self._ascending, self._other, self._is_reading = "", 0, False, False, False
        self._line, self._actions, self._flops = Line(), list[Action](), list[Flop]()
        self._columns: Columns | None = None
        self._mean: Row | None = None
        self._seen: object = None
        self.rows = self._list = Rows[Row](self._row, header=self._header, empty=self._empty, id="list", title="")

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
        is_active = bool((job := self._job) and not job.status.ended)
        if action == "pick" and parameters:
            return parameters[0] in range(len(self._actions))
        can = {
            "stop": is_active,
            "solve": not is_active and len(self.report.results.flops) < len(self.report.results.plan.flops),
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
            self.report, self._list.items, self._list.index, self._column = None, (), 0, 0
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
        self.browsing, was = browsing, self._list.current if follows and self._list.index else None
        if not follows:
            self._list.index = 0
        if report := self.report:
            self._line, results = report.line(browsing.line), report.results
            self._actions, line = report.actions_after(self._line), str(self._line) or ROOT
            self._flops = [each for each in results.flops if fits(each.cards, browsing.textures)]
            total, mean = sum(each.chance for each in results.flops), average(self._flops, [line])
            self._columns = Columns(results.plan, line, self._actions, self._player, total)
            self._column, self._mean = (
                self._column % len(self._columns.names),
                Row("average", self._flops, mean, True) if mean else None,
            )
            rows = self._columns.sorted(
                rows_of(self._flops, browsing.grouping, line), self._column, ascending=self._ascending
            )
            self._list.fill(rows, lambda row: bool(was and row.name == was.name))
        else:
            self._list.items = ()
        self.shell.remember()
        self.redraw()

    @property
    def _actor(self) -> int:
        return max(int(self.report.street.player[self._line.end.node]), 0) if self.report else 0

    @property
    def _player(self) -> int:
        """The player whose EV and equity are shown: 0 for OOP, 1 for IP."""
        return 1 - self._actor if self._other else self._actor

    def update(self) -> None:
        if report := self.report:
            kind = f"By {self.browsing.grouping}" if self.browsing.grouping else "Flops"
            title = " · ".join(
                [kind, *self.browsing.textures, f"{report.spot.player_names[self._player]}'s EV and equity"]
            )
            self._list.caption(title, accuracy_text(report.results))
        else:
            self._list.caption("Flop report")

    def _heading_lines(self, width: int, height: int) -> Lines:
        return heading_lines(self.colours, self.report, self._line, self._job, width) if self.report else ()

    def _header(self, width: int) -> Iterator[Text]:
        if self._columns and self._mean:
            yield self._columns.header(self.colours, min(width, _WIDEST), self._column, ascending=self._ascending)
            yield self._row(self._mean, width)
            yield Text("─" * width, self.colours.rule)

    def _row(self, row: Row, width: int) -> Text:
        assert self._columns
        return self._columns.line(self.colours, row, min(width, _WIDEST), self._column)

    def _empty(self, width: int) -> Iterator[Text]:
        text = self._trouble or "Reading…"
        if self.report and self.report.results.flops:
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
        """The columns of actions change, so a sort by one of them goes to the first."""
        assert self.report
        count = len(self.report.actions_after(line))
        self._column = (
            self._column + count - len(self._actions) if self._column > len(self._actions) else min(self._column, 1)
        )
        self._show(replace(self.browsing, line=str(line)), follows=True)

    def action_pick(self, index: int) -> None:
        assert self.report
        if self.report.street.kind[self._actions[index].node] != DECISION:
            raise PokerError(f"That ends the betting on the flop. {self.key('select')} opens a flop in the inspector.")
        self._go(self._line.playing(self._actions[index]))

    def action_back(self) -> None:
        self._go(self._line.cut(-1))

    async def action_tree(self) -> None:
        assert self.report
        await self.app.push_screen(node_menu(self.report, self._go))

    def action_shift(self, by: int) -> None:
        self._column += by
        self._show(self.browsing)

    def action_flip(self) -> None:
        self._ascending = not self._ascending
        self._show(self.browsing)

    def action_player(self) -> None:
        self._other = not self._other
        self._show(self.browsing, follows=True)

    def action_view(self) -> None:
        groupings = ["", *TEXTURES, ""]
        self._show(replace(self.browsing, grouping=groupings[groupings.index(self.browsing.grouping) + 1]))

    def action_clear(self) -> None:
        self._show(replace(self.browsing, textures=()))

    async def action_filters(self) -> None:
        await self.app.push_screen(texture_menu(self.browsing, self._show))

    async def action_select(self) -> None:
        if (row := self._list.current) and row.is_group:
            self._show(replace(self.browsing.only(self.browsing.grouping, row.name), grouping=""))
        elif row:
            await self.shell.inspect(Link(str(solution_path(Path(self.browsing.folder), row.name)), str(self._line)))

    async def action_train(self) -> None:
        place = {"solution": self.browsing.folder, "line": str(self._line), "textures": self.browsing.textures}
        street = THIS_NODE if len(self._actions) > 1 else ANY
        await self.shell.train({"trainer": "postflop", **place, "street": street, "seat": ANY, "hand": ""})

    async def action_export(self) -> None:
        assert self.report
        plan = self.report.results.plan
        advice = "A row for each flop that passes the filters, with every node."
        await export_csv(self, "Export these flops", advice, plan.name, partial(save_flops, self._flops, plan))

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
        if job := self._job:
            await asyncio.to_thread(queue.resume_as_it_was, job.job)
        else:
            results, threads = self.report.results, self.shell.preferences.threads or None
            await asyncio.to_thread(queue.submit_report, results.folder, results.plan, threads, None)
        await self.shell.poll_jobs()
