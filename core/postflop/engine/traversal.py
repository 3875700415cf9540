"""The threads and buffers with which the kernels run a job over a game."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.native import Call
from pokertui.core.postflop.engine.game import Game, zeros
from pokertui.core.postflop.engine.kernels.tables import (
    END_TICKET,
    NEXT_TICKET,
    TICKETS_DONE,
    WIDTH,
    Crew,
    Measuring,
    Relay,
    Route,
    Scratch,
    Training,
)
from pokertui.core.postflop.footprint import RIVER_GROUPS
from pokertui.core.postflop.spot import FLOP, PLAYERS, RIVER, TURN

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
        self.tasks, self.crew = len(task_rivers) - 1, Crew(zeros(END_TICKET + 1, dtype=np.int64), task_rivers)
        size, block = game.rows * game.stride, WIDTH * game.stride
        self.scratch = [
            Scratch(zeros(size), zeros(2, size), zeros(block), zeros(block), zeros(52 * WIDTH))
            for _ in range(min(threads, self.tasks))
        ]
        self._pool = ThreadPoolExecutor(len(self.scratch), "solver")

    def run(self, calls: list[Call], first: int, end: int) -> None:
        """Both players' passes, for these rows of the job's iterations. There is a call for each thread."""
        counters, tickets = self.crew.counters, 2 * (self.tasks + 2)
        counters[NEXT_TICKET] = counters[TICKETS_DONE] = first * tickets
        counters[END_TICKET] = end * tickets
        others = [self._pool.submit(call) for call in calls[1:]]
        calls[0]()
        for other in others:
            other.result()


class Passes:
    """Both players' passes under one job. Their buffers keep the last run's results."""

    def __init__(self, workers: Workers, job: Training | Measuring, before_compiling: Callable[[], None]) -> None:
        self._workers, game = workers, workers.game
        self._first, self._layers = len(game.spot.board), (2, 1) if isinstance(job, Training) else (1, 2)
        self._lane_of = [WIDTH * each.slot_of[0].astype(np.int64) for each in game.seatings[self._first]]
        self.routes = [self._route(me, every_turn=isinstance(job, Measuring)) for me in PLAYERS]
        self._calls = []
        for scratch in workers.scratch:
            routes = tuple(self.routes)
            if isinstance(job, Training):  # which needs a turn's relay only while it is there
                routes = tuple(route._replace(after_turn=self._relay(TURN, 1)) for route in routes)
            self._calls.append(
                Call(f"{KERNELS}.crew:work", job, workers.crew, routes, scratch, before_compiling=before_compiling)
            )

    def _route(self, me: int, *, every_turn: bool) -> Route:
        game, first = self._workers.game, self._first
        start = self._relay(first - 1, 1)
        start.reach[0][:, self._lane_of[1 - me]] = game.weights[1 - me]
        after_first = self._relay(first, 1) if first < RIVER else start
        after_turn = self._relay(TURN, self._workers.tasks * (every_turn and first == FLOP))
        results = zeros(self._workers.tasks, *after_first.value.shape[1:]) if first < RIVER else start.value
        flop, turn, river = (game.stages[max(street, first)][me] for street in (FLOP, TURN, RIVER))
        return Route(len(game.spot.streets), flop, turn, river, start, after_first, after_turn, results)

    def _relay(self, street: int, boards: int) -> Relay:
        """Between this street and the next."""
        game = self._workers.game
        size = len(game.stages[max(street + 1, self._first)][0].plan.root_values) * game.stride
        return Relay(*(zeros(boards, layers, size) for layers in self._layers))

    def run(self, first: int = 0, end: int = 1) -> None:
        self._workers.run(self._calls, first, end)

    def relay_after(self, street: int, me: int) -> Relay:
        return self.routes[me].after_first if street == self._first else self.routes[me].after_turn

    def range_values(self, me: int) -> Doubles:
        """[layer]: the mean over all deals, in chips, from the root's baseline."""
        game = self._workers.game
        totals: Doubles = (self.routes[me].start.value[0][:, self._lane_of[me]] * game.weights[me]).sum(axis=1)
        return totals / game.deals * game.spot.pot / 100
