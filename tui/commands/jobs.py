"""`pokertui jobs`."""

import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pokertui.core.errors import PokerError, printable
from pokertui.tui.console.jobs import announce, follow, job_json, print_flops, print_review
from pokertui.tui.console.output import print_json, tell

if TYPE_CHECKING:
    from pokertui.core.jobs.job import Job, Status


def _or_the_groups(ctx: click.Context, _: click.Parameter, value: bool) -> bool:
    """`jobs --json watch 1` means the same as `jobs watch 1 --json`."""
    return value or bool(ctx.parent and ctx.parent.params.get("as_json"))


_json_option = click.option("--json", "as_json", is_flag=True, callback=_or_the_groups, help="Print one JSON value.")
_id_argument = click.argument("name", metavar="ID")


@click.group(invoke_without_command=True)
@_json_option
@click.pass_context
def jobs(ctx: click.Context, as_json: bool) -> None:
    """List, watch, stop and resume background solves and reviews.

    \b
    Examples:
      pokertui solve flop-btn-vs-bb --detach
      pokertui jobs
      pokertui jobs watch 1
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_jobs, as_json=as_json)


@jobs.command("list")
@_json_option
def list_jobs(as_json: bool) -> None:
    """List every job. The same as `pokertui jobs`.

    \b
    Example:
      pokertui jobs list --json
    """
    from pokertui.core.jobs.queue import all_jobs
    from pokertui.screens.text.printed.job_list import HEADING, job_line, trouble_text

    found = [(job, job.status()) for job in all_jobs()]
    if as_json:
        print_json([job_json(job, status) for job, status in found])
    elif not found:
        click.echo("No jobs. `pokertui solve SPOT --detach` starts one.")
    else:
        lines = [HEADING]
        for job, status in found:
            facts = job_json(job, status)
            lines.append(job_line(job.id, str(facts["name"]), facts["target_pct"], status))
        lines += [trouble_text(job.id, status) for job, status in found if status.error]
        click.echo(printable("\n".join(lines)))


@jobs.command()
@_id_argument
@_json_option
def watch(name: str, as_json: bool) -> None:
    """Follow a job to its end, and print its report. Ctrl-C leaves it running.

    \b
    Example:
      pokertui jobs watch 1
    """
    from pokertui.core.jobs.queue import POLL_SECONDS, find_job
    from pokertui.tui.console.progress import ProgressDisplay

    job = find_job(name)
    if not job.order().is_solve:
        _report(job, follow(job, stops=False), as_json)
        return
    notes, shown, state = 0, 0, ""
    try:
        with ProgressDisplay(job.order().task().spot, lines="all") as display:
            while True:
                status = job.status()
                if status.state == "queued" != state:
                    display.note(f"Job {job.id} is waiting for its turn.")
                state, display.status = status.state, "queued" if status.state == "queued" else ""
                for note in status.notes[notes:]:
                    display.note(note)
                for measured in status.measurements[: -1 if status.saved else None]:  # the report begins with the last
                    if measured.iterations > shown:
                        display.show(measured)
                        shown = measured.iterations
                if status.ended:
                    break
                notes, display.latest = len(status.notes), status.progress
                time.sleep(POLL_SECONDS)
    except KeyboardInterrupt:
        tell(f"Job {job.id} carries on. To stop it: pokertui jobs stop {job.id}")
        sys.exit(130)
    _report(job, status, as_json)


@jobs.command()
@_id_argument
@_json_option
def stop(name: str, as_json: bool) -> None:
    """Stop a job, keeping what it has solved.

    \b
    Example:
      pokertui jobs stop 1
    """
    from pokertui.core.jobs import queue

    queue.stop(job := queue.find_job(name))
    _report(job, job.status(), as_json)


@jobs.command()
@_id_argument
@click.option("--target-exploitability", metavar="PCT", help="A new target.")
@click.option("--max-iterations", metavar="N", help="A new limit, counted from the start.")
@_json_option
def resume(name: str, as_json: bool, **keys: str | None) -> None:
    """Queue an ended job again, from its last checkpoint.

    It may have been stopped, have died or have finished.

    \b
    Example:
      pokertui jobs resume 1 --target-exploitability 0.1
    """
    from pokertui.core.jobs import queue
    from pokertui.core.postflop.spotfile.keys import spot_with
    from pokertui.tui.console.flags import flag_overrides

    order = (job := queue.find_job(name)).order()
    if not order.is_solve:
        if any(keys.values()) and order.review:
            raise PokerError("a review has its own targets. Leave out the flags.")
        if any(keys.values()):
            raise PokerError("a report's flops are all solved alike. For another target, make another report.")
        queue.resume_as_it_was(job)
    elif not queue.resume(job, replace(order.task(), spot=spot_with(order.spot, flag_overrides(keys), str))):
        tell(f"note: job {job.id} has no checkpoint, so it starts from the beginning.")
    announce(job, as_json)


@jobs.command()
@_id_argument
def forget(name: str) -> None:
    """Take an ended job off the list. Its solution stays.

    \b
    Example:
      pokertui jobs forget 1
    """
    from pokertui.core.jobs import queue

    queue.forget(queue.find_job(name))


def _report(job: "Job", status: "Status", as_json: bool) -> None:
    from pokertui.core.postflop.solution.files import open_solution
    from pokertui.core.postflop.solving.checkpoint import state_path
    from pokertui.screens.text.printed.job_list import trouble_text
    from pokertui.tui.console.outcome import print_report

    if as_json:
        print_json(job_json(job, status))
    elif status.count and (review := job.order().review):
        print_review(review, as_json=False)
    elif status.count:
        print_flops(Path(job.order().out or ""), as_json=False)
    elif status.saved:
        with open_solution(saved := Path(status.saved)) as solution:
            print_report(solution, saved, state_path(saved) if state_path(saved).exists() else None, as_json=False)
    elif not status.error:
        when = "with nothing new to save" if status.progress else "before its turn"
        click.echo(f"Job {job.id} was stopped {when}. To queue it again: pokertui jobs resume {job.id}")
    if status.error:
        tell(trouble_text(job.id, status))
        sys.exit(1)
