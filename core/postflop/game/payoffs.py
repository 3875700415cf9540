"""What a hand pays when it ends: chips, less any rake, or their tournament worth.

These are zero-sum figures, in that half the starting pot counts as each player's own.
"""

import numpy as np

from pokertui.core.arrays import Array, Doubles, Ints
from pokertui.core.postflop.game.spot import OOP, PLAYERS, Spot
from pokertui.core.postflop.game.tree import FOLD, Street

WIN, TIE, LOSE = range(3)


def payoffs(spot: Spot, street: Street, nodes: Ints, player: int) -> Doubles:
    """[node, (win, tie, lose)] for this player's hand against the other's. At a fold the three are equal."""
    stake = spot.pot / 2 + street.invested[nodes].min(axis=1)
    rake = np.minimum(2 * (stake / 100) * spot.rake.percent / 100, spot.rake.cap or np.inf)
    outcomes = np.column_stack([_worth(spot, stake, player) - rake, -rake / 2, _worth(spot, -stake, player)])
    folds, folded = street.kind[nodes] == FOLD, street.player[nodes] == player
    outcomes[folds] = np.where(folded, outcomes[:, LOSE], outcomes[:, WIN])[folds, None]
    return outcomes


def giving_up(spot: Spot, street: Street, node: int, player: int) -> float:
    """The payoff of abandoning the pot at this node. EVs at a node are counted from it."""
    return float(_worth(spot, -(spot.pot / 2 + street.invested[[node], player]), player)[0])


def payoff_bounds(spot: Spot, player: int) -> tuple[float, float]:
    """The least and the most that a hand can pay, in chips."""
    least, most = _worth(spot, np.array([-1, 1]) * (spot.pot / 2 + spot.stack), player).tolist()
    return least, most


def own_shares(spot: Spot) -> tuple[float, float]:
    """What pot-share EV adds to zero-sum EV: half the pot, or in a tournament each player's equity at the root."""
    oop, ip = (
        float(spot.tournament.worth(np.zeros(1))[0, each]) if spot.tournament else spot.pot / 200 for each in PLAYERS
    )
    return oop, ip


def _worth(spot: Spot, net: Array, player: int) -> Doubles:
    """What winning this many cents from the other player is worth."""
    if not spot.tournament:
        return net / 100
    worth = spot.tournament.worth(np.append(net if player == OOP else -net, 0.0))[:, player]
    change: Doubles = worth[:-1] - worth[-1]
    return change
