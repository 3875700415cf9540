"""A flop report in words, for the app and the commands."""

from pokertui.core.jobs.job import Status
from pokertui.core.reports.results import Results
from pokertui.core.units import duration_text
from pokertui.screens.solve_report import stored_measure_name


def count_text(status: Status) -> str:
    if not (count := status.count):
        return "starting"
    left = f", about {duration_text(count.seconds_left)} left" if count.seconds_left and not status.ended else ""
    state = ", waiting for its turn" if status.state == "queued" else left
    return f"{count.solved:,} of {count.total:,} flops" + f", {count.failed:,} failed" * bool(count.failed) + state


def coverage_text(results: Results) -> str:
    total, done = len(results.plan.flops), len(results.flops)
    is_subset = total < 1755 and sum(results.plan.flops.values()) == 22_100
    words = f"{done:,} of {total:,} flops" if done < total else f"{total:,} flop{'s' * (total > 1)}"
    return words + ", a subset" * is_subset + f", {len(results.failed):,} failed" * bool(results.failed)


def accuracy_text(results: Results) -> str:
    if not (reached := [each.figures.exploitability_pct for each in results.flops]):
        return ""
    spot = results.plan.spot
    short = sum(each > spot["target_exploitability"] for each in reached)
    name = stored_measure_name(spot)
    return f"{name} up to {max(reached):.3g}% [measured]" + f", {short:,} NOT converged" * bool(short)
