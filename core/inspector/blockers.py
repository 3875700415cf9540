"""How holding two cards changes what the opponent does."""

from dataclasses import dataclass

import numpy as np

from pokertui.core.arrays import Doubles, ratio
from pokertui.core.postflop.game.lines import Action
from pokertui.core.postflop.solution.nodes import NodeView


@dataclass(frozen=True)
class Blocking:
    """How each of the player's combos changes the frequency, from 0 to 1, of one of the opponent's actions."""

    after: Action | None  # the player's own action that it answers, if it does
    action: Action
    past: bool  # it is the action that led to this node
    overall: float  # its frequency among all the combos that the opponent has there, each counted by its reach
    scores: Doubles  # [combo of the player's]: its frequency among those that avoid this combo, less `overall`


def blockings(view: NodeView, player: int, before: NodeView | None = None) -> list[Blocking]:
    """The opponent's replies to each action here, and then the action that the opponent has just taken.

    For the player who is not to act, the replies are the opponent's actions here.
    """
    found = []
    if view.player == 1 - player:
        found += _blockings_at(view, None, past=False)
    elif view.player == player:
        for action in view.actions:
            if (reply := view.playing(action)).player is not None:
                found += _blockings_at(reply, action, past=False)
    if before and before.player == 1 - player:
        found += [each for each in _blockings_at(before, None, past=True) if each.action == view.line.steps[-1][1]]
    return found


def _blockings_at(view: NodeView, after: Action | None, *, past: bool) -> list[Blocking]:
    assert view.player is not None
    reach = view.reach[view.player]
    if len(view.actions) < 2 or not reach.any():
        return []
    taking = view.strategy * reach / reach.sum()
    apart = view.solution.matchups.apart
    met = (taking.astype(np.float32) @ (apart.T if view.player else apart)).astype(np.float64)
    return [
        Blocking(after, action, past, float(overall), shares - overall)
        for action, overall, shares in zip(view.actions, taking.sum(axis=1), ratio(met, met.sum(axis=0)), strict=True)
    ]
