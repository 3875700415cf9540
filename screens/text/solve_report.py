"""The words of a solve: its size beforehand, each measurement, and the final report."""

from collections.abc import Mapping
from typing import Any

from pokertui.core.cards import card_names
from pokertui.core.errors import Message, Option
from pokertui.core.postflop.engine.footprint import Footprint
from pokertui.core.postflop.game.measurement import Measurement
from pokertui.core.postflop.game.spot import PLAYER_NAMES, PLAYERS, STREET_NAMES, Spot
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solving.pacing import I16_FLOOR, floor_warning, stall_reason
from pokertui.core.units import bytes_text, chips_text, duration_text
from pokertui.screens.text.icm import approximations_text, factor_text, required_text
from pokertui.screens.text.locks import profiles_text


def measure_name(spot: Spot) -> str:
    """What the solve's accuracy is called: exploitability, or NashConv where the game is not zero-sum."""
    return "exploitability" if spot.zero_sum else "NashConv"


def stored_measure_name(spot: Mapping[str, Any]) -> str:
    """`measure_name` from a spot's stored keys, which are quicker to read than to parse."""
    return "NashConv" if "tournament" in spot or spot["rake"]["percent"] else "exploitability"


def context_text(spot: Spot) -> str:
    """The spot's name and its preflop action. Empty if it has neither."""
    return "  ·  ".join(part for part in (spot.name, spot.table.preflop_action) if part)


def conditions_text(spot: Spot) -> str:
    """What sets this game apart from plain chips with free play: rake, ICM and locks. Empty if nothing does."""
    parts = []
    if spot.rake.percent:
        cap = f", cap {spot.rake.cap:g}" if spot.rake.cap > 0 else ""
        parts.append(f"rake {spot.rake.percent:g}%{cap}")
    if spot.tournament:
        paid, field = sum(prize > 0 for prize in spot.tournament.payouts), spot.tournament.field
        seats = f"{len(spot.tournament.stacks)} seats" + (f" and {field.players:,} others" if field else "")
        bounties = ", with bounties" if spot.tournament.bounties else ""
        parts.append(f"ICM, {seats} paying {paid:,}{bounties}: EVs are in cste chips")
    if spot.locks:
        noun = "locks" if len(spot.locks) > 1 else "lock"
        parts.append(f"{len(spot.locks)} {noun}, which best responses obey too")
    return "  ·  ".join(filter(None, [*parts, profiles_text(spot)]))


def accuracy_text(solution: Solution) -> str:
    """The solution's measured exploitability or NashConv, in percent of the pot."""
    return f"{measure_name(solution.spot)} {solution.measurement.percent_of_pot:.3g}% [measured]"


def spot_lines(spot: Spot, footprint: Footprint) -> list[str]:
    """What is printed before a solve: the stakes, the ranges, and the tree's nodes and memory."""
    lines = [context] if (context := context_text(spot)) else []
    lines.append(f"{card_names(spot.board)}   pot {chips_text(spot.pot)}   stack {chips_text(spot.stack)}")
    lines += filter(None, [conditions_text(spot)])
    for player in PLAYERS:
        combos = spot.weights[player].sum()
        table, facts = spot.table, ["1 combo" if combos == 1 else f"{combos:.4g} combos"]
        facts += [f"started with {table.starting_stacks[player]:g}"] if table.starting_stacks else []
        facts += [f"{name} {pair[player]:g}" for name, pair in [("VPIP", table.vpip), ("PFR", table.pfr)] if pair]
        position = f" ({table.positions[player]})" if table.positions else ""
        lines.append(f"{PLAYER_NAMES[player]}{position}: {', '.join(facts)}")
    nodes, exact = footprint.census.nodes, footprint.census.exact
    count = "{:,}".format if exact else "{:.1e}".format
    kinds = ", ".join(f"{count(number)} {kind}" for kind, number in nodes.items())
    lines.append(f"nodes: {count(sum(nodes.values()))} ({kinds}){'' if exact else '  [rough estimate]'}")
    storage = bytes_text(footprint.storage_bytes)
    lines.append(
        f"memory: about {bytes_text(footprint.peak_bytes)}, of which {storage} is {footprint.storage} strategy storage"
    )
    return lines


def storage_line(footprint: Footprint) -> str:
    parts = (f"{STREET_NAMES[street]} {bytes_text(size)}" for street, size in footprint.storage_by_street.items())
    return f"storage by street: {', '.join(parts)}"


def measurement_line(spot: Spot, measured: Measurement) -> str:
    """One line of a solve's progress, with the exploitability in chips and in percent of the pot."""
    unit = "cste chips" if spot.tournament else "chips"
    return (
        f"iter {measured.iterations:8d}  {measure_name(spot)} {measured.exploitability:.6f} {unit}  "
        f"{measured.percent_of_pot:.4f}% of pot  [measured]"
    )


def final_lines(solution: Solution) -> list[str]:
    """The report that ends a solve, with its title first. EVs and gains are in chips."""
    spot, header, measured = solution.spot, solution.header, solution.measurement
    lines = ["=== final report ==="]
    lines += [
        f"{PLAYER_NAMES[player]:3} EV: zero-sum {measured.ev[player]:z.4f}  "
        f"pot-share {measured.pot_share[player]:z.4f}  [measured]"
        for player in PLAYERS
    ]
    lines.append(f"best-response gain: OOP {measured.gain[0]:.6f}  IP {measured.gain[1]:.6f}  [measured]")
    lines.append(f"equity: OOP {header.equity[0]:.2%}  IP {header.equity[1]:.2%}")
    if spot.tournament:
        lines += [
            f"{name:3} seat {seat}: stack {chips_text(spot.tournament.stacks[seat])}"
            f" + {chips_text(round(spot.pot / 2))} in the pot  gain {gain:.4f}  "
            f"bubble factor {factor_text(factor, 4)}  required equity {required_text(factor, 2)}"
            for name, seat, gain, factor in zip(
                PLAYER_NAMES, spot.tournament.seats, measured.gain, solution.player_bubble_factors, strict=True
            )
        ]
        lines += filter(None, [approximations_text(spot.tournament.approximations)])
    if spot.locks:
        lines.append("Measured against the locked profile: locked hands cannot deviate.")
    if spot.has_quotas:
        lines.append(
            f"Overall frequencies are kept to within {100 * measured.lock_miss:.2f} points [measured]. "
            "A gain is an upper bound, among the strategies that keep them."
        )
    if not spot.zero_sum:
        lines.append("This game is general-sum: a NashConv of zero would not certify a minimum EV.")
    noun = "iteration" if measured.iterations == 1 else "iterations"
    effort = f"{measured.iterations:,} {noun}, {duration_text(header.seconds)}"
    target = f"the target of {spot.target_exploitability:g}%"
    stall = stall_reason(spot, header.storage, header.measurements)
    if measured.percent_of_pot < I16_FLOOR:
        stall = stall or floor_warning(spot, header.storage)
    if solution.converged:
        lines.append(f"Reached {target} in {effort}.")
    elif measured.percent_of_pot <= spot.target_exploitability:
        lines.append(f"NOT converged: an overall frequency is not met after {effort}.")
    elif measured.iterations >= spot.max_iterations:
        lines.append(f"NOT converged: still above {target} after {effort}.")
        go_on = Message("To go on, raise ", Option("max_iterations", "the limit on iterations"), ".")
        lines.append(stall or go_on)
    else:
        lines.append(f"NOT converged: stopped above {target} after {effort}.")
    return lines
