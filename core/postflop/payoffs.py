"""What a hand pays when it ends."""

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.postflop.spot import Spot
from pokertui.core.postflop.tree import FOLD, Street

WIN, TIE, LOSE = range(3)


def payoffs(spot: Spot, street: Street, nodes: Ints, player: int) -> Doubles:
    """[node, (win, tie, lose)] in chips, for this player's hand against the other's. At a fold the three are equal.

    These are zero-sum figures: half the starting pot counts as each player's own.
    """
    stake = (spot.pot / 2 + street.invested[nodes].min(axis=1)) / 100
    rake = np.minimum(2 * stake * spot.rake.percent / 100, spot.rake.cap or np.inf)
    outcomes = np.column_stack([stake - rake, -rake / 2, -stake])
    folds, folded = street.kind[nodes] == FOLD, street.player[nodes] == player
    outcomes[folds] = np.where(folded, outcomes[:, LOSE], outcomes[:, WIN])[folds, None]
    return outcomes


def giving_up(spot: Spot, street: Street, node: int, player: int) -> float:
    """The zero-sum payoff of abandoning the pot at this node. EVs at a node are counted from it."""
    return -(spot.pot / 2 + int(street.invested[node, player])) / 100


def payoff_limit(spot: Spot) -> float:
    """No payoff is further from zero than this."""
    return (spot.pot / 2 + spot.stack) / 100
