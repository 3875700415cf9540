"""What is left of a spot after a line, as a spot of its own. This is how a small save is re-solved."""

from dataclasses import replace

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.cards import COMBO_COUNT
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.betting import opening_wager
from pokertui.core.postflop.game.editing import with_edits
from pokertui.core.postflop.game.lines import Action, Line
from pokertui.core.postflop.game.locks import Lock
from pokertui.core.postflop.game.sizes import Size
from pokertui.core.postflop.game.spot import AFTER_A_STREET, FALLING_BACK, IP, OOP, PLAYERS, Spot
from pokertui.core.postflop.game.totals import longest_lines
from pokertui.core.postflop.game.walking import Node
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.ranges import Range


def subgame(view: NodeView) -> Spot:
    """The view is at the start of a street. The subgame has the same tree from there, and the ranges that arrive."""
    spot, put_in = view.spot, (view.pot - view.spot.pot) // 2
    weights = np.zeros((2, COMBO_COUNT))
    for player, reach in enumerate(view.reach):
        weights[player, spot.combos[player]] = reach

    node = Node.root(spot)
    for _, step in view.line.steps:
        node = node.playing(step) if isinstance(step, Action) else node.dealing()
    tournament = spot.tournament
    if tournament:
        stacks = tuple(
            stack - put_in if seat in tournament.seats else stack for seat, stack in enumerate(tournament.stacks)
        )
        tournament = replace(tournament, stacks=stacks, pot=view.pot)
    below = (lock for lock in spot.locks if lock.passes_through(view.line.words))
    locks = (_shortened(lock, view.line, weights[lock.player] > 0) for lock in below)
    lead = int(node.state.lead[0])
    oop, ip = (each and replace(each, aggressor=lead if lead in PLAYERS else None) for each in spot.profiles)
    rest = replace(
        spot,
        profiles=(oop, ip),
        board=view.board,
        ranges=(Range(weights[OOP]), Range(weights[IP])),
        pot=view.pot,
        stack=spot.stack - put_in,
        sizings=_sizings_from(node),
        tournament=tournament,
        table=replace(spot.table, line=None),
        max_iterations=max(spot.max_iterations, Spot.max_iterations),
    )
    if spot.all_in_from is not None and rest.stack:
        # Half a cent under the same amount, as a share of the stack that is left.
        share = 100 * (spot.all_in_from - put_in - 0.5) / rest.stack
        rest = replace(rest, allin_rule="invested", allin_threshold=min(max(share, 0), 100))
    if not rest.can_be_dealt:
        raise PokerError(f"no pair of hands takes the line {view.line}, so there is nothing to re-solve.")
    return replace(_with_edits_below(node, rest, put_in), locks=tuple(lock for lock in locks if lock.hands.any()))


def _sizings_from(node: Node) -> dict[tuple[int, int, str], tuple[Size, ...]]:
    """A first street opens with the bet sizes, so they become those of the situation that the line has made."""
    spot, street, sizings = node.spot, node.street, dict(node.spot.sizings)
    for player in PLAYERS:
        wager = opening_wager(spot, player, street, int(node.state.lead[0]))
        sizings[player, street, "bet"] = spot.sizings.get((player, street, wager), ())
    return {
        (player, at, wager): sizes
        for (player, at, wager), sizes in sizings.items()
        if (sizes or wager in FALLING_BACK) and at >= street + (wager in AFTER_A_STREET)
    }


def _with_edits_below(node: Node, rest: Spot, put_in: int) -> Spot:
    spot, length = node.spot, len(node.totals)
    below = (line[length:] for line in spot.lines if line[:length] == node.totals)
    lines = longest_lines(tuple(total - put_in for total in line) for line in below)
    steps = length + node.street - len(spot.board)
    edits = [
        edit._replace(words=edit.words[steps:])
        for edit in spot.edits
        if edit.totals[:length] == node.totals and len(edit.words) >= steps
    ]
    return with_edits(rest, lines, edits)


def _shortened(lock: Lock, line: Line, arriving: Bools) -> Lock:
    steps, cards = len(line.steps), len(line.end.dealt)
    return replace(
        lock.limited_to(arriving), words=lock.words[steps:], path=lock.path[steps:], cards=lock.cards[cards:]
    )
