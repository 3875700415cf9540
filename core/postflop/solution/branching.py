"""A node of a solution as a spot of its own, with the ranges that arrive there."""

from dataclasses import replace

import numpy as np

from pokertui.core.cards import COMBO_COUNT
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.editing import further_edited
from pokertui.core.postflop.game.edits import Edit
from pokertui.core.postflop.game.lines import Action
from pokertui.core.postflop.game.locks import Lock
from pokertui.core.postflop.game.spot import IP, OOP, Spot
from pokertui.core.postflop.game.walking import Node, Walk
from pokertui.core.postflop.solution.nodes import NodeView, view_at
from pokertui.core.postflop.solution.subgame import subgame
from pokertui.core.ranges import Range

_DECIMALS = 4  # of a weight, once the heaviest is 1


def spot_from_node(view: NodeView) -> Spot:
    """A spot begins with a street, so any actions of this street that lead to the node are forced."""
    if view.player is None:
        raise PokerError("Nobody is to act here. Go on to a decision, and make the spot from that.")
    start = view.line.through(len(view.line.end.dealt))
    spot = subgame(view_at(view.solution, start)) if start.steps else view.spot
    words = view.line.words[len(start.steps) :]
    spot = replace(spot, ranges=(_arriving(view, OOP), _arriving(view, IP)))
    if not all(map(len, spot.combos)) or not spot.can_be_dealt:
        raise PokerError(f"No pair of hands takes the line {view.whole_line}, so there is no spot to make.")
    below = (lock for lock in spot.locks if lock.passes_through(words))
    locks = (lock.limited_to(spot.weights[lock.player] > 0) for lock in below)
    spot = replace(spot, locks=tuple(lock for lock in locks if lock.hands.any()))
    for length, (_, action) in enumerate(view.line.steps[len(start.steps) :]):
        assert isinstance(action, Action)
        spot, words[length] = _forcing(spot, tuple(words[:length]), action)
    name = f"{view.spot.name}, after {view.whole_line}" if view.spot.name else f"After {view.whole_line}"
    return replace(spot, name=name, table=replace(spot.table, line=",".join(words) or None))


def _arriving(view: NodeView, player: int) -> Range:
    weights = np.zeros(COMBO_COUNT)
    weights[view.spot.combos[player]] = view.reach[player] / (view.reach[player].max() or 1)
    return Range(weights.round(_DECIMALS))


def _forcing(spot: Spot, words: tuple[str, ...], taken: Action) -> tuple[Spot, str]:
    """The other actions are removed. A fold cannot be, so a raise is locked. It also gives the new label."""
    others = [each for each in Walk(Node.root(spot), words).actions if each.total != taken.total]
    if removed := tuple(each.label for each in others if each.verb != "fold"):
        spot = further_edited(spot, [Edit(words, remove=removed)])
    walk = Walk(Node.root(spot), words)
    if taken.verb == "raise":
        mixes = np.outer([0, 1], spot.weights[walk.player] > 0).astype(np.float64)
        spot = replace(spot, locks=(*spot.locks, Lock(words, tuple(walk.path), (), walk.player, mixes)))
    return spot, walk.actions[-1].label
