"""Runs one player's pass over a game on a pool of threads, with the same bits for any number of them."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from pokertui.core.arrays import Doubles, Floats
from pokertui.core.postflop.engine import walk
from pokertui.core.postflop.engine.game import Game, zeros
from pokertui.core.postflop.engine.tables import Crew, Relay, Scratch
from pokertui.core.postflop.footprint import RIVER_GROUPS
from pokertui.core.postflop.spot import FLOP, PLAYERS, RIVER, TURN


class Workers:
    """Threads, and the scratch space of each."""

    def __init__(self, game: Game, threads: int) -> None:
        self.game, first = game, len(game.spot.board)
        if first == FLOP:
            parents = [runout.parent for runout in game.runouts[RIVER]]
            self.task_rivers = np.searchsorted(parents, np.arange(len(game.runouts[TURN]) + 1))
        else:
            rivers = len(game.runouts[RIVER])
            groups = min(rivers, RIVER_GROUPS)
            self.task_rivers = np.arange(groups + 1) * rivers // groups
        self.count = min(threads, len(self.task_rivers) - 1)
        self.pool = ThreadPoolExecutor(self.count, "solver")
        self.root_scratch = self._scratch(first)
        self.scratch = [tuple(map(self._scratch, game.spot.streets[1:])) for _ in range(self.count)]

    def _scratch(self, street: int) -> Scratch:
        size, block = self.game.rows[street] * self.game.stride, 8 * self.game.stride
        return Scratch(zeros(size), zeros(2, size), zeros(block), zeros(block), zeros(52 * 8))


class Pass:
    """The buffers for valuing one player's hands under one kind of job. They keep the last run's results."""

    def __init__(self, workers: Workers, me: int, layers: int) -> None:
        self._workers, self._me, game = workers, me, workers.game
        self._first = first = len(game.spot.board)
        self._stages = [game.stages[street][me] for street in game.spot.streets]
        self.relays = {}
        for street, stage in zip(game.spot.streets, self._stages, strict=True):
            boards, size = len(game.runouts[street]), len(stage.plan.exit_rows) * game.stride
            self.relays[street] = Relay(zeros(boards, size), zeros(boards, layers, size))
        results = zeros(len(workers.task_rivers) - 1, *self.relays[first].value.shape[1:])
        self._crew = Crew(np.zeros(1, np.int64), workers.task_rivers, results)

        self._lane_of = [8 * game.seatings[first][player].slot_of[0].astype(np.int64) for player in PLAYERS]
        self._arriving, self._returning = zeros(8 * game.stride), zeros(layers, 8 * game.stride)
        self._arriving[self._lane_of[1 - me]] = game.weights[1 - me]

    def run(self, job: walk.Job) -> None:
        root, scratch, relay = self._stages[0], self._workers.root_scratch, self.relays[self._first]
        walk.enter(job, root, scratch, 0, 0, self._arriving, relay.reach[0])
        if self._first < RIVER:
            self._crew.next_task[0] = 0
            others = [self._workers.pool.submit(self._work, job, thread) for thread in range(1, self._workers.count)]
            self._work(job, 0)
            for other in others:
                other.result()
            np.add.reduce(self._crew.results, axis=0, out=relay.value[0])
        self._returning[:] = 0
        walk.leave(job, root, scratch, 0, 0, relay.value[0], self._returning)

    def _work(self, job: walk.Job, thread: int) -> None:
        scratch, arriving = self._workers.scratch[thread], self.relays[self._first].reach[0]
        if self._first == TURN:
            walk.work_on_rivers(job, self._crew, self._stages[1], scratch[0], arriving)
        else:
            stages = self._stages[1], self._stages[2]
            walk.work_on_turns(job, self._crew, stages, (scratch[0], scratch[1]), arriving, self.relays[TURN])

    def hand_values(self) -> Floats:
        """[layer, starting combo]: counterfactual values at the root, in pots."""
        return self._returning[:, self._lane_of[self._me]]

    def range_values(self) -> Doubles:
        """[layer]: the mean over all deals, in chips."""
        game = self._workers.game
        totals: Doubles = (self.hand_values() * game.weights[self._me]).sum(axis=1)
        return totals / game.deals * game.spot.pot / 100
