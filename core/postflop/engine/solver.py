"""The solver's memory, and the two things that the kernels do with it: iterate, and measure."""

import hashlib
import sys
from collections.abc import Callable
from functools import cached_property

import numpy as np

from pokertui.core.arrays import Array, Shorts
from pokertui.core.compiler.native import Call
from pokertui.core.compiler.vectors import zeros
from pokertui.core.postflop.engine.discounts import PAGE, discount_pages
from pokertui.core.postflop.engine.game import Game
from pokertui.core.postflop.engine.kernels.tables import FACTORS, Measuring, Training
from pokertui.core.postflop.engine.misses import quota_misses
from pokertui.core.postflop.engine.traversal import KERNELS, Passes, Workers
from pokertui.core.postflop.engine.warm_up import WarmUp
from pokertui.core.postflop.game.measurement import Measurement
from pokertui.core.postflop.game.payoffs import WIN, own_shares, payoffs
from pokertui.core.postflop.game.spot import PLAYERS, Spot
from pokertui.core.postflop.game.tree import structure_digest
from pokertui.core.postflop.storage import Storage

_REVISION = 2  # raise it with any change to the order, scale or packing of the values within a board
_DTYPES = {"f32": ("float32", "int32"), "i16": ("int16", "uint16")}  # of regrets and of the average strategy


class Solver:
    def __init__(
        self,
        spot: Spot,
        threads: int = 1,
        storage: Storage = "f32",
        *,
        merge_suits: bool = True,
        before_compiling: Callable[[], None] = lambda: None,
    ) -> None:
        self.game = game = Game(spot, threads, merge_suits=merge_suits)
        self.storage, self.iterations = storage, 0
        self.regrets = zeros(game.regrets, dtype=_DTYPES[storage][0])
        self.average = zeros(game.average, dtype=_DTYPES[storage][1])
        self._pages, self._page, self._factors = discount_pages(spot.schedule), -1, zeros(PAGE, FACTORS)
        self.workers = Workers(game, threads)
        self.warm_up = WarmUp(self.workers, self.regrets, self.average)
        training = Training(self.regrets, self.average, self._factors)
        self._training = Passes(self.workers, training, before_compiling, self.warm_up.families)
        self.measuring = Passes(self.workers, Measuring(self.average), before_compiling)
        self._baselines = [
            payoffs(spot, game.tree[len(spot.board)], np.zeros(1, np.int64), me)[0, WIN] for me in PLAYERS
        ]

    @property
    def arrays(self) -> tuple[Array, ...]:
        """With `iterations` and those of the warm-up, all that the next iteration depends on."""
        quotas = (each for street in self.game.quotas.values() for each, _ in street)
        return (
            self.regrets,
            self.average,
            *(array for each in quotas if each.met.size for array in (each.met, each.state)),
        )

    @cached_property
    def layout(self) -> str:
        """Differs whenever a value in those arrays would mean something else."""
        digest = hashlib.sha256(
            f"{_REVISION} {self.storage} {sys.byteorder} {structure_digest(self.game.tree)}".encode()
        )
        for layouts in self.game.layouts.values():
            for layout in layouts:
                digest.update(layout.slot_of.tobytes() + layout.hands.sizes.tobytes())
        return digest.hexdigest()

    def iterate(self, count: int = 1) -> None:
        end = self.iterations + count
        while self.iterations < end:
            page, first = divmod(self.iterations, PAGE)
            while self._page < page:
                self._factors[:], self._page = next(self._pages), self._page + 1
            run = min(end - self.iterations, PAGE - first)
            if self.iterations < self.warm_up.iterations:
                run = min(run, self.warm_up.iterations - self.iterations)
            self.warm_up.before_iteration(self.iterations)
            self._training.run(first, first + run)
            self.iterations += run

    def exporting(self, street: int, board: int, player: int, full: int, exported: Shorts) -> Call:
        """A call that fills [row, live combo] with the player's average strategy, as frequencies out of `full`."""
        stage, slot_of = self.game.stages[street][player], self.game.layouts[street][player].slot_of[board]
        places = stage.plan.own, stage.own.sizes[board], slot_of[slot_of >= 0]
        return Call(f"{KERNELS}.export:export", self.average, *places, full, zeros(self.game.stride), exported)

    def measure(self) -> Measurement:
        """Play a best response against each player's average strategy. It changes nothing that `iterate` reads."""
        self.warm_up.before_measuring(self.iterations)
        self.measuring.run()
        (oop_ev, oop_gain), (ip_ev, ip_gain) = (self.measuring.range_values(me).tolist() for me in PLAYERS)
        evs = float(oop_ev + self._baselines[0]), float(ip_ev + self._baselines[1])
        spot = self.game.spot
        prices, miss = quota_misses(self.game) if spot.has_quotas else (np.zeros(2), 0.0)
        gains = max(oop_gain + float(prices[0]), 0.0), max(ip_gain + float(prices[1]), 0.0)  # rounding may go under
        return Measurement(self.iterations, evs, gains, spot.pot / 100, own_shares(spot), miss)
