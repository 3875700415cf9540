"""A report as plain values, for JSON and for CSV."""

import csv
import math
from collections.abc import Sequence
from pathlib import Path

from pokertui.core.cards import card_names
from pokertui.core.reports.plan import Plan
from pokertui.core.reports.results import Figures, Flop, Results, average, realisation
from pokertui.core.reports.textures import TEXTURES, texture_of
from pokertui.core.system.files import atomic_write

HEADING = ",".join(["board", *(name.replace(" ", "_") for name in TEXTURES), "weight"])  # how its CSV file begins


def report_values(results: Results) -> dict[str, object]:
    """The report as values for JSON. The flops' chances sum to 1, and `average` is None if no flop is solved."""
    plan, mean, total = results.plan, average(results.flops), sum(each.chance for each in results.flops)
    flops = [
        {
            "board": card_names(each.cards),
            "weight": each.weight,
            "chance": each.chance / total,
            "converged": each.figures.exploitability_pct <= plan.spot["target_exploitability"],
            **_figure_values(each.figures, plan),
        }
        for each in results.flops
    ]
    return {
        "payoff_unit": "cste" if "tournament" in plan.spot else "chips",
        "flops": flops,
        "average": mean and _figure_values(mean, plan),
        "failed": [{"board": board, "reason": reason} for board, reason in results.failed.items()],
        "missing": len(results.missing),
    }


def save_flops(flops: Sequence[Flop], plan: Plan, path: Path) -> None:
    """Writes a CSV file with a row for each flop, and a column for each action at each node.

    No cell holds text that a user wrote.
    """
    mean, total = average(flops), sum(each.chance for each in flops)
    actions = [(line, label) for line, node in (mean.nodes if mean else {}).items() for label in node.frequencies]
    sides = [f"{seat}_{name}" for name in ("ev", "equity", "realisation") for seat in ("oop", "ip")]
    with atomic_write(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        kinds = (name.replace(" ", "_") for name in TEXTURES)
        writer.writerow(["board", *kinds, "weight", "chance", *sides, "exploitability_pct", *map(" ".join, actions)])
        for board, cards, weight, chance, figures in flops:
            numbers = [weight, chance / total, *figures.ev, *figures.equity, *realisation(figures, plan)]
            numbers += [figures.exploitability_pct]
            numbers += [figures.nodes[line].frequencies.get(label, math.nan) for line, label in actions]
            writer.writerow(
                [board, *texture_of(cards).values(), *("" if math.isnan(each) else f"{each:.8g}" for each in numbers)]
            )


def _figure_values(figures: Figures, plan: Plan) -> dict[str, object]:
    return {
        "ev": figures.ev,
        "equity": figures.equity,
        "realisation": realisation(figures, plan),
        "exploitability_pct": figures.exploitability_pct,
        "frequencies": {line: node.frequencies for line, node in figures.nodes.items()},
        "reach": {line: node.reach for line, node in figures.nodes.items()},
    }
