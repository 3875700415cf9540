"""A spot, laid out for the kernels: plans, hand tables, and the place of every stored value."""

from concurrent.futures import Executor, ThreadPoolExecutor

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.cards import disjoint
from pokertui.core.compiler.vectors import WIDTH, zeros
from pokertui.core.postflop.engine.all_ins import all_in_tables, round_lanes
from pokertui.core.postflop.engine.boards import SlotLayout, lay_out_street
from pokertui.core.postflop.engine.families import alone, river_families
from pokertui.core.postflop.engine.footprint import padded, stride_of
from pokertui.core.postflop.engine.kernels.tables import AVERAGE, COUNT, REGRETS, SLOTS, Quotas, Stage
from pokertui.core.postflop.engine.locking import StreetLocks
from pokertui.core.postflop.engine.plans import plan_street
from pokertui.core.postflop.game.runouts import distinct_runouts
from pokertui.core.postflop.game.spot import FLOP, PLAYERS, RIVER, Spot
from pokertui.core.postflop.game.tree import build_tree
from pokertui.core.suits import NO_SYMMETRY

_MOST_THREADS = 4  # for laying out. More would only wait for Python's lock


class Game:
    def __init__(self, spot: Spot, threads: int = 1, *, merge_suits: bool = True) -> None:
        self.spot, self.tree, self.stride = spot, build_tree(spot), stride_of(spot)
        self.symmetry = spot.symmetry if merge_suits else NO_SYMMETRY
        self.runouts = distinct_runouts(spot.board, self.symmetry)
        self.families = river_families(spot, self.runouts[RIVER])
        self.layouts: dict[int, tuple[SlotLayout, SlotLayout]] = {}
        self.stages: dict[int, list[Stage]] = {}  # [street][whose pass]
        self.quotas: dict[int, list[tuple[Quotas, Ints]]] = {}  # [street][player], each with the locks that set them
        self.rows = 0  # of scratch
        self.regrets = self.average = 0  # how many are stored
        with ThreadPoolExecutor(min(threads, _MOST_THREADS)) as pool:
            for street in self.tree:
                self._add_street(street, pool)

        # Only ratios of weights matter, and the heaviest at 1 keeps them far from the limits of float32.
        weights = [each[combos] / each.max() for each, combos in zip(spot.weights, spot.combos, strict=True)]
        self.weights: list[Doubles] = weights  # [player][starting combo]
        self.deals = float(weights[0] @ disjoint(*spot.combos) @ weights[1])  # the weight of all possible deals

    def _add_street(self, street: int, pool: Executor) -> None:
        spot, runouts, following = self.spot, self.runouts[street], self.tree.get(street + 1)
        layouts = lay_out_street(spot, runouts, self.families[:, 0], self.stride, self.layouts.get(street - 1), pool)
        self.layouts[street], self.stages[street] = layouts, []
        locks = StreetLocks(spot, self.tree, street, runouts, layouts)
        tables, quotas = locks.mix_tables(), [locks.quotas(player) for player in PLAYERS if spot.has_quotas]
        self.quotas[street] = quotas
        first_all_in, all_ins = 0, [zeros(0, 0, 0)] * 2
        if following:
            first_all_in = padded(round_lanes(spot, following)[1]) // WIDTH
            all_ins = all_in_tables(spot, following, runouts, layouts, pool)
        for me in PLAYERS:
            plan, rows = plan_street(spot, self.tree[street], following, locks.fixed, locks.steered, me)
            own, other = layouts[me].hands, layouts[1 - me].hands
            both, families = (quotas[me][0], quotas[1 - me][0]) if quotas else (), alone(len(runouts))
            stage = Stage(
                street - FLOP, self.stride, plan, own, other, *tables, both, families, first_all_in, all_ins[me]
            )
            self.stages[street].append(stage)
            self.rows = max(self.rows, rows)
            self._place_values(stage)

    def _place_values(self, stage: Stage) -> None:
        """One player's regrets and average strategy on each board of a street, after all that are placed so far."""
        sizes, actions = stage.own.sizes, int(stage.plan.own[:, COUNT].sum())
        widths, rows_of_average = padded(sizes[:, SLOTS]), actions - len(stage.plan.own)
        starts = np.cumsum(widths) - widths
        sizes[:, REGRETS], sizes[:, AVERAGE] = self.regrets + actions * starts, self.average + rows_of_average * starts
        self.regrets += actions * int(widths.sum())
        self.average += rows_of_average * int(widths.sum())
