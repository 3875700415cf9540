"""`pokertui report`."""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pokertui.core.errors import PokerError, errors_at, printable
from pokertui.tui.console.across_flops import NODE_FLAGS, node_options, print_node
from pokertui.tui.console.cluster_flags import chosen_cluster, cluster_options
from pokertui.tui.console.completion import spots_named
from pokertui.tui.console.flags import profile_option
from pokertui.tui.console.jobs import follow, print_flops
from pokertui.tui.console.output import json_option, print_json, tell

if TYPE_CHECKING:
    from pokertui.core.jobs.job import Job
    from pokertui.core.reports.plan import Plan

_FILE = click.Path(path_type=Path)


@click.command()
@click.argument("spot", shell_complete=spots_named)
@click.option("--flops", metavar="all|N|FILE", help="All 1,755, a weighted subset of N, or a list.")
@click.option("--out", type=_FILE, metavar="DIR", help="The report's folder.")
@click.option("--max-iterations", metavar="N", help="For each flop. It replaces the spot's.")
@click.option("--target-exploitability", metavar="PCT", help="For each flop. It replaces the spot's.")
@click.option("--threads", type=click.IntRange(1), metavar="N", help="For each solve. Default: every core.")
@click.option("--storage", type=click.Choice(["f32", "i16"], False), help="Default: f32, or i16 if only that fits.")
@profile_option
@click.option("--fill", is_flag=True, help="Solve again the flops of an older report that lack the later streets.")
@node_options
@cluster_options
@click.option("--dry-run", is_flag=True, help="Only estimate the time, disk and memory.")
@click.option("--detach", is_flag=True, help="Do not wait for it: see `pokertui jobs`.")
@click.option(
    "--csv", "table", type=_FILE, metavar="FILE", help="Also write a row for each flop, or the table that is asked for."
)
@json_option
def report(spot: str, flops: str | None, out: Path | None, table: Path | None, as_json: bool, **flags: Any) -> None:
    """Solve one spot over many flops.

    It runs as a background job. Ctrl-C stops it, a lost connection does not, and the same command does only what is
    missing. SPOT may be a report's folder: alone it is printed, and with --flops, extended.

    \b
    Examples:
      pokertui report flop-3bet-sb-vs-btn --flops 25 --out 3bet
      pokertui report 3bet --csv 3bet.csv
      pokertui report 3bet --line "bet:33,call,*" --by category --texture A-high,K-high
    """
    from pokertui.core.reports.export import HEADING, NODE_HEADING
    from pokertui.core.reports.plan import check_folder, is_report, plan_of, read_plan
    from pokertui.core.system.files import check_own_table, check_writable
    from pokertui.tui.console.flags import flag_overrides

    reading = {name: flags.pop(name) for name in NODE_FLAGS}
    is_reading = reading["line"] is not None or any(reading.values())
    if is_reading and (flops or out or any(flags.values()) or not is_report(Path(spot))):
        raise PokerError(
            "--line, --by, --texture, --compare and --player read a report. Give its folder, and solve apart."
        )
    if table:
        if table.suffix.lower() != ".csv" or flags["detach"] or flags["dry_run"]:
            raise PokerError("--csv takes a name that ends in .csv, and goes with neither --detach nor --dry-run.")
        check_own_table(table, NODE_HEADING if is_reading else HEADING)
        if table.parent != out:
            check_writable(table)
    if is_reading:
        print_node(Path(spot), reading, table, as_json=as_json)
        return
    if not flops and not out and not flags["fill"] and is_report(Path(spot)):
        if any(flags.values()):
            raise PokerError("a report's folder alone only prints it. Give --flops too, to solve more of it.")
        print_flops(Path(spot), table, as_json=as_json)
        return
    out = out or (Path(spot) if is_report(Path(spot)) else None)
    if flags["fill"] and not flops and is_report(Path(spot)):
        if flag_overrides(flags) or flags["storage"] or out != Path(spot):
            raise PokerError("--fill solves a report's flops as they were. It takes no flag that changes them.")
        plan = read_plan(Path(spot))
    elif not flops or not (out or flags["dry_run"]):
        raise PokerError("give --flops all, N or FILE, and --out DIR. To print a report, give its folder alone.")
    elif is_report(Path(spot)):
        old = read_plan(Path(spot))
        plan = plan_of(
            old.spot, flag_overrides(flags), str, flops, old.name, flags["storage"] or old.storage, is_typed=False
        )
    else:
        plan = _new_plan(spot, flops, out, flags)
    if out:
        check_folder(out, plan)
    job = _start(plan, out, flags, as_json=as_json)
    if not out or flags["dry_run"]:
        return
    if job and flags["detach"]:
        from pokertui.tui.console.jobs import announce

        announce(job, as_json)
        return
    status = follow(job, stops=True) if job else None
    if print_flops(out, table, as_json=as_json) or (status and status.error):
        if job and status and status.error:
            tell(f"job {job.id} is {status.state}: {status.error}")
        sys.exit(1)


def _new_plan(spot: str, flops: str, out: Path | None, flags: dict[str, Any]) -> "Plan":
    """With no storage named, it has that of the report which it continues, or else the larger one that fits here."""
    from pokertui.core.jobs.queue import memory_for_a_job
    from pokertui.core.postflop.spotfile.source import read_source
    from pokertui.core.reports.estimate import fitted_to
    from pokertui.core.reports.plan import continuing, is_report, plan_of, read_plan
    from pokertui.core.system.machine import available_cores
    from pokertui.core.system.samples import find_spot
    from pokertui.tui.console.flags import flag_overrides

    path, overrides = find_spot(spot), flag_overrides(flags)
    source = read_source(path, ["board", *overrides])
    kept = read_plan(out) if out and is_report(out) else None
    storage = flags["storage"] or (kept.storage if kept else None)
    plan = plan_of(source.values, overrides, source.place, flops, printable(path.stem), storage or "f32")
    for note in source.notes:
        tell(f"note: {path}: {note}")
    if not storage and not flags["scheduler"]:
        with errors_at(plan.name):
            plan, halving = fitted_to(plan, memory_for_a_job(), flags["threads"] or available_cores())
        if halving:
            tell(f"note: {halving}")
    return continuing(kept, plan) if kept else plan


def _start(plan: "Plan", out: Path | None, flags: dict[str, Any], *, as_json: bool) -> "Job | None":
    """The job that is working on it, unless there is nothing to do."""
    from pokertui.core.jobs import queue
    from pokertui.core.postflop.engine.footprint import check_fits
    from pokertui.core.reports.estimate import largest_flop
    from pokertui.core.reports.plan import is_report, read_plan, write_plan
    from pokertui.core.reports.results import Results
    from pokertui.core.reports.trial import estimate
    from pokertui.core.system.files import write_errors_at
    from pokertui.core.system.machine import available_cores, total_memory
    from pokertui.screens.text.words import counted

    cluster = chosen_cluster(flags)
    if out and not flags["dry_run"] and (job := queue.working_on(out)) and read_plan(out).flops == plan.flops:
        tell(f"Job {job.id} is working on this already, with the threads and the scheduler that it was given.")
        return job
    threads, boards = flags["threads"] or available_cores(), list(plan.flops)
    if out:
        (results := Results(out, plan)).drop_damaged()
        boards = [*results.missing, *(results.unsurveyed() if flags["fill"] else ())]
    if not cluster and not flags["dry_run"]:
        with errors_at(plan.name):
            check_fits(*largest_flop(plan, threads), total_memory())
    for note in plan.any_spot().notes:
        tell(f"note: {note}")
    guess = estimate(plan, boards, threads, tell)
    words = (
        f"Of {counted(len(plan.flops), 'flop')}, {guess}" if boards else f"All {len(plan.flops):,} flops are solved."
    )
    if not out or flags["dry_run"]:
        print_json(guess) if as_json else click.echo(words)
        return None
    tell(f"{words} The workers share that time between them." if cluster and boards else words)
    queue.refuse_busy(out)
    with write_errors_at(out):
        free = shutil.disk_usage(next(each for each in (out, *out.absolute().parents) if each.exists())).free
    if guess.disk_bytes > free:
        raise PokerError(f"{out}: that is more than the disk has free. Free some space, or choose another --out.")
    if is_report(out) and (before := read_plan(out).flops) != plan.flops:
        tell(f"note: these flops replace the folder's list of {len(before):,}. The files of those stay.")
    write_plan(out, plan)
    return queue.submit_report(out, plan, flags["threads"], cluster, fills_in=flags["fill"]) if boards else None
