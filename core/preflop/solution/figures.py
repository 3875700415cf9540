"""A solved table as plain values, for JSON and for the Python interface."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pokertui.core.preflop.solution.flop_spots import has_flop
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.ranges.classes import CELL_NAMES


def table_figures(solution: PreflopSolution) -> dict[str, Any]:
    summary, table, equity = solution.summary, solution.spot.table, None
    if tournament := table.tournament:
        stacks = np.array(table.stacks)
        equity = (tournament.equities(stacks) + tournament.chip_value(stacks) * np.array(summary.ev)).tolist()
    return {
        "positions": list(table.names),
        "stacks": list(table.stacks),
        "payoff_unit": table.payoff_unit,
        "nashconv": solution.nashconv,
        "converged": solution.converged,
        "approximations": summary.approximations,
        "ev": summary.ev,
        "equity": equity,
        "rake": summary.rake,
        "gain": summary.gains,
        "iterations": summary.iterations,
        "seconds": summary.seconds,
    }


def node_figures(solution: PreflopSolution, node: int, line: str | None = None) -> dict[str, Any]:
    """An ending has no seat and no actions. `line` is the node's, if that is known already."""
    tree, actions = solution.tree, solution.tree.children(node)
    strategy, evs = (
        each[actions.start : actions.stop].T.astype(np.float64).round(3).tolist()
        for each in (solution.strategy, solution.evs)
    )
    return {
        "line": tree.line(node) if line is None else line,
        "seat": int(tree.actor[node]) if actions else None,
        "reach": float(solution.reach[node]),
        "pot": round(solution.pot(node), 4),
        "rare": solution.is_rare(node),
        "has_flop": not actions and has_flop(solution, node),
        "actions": tree.labels(node),
        "frequencies": solution.frequencies[actions.start : actions.stop].tolist(),
        "strategy": dict(zip(CELL_NAMES, strategy, strict=True)),
        "action_evs": dict(zip(CELL_NAMES, evs, strict=True)),
    }


def every_decision(solution: PreflopSolution) -> Iterator[dict[str, Any]]:
    """The shortest lines first."""
    tree, lines = solution.tree, {0: ""}
    for node in tree.decisions.tolist():
        if node:
            lines[node] = f"{lines[int(tree.parent[node])]},{tree.label(node)}".lstrip(",")
        yield node_figures(solution, node, lines[node])
