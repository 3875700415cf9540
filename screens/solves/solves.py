"""The queue and the library in one list, with the chosen solve's figures and curve."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from pokertui.core.cards import parse_board
from pokertui.core.errors import PokerError
from pokertui.core.inspector import catalogue
from pokertui.core.inspector.catalogue import Entry
from pokertui.core.inspector.links import Link
from pokertui.core.jobs import queue, starting
from pokertui.core.jobs.library import delete, free_state
from pokertui.core.jobs.queue_view import JobState
from pokertui.core.postflop.game.measurement import Measurement
from pokertui.core.postflop.solution.library import in_library
from pokertui.core.system.samples import solved_samples
from pokertui.core.units import bytes_text, duration_text
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.solves.facts import entry_facts, job_facts, plot_convergence, size_facts
from pokertui.screens.text.jobs import progress_text
from pokertui.screens.text.words import fitted, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.grids.ranges import RangePair
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.plots.plot import Plot
from pokertui.screens.widgets.rows import Caption, Rows

Solve = JobState | Entry
_CELLS_A_SECOND = 900  # of the plot. It is sent whole, so a larger one is redrawn less often


class Solves(Page):
    HELP = (
        "Solves run one at a time, in the background: they go on if you quit or lose the connection. The curve is the "
        "measured exploitability on a log scale, and the dashed line is the target."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(),
        key("select", "inspect", "Inspect this solution"),
        key("stop", "stop", "Stop, keeping what is solved"),
        key("solve", "continue", "Resume, or continue to a tighter target"),
        key("edit", "edit", "Edit this solve's spot"),
        key("compare", "compare", "Compare with the open solution"),
        key("clear", "free state", "Delete the resume state, and keep the solution"),
        key("delete", "remove", "Take a job off the list, or delete a solution"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows = self._list = Rows[Solve](self._row, self._moved, header=self._header, id="list", title="Solves")
        self._facts, self._plot = Pane(self._fact_lines, id="facts", title=""), Plot()
        self._ranges = RangePair()
        self._entries: list[Entry] = []
        self._ended: object = None
        self._plotted = 0.0

    def body(self) -> ComposeResult:
        with Across():
            with Down():
                yield self._list
                with Across(id="below"):
                    yield self._facts
                    with Vertical(id="curves", classes="framed") as curves:
                        curves.border_title = "Exploitability by iteration"
                        yield self._plot
            yield self._ranges

    def resumed(self) -> None:
        self._ended = None
        self.jobs_changed()

    def fit(self, width: int, height: int) -> None:
        self.query_one("#below").styles.height = max(13, round(0.55 * height))
        self._ranges.display = width >= 160 and height >= 30
        self._ranges.styles.width, _ = self._ranges.resize_for(min(width - 106, 80), height)
        self._facts.styles.width = 36 if width < 110 else 44

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_active = isinstance(solve := self._list.current, JobState) and not solve.status.ended
        is_report = isinstance(solve, JobState) and bool(solve.report or solve.review)
        is_complete = isinstance(solve, JobState) and is_report and solve.outcome == "solved"
        can = {"stop": is_active, "solve": not is_active and not is_complete, "delete": not is_active}
        return (can | {"compare": not is_report, "clear": isinstance(solve, Entry) and solve.has_state}).get(
            action, True
        )

    def show_job(self, number: int) -> None:
        self._fill(number)
        self._moved()

    def jobs_changed(self) -> None:
        ended = [(each.job, each.changed) for each in self.shell.jobs.states if each.status.ended]
        if changed := ended != self._ended:
            self._ended = ended
            self.in_background(self._read_library)
        self._fill(_identity(self._list.current))
        if changed or time.monotonic() - self._plotted > self._plot.size.area / _CELLS_A_SECOND:
            self._draw_plot()
        self.redraw()

    async def _read_library(self) -> None:
        saved = [path for each in self.shell.jobs.states if each.status.ended and (path := each.solution)]
        self._entries = await asyncio.to_thread(catalogue.entries, [*self.shell.recent, *saved])
        self._fill(_identity(self._list.current))
        self._moved()

    def _fill(self, wanted: object) -> None:
        """A job that is done gives way to its solution."""
        jobs, paths = self.shell.jobs, {entry.path for entry in self._entries}
        ended = [each for each in reversed(jobs.states) if each.status.ended]
        waiting = [
            each
            for each in ended
            if each.status.state != "done" or each.report or (each.solution and each.solution not in paths)
        ]
        busy = {each.solution for each in (*jobs.active, *waiting)}
        if isinstance(wanted, int) and (job := jobs.find(wanted)) and job.status.ended and job not in waiting:
            wanted = job.solution
        idle = Caption(f"Nothing is solving. {self.key('editor')} sets up a spot.", self.colours.faint)
        queued: list[Solve | Caption] = [*jobs.active, *waiting]
        kept = [entry for entry in self._entries if entry.path not in busy]
        self._list.fill(
            [Caption("Queue"), *(queued or [idle]), Caption("Library"), *kept], lambda each: _identity(each) == wanted
        )

    def _moved(self) -> None:
        self._draw_plot()
        self.redraw()

    def update(self) -> None:
        self.query_one("#curves").display = not (
            isinstance(solve := self._list.current, JobState) and (solve.report or solve.review)
        )
        self._facts.caption(self._list.current.name if self._list.current else "")
        if self._ranges.display and (spot := _spot(self._list.current)):
            self._ranges.show([spot["oop_range"], spot["ip_range"]], parse_board(spot["board"]))

    def _draw_plot(self) -> None:
        spot, measurements = _spot(self._list.current), _measurements(self._list.current)
        self._plotted = time.monotonic()
        plot_convergence(self._plot, self.colours, measurements, spot.get("target_exploitability", 0))

    def _header(self, width: int) -> Iterator[Text]:
        titles = f"{'board':15}{'state':14}{'exploit.':>9}{'target':>8}"
        titles += (f"{'':3}{'saved':13}" if width >= 100 else "") + f"{'on disk':>9}"
        yield Text(fitted("", _name_width(width)).plain + titles, self.colours.faint)

    def _row(self, solve: Solve, width: int) -> Text:
        colours, spot, measurements = self.colours, _spot(solve), _measurements(solve)
        reached = measurements[-1].percent_of_pot if measurements else None
        if isinstance(solve, JobState):
            status, more = solve.status, ""
            timed = status.progress or status.count
            left = status.state == "running" and timed and timed.seconds_left
            style = "" if status.ended else colours.accent
            if status.error:
                style = colours.bad
            state = Text(f"{duration_text(left)} left" if left else status.state, style)
        else:
            short = reached is not None and reached > spot["target_exploitability"]
            kind = "solved" if width >= 100 else f"{solve.saved:%d %b %H:%M}"
            kind = "sample" if solve.path in solved_samples().values() else kind
            state = Text("unreadable" if solve.trouble else "not converged" if short else kind, colours.faint)
            saved = f"{'':3}{solve.saved:%d %b %H:%M} " if width >= 100 else ""
            more = f"{saved}{bytes_text(solve.size + solve.state_size):>9}"
        target = f"{spot['target_exploitability']:g}%" if spot else "-"
        measured = "-" if reached is None else f"{reached:.3g}%"
        figures = f"{measured:>9}{target:>8}"
        board = colours.cards(parse_board(spot["board"])) if spot else ""
        if isinstance(solve, JobState) and (count := solve.status.count):
            board = f"{count.solved:,}/{count.total:,}" + (" flops" if solve.report else "")
        name = fitted(solve.name, _name_width(width) - 1)
        return Text.assemble(name, " ", fitted(board, 15), fitted(state, 14), figures, (more, colours.faint))

    def _fact_lines(self, width: int, height: int) -> Lines:
        solve, colours = self._list.current, self.colours
        if isinstance(solve, JobState):
            if solve.status.error or not solve.status.measurements:
                yield from wrapped(progress_text(solve), width, f"bold {colours.bad}" if solve.status.error else "")
            facts, remarks = list(job_facts(solve)), solve.status.notes[-1:] if solve.status.ended else []
        elif solve:
            path = str(solve.path) if height > 20 else ""
            facts, remarks = list(entry_facts(solve)), [solve.trouble or path]
        else:
            return
        if height > 14 and (spot := _spot(solve)):
            facts += size_facts(spot)
        yield from (Text.assemble((f"{name:15}", colours.faint), value) for name, value in facts)
        yield from wrapped("\n".join(["", *remarks]), width, colours.faint)

    def _solution(self) -> Path:
        solve = self._list.current
        if path := solve.solution if isinstance(solve, JobState) else solve and solve.path:
            return path
        raise PokerError(f"It has saved nothing yet. {self.key('stop')} stops a running solve, and saves what it has.")

    async def action_select(self) -> None:
        if isinstance(solve := self._list.current, JobState) and solve.report:
            await self.shell.browse(solve.report)
        elif isinstance(solve, JobState) and solve.review:
            await self.app.run_action("go('leaks')")
        else:
            await self.shell.inspect(Link(str(self._solution())))

    async def action_compare(self) -> None:
        await self.shell.inspect(self.shell.study.link(compare=self._solution()))

    async def action_edit(self) -> None:
        from pokertui.core.editor.draft import Draft

        if not (solve := self._list.current) or not _spot(solve):
            raise PokerError("Its spot cannot be read from here. Inspect it first.")
        await self.shell.edit(Draft.of_solution(_spot(solve), solve.name))

    async def action_stop(self) -> None:
        if isinstance(solve := self._list.current, JobState):
            queue.ask_to_stop(solve.job)
            keeps = "keeps what" if solve.report or solve.review else "measures and saves what"
            self.notify(f"Stopping: it {keeps} it has solved.")

    async def action_solve(self) -> None:
        solve, threads = self._list.current, self.shell.preferences.threads
        if isinstance(solve, JobState):
            if (order := solve.job.order()).is_solve:
                await asyncio.to_thread(queue.resume, solve.job, replace(order.task(), threads=threads or None))
            else:
                await asyncio.to_thread(queue.resume_as_it_was, solve.job)
            await self.shell.watch_job(solve.job.id)
        elif solve and (header := solve.header):
            last, target = header.measurements[-1], header.spot["target_exploitability"]

            async def carry_on(target: float) -> None:
                work = asyncio.to_thread(starting.carry_on, solve.path, header, target, threads)
                await Wait("Queueing").run(self.app, work, lambda job: self.shell.watch_job(job.id))

            way = "It carries on from its state." if solve.has_state else "No state was kept, so it starts afresh."
            advice = f"In percent of the pot. It is at {last.percent_of_pot:.3g}% now. {way}"
            read = partial(starting.tighter_target, reached=last.percent_of_pot)
            offered = target if target < last.percent_of_pot else last.percent_of_pot / 2
            await self.app.push_screen(Prompt("Continue to a target", advice, read, carry_on, f"{offered:.2g}"))
        elif solve:
            raise PokerError(solve.trouble or "To continue a JSON solution, use `pokertui solve --resume`.")

    async def action_clear(self) -> None:
        async def free(path: Path) -> None:
            free_state(path)
            self.resumed()

        if isinstance(solve := self._list.current, Entry):
            question = (
                f"Free the {bytes_text(solve.state_size)} that {solve.name} keeps for resuming? The solution stays. "
                "Continuing it to a tighter target would then start afresh."
            )
            await self.app.push_screen(Confirm("Delete the resume state", question, partial(free, solve.path)))

    async def action_delete(self) -> None:
        async def remove() -> None:
            if isinstance(solve, JobState):
                queue.forget(solve.job)
            elif solve:
                if solve.path in solved_samples().values():
                    raise PokerError("The sample comes with pokertui, and stays.")
                if in_library(solve.path):
                    delete(solve.path)
                self.shell.recent = [path for path in self.shell.recent if path != solve.path]
                for each in self.shell.jobs.states:
                    if each.status.ended and each.status.saved == str(solve.path):
                        queue.forget(each.job)
            await self.shell.poll_jobs()
            self.resumed()

        if isinstance(solve := self._list.current, Entry) and in_library(solve.path):
            question = f"Delete {solve.name}, saved {solve.saved:%d %b %H:%M}, from the disk? This cannot be undone."
            await self.app.push_screen(Confirm("Delete a solution", question, remove))
        else:
            await remove()


def _identity(solve: Solve | None) -> object:
    """What identifies a row across refreshes: a job's number, or a solution's path."""
    return solve.job.id if isinstance(solve, JobState) else solve and solve.path


def _spot(solve: Solve | None) -> dict[str, Any]:
    """The spot's stored keys. Empty if they cannot be read."""
    holder = solve.order if isinstance(solve, JobState) else solve.header if solve else None
    return holder.spot if holder else {}


def _measurements(solve: Solve | None) -> list[Measurement]:
    holder = solve.status if isinstance(solve, JobState) else solve.header if solve else None
    return list(holder.measurements) if holder else []


def _name_width(width: int) -> int:
    other_columns = 71 if width >= 100 else 55
    return min(width - other_columns, 44)
