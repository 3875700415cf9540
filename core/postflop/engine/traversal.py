"""The threads and buffers with which the kernels run a job over a game."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from pokertui.core.arrays import Doubles, Floats
from pokertui.core.compiler.native import Call, KernelError
from pokertui.core.compiler.vectors import GROUP, WIDTH, zeros
from pokertui.core.postflop.engine.footprint import RIVER_GROUPS
from pokertui.core.postflop.engine.game import Game
from pokertui.core.postflop.engine.kernels.tables import (
    BLOCK_SIZE,
    CARDS_SIZE,
    END_TICKET,
    NEXT_TICKET,
    TICKETS_DONE,
    ChanceBuffers,
    Measuring,
    Route,
    Scratch,
    ThreadTeam,
    Training,
)
from pokertui.core.postflop.game.spot import FLOP, PLAYERS, RIVER, TURN

KERNELS = "pokertui.core.postflop.engine.kernels"


class Workers:
    """Threads, the scratch space of each, and the tasks that they share."""

    def __init__(self, game: Game, threads: int) -> None:
        self.game = game
        if len(game.spot.board) == FLOP:
            parents = [runout.parent for runout in game.runouts[RIVER]]
            task_rivers = np.searchsorted(parents, np.arange(len(game.runouts[TURN]) + 1))
        else:
            rivers = len(game.runouts[RIVER])
            groups = min(rivers, RIVER_GROUPS)
            task_rivers = np.arange(groups + 1) * rivers // groups
        self.tasks, self.team = len(task_rivers) - 1, ThreadTeam(zeros(END_TICKET + 1, dtype=np.int64), task_rivers)
        size = game.rows * game.stride
        self.scratch = [
            Scratch(zeros(size), zeros(2, size), *(zeros(GROUP, each) for each in (BLOCK_SIZE, BLOCK_SIZE, CARDS_SIZE)))
            for _ in range(min(threads, self.tasks))
        ]
        self._pool = ThreadPoolExecutor(len(self.scratch), "solver")

    def run(self, calls: list[Call], first: int, end: int) -> None:
        """These tickets, with a call for each thread."""
        counters = self.team.counters
        counters[NEXT_TICKET], counters[TICKETS_DONE], counters[END_TICKET] = first, first, end
        others = [self._pool.submit(self._work, call) for call in calls[1:]]
        try:
            self._work(calls[0])
        finally:
            wait(others)
        for other in others:
            other.result()

    def _work(self, call: Call) -> None:
        try:
            call()
        except KernelError:
            # Its ticket will never be done, so the threads that wait for it are let go, and take no more.
            self.team.counters[END_TICKET], self.team.counters[TICKETS_DONE] = 0, 1 << 62
            raise


class Passes:
    """Both players' passes under one job. Their buffers keep the last run's results."""

    def __init__(self, workers: Workers, job: Training | Measuring, before_compiling: Callable[[], None]) -> None:
        self._job = job
        self._workers, game, self._replaying = workers, workers.game, threading.Lock()
        self._first, self._layers = len(game.spot.board), (2, 1) if isinstance(job, Training) else (1, 2)
        self._lane_of = [WIDTH * each.slot_of[0].astype(np.int64) for each in game.layouts[self._first]]
        self._turns = [self._buffers_into(RIVER) for _ in workers.scratch]
        self.routes, self._calls = [self._route(me) for me in PLAYERS], []
        for scratch, turn in zip(workers.scratch, self._turns, strict=True):
            arguments = job, workers.team, tuple(route._replace(after_turn=turn) for route in self.routes), scratch
            self._calls.append(Call(f"{KERNELS}.threads:work", *arguments, before_compiling=before_compiling))

    def _route(self, me: int) -> Route:
        game, first = self._workers.game, self._first
        start = self._buffers_into(first)
        start.reach[:, self._lane_of[1 - me]] = game.weights[1 - me]
        after_first = self._buffers_into(first + 1) if first < RIVER else start
        results = zeros(self._workers.tasks, *after_first.value.shape) if first < RIVER else start.value[None]
        flop, turn, river = (game.stages[max(street, first)][me] for street in (FLOP, TURN, RIVER))
        return Route(len(game.spot.streets), flop, turn, river, start, after_first, self._turns[0], results)

    def _buffers_into(self, street: int) -> ChanceBuffers:
        game = self._workers.game
        size = len(game.stages[street][0].plan.root_values) * game.stride
        return ChanceBuffers(*(zeros(layers, size) for layers in self._layers))

    def run(self, first: int = 0, end: int = 1) -> None:
        """For these rows of the job's iterations."""
        tickets = 2 * (self._workers.tasks + 2)
        self._workers.run(self._calls, first * tickets, end * tickets)

    def at_exits(self, street: int, board: int, me: int) -> tuple[Floats, Floats]:
        """The lanes of reach and of value at a board's chance nodes. A turn's are not kept, and are measured again."""
        if street == self._first:
            return self.routes[me].after_first.reach[0], self.routes[me].after_first.value[0]
        with self._replaying:
            ticket = me * (self._workers.tasks + 2) + 1 + board
            self._workers.run(self._calls[:1], ticket, ticket + 1)
            return self._turns[0].reach[0].copy(), self._turns[0].value[0].copy()

    def values_against(self, street: int, board: int, me: int, reach: Floats) -> Floats:
        """The lanes of value at a board's chance nodes, if these lanes of reach arrived there instead."""
        workers, buffers = self._workers, self._buffers_into(street + 1)
        buffers.reach[0], results = reach, zeros(workers.tasks, *buffers.value.shape)
        # From a turn of a flop spot, the task of that number plays only its rivers.
        route = self.routes[me]._replace(streets=RIVER + 1 - street, after_first=buffers, results=results)
        call = Call(f"{KERNELS}.threads:work", self._job, workers.team, (route, route), workers.scratch[0])
        tasks = range(workers.tasks) if street == self._first else range(board, board + 1)
        with self._replaying:
            workers.run([call], 1 + tasks.start, 1 + tasks.stop)
        total: Floats = results[tasks.start : tasks.stop, 0].sum(axis=0)
        return total

    def range_values(self, me: int) -> Doubles:
        """[layer]: my range's mean over all deals, in chips, from the root's baseline."""
        game = self._workers.game
        totals: Doubles = (self.routes[me].start.value[:, self._lane_of[me]] * game.weights[me]).sum(axis=1)
        return totals / game.deals * game.spot.pot / 100
