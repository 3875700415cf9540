"""A solve from start to finish: iterate and measure until the target, the limit or a stop."""

import time
from collections.abc import Callable, Sequence
from functools import cache

from pokertui.core.compiler.native import can_keep_kernels
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.game.measurement import Measurement, Progress
from pokertui.core.postflop.game.spot import RIVER, Spot
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solving.pacing import forecast, is_finished, next_report
from pokertui.core.postflop.solving.snapshot import snapshot
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.postflop.storage import Storage

_SPELL = 0.05  # seconds that the kernels run before Python looks in, unless one iteration takes longer
_prepared: set[Storage] = set()


class Run:
    """A solver, and the history that decides when it is next measured."""

    def __init__(self, spot: Spot, threads: int, storage: Storage, report_every: int | None) -> None:
        self._started, self._every = time.perf_counter(), report_every
        self.spot, self.solver = spot, Solver(spot, threads, storage)
        self.scheduled: list[Measurement] = []

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    @property
    def finished(self) -> bool:
        return is_finished(self.spot, self.scheduled, self.solver.iterations)

    def restore(self, iterations: int, seconds: float, scheduled: Sequence[Measurement]) -> None:
        """Take up where another run left off, once its values are in the solver."""
        self.solver.iterations, self.scheduled = iterations, list(scheduled)
        self._started -= seconds

    def complete(self, on_progress: Callable[[Progress], None], should_stop: Callable[[], bool], keep: int) -> Solution:
        """A stop takes effect after the iterations under way, and what has been solved is measured and kept."""
        spot, solver, measured = self.spot, self.solver, None
        due, expected = next_report(spot, self.scheduled, self._every), forecast(spot, self.scheduled)
        ended, spell = self.finished, 1
        while not ended:
            started, count = time.perf_counter(), max(min(spell, due - solver.iterations), 1)
            solver.iterate(count)
            spell = min(2 * spell, int(count * _SPELL / (time.perf_counter() - started))) or 1
            measured = None
            if solver.iterations >= due:
                self.scheduled.append(measured := solver.measure())
                due, expected = next_report(spot, self.scheduled, self._every), forecast(spot, self.scheduled)
            # A stop's measurement is kept out of the schedule, so that a resumed solve ends where an unbroken one does.
            if ended := self.finished or should_stop():
                measured = measured or solver.measure()
            on_progress(Progress(solver.iterations, expected and max(expected, due), self.seconds, measured, ended))
        earlier = [each for each in self.scheduled if each.iterations < solver.iterations]
        return snapshot(solver, [*earlier, measured or solver.measure()], self.seconds, keep)


def solve(
    spot: Spot,
    threads: int = 1,
    storage: Storage = "f32",
    *,
    keep: int = RIVER,
    report_every: int | None = None,
    on_progress: Callable[[Progress], None] = lambda _: None,
    should_stop: Callable[[], bool] = lambda: False,
) -> Solution:
    """A solve that stays in memory."""
    return Run(spot, threads, storage, report_every).complete(on_progress, should_stop, keep)


def prepare_kernels(storage: Storage, say: Callable[[str], None]) -> None:
    """Load every kernel for this storage. If any has to be compiled, say so first."""

    @cache
    def announce() -> None:
        again = "This happens once."
        if not can_keep_kernels():
            again = "Set NUMBA_CACHE_DIR to a writable folder, and it will happen once."
        say(f"Compiling the solver's {storage} kernels (about half a minute). {again}")

    if storage not in _prepared:
        tiny = {"board": "2c 2d 2h 2s 3c", "oop_range": "AA", "ip_range": "KK", "starting_pot": 1, "effective_stack": 1}
        solver = Solver(spot_from(tiny), 1, storage, before_compiling=announce)
        snapshot(solver, [solver.measure()], 0, RIVER).record(())
        _prepared.add(storage)
