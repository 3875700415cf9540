"""A solve from start to finish: iterate and measure until the target, the limit or a stop."""

import time
from collections.abc import Callable

from pokertui.core.postflop.engine.jit import kernel_folder
from pokertui.core.postflop.engine.snapshot import snapshot
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.measurement import Measurement, Progress
from pokertui.core.postflop.pacing import forecast, next_report
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.spot import Spot
from pokertui.core.postflop.spotfile import spot_from


def solve(
    spot: Spot,
    threads: int = 1,
    *,
    report_every: int | None = None,
    on_progress: Callable[[Progress], None] = lambda _: None,
    should_stop: Callable[[], bool] = lambda: False,
) -> Solution:
    """A stop takes effect after the iteration under way, and what has been solved is measured and kept."""
    started, solver = time.perf_counter(), Solver(spot, threads)
    measurements: list[Measurement] = []
    due, expected, finished = next_report(spot, [], report_every), forecast(spot, []), False
    while not finished:
        solver.iterate()
        stopping, measured = should_stop(), None
        if solver.iterations == due or stopping:
            measurements.append(measured := solver.measure())
            reached = measured.percent_of_pot <= spot.target_exploitability
            finished = stopping or reached or solver.iterations == spot.max_iterations
            due, expected = next_report(spot, measurements, report_every), forecast(spot, measurements)
        seconds = time.perf_counter() - started
        on_progress(Progress(solver.iterations, expected and max(expected, due), seconds, measured, finished))
    return snapshot(solver, measurements, seconds)


def prepare_kernels(announce: Callable[[bool], None]) -> None:
    """Compile every kernel, unless that has been done. `announce` hears of it first, and whether they can be kept."""
    folder = kernel_folder()
    if folder and (folder / "ready").exists():
        return
    announce(folder is not None)
    tiny = {"oop_range": "AA", "ip_range": "KK", "starting_pot": 1, "effective_stack": 1, "max_iterations": 1}
    for board in ("2c 2d 2h", "2c 2d 2h 2s"):
        solve(spot_from(tiny | {"board": board})).record(())
    if folder:
        (folder / "ready").touch()
