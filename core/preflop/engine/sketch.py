"""The cheap sketch of the endings that the solver iterates on, and its correction by the model.

In the sketch, an ending pays in a straight line with the hero's share against each opponent, which is exact for two
players all-in for chips. The rest is an offset for each hand, which is set again whenever the model is measured.
No figure that is shown comes from the sketch.
"""

from concurrent.futures import Executor
from itertools import permutations

import numpy as np

from pokertui.core.arrays import Floats
from pokertui.core.postflop.game.spot import IP, OOP
from pokertui.core.preflop.game.betting import FOLD
from pokertui.core.preflop.model.beliefs import apartness
from pokertui.core.preflop.model.flops import GAIN, PotKind, tables_for
from pokertui.core.preflop.model.measuring import Measured, Model
from pokertui.core.preflop.model.payoffs import equities, opposing
from pokertui.core.pushfold.contests import edge_worths

_SPR_STEPS = 2  # as in `prices.py`, but few enough that the tables stay in the cache
_BLOCK = 512


class Sketch:
    """Its leaves are the model's contenders at each ending, and then every fold. Links are in the order of leaves."""

    def __init__(self, model: Model) -> None:
        self._tree = tree = model.tree
        prices = model.prices
        self._folds = np.flatnonzero(tree.verb[1:] == FOLD) + 1
        self.leaf_of, self.leaves = prices.row_of.copy(), prices.rows + len(self._folds)  # [node, seat]
        self.leaf_of[self._folds, tree.mover[self._folds]] = np.arange(prices.rows, self.leaves)

        kinds: dict[PotKind, int] = {}
        table_of = np.zeros((len(tree), *[len(tree.names)] * 2), np.int16)  # [node, hero, opponent]
        for duels in prices.duels:
            step = np.ceil(np.log1p(duels.kind.spr) * _SPR_STEPS) - 0.5
            number = 1 + 2 * kinds.setdefault(duels.kind._replace(spr=np.expm1(step / _SPR_STEPS)), len(kinds))
            for player in (OOP, IP):
                table_of[duels.nodes, duels.seats[:, player], duels.seats[:, 1 - player]] = number + player
        leads = equities() - np.float32(0.5)
        tables = [leads.T]
        for kind in kinds:
            lead = leads + tables_for(kind)[GAIN]
            tables += [lead.T, -lead]
        self.shares: Floats = np.array(tables) * apartness()  # [table, the opponent's hand, the hero's]

        links = [np.zeros((4, 0))]
        for contest in prices.contests:
            for one, other in permutations(range(contest.seats.shape[1]), 2):
                worths = 2 * edge_worths(contest, one, other)
                links.append(np.array([contest.rows, contest.seats[:, one], contest.seats[:, other], worths]))
        joined = np.hstack(links)
        joined = joined[:, np.argsort(self.leaf_of[tuple(joined[:2].astype(np.int64))], kind="stable")]
        self.nodes, self.heroes, self.opponents = joined[:3].astype(np.int64)  # [link]
        self.slopes, self.tables = joined[3].astype(np.float32), table_of[self.nodes, self.heroes, self.opponents]
        self.first_link = np.searchsorted(self.leaf_of[self.nodes, self.heroes], np.arange(self.leaves + 1))

    def offsets(self, measured: Measured, pool: Executor) -> Floats:
        """[leaf, hand]: with these, the sketch gives the measured strategy its true values."""
        found = np.vstack([measured.payoffs.own, measured.values[self._folds]])

        def correct(start: int) -> None:
            firsts = self.first_link[start : start + _BLOCK + 1]
            links = slice(firsts[0], firsts[-1])
            seats = np.column_stack([self.heroes[links], self.opponents[links]])
            ranges, tables = opposing(self._tree, measured.beliefs, self.nodes[links], seats)[:, 1], self.tables[links]
            paid = self.slopes[links, None] / (ranges @ apartness())
            for table in np.unique(tables):
                paid[tables == table] *= ranges[tables == table] @ self.shares[table]
            for extra in range(np.diff(firsts).max()):
                leaves = np.flatnonzero(np.diff(firsts) > extra)
                found[start + leaves] -= paid[firsts[leaves] - firsts[0] + extra]

        list(pool.map(correct, range(0, len(measured.payoffs.own), _BLOCK)))
        return found
