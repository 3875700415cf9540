"""The lines of a solved table that end in a heads-up flop, and the postflop spot that each one starts."""

from typing import Any, NamedTuple

import numpy as np

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.errors import PokerError
from pokertui.core.preflop.model.flops import PotKind
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import line_story, pot_name
from pokertui.core.ranges import format_range
from pokertui.core.tournament.keys import tournament_values
from pokertui.core.units import to_cents


class Flop(NamedTuple):
    """Amounts are big blinds."""

    name: str
    seats: tuple[int, int]  # OOP's and IP's
    weights: tuple[Doubles, Doubles]  # [hand]
    pot: float
    behind: Doubles  # [seat]
    kind: PotKind


def flop_lines(solution: PreflopSolution) -> list[int]:
    """Those that are played, the most played first."""
    nodes = np.flatnonzero(_is_heads_up_flop(solution) & (solution.reach > 0))
    return [
        node for node in nodes[np.argsort(-solution.reach[nodes], kind="stable")].tolist() if not solution.is_rare(node)
    ]


def has_flop(solution: PreflopSolution, node: int) -> bool:
    return bool(_is_heads_up_flop(solution, node))


def heads_up_flop(solution: PreflopSolution, node: int) -> Flop:
    tree, table = solution.tree, solution.spot.table
    if not has_flop(solution, node):
        raise PokerError("This line does not end with two players who have chips behind, so it has no flop to solve.")
    oop, ip = sorted(np.flatnonzero(tree.live[node]).tolist(), key=solution.spot.flop_order.__getitem__)
    weights = solution.weights(node, oop), solution.weights(node, ip)
    for seat, own in zip((oop, ip), weights, strict=True):
        if not own.any():
            raise PokerError(f"{tree.names[seat]} never takes this line, so it has no range. Lock one for it first.")
    pot, behind = float(tree.put[node].sum() + table.dead.sum()), np.array(table.stacks) - tree.put[node] - table.dead
    raiser = (oop, ip).index(tree.raiser[node]) if tree.raises[node] else None
    kind = PotKind(round(float(min(behind[oop], behind[ip]) / pot), 3), min(int(tree.raises[node]), 3), raiser)
    return Flop(pot_name(tree, node, (oop, ip)), (oop, ip), weights, pot, behind, kind)


def flop_values(solution: PreflopSolution, node: int) -> dict[str, Any]:
    """The keys of a spot file, in big blinds: all but its board and its sizes."""
    flop, spot = heads_up_flop(solution, node), solution.spot
    behind = [to_cents(stack) / 100 for stack in flop.behind.tolist()]
    oop, ip = (format_range(solution.range_at(node, seat)) for seat in flop.seats)
    values: dict[str, Any] = {"name": flop.name, "oop_range": oop, "ip_range": ip}
    values |= {"starting_pot": to_cents(flop.pot) / 100, "effective_stack": min(behind[seat] for seat in flop.seats)}
    values["table"] = {
        "positions": [spot.table.names[seat] for seat in flop.seats],
        "starting_stacks": [round(spot.table.stacks[seat], 2) for seat in flop.seats],
        "preflop_action": line_story(solution.tree, node),
    }
    if spot.rake.percent:
        values["rake"] = {"percent": spot.rake.percent, "cap": spot.rake.cap}
    if spot.table.tournament and spot.table.payouts:
        values["tournament"] = tournament_values(spot.table.tournament) | {"stacks": behind, "seats": list(flop.seats)}
    return values


def _is_heads_up_flop(solution: PreflopSolution, nodes: int | slice = slice(None)) -> Bools:
    tree, table = solution.tree, solution.spot.table
    live, has_chips = tree.live[nodes], np.array(table.stacks) - tree.put[nodes] - table.dead >= 0.005
    return np.asarray(
        (tree.child_count[nodes] == 0) & (live.sum(axis=-1) == 2) & ((live & has_chips).sum(axis=-1) == 2)
    )
