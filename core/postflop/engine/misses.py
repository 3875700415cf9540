"""How far the average strategy is from its overall frequencies, by the last measurement."""

import numpy as np

from pokertui.core.arrays import Doubles, ratio
from pokertui.core.postflop.engine.game import Game
from pokertui.core.postflop.engine.kernels.tables import AVERAGE_REWARD
from pokertui.core.postflop.game.spot import PLAYERS

_RARE = 1e-3  # of all deals


def quota_misses(game: Game) -> tuple[Doubles, float]:
    """[player]: what to add to a best response's gain, in chips; and the worst miss of any lock or profile.

    The gain counts a best response's rewards, so the strategy's own are taken off. Then each miss is priced at its
    reward, so that missing a quota never flatters a solve. A lock's miss is its mean over the boards, and a profile's
    over its decisions too, by how often play gets there.
    """
    prices, worst = np.zeros(len(PLAYERS)), 0.0
    for player in PLAYERS:
        missed, weight = np.zeros((2, len(game.spot.locks) + 1))
        chances = np.ones(1)
        for street, runouts in game.runouts.items():
            if street > len(game.spot.board):  # given both players' hands
                chances = np.array([chances[each.parent] * each.twins / (49 - street) for each in runouts])
            quotas, locks = game.quotas[street][player]
            arriving, taken = quotas.measured.transpose(2, 0, 1) * chances[:, None]
            excess = taken - quotas.shares * arriving
            earned = excess * quotas.state[:, :, AVERAGE_REWARD]
            prices[player] += (np.abs(earned) - earned).sum() / game.deals * game.spot.pot / 100
            missed += np.bincount(locks, np.abs(excess).sum(axis=0), len(missed))
            weight += np.bincount(locks, arriving.sum(axis=0), len(missed))
        # The solver makes no effort on a line that is as good as never taken, so a miss there counts for less.
        worst = max(worst, float(ratio(missed, np.maximum(weight, _RARE * game.deals)).max()))
    return prices, worst
