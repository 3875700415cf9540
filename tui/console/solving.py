"""What `solve` does with its task: size it, queue it, or carry it out here."""

import os
import shlex
import sys

import click

from pokertui.core.errors import Message, PokerError, errors_at
from pokertui.core.jobs import queue
from pokertui.core.postflop.engine.footprint import Footprint, check_fits, memory_for_solving
from pokertui.core.postflop.solving.pacing import floor_warning
from pokertui.core.postflop.solving.task import Task
from pokertui.core.system.signals import catching_stop_signals
from pokertui.screens.text.solve_report import spot_lines, storage_line
from pokertui.tui.console.jobs import announce
from pokertui.tui.console.outcome import print_report
from pokertui.tui.console.output import print_json, tell
from pokertui.tui.console.progress import ProgressDisplay


def dry_run(task: Task, source: str, *, as_json: bool) -> None:
    footprint = _sized(task, memory := memory_for_solving(), source)
    if as_json:
        estimated = {} if footprint.census.exact else {"estimated": True}
        print_json({"nodes": footprint.census.nodes, "storage_bytes": footprint.storage_bytes} | estimated)
    else:
        click.echo("\n".join([*spot_lines(task.spot, footprint), storage_line(footprint)]))
    try:
        check_fits(task.spot, footprint, memory)
    except PokerError as error:
        tell(Message(error.message, place="warning: this spot would not fit here"))


def detach(task: Task, source: str, *, as_json: bool) -> None:
    task, _ = _checked(task, queue.memory_for_a_job(), source)
    announce(queue.submit(task), as_json)


def solve_here(task: Task, source: str, *, as_json: bool) -> None:
    task, footprint = _checked(task, memory_for_solving(), source)
    task = task.stored_in(footprint.storage)

    from pokertui.core.postflop.solving.run_task import run_task
    from pokertui.core.postflop.solving.session import prepare_kernels

    prepare_kernels(footprint.storage, tell)  # here, Ctrl-C still ends it at once
    display = ProgressDisplay(task.spot, lines="all" if as_json or not _one_stream() else "but the last")

    def acknowledge() -> None:
        display.status = "stopping: measuring and saving what is solved"

    with catching_stop_signals(acknowledge) as stop:
        with display:
            outcome = run_task(task, display, stop)
        try:
            print_report(outcome.solution, outcome.saved, outcome.state, as_json=as_json)
        except OSError:
            if not stop():
                raise
            os._exit(stop.exit_code)  # the terminal has gone, and a normal exit would fail to flush to it
    if outcome.failure:
        if outcome.state and not outcome.saved:
            raise PokerError(outcome.failure.message, f" Then: pokertui solve --resume {shlex.quote(str(task.out))}")
        raise outcome.failure
    if not outcome.finished:
        sys.exit(stop.exit_code)


def _sized(task: Task, memory: int, source: str) -> Footprint:
    with errors_at(source):
        footprint = task.footprint(memory)
    for note in filter(None, [*task.spot.notes, footprint.halving_note, floor_warning(task.spot, footprint.storage)]):
        tell(Message(note, place="note"))
    return footprint


def _checked(task: Task, memory: int, source: str) -> tuple[Task, Footprint]:
    checked = queue.checked(task, footprint := _sized(task, memory, source), memory, source)
    if checked.settings != task.settings:  # it resumes unsaved work, in that work's storage
        footprint = checked.footprint(memory)
    tell("\n".join(spot_lines(task.spot, footprint)))
    return checked, footprint


def _one_stream() -> bool:
    """Standard output and error lead to one place, where a line on both would show twice."""
    try:
        return os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
    except (OSError, ValueError):
        return False
