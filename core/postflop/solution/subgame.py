"""What is left of a spot after a line, as a spot of its own. This is how a small save is re-solved."""

from dataclasses import replace

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.cards import COMBO_COUNT
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import Action, Line
from pokertui.core.postflop.game.locks import Lock
from pokertui.core.postflop.game.spot import IP, OOP, Spot
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.ranges import Range


def subgame(view: NodeView) -> Spot:
    """The view is at the start of a street. The subgame has the same tree from there, and the ranges that arrive."""
    spot, street, put_in = view.spot, len(view.board), (view.pot - view.spot.pot) // 2
    weights = np.zeros((2, COMBO_COUNT))
    for player, reach in enumerate(view.reach):
        weights[player, spot.combos[player]] = reach

    sizings = dict(spot.sizings)
    place, closing = view.line.steps[-2]
    if (
        isinstance(closing, Action)
        and closing.verb == "call"
        and view.solution.street(place.dealt).player[place.node] == OOP
    ):
        # A first street opens with OOP's bet sizes, and here they have to be its donk sizes.
        sizings[OOP, street, "bet"] = sizings.get((OOP, street, "donk"), ())
    tournament = spot.tournament
    if tournament:
        stacks = tuple(
            stack - put_in if seat in tournament.seats else stack for seat, stack in enumerate(tournament.stacks)
        )
        tournament = replace(tournament, stacks=stacks, pot=view.pot)
    below = (lock for lock in spot.locks if lock.passes_through(view.line.words))
    locks = (_shortened(lock, view.line, weights[lock.player] > 0) for lock in below)
    rest = replace(
        spot,
        board=view.board,
        ranges=(Range(weights[OOP]), Range(weights[IP])),
        pot=view.pot,
        stack=spot.stack - put_in,
        sizings={key: sizes for key, sizes in sizings.items() if (sizes or key[2] == "reraise") and key[1] >= street},
        locks=tuple(lock for lock in locks if lock.hands.any()),
        tournament=tournament,
        max_iterations=max(spot.max_iterations, Spot.max_iterations),
    )
    if spot.all_in_from is not None and rest.stack:
        # Half a cent under the same amount, as a share of the stack that is left.
        share = 100 * (spot.all_in_from - put_in - 0.5) / rest.stack
        rest = replace(rest, allin_rule="invested", allin_threshold=min(max(share, 0), 100))
    if not rest.can_be_dealt:
        raise PokerError(f"no pair of hands takes the line {view.line}, so there is nothing to re-solve.")
    return rest


def _shortened(lock: Lock, line: Line, arriving: Bools) -> Lock:
    steps, cards = len(line.steps), len(line.end.dealt)
    return Lock(lock.words[steps:], lock.path[steps:], lock.cards[cards:], lock.player, lock.mixes * arriving)
