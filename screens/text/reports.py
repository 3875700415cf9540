"""A flop report in words, for the app and the commands."""

from pokertui.core.reports.results import Results
from pokertui.screens.text.solve_report import stored_measure_name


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
