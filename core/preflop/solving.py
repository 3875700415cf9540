"""The one way to solve a table: iterate on the sketch, measure the model, correct the sketch, and go round."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from pokertui.core.errors import Option, PokerError
from pokertui.core.preflop.engine.solver import Solver
from pokertui.core.preflop.game.betting import FOLD
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.tree import Tree, build_tree
from pokertui.core.preflop.model.measuring import Measured, Model
from pokertui.core.preflop.model.trembles import LEAST_FREQUENCY, first_trembles, next_trembles
from pokertui.core.preflop.solution.files import stored_evs, stored_strategy
from pokertui.core.preflop.solution.library import at_hand, keep, model_revision
from pokertui.core.preflop.solution.model import LABEL, PreflopSolution, Summary
from pokertui.core.preflop.spotfile.keys import spot_values
from pokertui.core.system.machine import available_cores, available_memory
from pokertui.core.units import bytes_text

_FIRST_STOP, _GROWTH, _LONGEST_RUN = 15, 1.25, 60  # iterations between measurements start so, and grow to the last
_LEAST_WORK, _MOST_FOR_FREE = 1_000_000, 400  # nodes times iterations: a small tree goes on past its target
_USUAL_ITERATIONS = 280
_STEP_WORK = 200_000  # nodes times iterations, between two looks at whether to stop
_BYTES_PER_NODE, _BYTES_PER_NODE_AND_THREAD = 14_000, 1_500


class Progress(NamedTuple):
    share: float  # of the work, as far as that can be told
    iterations: int
    nashconv: float | None  # for each seat, when it was last measured
    seconds: float


def solve_preflop(
    spot: PreflopSpot,
    threads: int | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    should_stop: Callable[[], bool] = lambda: False,
    say: Callable[[str], None] = lambda note: None,
) -> PreflopSolution:
    """To its target or its limit. If it is stopped, it is measured as it stands. `say` hears of any compiling."""
    started, tree, threads = time.perf_counter(), build_tree(spot), threads or available_cores()
    _check_memory(tree, min(threads, spot.table.seats))
    with ThreadPoolExecutor(threads, "preflop") as pool:
        model = Model(spot, tree, pool)
        solver = Solver(model, pool, threads, lambda: say("Compiling the preflop solver. This happens once."))
        least = min(_LEAST_WORK // len(tree), _MOST_FOR_FREE)
        latest, trembles, is_rough = None, first_trembles(tree), True
        solver.correct(model.measure(solver.strategy(), trembles, rough=True), trembles)
        for stop in _stops(spot.max_iterations):
            while solver.iterations < stop and not (solver.iterations and should_stop()):
                solver.iterate(min(stop - solver.iterations, 1 + _STEP_WORK // len(tree)))
                share = solver.iterations / min(max(_USUAL_ITERATIONS, least, 1.1 * stop), spot.max_iterations)
                on_progress(Progress(share, solver.iterations, latest, time.perf_counter() - started))
            strategy, is_last = stored_strategy(tree, solver.strategy()), should_stop() or stop == spot.max_iterations
            # Rough values will do until the target looks near. The last measurement is always a full one.
            is_near = _GROWTH * stop >= least and latest is not None and latest <= _GROWTH**2 * spot.target
            measured = model.measure(strategy, trembles, rough=(is_rough := is_rough and not (is_near or is_last)))
            latest = measured.nashconv / spot.table.seats
            if is_last or (latest <= spot.target and stop >= least and not is_rough):
                return _solution(spot, model, measured, solver.iterations, time.perf_counter() - started)
            solver.correct(measured, trembles := next_trembles(tree, measured, trembles))
            del measured  # so that two are never held at once
    raise AssertionError("the last stop is the limit")


def solved(
    spot: PreflopSpot,
    threads: int | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    should_stop: Callable[[], bool] = lambda: False,
    say: Callable[[str], None] = lambda note: None,
) -> PreflopSolution:
    """The one that is at hand, or else a new one, which is cached unless it was stopped."""
    if not (found := at_hand(spot)):
        found = solve_preflop(spot, threads, on_progress, should_stop, say)
        if not should_stop():
            keep(found)
    return found


def _stops(limit: int) -> Iterator[int]:
    stop, run = _FIRST_STOP, float(_FIRST_STOP)
    while stop < limit:
        yield stop
        run = min(run * _GROWTH, _LONGEST_RUN)
        stop += round(run)
    yield limit


def _check_memory(tree: Tree, threads: int) -> None:
    needed = len(tree) * (_BYTES_PER_NODE + threads * _BYTES_PER_NODE_AND_THREAD)
    if needed > (free := available_memory()):
        raise PokerError(
            f"it needs about {bytes_text(needed)}, and {bytes_text(free)} is free. Lower max_players, let fewer seats "
            "limp or call cold, or give fewer sizes.",
            place=Option("tree", "The tree"),
        )


def _solution(spot: PreflopSpot, model: Model, measured: Measured, iterations: int, seconds: float) -> PreflopSolution:
    tree, folding = model.tree, np.zeros(measured.values.shape, np.float32)
    folds = np.flatnonzero(tree.verb[1:] == FOLD) + 1
    folding[tree.parent[folds]] = measured.values[folds]
    nodes, worths = model.prices.giving_up()
    folding[nodes] = worths[:, None]
    evs = measured.values - folding[tree.parent]
    evs[0] = 0
    summary = Summary(
        written_by=version("pokertui"),
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        model=model_revision(),
        spot=spot_values(spot),
        ev=measured.ev[:-1].tolist(),
        rake=float(measured.ev[-1]),
        gains=measured.gains.tolist(),
        iterations=iterations,
        seconds=seconds,
        approximations=_approximations(spot, model),
    )
    evs = stored_evs(tree, measured.beliefs.reach, evs)
    return PreflopSolution(summary, spot, tree, measured.strategy, evs, measured.beliefs.frequencies)


def _approximations(spot: PreflopSpot, model: Model) -> list[str]:
    tree, table = model.tree, spot.table
    players = tree.live.sum(axis=1)
    flops = np.concatenate([np.zeros(0, np.int64), *(duels.nodes for duels in model.prices.duels)])
    is_forced = (tree.child_count == 1) & (tree.verb[tree.first_child.clip(max=len(tree) - 1)] == FOLD)
    found = {
        "every place pays the same, so any play is as good as another": not table.has_stakes,
        f"{LABEL}, which was fitted on solved flops": len(flops),
        "multiway flops are the roughest part: their showdown is adjusted pair by pair": (players[flops] > 2).any(),
        "a flop's results are spread as they are in play for chips": len(flops) and table.tournament,
        "three-way showdowns are sampled": players[tree.endings].max() > 2,
        "showdowns of four or more are estimated from those of two and three": players[tree.endings].max() > 3,
        "folded cards are removed to first order": table.seats > 2,
        f"the other seats expect each action at least {LEAST_FREQUENCY:.1%} of the time": True,
        "the tree makes a seat fold where the pot is full": is_forced.any(),
    }
    own = [words for words, applies in found.items() if applies]
    return own + list(table.tournament.approximations if table.tournament else ())
