"""A cheap sketch of a table's gains, for the solver to iterate on between its measurements.

It has only to move as the true gains do when the ranges change. So no action affects which cards are left, and a
showdown pays in a straight line with the hand's equity against each other contender. No figure that is shown uses it.
"""

from functools import cache

import numpy as np

from pokertui.core.arrays import Array, Floats
from pokertui.core.pushfold.contests import edge_worths
from pokertui.core.pushfold.prices import even_chances
from pokertui.core.pushfold.showdowns import DEALT, two_way
from pokertui.core.pushfold.values import Game, believed_plays, log_chances

_TERMS = 40


class Sketch:
    def __init__(self, game: Game) -> None:
        count, means, links = len(game.situations), [], []
        for contest in game.contests:
            players = contest.seats.shape[1]
            means.append(even_chances(players) @ contest.prices)
            for one, other in np.argwhere(~np.eye(players, dtype=bool)):
                slope = edge_worths(contest, one, other)
                links.append([contest.rows, contest.plays[:, one], contest.plays[:, other], slope])
        # Each link: in this ending, that action's payoff rises by the slope times its edge over this other action.
        self._ending, own, other = np.hstack(links)[:3].astype(np.int64)
        self._cell, self._slope = own * (count + 1) + other, np.hstack(links)[3]
        self._to_ending = game.to_ending.astype(np.float64)
        self._paid = self._to_ending.T * np.vstack(means).T[np.concatenate([game.actors, [0], game.actors])]

    def gains(self, strategy: Floats) -> Floats:
        """[situation, hand], as `Game.values` has them."""
        count, (to_terms, to_hands) = len(strategy), _edge_terms()
        ends = np.exp(self._to_ending @ log_chances(strategy @ DEALT))
        masses = (ends @ self._to_ending).clip(1e-300)
        flat = self._paid @ ends / masses
        slopes = np.bincount(self._cell, ends[self._ending] * self._slope, (count + 1) ** 2).reshape(count + 1, -1)
        slopes = (slopes[:count] / masses[:count, None]).astype(np.float32)
        gains: Floats = slopes @ (believed_plays(strategy) @ to_terms) @ to_hands
        gains += (flat[:count] - flat[count + 1 :]).astype(np.float32)[:, None]
        return gains


@cache
def _edge_terms() -> tuple[Array, Array]:
    """[a range's hand, term] and [term, hand], whose product is near the hand's chance of winning less losing."""
    wins, ties, loses = two_way()
    left, sizes, right = np.linalg.svd((loses - wins) / (wins + ties + loses))
    return (DEALT[:, None] * left[:, :_TERMS] * sizes[:_TERMS]).astype(np.float32), right[:_TERMS].astype(np.float32)
