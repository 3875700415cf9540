"""The solver beside a peer, its scaling, and its signature: `make bench-solver`. Name parts to run only those.

PEER is the command of another solver. {spot}, {target} and {threads} are filled in.
"""

import json
import os
import shlex
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np

from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.game.census import take_census
from pokertui.core.postflop.game.spot import USUAL_SCHEDULE
from pokertui.core.postflop.solution.pruning import pruned
from pokertui.core.postflop.spotfile.keys import read_spot
from tests.benchmarks.bench import PROGRAM, SPOTS, report, timed
from tests.games import solved

EVERY_RIVER = replace(USUAL_SCHEDULE, warm_up=0)
RACES = {"turn-many-sizes": 0.2, "flop-3bet": 0.2, "flop-single-raised": 1}


def spot_named(name, **changes):
    return replace(read_spot(SPOTS / f"{name}.toml"), **changes)


def signature():
    """A change that keeps the order of the arithmetic leaves every digit as it is, on one processor."""
    for name in ("river-wide", "turn-wide", "flop-small"):
        for storage in ("f32", "i16"):
            found = solved(spot_named(name, target_exploitability=0.2), 2, storage).measurement
            report(f"signature: {name}, {storage}", f"{found.iterations} iterations, {found.percent_of_pot:.12f}%")


def race():
    for name, target in RACES.items():
        words = {"spot": SPOTS / f"{name}.toml", "target": target, "threads": 2}
        command = PROGRAM, "solve", words["spot"], "--target-exploitability", target, "--threads", 2, "--no-save"
        for storage in ("i16", "f32"):
            ours = timed(*command, "--json", "--storage", storage)
            result = json.loads(ours.output)
            memory = f"{ours.peak_bytes / 1e9:.2f} GB ({result['storage_bytes'] / 1e9:.2f} of storage)"
            report(
                f"{name} to {target}%, {storage}", f"{ours.seconds:.1f} s, {memory}, {result['iterations']} iterations"
            )
        if peer := os.environ.get("PEER"):
            theirs = timed(*(word.format(**words) for word in shlex.split(peer)))
            ratio = f"we are {theirs.seconds / ours.seconds:.1f} times as fast"
            report("  the peer", f"{theirs.seconds:.1f} s, {theirs.peak_bytes / 1e9:.2f} GB: {ratio}")


def seconds_of(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def floor_seconds(solver):
    """Only an iteration's traffic, on two threads: read the regrets, then read and write them and the average."""

    def touch(regrets, average):
        regrets.max()
        np.add(regrets, 0, out=regrets)
        np.add(average, 0, out=average)

    with ThreadPoolExecutor(2) as pool:
        return seconds_of(lambda: list(pool.map(touch, *(np.array_split(each, 2) for each in solver.arrays))))


def scaling():
    for name in ("turn-many-sizes", "flop-3bet"):
        _, pair = solvers = [Solver(spot_named(name, schedule=EVERY_RIVER), threads) for threads in (1, 2)]
        for solver in solvers:
            solver.iterate(20)
        rounds = [
            [
                *(seconds_of(partial(each.iterate, 3)) / 3 for each in solvers),
                floor_seconds(pair),
            ]
            for _ in range(11)
        ]
        one, two, floor = 1000 * np.median(rounds, axis=0)
        report(f"{name}, an iteration", f"{one:.1f} ms, and {two:.1f} on two threads: {one / two:.2f} times")
        report("  its memory traffic alone", f"{floor:.1f} ms: an iteration takes {two / floor:.1f} times that")


def edited():
    """A pruned tree beside the plain one."""
    plain = spot_named("flop-3bet", target_exploitability=0.2)
    before = solved(plain, 2)
    started, lean = time.perf_counter(), pruned(before, 1)
    report("flop-3bet, pruning under 1%", f"{time.perf_counter() - started:.1f} s, {lean.removed} actions")
    change = 100 * (solved(lean.spot, 2).measurement.ev[0] - before.measurement.ev[0]) / (plain.pot / 100)
    solvers = [Solver(replace(spot, schedule=EVERY_RIVER), 2) for spot in (plain, lean.spot)]
    for solver in solvers:
        solver.iterate(20)
    rounds = [[seconds_of(partial(each.iterate, 3)) / 3 for each in solvers] for _ in range(11)]
    for name, solver, seconds in zip(("plain", "pruned"), solvers, np.median(rounds, axis=0), strict=True):
        nodes, size = sum(take_census(solver.game.spot).nodes.values()), sum(each.nbytes for each in solver.arrays)
        report(f"  {name}", f"{size / 1e6:.0f} MB, {1e9 * seconds / nodes:.1f} ns a node in an iteration")
    report("  OOP's EV changes by", f"{change:+.3f}% of the pot")


def profiles():
    for seat, name in [("oop", None), ("oop", "calling station"), ("ip", "maniac"), ("oop", "nit")]:
        flags = ("--profile", f"{seat}={name}") if name else ()
        ours = timed(PROGRAM, "solve", "flop-btn-vs-bb", *flags, "--target-exploitability", 1, "--no-save", "--json")
        result = json.loads(ours.output)
        figures = f"{result['iterations']} iterations, {result['exploitability']['pct_of_pot']:.2f}%"
        report(
            f"flop-btn-vs-bb to 1%, {name or 'no profile'}",
            f"{ours.seconds:.0f} s, {ours.peak_bytes / 1e9:.2f} GB, {figures}",
        )


def small():
    polar = spot_named("river-polar", target_exploitability=0, max_iterations=20_000)
    turn = spot_named("turn-small", target_exploitability=0.12)
    for name, work in [
        ("river-polar, 20,000 iterations and 200 reports", lambda: solved(polar, 2, report_every=100)),
        ("turn-small to 0.12%", lambda: solved(turn, 2)),
    ]:
        report(name, f"{1000 * statistics.median(seconds_of(work) for _ in range(9)):.0f} ms")


def main():
    # A child's peak memory starts from this process's, so the race goes before anything is solved here.
    parts = {
        "race": race,
        "signature": signature,
        "small": small,
        "scaling": scaling,
        "edited": edited,
        "profiles": profiles,
    }
    for storage in ("f32", "i16"):
        timed(PROGRAM, "solve", "river-polar", "--no-save", "--storage", storage)
    for part in sys.argv[1:] or parts:
        parts[part]()


if __name__ == "__main__":
    main()
