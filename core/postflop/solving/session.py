"""The one way to run a solve: check that it fits, start it, step and measure it, stop it, and save it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from pokertui.core.compiler.cache import can_keep_kernels
from pokertui.core.errors import errors_at
from pokertui.core.postflop.engine.footprint import check_fits, footprint_within, memory_for_solving
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.game.measurement import Measurement, Progress
from pokertui.core.postflop.game.spot import OOP, RIVER, Spot
from pokertui.core.postflop.solution.files import save_solution
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solving.pacing import NEAR_TARGET, forecast, is_finished, next_report
from pokertui.core.postflop.solving.snapshot import snapshot
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.postflop.storage import Storage
from pokertui.core.system.machine import available_cores

_STEP_SECONDS = 0.05  # that the kernels run before Python looks in, unless one iteration takes longer
_prepared: set[tuple[Storage, bool]] = set()


class Session:
    """One solve in this process. Making it refuses a spot that does not fit, and allocates nothing.

    `start` comes next, and then `run`, or `step` until a step is the last. `solution` and `save` give the result.
    """

    solver: Solver  # once it has started

    def __init__(
        self,
        spot: Spot,
        threads: int | None = None,
        storage: Storage | None = None,
        report_every: int | None = None,
        place: object = None,
    ) -> None:
        """No threads means every core, and no storage 32 bits if they fit. `place` names the spot in a refusal."""
        self.spot, self.threads, memory = spot, threads or available_cores(), memory_for_solving()
        with errors_at(place):
            self._footprint = footprint_within(memory, spot, self.threads, storage)
            check_fits(spot, self._footprint, memory)
        self.storage = self._footprint.storage
        self.scheduled: list[Measurement] = []  # those that were due. They decide when the next is
        self._report_every, self._started, self._step_size = report_every, 0.0, 1
        self._latest: Measurement | None = None
        self._is_stopping = False

    def start(self, note: Callable[[str], None] = lambda text: None) -> "Session":
        """Load the kernels and allocate. `note` hears if they have to be compiled first, or the storage halved."""
        if halving := self._footprint.halving_note:
            note(halving)
        prepare_kernels(self.storage, note, with_quotas=self.spot.has_quotas)
        self._started = time.perf_counter()
        self.solver = Solver(self.spot, self.threads, self.storage)
        return self

    def restore(self, iterations: int, seconds: float, scheduled: Sequence[Measurement], warm_up: int) -> None:
        """Take up where another session left off, once its values are in the solver's arrays."""
        self.solver.iterations, self.scheduled = iterations, list(scheduled)
        self.solver.warm_up.iterations = warm_up
        self._started -= seconds

    def aim(self, target: float, max_iterations: int) -> None:
        """Change where the solve ends, after any stop. The target is in percent of the pot."""
        self.spot = replace(self.spot, target_exploitability=target, max_iterations=max_iterations)
        self.solver.game.spot, self._is_stopping = self.spot, False

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    @property
    def finished(self) -> bool:
        """It is at its target or its limit of iterations. A solve that was stopped is not finished."""
        return is_finished(self.spot, self.scheduled, self.solver.iterations, self.solver.warm_up.iterations)

    def step(self, should_stop: Callable[[], bool] = lambda: False) -> Progress:
        """A few iterations, and a measurement if one is due. The last step is always measured."""
        solver, measured, due = self.solver, None, self._next_report()
        started, count = time.perf_counter(), max(min(self._step_size, due - solver.iterations), 1)
        solver.iterate(count)
        self._step_size = min(2 * self._step_size, int(count * _STEP_SECONDS / (time.perf_counter() - started))) or 1
        if solver.iterations >= due:
            self.scheduled.append(measured := self.measure())
            if measured.percent_of_pot <= NEAR_TARGET * self.spot.target_exploitability:
                solver.warm_up.iterations = min(solver.warm_up.iterations, solver.iterations)
            due = self._next_report()
        # A stop's measurement is kept out of the schedule, so that a resumed solve ends where an unbroken one does.
        if is_last := self.finished or self._is_stopping or should_stop():
            measured = self.measure()
        expected = forecast(self.spot, self.scheduled)
        return Progress(solver.iterations, expected and max(expected, due), self.seconds, measured, is_last)

    def _next_report(self) -> int:
        return next_report(self.spot, self.scheduled, self._report_every, self.solver.warm_up.iterations)

    def measure(self) -> Measurement:
        """A best response to the average strategy as it stands. It changes nothing in the solve."""
        if not self._latest or self._latest.iterations != self.solver.iterations:
            self._latest = self.solver.measure()
        return self._latest

    def stop(self) -> None:
        """Make the step that is under way the last. Any thread may call this."""
        self._is_stopping = True

    def run(
        self,
        on_progress: Callable[[Progress], None] = lambda progress: None,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> "Session":
        """Step until the target, the limit or a stop."""
        is_over = self.finished
        while not is_over:
            on_progress(progress := self.step(should_stop))
            is_over = progress.finished
        return self

    def solution(self, keep: int = RIVER, *, responds: bool = False) -> Solution:
        """The average strategy up to the street `keep`. It reads the solver's memory, so it holds until a step.

        If it `responds`, its EVs are those of a best response on the later streets. Such a one is not for saving.
        """
        earlier = [each for each in self.scheduled if each.iterations < self.solver.iterations]
        return snapshot(self.solver, self._footprint.census, [*earlier, self.measure()], self.seconds, keep, responds)

    def save(self, path: Path, keep: int = RIVER) -> None:
        save_solution(self.solution(keep), path, self.threads)


def prepare_kernels(storage: Storage, say: Callable[[str], None], *, with_quotas: bool = False) -> None:
    """Load every kernel for this storage. If any has to be compiled, say so first.

    Spots with overall frequencies have kernels of their own, so that the others do not wait for that code.
    """

    @cache
    def announce() -> None:
        again = "This happens once."
        if not can_keep_kernels():
            again = "Set NUMBA_CACHE_DIR to a writable folder, and it will happen once."
        say(f"Compiling the solver's {storage} kernels (about ten seconds). {again}")

    if (storage, with_quotas) not in _prepared:
        tiny = {"board": "2c 2d 2h 2s 3c", "oop_range": "AA", "ip_range": "KK", "starting_pot": 1, "effective_stack": 1}
        profiles = {"profiles": {"ip": {"river": {"stab": 0.5}}}} if with_quotas else {}
        solver = Solver(spot_from(tiny | profiles), 1, storage, before_compiling=announce)
        solver.iterate()
        solver.measure()
        # These are not needed until later, so they are only asked for.
        _ = solver.warm_up.copying, solver.exporting(RIVER, 0, OOP, 1, np.zeros((0, 1), np.uint16))
        _prepared.add((storage, with_quotas))
