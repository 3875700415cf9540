"""The engine's facade: iterate, and measure."""

from pokertui.core.postflop.engine.best_response import Measuring
from pokertui.core.postflop.engine.cfr import training
from pokertui.core.postflop.engine.game import Game, zeros
from pokertui.core.postflop.engine.traversal import Pass, Workers
from pokertui.core.postflop.measurement import Measurement
from pokertui.core.postflop.spot import PLAYERS, Spot


class Solver:
    def __init__(self, spot: Spot, threads: int = 1, *, merge_suits: bool = True) -> None:
        self.game = Game(spot, merge_suits=merge_suits)
        self.regrets, self.sums = zeros(self.game.size), zeros(self.game.size)
        self.iterations = 0
        self.workers = Workers(self.game, threads)
        self._training = [Pass(self.workers, player, layers=1) for player in PLAYERS]
        self.measuring = [Pass(self.workers, player, layers=2) for player in PLAYERS]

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
        return Measurement(self.iterations, (oop_ev, ip_ev), (oop_gain, ip_gain), self.game.spot.pot / 100)
