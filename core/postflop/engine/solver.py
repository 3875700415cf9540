"""The engine's facade: iterate, and measure."""

import hashlib
import sys
from functools import cached_property

from pokertui.core.arrays import Array
from pokertui.core.postflop.engine.best_response import Measuring
from pokertui.core.postflop.engine.cfr import training
from pokertui.core.postflop.engine.game import Game, zeros
from pokertui.core.postflop.engine.traversal import Pass, Workers
from pokertui.core.postflop.footprint import Storage
from pokertui.core.postflop.measurement import Measurement
from pokertui.core.postflop.payoffs import own_shares
from pokertui.core.postflop.spot import PLAYERS, Spot
from pokertui.core.postflop.tree import structure_digest

_REVISION = 1  # raise it with any change to the order, scale or packing of the values within a board
_DTYPES = {"f32": ("float32", "float32"), "i16": ("int16", "uint16")}  # of regrets and of sums


class Solver:
    def __init__(self, spot: Spot, threads: int = 1, storage: Storage = "f32", *, merge_suits: bool = True) -> None:
        self.game = Game(spot, merge_suits=merge_suits)
        self.storage = storage
        self.regrets, self.sums = (zeros(self.game.size, dtype=dtype) for dtype in _DTYPES[storage])
        self.iterations = 0
        self.workers = Workers(self.game, threads)
        self._training = [Pass(self.workers, player, layers=1) for player in PLAYERS]
        self.measuring = [Pass(self.workers, player, layers=2) for player in PLAYERS]

    @property
    def arrays(self) -> tuple[Array, Array]:
        """With `iterations`, all that the next iteration depends on."""
        return self.regrets, self.sums

    @cached_property
    def layout(self) -> str:
        """Differs whenever a value in those arrays would mean something else."""
        digest = hashlib.sha256(
            f"{_REVISION} {self.storage} {sys.byteorder} {structure_digest(self.game.tree)}".encode()
        )
        for seatings in self.game.seatings.values():
            for seating in seatings:
                digest.update(seating.slot_of.tobytes() + seating.hands.sizes.tobytes())
        return digest.hexdigest()

    def iterate(self) -> None:
        """Update each player in turn, so that the second already answers the first's new strategy."""
        job = training(self.regrets, self.sums, self.game.spot.schedule, self.iterations)
        for each in self._training:
            each.run(job)
        self.iterations += 1

    def measure(self) -> Measurement:
        """Play a best response against each player's average strategy. It changes nothing that `iterate` reads."""
        for each in self.measuring:
            each.run(Measuring(self.sums))
        (oop_ev, oop_gain), (ip_ev, ip_gain) = (each.range_values().tolist() for each in self.measuring)
        spot = self.game.spot
        return Measurement(self.iterations, (oop_ev, ip_ev), (oop_gain, ip_gain), spot.pot / 100, own_shares(spot))
