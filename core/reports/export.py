"""A report as plain values, for JSON and for CSV."""

import csv
import math
from collections.abc import Sequence
from pathlib import Path

from pokertui.core.cards import card_names
from pokertui.core.errors import PokerError
from pokertui.core.postflop.solution.summaries import save_table
from pokertui.core.reports.across_flops import AcrossFlops, Row, ev_change
from pokertui.core.reports.browsing import line_text
from pokertui.core.reports.plan import Plan
from pokertui.core.reports.results import Figures, Flop, Results, average, realisation
from pokertui.core.reports.textures import TEXTURES, texture_of
from pokertui.core.system.files import atomic_write

HEADING = ",".join(["board", *(name.replace(" ", "_") for name in TEXTURES), "weight"])  # how its CSV file begins
NODE_HEADING = "row,flops,reach,"  # and that of one decision


def report_values(results: Results, chosen: Sequence[Flop] | None = None) -> dict[str, object]:
    """The report as values for JSON. The flops' chances sum to 1, and `average` is None if there is no flop."""
    chosen = results.flops if chosen is None else chosen
    plan, mean, total = results.plan, average(chosen), sum(each.chance for each in chosen)
    flops = [
        {
            "board": card_names(each.cards),
            "weight": each.weight,
            "chance": each.chance / total,
            "converged": each.figures.meets(plan.spot["target_exploitability"]),
            **_figure_values(each.figures, plan),
        }
        for each in chosen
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


def node_values(across: AcrossFlops, grouping: str, player: int, other: AcrossFlops | None = None) -> dict[str, object]:
    """One decision as values for JSON. In a comparison, each row has the other report's beside it."""

    def row_values(row: Row | None, theirs: Row | None) -> dict[str, object] | None:
        if not (row and other):
            return row and row.values()
        change = theirs and ev_change(across, other, row, theirs)
        return row.values() | {"other": theirs and theirs.values(), "ev_change": change}

    others = other.rows(grouping, player) if other else {}
    return {
        "line": line_text(across.line),
        "player": across.actor,
        "by": grouping or "flop",
        "payoff_unit": across.report.spot.payoff_unit,
        "unsurveyed": across.unsurveyed,
        "rows": {name: row_values(row, others.get(name)) for name, row in across.rows(grouping, player).items()},
        "average": row_values(across.average, other.average if other else None),
    }


def save_node(across: AcrossFlops, grouping: str, player: int, other: AcrossFlops | None, path: Path) -> None:
    """The same as a CSV file, with the average last."""
    if not across.average:
        raise PokerError("no flop has figures here, so there is no table to write.")
    rows, table = across.rows(grouping, player) | {"average": across.average}, list[dict[str, str | float]]()
    others = other.rows(grouping, player) | {"average": other.average} if other and other.average else {}
    for name, row in rows.items():
        table.append({"row": name, "flops": row.flops, "reach": row.reach, **row.summary.cells})
        if other and (theirs := others.get(name)):
            oop, ip = ev_change(across, other, row, theirs)
            table[-1] |= {f"other {title}": value for title, value in theirs.summary.cells.items()}
            table[-1] |= {"oop_ev_change": oop, "ip_ev_change": ip}
    save_table(path, table)
