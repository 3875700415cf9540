"""The lines of a solved table that end in a heads-up flop, and the postflop spot that each one starts."""

from typing import Any, NamedTuple

import numpy as np

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.cards import Cards
from pokertui.core.errors import PokerError
from pokertui.core.postflop.spotfile.source import spot_text
from pokertui.core.postflop.spotfile.templates import suited_tree, template_named
from pokertui.core.preflop.model.flops import PotKind
from pokertui.core.preflop.solution.model import RARE, PreflopSolution
from pokertui.core.preflop.solution.wording import flop_position, line_story, pot_name, table_name
from pokertui.core.ranges import format_range
from pokertui.core.tournament.keys import tournament_values
from pokertui.core.units import to_cents

_USUAL_BETS = {"flop": "33%", "turn": "66%", "river": "75%"}


class Flop(NamedTuple):
    """Amounts are big blinds."""

    name: str
    seats: tuple[int, int]  # OOP's and IP's
    weights: tuple[Doubles, Doubles]  # [hand]
    pot: float
    behind: Doubles  # [seat]
    kind: PotKind


def random_flop(random: np.random.Generator) -> Cards:
    return tuple(sorted(random.choice(52, 3, replace=False).tolist(), reverse=True))


def flop_lines(solution: PreflopSolution) -> list[int]:
    """The most played first."""
    nodes = np.flatnonzero(_is_heads_up_flop(solution))
    return list(nodes[np.argsort(-solution.reach[nodes], kind="stable")].tolist())


def has_flop(solution: PreflopSolution, node: int) -> bool:
    return bool(_is_heads_up_flop(solution, node))


def heads_up_flop(solution: PreflopSolution, node: int) -> Flop:
    tree = solution.tree
    if not has_flop(solution, node):
        raise PokerError("This line does not end with two players who have chips behind, so it has no flop to solve.")
    oop, ip = sorted(np.flatnonzero(tree.live[node]).tolist(), key=solution.spot.flop_order.__getitem__)
    weights = solution.weights(node, oop), solution.weights(node, ip)
    pot, behind = solution.pot(node), solution.behind(node)
    raiser = (oop, ip).index(tree.raiser[node]) if tree.raises[node] else None
    kind = PotKind(round(float(min(behind[oop], behind[ip]) / pot), 3), raiser)
    return Flop(pot_name(tree, node, (oop, ip)), (oop, ip), weights, pot, behind, kind)


def flop_values(solution: PreflopSolution, node: int) -> dict[str, Any]:
    """The keys of a spot file, in big blinds: all but its board and its sizes."""
    flop, spot = heads_up_flop(solution, node), solution.spot
    behind = flop.behind.tolist()
    oop, ip = (format_range(solution.range_at(node, seat)) for seat in flop.seats)
    values: dict[str, Any] = {"name": flop.name, "oop_range": oop, "ip_range": ip}
    values |= {"starting_pot": to_cents(flop.pot) / 100, "effective_stack": min(behind[seat] for seat in flop.seats)}
    values["table"] = {
        "positions": [flop_position(solution.tree, seat) for seat in flop.seats],
        "starting_stacks": [round(spot.table.stacks[seat], 2) for seat in flop.seats],
        "preflop_action": line_story(solution.tree, node),
        "big_blind": 1,
    }
    if spot.rake.percent:
        values["rake"] = {"percent": spot.rake.percent, "cap": spot.rake.cap}
    if spot.table.tournament and spot.table.payouts:
        values["tournament"] = tournament_values(spot.table.tournament) | {"stacks": behind, "seats": list(flop.seats)}
    return values


def suited_template(solution: PreflopSolution, node: int) -> dict[str, Any]:
    """A spot's keys for the tree template that suits this pot."""
    raises, raiser = int(solution.tree.raises[node]), heads_up_flop(solution, node).kind.raiser
    return template_named("trees", suited_tree(raises, raiser))


def flop_text(solution: PreflopSolution, node: int, board: str, tree: dict[str, Any] | None = None) -> str:
    """A whole spot file. With no `tree`, it has one size a street."""
    remarks = [f"Amounts are big blinds. The ranges are those of {table_name(solution.spot)}, {solution.label}."]
    remarks += [RARE] if solution.is_rare(node) else []
    if solution.spot.table.bounties and not solution.spot.table.payouts:
        remarks.append("The bounties are left out, since a spot needs payouts beside them.")
    values = flop_values(solution, node)
    return spot_text({"name": values.pop("name"), "board": board, **values, **(tree or usual_tree())}, remarks)


def usual_tree() -> dict[str, Any]:
    """A spot's keys for one bet and one raise a street."""
    sizings = {street: {"bet": bet, "raise": "60%"} for street, bet in _USUAL_BETS.items()}
    return {"raise_cap": 1, "sizings": {"oop": sizings, "ip": sizings}}


def _is_heads_up_flop(solution: PreflopSolution, nodes: int | slice = slice(None)) -> Bools:
    tree = solution.tree
    live, has_chips = tree.live[nodes], solution.behind(nodes) > 0
    return np.asarray(
        (tree.child_count[nodes] == 0) & (live.sum(axis=-1) == 2) & ((live & has_chips).sum(axis=-1) == 2)
    )
