"""The final report of a solve, as text or JSON."""

import shlex
from pathlib import Path

import click

from pokertui.core.errors import printable
from pokertui.core.postflop.game.spot import RIVER, STREET_NAMES
from pokertui.core.postflop.solution.files import short_name
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solving.pacing import stall_reason
from pokertui.core.tournament.tournament import required_equity
from pokertui.core.units import bytes_text
from pokertui.screens.text.solve_report import final_lines, measurement_line
from pokertui.tui.console.output import print_json, with_flags


def print_report(solution: Solution, saved: Path | None, state: Path | None, *, as_json: bool) -> None:
    if as_json:
        print_json(_report_json(solution, saved, state))
        return
    lines = [measurement_line(solution.spot, solution.measurement), *map(with_flags, final_lines(solution))]
    if saved:
        small = f", through the {STREET_NAMES[solution.header.kept]}" if solution.header.kept < RIVER else ""
        lines.append(f"Saved {bytes_text(saved.stat().st_size)}{small}: {saved}")
    if state:
        lines.append(f"State for --resume, {bytes_text(state.stat().st_size)}, safe to delete: {state}")
    if saved:
        lines.append(f"Next: pokertui show {shlex.quote(short_name(saved))}")
    click.echo(printable("\n".join(lines)))


def _report_json(solution: Solution, saved: Path | None, state: Path | None) -> dict[str, object]:
    spot, header, measured = solution.spot, solution.header, solution.measurement
    stall = stall_reason(spot, header.storage, header.measurements)
    value: dict[str, object] = {
        "iterations": measured.iterations,
        "converged": solution.converged,
        "seconds": header.seconds,
        "storage_bytes": header.storage_bytes,
        "payoff_unit": spot.payoff_unit,
        "nodes": header.nodes,
        "exploitability": {"chips": measured.exploitability, "pct_of_pot": measured.percent_of_pot},
        "gain": measured.gain,
        "equity": header.equity,
        "ev": {"zero_sum": measured.ev, "pot_share": measured.pot_share},
        "locks": len(spot.locks),
        "profiles": [profile and profile.name for profile in spot.profiles],
        "lock_miss": measured.lock_miss,
        "stalled": stall and with_flags(stall),
        "solution": str(saved) if saved else None,
        "state": {"file": str(state), "bytes": state.stat().st_size} if state else None,
    }
    if spot.tournament:
        value["bubble_factors"] = header.bubble_factors
        value["required_equity"] = list(map(required_equity, solution.player_bubble_factors))
    return value
