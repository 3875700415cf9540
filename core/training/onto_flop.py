"""Playing a preflop hand on, into a solved flop of its own pot."""

import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from pokertui.core.cards import Cards, card_names, parse_cards
from pokertui.core.errors import PokerError
from pokertui.core.inspector.catalogue import entries
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.spot import FLOP, PLAYERS, Spot
from pokertui.core.postflop.solution.files import open_solution
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.preflop.solution.flop_spots import flop_text, heads_up_flop
from pokertui.core.ranges import Range
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.reports.plan import read_plan
from pokertui.core.reports.results import Results, solution_path
from pokertui.core.training.postflop_deals import PostflopDeal
from pokertui.core.training.preflop_deals import PreflopDeal

_TRACE = 0.005  # the weight of a hand that is held, and is outside its range
_TARGET = 1.0  # percent of the pot


def flop_spot(deal: PreflopDeal, random: np.random.Generator) -> Spot:
    """To solve, on a random flop. Both hands are in its ranges."""
    flop = tuple(sorted(deal.unseen_cards(FLOP, random), reverse=True))
    spot = _spot_on(deal, flop)
    oop, ip = (hands.weights.copy() for hands in spot.ranges)
    for weights, seat in zip((oop, ip), heads_up_flop(deal.solution, deal.node).seats, strict=True):
        alike = CELL_OF[deal.combos[seat]] == CELL_OF
        weights[alike] = weights[alike].clip(_TRACE)
    return replace(spot, ranges=(Range(oop), Range(ip)), target_exploitability=_TARGET)


def on_solved_flop(deal: PreflopDeal, reports: Iterable[Path], random: np.random.Generator) -> PostflopDeal | None:
    """On one at random, of the library or of these reports, that has this pot and that fits the two hands."""
    found = [each.path for each in entries() if each.header and _fits(deal, each.header.spot)]
    for folder in reports:
        with suppress(PokerError):
            if _fits(deal, read_plan(folder).spot | {"board": card_names(deal.unseen_cards(FLOP, random))}):
                (results := Results(folder)).read()
                found += [solution_path(folder, each.board) for each in results.flops]
    for at in random.permutation(len(found)):
        with suppress(PokerError):
            return on_flop(deal, found[at], random)
    return None


def on_flop(deal: PreflopDeal, path: Path, random: np.random.Generator) -> PostflopDeal:
    """At the hero's first choice in this solution, or else at the end of the hand."""
    solution, seats = open_solution(path), heads_up_flop(deal.solution, deal.node).seats
    oop, ip = (np.flatnonzero(solution.spot.combos[player] == deal.combos[seats[player]]) for player in PLAYERS)
    if not (len(oop) and len(ip)):
        solution.__exit__()
        raise PokerError("That flop's solution does not have both of these hands.")
    return PostflopDeal(solution, Line(), seats.index(deal.hero), (int(oop[0]), int(ip[0]))).at_heros_turn(random)


def _spot_on(deal: PreflopDeal, flop: Cards) -> Spot:
    return spot_from(tomllib.loads(flop_text(deal.solution, deal.node, card_names(flop))))


def _fits(deal: PreflopDeal, values: Mapping[str, Any]) -> bool:
    """The spot is a flop of this pot, whatever its sizes."""
    pot = heads_up_flop(deal.solution, deal.node).pot
    with suppress(PokerError):
        if abs(values["starting_pot"] - pot) < 0.01 and len(flop := parse_cards(values["board"])) == FLOP:
            theirs, ours = spot_from(values), _spot_on(deal, flop)
            apart = max(
                abs(one.weights - other.weights).max() for one, other in zip(theirs.ranges, ours.ranges, strict=True)
            )
            return bool(apart <= 2 * _TRACE) and (theirs.stack, theirs.rake, theirs.tournament) == (
                ours.stack,
                ours.rake,
                ours.tournament,
            )
    return False
