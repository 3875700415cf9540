"""A flop report in words, for the app and the commands."""

from pokertui.core.reports.results import Results
from pokertui.screens.text.solve_report import stored_measure_name


def coverage_text(results: Results) -> str:
    """How many of the flops are solved, whether they are a subset, and how many failed."""
    total, done = len(results.plan.flops), len(results.flops)
    is_subset = total < 1755 and sum(results.plan.flops.values()) == 22_100
    noun = "flops" if total > 1 else "flop"
    words = f"{done:,} of {total:,} flops" if done < total else f"{total:,} {noun}"
    if is_subset:
        words += ", a subset"
    if results.failed:
        words += f", {len(results.failed):,} failed"
    return words


def accuracy_text(results: Results) -> str:
    """The worst flop's exploitability in percent of the pot, and how many missed the target. Empty with no flops."""
    if not (reached := [each.figures.exploitability_pct for each in results.flops]):
        return ""
    spot = results.plan.spot
    short = sum(not each.figures.meets(spot["target_exploitability"]) for each in results.flops)
    name = stored_measure_name(spot)
    warning = f", {short:,} NOT converged" if short else ""
    return f"{name} up to {max(reached):.3g}% [measured]{warning}"
