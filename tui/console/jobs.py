"""Background jobs as the commands print and follow them."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pokertui.core.errors import PokerError, printable
from pokertui.tui.console.output import print_json, tell

if TYPE_CHECKING:
    from pokertui.core.jobs.job import Job, Status


def announce(job: "Job", as_json: bool) -> None:
    if as_json:
        print_json(job_json(job, job.status()))
    else:
        click.echo(f"Job {job.id} is queued, and will outlive this terminal.\nNext: pokertui jobs watch {job.id}")


def job_json(job: "Job", status: "Status") -> dict[str, object]:
    progress, measured = status.progress, status.measurements[-1] if status.measurements else None
    name, target, out, count = "?", None, None, status.count
    with suppress(PokerError):  # one damaged job must not hide the others
        order = job.order()
        name, target, out = order.settings.name or order.spot["board"], order.spot["target_exploitability"], order.out
    return {
        "id": job.id,
        "name": name,
        "state": status.state,
        "pid": None if status.ended else status.pid,
        "iterations": progress.iterations if progress else 0,
        "seconds": timed.seconds if (timed := progress or count) else 0.0,
        "seconds_left": timed.seconds_left if timed and status.state == "running" else None,
        "flops": count and {"solved": count.solved, "failed": count.failed, "total": count.total},
        "exploitability": measured and {"chips": measured.exploitability, "pct_of_pot": measured.percent_of_pot},
        "target_pct": target,
        "solution": status.saved or out,
        "error": status.error,
    }


def follow(job: "Job", *, stops: bool) -> "Status":
    """To its end. Ctrl-C stops the job, or else only leaves."""
    from pokertui.core.jobs import queue
    from pokertui.screens.text.jobs import count_text
    from pokertui.tui.console.progress import work_bar

    notes = 0
    try:
        with work_bar(f"job {job.id}") as show:
            while True:
                status = job.status()
                for note in status.notes[notes:]:
                    tell(note)
                if status.ended:
                    return status
                notes, count = len(status.notes), status.count
                show((count.solved + count.failed) / count.total if count else 0, count_text(status))
                time.sleep(queue.POLL_SECONDS)
    except KeyboardInterrupt:
        if stops and not job.status().ended:
            queue.stop(job)
        state, verb = ("is stopped, and keeps its flops", "resume") if stops else ("carries on", "stop")
        tell(f"Job {job.id} {state}. To {verb} it: pokertui jobs {verb} {job.id}")
        sys.exit(130)


def print_flops(folder: Path, table: Path | None = None, *, as_json: bool) -> bool:
    """Whether any flop failed."""
    from pokertui.core.reports.export import report_values, save_flops
    from pokertui.core.reports.results import Results
    from pokertui.screens.text.printed.report_page import report_lines

    results = Results(folder)
    if table:
        save_flops(results.flops, results.plan, table)
    if as_json:
        print_json(report_values(results))
    else:
        click.echo(printable("\n".join(report_lines(results))))
    for board, reason in results.failed.items():
        tell(f"{board} failed: {reason}")
    return bool(results.failed)
