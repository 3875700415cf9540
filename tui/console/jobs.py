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
    from pokertui.core.jobs.job import Job, ReviewOrder, Status


def announce(job: "Job", as_json: bool) -> None:
    if as_json:
        print_json(job_json(job, job.status()))
    else:
        click.echo(f"Job {job.id} is queued, and will outlive this terminal.\nNext: pokertui jobs watch {job.id}")


def job_json(job: "Job", status: "Status") -> dict[str, object]:
    progress, measured = status.progress, status.measurements[-1] if status.measurements else None
    name, target, out, count, is_review = "?", None, None, status.count, False
    with suppress(PokerError):  # one damaged job must not hide the others
        order = job.order()
        name, target = order.settings.name or order.spot["board"], order.spot.get("target_exploitability")
        out, is_review = order.out, bool(order.review)
    counts = count and {"solved": count.solved, "failed": count.failed, "total": count.total}
    return {
        "id": job.id,
        "name": name,
        "state": status.state,
        "pid": None if status.ended else status.pid,
        "iterations": progress.iterations if progress else 0,
        "seconds": timed.seconds if (timed := progress or count) else 0.0,
        "seconds_left": timed.seconds_left if timed and status.state == "running" else None,
        "flops": None if is_review else counts,
        "decisions": counts if is_review else None,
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
                show((count.solved + count.failed) / max(count.total, 1) if count else 0, count_text(status))
                time.sleep(queue.POLL_SECONDS)
    except KeyboardInterrupt:
        if stops and not job.status().ended:
            queue.stop(job)
        state, verb = ("is stopped, and keeps its work", "resume") if stops else ("carries on", "stop")
        tell(f"Job {job.id} {state}. To {verb} it: pokertui jobs {verb} {job.id}")
        sys.exit(130)


def print_review(order: "ReviewOrder", *, as_json: bool) -> None:
    """The grades are written one by one, since there may be millions."""
    import msgspec

    from pokertui.core.review.figures import failures, grade_values, review_values
    from pokertui.core.review.findings import review_of
    from pokertui.core.review.selection import select
    from pokertui.screens.text.printed.review_page import review_lines

    scope = order.scope
    review, failed = review_of(select(scope), is_preflop_only=order.is_preflop_only), failures(scope)
    if as_json:
        click.echo(msgspec.json.encode(review_values(review) | {"failed": failed})[:-1] + b',"grades":[', nl=False)
        for at, grade in enumerate(grade_values(scope, is_preflop_only=order.is_preflop_only)):
            click.echo(b",\n" * bool(at) + msgspec.json.encode(grade), nl=False)
        click.echo("]}")
    else:
        click.echo(printable("\n".join(review_lines(review))))
    for each in failed:
        tell(f"{each['site']} hand {each['hand_id']} failed: {each['reason']}")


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
