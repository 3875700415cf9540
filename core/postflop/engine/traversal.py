"""The threads and buffers with which the kernels run a job over a game."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from pokertui.core.arrays import Doubles, Floats, Ints
from pokertui.core.compiler.native import Call, KernelError
from pokertui.core.compiler.vectors import WIDTH, zeros
from pokertui.core.postflop.engine.footprint import rooms_for, turns_and_groups
from pokertui.core.postflop.engine.game import Game
from pokertui.core.postflop.engine.kernels.tables import (
    BLOCK_SIZE,
    CARDS_SIZE,
    END_TICKET,
    GROUP,
    LINE,
    NEXT_TICKET,
    TICKETS_DONE,
    ChanceBuffers,
    Measuring,
    Route,
    Scratch,
    ThreadTeam,
    Training,
)
from pokertui.core.postflop.game.spot import FLOP, IP, OOP, RIVER, TURN

KERNELS = "pokertui.core.postflop.engine.kernels"


class Workers:
    """Threads, the scratch space of each, and the tasks that they share."""

    def __init__(self, game: Game, threads: int) -> None:
        self.game = game
        self.turns, self.groups = turns_and_groups(game.runouts)
        firsts = np.searchsorted([runout.parent for runout in game.runouts[RIVER]], np.arange(self.turns + 1))
        rivers = firsts[:-1, None] + np.diff(firsts)[:, None] * np.arange(self.groups) // self.groups
        counters, progress = zeros(END_TICKET + 1, dtype=np.int64), zeros(self.turns, LINE, dtype=np.int64)
        self.team = ThreadTeam(counters, progress, self.groups, np.append(rivers, firsts[-1]))
        self.tasks = self.turns * self.groups
        size = game.rows * game.stride
        self.scratch = [
            Scratch(
                zeros(size),
                zeros(2, size),
                zeros(GROUP, BLOCK_SIZE),
                zeros(GROUP, BLOCK_SIZE),
                zeros(GROUP, CARDS_SIZE),
                np.zeros(52),
            )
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

    def share(self, calls: list[Call]) -> None:
        """Run calls that do not depend on each other."""
        list(self._pool.map(Call.__call__, calls))

    def _work(self, call: Call) -> None:
        try:
            call()
        except KernelError:
            # Its ticket will never be done, so the threads that wait for it are let go, and take no more.
            self.team.counters[END_TICKET], self.team.counters[TICKETS_DONE] = 0, 1 << 62
            self.team.progress[:] = 1 << 62
            raise


class Passes:
    """Both players' passes under one job. Their buffers keep the last run's results."""

    def __init__(
        self,
        workers: Workers,
        job: Training | Measuring,
        before_compiling: Callable[[], None],
        families: Ints | None = None,
    ) -> None:
        """Without `families` for the rivers, every one is played."""
        self._job, self._families = job, families
        self._workers, game, self._replaying = workers, workers.game, threading.Lock()
        self._first, self._layers = len(game.spot.board), (2, 1) if isinstance(job, Training) else (1, 2)
        self._lane_of = [WIDTH * each.slot_of[0].astype(np.int64) for each in game.layouts[self._first]]
        # A flop's turns are not kept, so the two passes can use the same rooms.
        rooms = self._rooms(rooms_for(workers.turns, len(workers.scratch)))
        self.routes = self._route(OOP, rooms), self._route(IP, rooms if self._first == FLOP else self._rooms(1))
        self._calls = [
            Call(f"{KERNELS}.threads:work", job, workers.team, self.routes, scratch, before_compiling=before_compiling)
            for scratch in workers.scratch
        ]

    def _route(self, me: int, rooms: ChanceBuffers) -> Route:
        game = self._workers.game
        flop, turn, river = (game.stages[max(street, self._first)][me] for street in (FLOP, TURN, RIVER))
        river = river if self._families is None else river._replace(families=self._families)
        buffers = self._buffers_into(FLOP, 1), self._buffers_into(TURN, self._workers.turns)
        route = Route(len(game.spot.streets), flop, turn, river, *buffers, rooms)
        _into(route, self._first).reach[:, self._lane_of[1 - me]] = game.weights[1 - me]
        return route

    def _buffers_into(self, street: int, parts: int, *rooms: int) -> ChanceBuffers:
        game, (of_reach, of_value) = self._workers.game, self._layers
        size = len(game.stages[max(street, self._first)][0].plan.root_values) * game.stride
        return ChanceBuffers(zeros(*rooms, of_reach, size), zeros(*rooms, parts, of_value, size))

    def _rooms(self, count: int) -> ChanceBuffers:
        return self._buffers_into(RIVER, self._workers.groups, count)

    def run(self, first: int = 0, end: int = 1) -> None:
        """For these rows of the job's iterations."""
        tickets = 2 * (self._workers.tasks + 2)
        self._workers.run(self._calls, first * tickets, end * tickets)

    def at_exits(self, street: int, board: int, me: int) -> tuple[Floats, Floats, Floats]:
        """The lanes of reach, of value and of a best response's gain at a board's chance nodes.

        A turn's are not kept, and are measured again.
        """
        route = self.routes[me]
        if street != self._first:
            results = self._buffers_into(TURN, self._workers.turns).value
            route = route._replace(into_turn=route.into_turn._replace(value=results), into_river=self._rooms(1))
            self._replay(route, range(board, board + 1))
        reach, value = _into(route, street + 1)
        return reach[0], value[0, 0], value[0, 1]

    def values_against(self, street: int, board: int, me: int, reach: Floats) -> Floats:
        """The lanes of value at a board's chance nodes, if these lanes of reach arrived there instead.

        On a turn, those that the table of all-ins prices are left empty.
        """
        turns = range(self._workers.turns) if street == FLOP else range(board, board + 1)
        into_turn = self._buffers_into(TURN, self._workers.turns)
        route = self.routes[me]._replace(streets=RIVER - street, into_turn=into_turn, into_river=self._rooms(1))
        buffers = _into(route, street + 1)
        buffers.reach[0] = reach
        self._replay(route, turns)
        total: Floats = buffers.value[: len(turns), 0].sum(axis=0)
        return total

    def _replay(self, route: Route, turns: range) -> None:
        """Only the tasks of these turns, on one thread."""
        workers, groups = self._workers, self._workers.groups
        call = Call(f"{KERNELS}.threads:work", self._job, workers.team, (route, route), workers.scratch[0])
        with self._replaying:
            workers.team.progress[:] = groups + 2
            workers.team.progress[turns] = 0
            workers.run([call], 1 + groups * turns.start, 1 + groups * turns.stop)

    def range_values(self, me: int) -> Doubles:
        """[layer]: my range's mean over all deals, in chips, from the root's baseline."""
        game = self._workers.game
        values = _into(self.routes[me], self._first).value[0]
        totals: Doubles = (values[:, self._lane_of[me]] * game.weights[me]).sum(axis=1)
        return totals / game.deals * game.spot.pot / 100


def _into(route: Route, street: int) -> ChanceBuffers:
    """On the river, those of the first room."""
    first_room = ChanceBuffers(route.into_river.reach[0], route.into_river.value[0])
    return {FLOP: route.into_flop, TURN: route.into_turn, RIVER: first_room}[street]
