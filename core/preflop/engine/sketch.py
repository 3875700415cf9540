"""The cheap sketch of the endings that the solver iterates on, and its correction by the model.

In the sketch, an ending pays in a straight line with the hero's share against each opponent, which is exact for two
players all-in for chips, apart from folded cards. The rest is an offset for each hand, which is set again whenever
the model is measured. In between, flops drift with the traits of the two ranges, or else a range would swing from too
wide to too narrow and back. No figure that is shown comes from the sketch.
"""

from itertools import permutations

import numpy as np

from pokertui.core.arrays import Doubles, Floats
from pokertui.core.postflop.game.spot import IP, OOP
from pokertui.core.preflop.game.betting import FOLD
from pokertui.core.preflop.model.beliefs import apartness
from pokertui.core.preflop.model.flops import (
    GAIN,
    TRAITS,
    PotKind,
    equities,
    tables_by_trait,
    trait_scale,
    usual_range,
    usual_tables,
)
from pokertui.core.preflop.model.measuring import Measured, Model
from pokertui.core.pushfold.contests import edge_worths

_SPR_STEPS = 2  # as in `prices.py`, but few enough that the tables stay in the cache


class Sketch:
    """Its leaves are the model's contenders at each ending, and then every fold. Links are in the order of leaves."""

    def __init__(self, model: Model) -> None:
        tree = model.tree
        prices = model.prices
        self._folds = np.flatnonzero(tree.verb[1:] == FOLD) + 1
        self.leaf_of, self.leaves = prices.row_of.copy(), prices.rows + len(self._folds)  # [node, seat]
        self.leaf_of[self._folds, tree.mover[self._folds]] = np.arange(prices.rows, self.leaves)

        kinds: dict[PotKind, int] = {}
        table_of = np.zeros((len(tree), *[len(tree.names)] * 2), np.int16)  # [node, hero, opponent]
        scales = np.zeros(table_of.shape, np.float32)
        for duels in prices.duels:
            step = np.ceil(np.log1p(duels.kind.spr) * _SPR_STEPS) - 0.5
            number = 1 + 2 * kinds.setdefault(duels.kind._replace(spr=np.expm1(step / _SPR_STEPS)), len(kinds))
            for player in (OOP, IP):
                table_of[duels.nodes, duels.seats[:, player], duels.seats[:, 1 - player]] = number + player
                scales[duels.nodes, duels.seats[:, player], duels.seats[:, 1 - player]] = trait_scale(duels.kind)
        leads = equities() - np.float32(0.5)
        tables = [leads.T]
        for kind in kinds:
            lead = leads + usual_tables(kind)[GAIN]
            tables += [lead.T, -lead]
        self.shares: Floats = np.array(tables) * apartness()  # [table, the opponent's hand, the hero's]

        links = [np.zeros((4, 0))]
        for contest in prices.contests:
            for one, other in permutations(range(contest.seats.shape[1]), 2):
                worths = 2 * edge_worths(contest, one, other)
                links.append(np.array([contest.rows, contest.seats[:, one], contest.seats[:, other], worths]))
        joined = np.hstack(links)
        joined = joined[:, np.argsort(self.leaf_of[tuple(joined[:2].astype(np.int64))], kind="stable")]
        nodes, heroes, opponents = joined[:3].astype(np.int64)
        self.actions = tree.latest[nodes, opponents]  # [link]: the one that left the opponent with its range
        self.slopes, self.tables = joined[3].astype(np.float32), table_of[nodes, heroes, opponents]
        self.first_link = np.searchsorted(self.leaf_of[nodes, heroes], np.arange(self.leaves + 1))

        # The links that play a flop: each one's leaf, its hero's and its opponent's actions, and what a trait is worth.
        at = np.flatnonzero(worths := self.slopes * scales[nodes, heroes, opponents])
        self._flop_leaves, self._flop_worths = self.leaf_of[nodes[at], heroes[at]], worths[at, None]
        self._flop_actions = np.column_stack([tree.latest[nodes[at], heroes[at]], self.actions[at]])
        # [the hero's traits and then the opponent's, hand]: the share that each unit adds, from either seat
        self.responses = tables_by_trait()[:, GAIN] @ usual_range()

    def drifts(self, changes: Doubles) -> Doubles:
        """[leaf, response]: their weights, once each node's range has changed by these [node, trait] amounts."""
        by_link = self._flop_worths * changes[self._flop_actions].reshape(-1, 2 * TRAITS)
        return np.column_stack([np.bincount(self._flop_leaves, column, self.leaves) for column in by_link.T])

    def offsets(self, measured: Measured) -> Floats:
        """[leaf, hand]: with these, the sketch gives the measured strategy its true values."""
        ranges, effects = measured.beliefs.ranges, measured.beliefs.effects
        keys, key_of = np.unique(self.tables.astype(np.int64) * len(ranges) + self.actions, return_inverse=True)
        tables, actions = np.divmod(keys, len(ranges))
        shares = 1 / effects[actions]
        for table in np.unique(tables):
            shares[tables == table] *= ranges[actions[tables == table]] @ self.shares[table]
        found, counts = np.vstack([measured.payoffs.own, measured.values[self._folds]]), np.diff(self.first_link)
        for extra in range(counts.max()):
            links = self.first_link[:-1][counts > extra] + extra
            found[counts > extra] -= self.slopes[links, None] * shares[key_of[links]]
        return found
