"""Measures a strategy within the model: every action's value, each seat's EV, and what a best response gains."""

from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Floats
from pokertui.core.compiler.native import Call
from pokertui.core.preflop.game.locks import locks_in
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.tree import Tree
from pokertui.core.preflop.model.beliefs import Beliefs, beliefs_of
from pokertui.core.preflop.model.payoffs import Payoffs, payoffs_of
from pokertui.core.preflop.model.prices import Prices
from pokertui.core.pushfold.showdowns import DEALT

RESPOND = "pokertui.core.preflop.model.best_response:respond"


class Measured(NamedTuple):
    """Values are what a seat gains over the whole hand, in (cste) big blinds."""

    strategy: Floats  # [node, hand]: how often the hand takes the action that leads there
    beliefs: Beliefs
    payoffs: Payoffs
    values: Floats  # [node, hand]: of that action
    ev: Doubles  # [every seat, and then the rake]
    gains: Doubles  # [seat]: of its best response

    @property
    def nashconv(self) -> float:
        return float(self.gains.sum())


class Model:
    def __init__(self, spot: PreflopSpot, tree: Tree, pool: Executor) -> None:
        self.tree, self.locks, self.prices = tree, locks_in(spot, tree), Prices(spot, tree, pool)
        self._pool = pool

    def measure(self, strategy: Floats, trembles: Floats, *, rough: bool = False) -> Measured:
        tree, beliefs = self.tree, beliefs_of(self.tree, strategy, trembles)
        payoffs = payoffs_of(tree, self.prices, beliefs, self._pool, rough=rough)
        values = np.zeros(strategy.shape, np.float32)
        arguments = (
            (tree.actor, tree.first_child, tree.child_count, tree.latest),
            (beliefs.ranges, beliefs.effects, beliefs.totals),
            (strategy, *self.locks, trembles),
            (self.prices.row_of, payoffs.own, payoffs.mean.astype(np.float32)),
        )

        def gain_of(seat: int) -> float:
            found = np.empty((len(tree), 2, 169), np.float32)
            Call(RESPOND, seat, *arguments, found, np.empty((2, 169), np.float32))()
            values[tree.mover == seat] = found[tree.mover == seat, 0]
            played, best = found[0]
            return max(float((best - played) @ DEALT), 0)

        gains = np.array(list(self._pool.map(gain_of, range(len(tree.names)))))
        ev = beliefs.reach[tree.endings] @ payoffs.mean[tree.endings]
        return Measured(strategy, beliefs, payoffs, values, ev, gains)
