"""The first iterations of a solve, in which only the leader of each family of rivers is played."""

from functools import cached_property

import numpy as np

from pokertui.core.arrays import Array
from pokertui.core.compiler.native import Call
from pokertui.core.postflop.engine.families import alone
from pokertui.core.postflop.engine.kernels.tables import AVERAGE, COUNT, REGRETS
from pokertui.core.postflop.engine.traversal import KERNELS, Workers
from pokertui.core.postflop.game.spot import RIVER


class WarmUp:
    """Its only state is `iterations`, where it ends. That may be brought forward as far as the present one."""

    def __init__(self, workers: Workers, regrets: Array, average: Array) -> None:
        self._workers, self._game = workers, workers.game
        self._values = {REGRETS: regrets, AVERAGE: average}
        self.families = alone(len(self._game.families))  # those that training reads
        followers = np.flatnonzero(self._game.families[:, 0] != self.families[:, 0])
        self._pairs = np.column_stack([followers, self._game.families[followers, 0]])
        self.iterations = self._game.spot.schedule.warm_up if len(followers) else 0

    def before_iteration(self, done: int) -> None:
        self.families[:] = self._game.families if done < self.iterations else alone(len(self.families))
        if 0 < done == self.iterations:
            self._workers.share(self.copying[REGRETS] + self.copying[AVERAGE])

    def before_measuring(self, done: int) -> None:
        """Give every river a strategy."""
        if 0 < done <= self.iterations:
            self._workers.share(self.copying[AVERAGE])

    @cached_property
    def copying(self) -> dict[int, list[Call]]:
        """For the regrets and for the average: calls that copy them from each leader to its family."""
        calls: dict[int, list[Call]] = {REGRETS: [], AVERAGE: []}
        for stage in self._game.stages[RIVER]:
            for column, values in self._values.items():
                rows, words = stage.plan.own[:, COUNT] - (column == AVERAGE), values.view(f"u{values.itemsize}")
                calls[column] += [
                    Call(f"{KERNELS}.spreading:spread", words, column, rows, stage.own.sizes, stage.own.stand_ins, part)
                    for part in np.array_split(self._pairs, len(self._workers.scratch))
                ]
        return calls
