"""A spot, laid out for the kernels: plans, hand tables, and the place of every stored value."""

import numpy as np
from numpy.typing import DTypeLike

from pokertui.core.arrays import Array, Doubles
from pokertui.core.cards import disjoint
from pokertui.core.postflop.engine.boards import Seating, seat_street
from pokertui.core.postflop.engine.locking import lock_tables
from pokertui.core.postflop.engine.plans import plan_street
from pokertui.core.postflop.engine.tables import BASE, SLOTS, Stage
from pokertui.core.postflop.footprint import stride_of
from pokertui.core.postflop.runouts import distinct_runouts
from pokertui.core.postflop.spot import PLAYERS, Spot
from pokertui.core.postflop.tree import build_tree, locks_by_node
from pokertui.core.suits import NO_SYMMETRY


def zeros(*shape: int, dtype: DTypeLike = np.float32) -> Array:
    """Zeros that start on a cache line. Their pages are first touched by whichever thread first writes them."""
    size = int(np.prod(shape))
    block = np.zeros(size + 32, dtype)
    start = -block.ctypes.data % 64 // block.itemsize
    return block[start : start + size].reshape(shape)


class Game:
    def __init__(self, spot: Spot, *, merge_suits: bool = True) -> None:
        self.spot, self.tree, self.stride = spot, build_tree(spot), stride_of(spot)
        self.symmetry = spot.symmetry if merge_suits else NO_SYMMETRY
        self.runouts = distinct_runouts(spot.board, self.symmetry)
        self.seatings: dict[int, tuple[Seating, Seating]] = {}
        self.stages: dict[int, list[Stage]] = {}  # [street][whose pass]
        self.rows: dict[int, int] = {}  # of scratch, by street
        self.size = 0  # stored values: one per action and slot
        for street, betting in self.tree.items():
            seatings = seat_street(spot, self.runouts[street], self.stride, self.seatings.get(street - 1))
            self.seatings[street], self.stages[street] = seatings, []
            locks = locks_by_node(spot, self.tree, street)
            tables = lock_tables(spot, locks, self.runouts[street], seatings)
            for me in PLAYERS:
                own, other = seatings[me].hands, seatings[1 - me].hands
                plan, self.rows[street] = plan_street(spot, betting, list(locks), me)
                self.stages[street].append(Stage(me, self.stride, plan, own, other, *tables))
                lengths = betting.child_count[betting.choices(me)].sum() * (own.sizes[:, SLOTS] + 7 & -8)
                own.sizes[:, BASE] = self.size + np.cumsum(lengths) - lengths
                self.size += int(lengths.sum())

        # Only ratios of weights matter, and the heaviest at 1 keeps them far from the limits of float32.
        weights = [each[combos] / each.max() for each, combos in zip(spot.weights, spot.combos, strict=True)]
        self.weights: list[Doubles] = weights  # [player][starting combo]
        self.deals = float(weights[0] @ disjoint(*spot.combos) @ weights[1])  # the weight of all possible deals
