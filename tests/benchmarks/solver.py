"""The solver beside a peer, its scaling, and its signature: `make bench-solver`. Name parts to run only those.

PEER is the command of another solver. {spot}, {target} and {threads} are filled in.
"""

import json
import os
import shlex
import statistics
import sys
import time
from dataclasses import replace

import numpy as np

from pokertui.core.postflop.engine.run import solve
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.engine.traversal import Pass
from pokertui.core.postflop.spotfile import read_spot
from tests.benchmarks.bench import PROGRAM, SPOTS, report, timed

RACES = {"turn-many-sizes": 0.2, "flop-3bet": 0.2, "flop-single-raised": 1}


def spot_named(name, **changes):
    return replace(read_spot(SPOTS / f"{name}.toml"), **changes)


def signature():
    """A change that is meant only for speed leaves every digit as it is, on one processor."""
    for name in ("river-wide", "turn-wide", "flop-small"):
        for storage in ("f32", "i16"):
            found = solve(spot_named(name, target_exploitability=0.2), 2, storage).measurement
            report(f"signature: {name}, {storage}", f"{found.iterations} iterations, {found.percent_of_pot:.12f}%")


def race():
    for name, target in RACES.items():
        words = {"spot": SPOTS / f"{name}.toml", "target": target, "threads": 2}
        ours = timed(
            PROGRAM, "solve", words["spot"], "--target-exploitability", target, "--threads", 2, "--no-save", "--json"
        )
        iterations = json.loads(ours.output)["iterations"]
        report(f"{name} to {target}%", f"{ours.seconds:.1f} s, {ours.peak_bytes / 1e9:.2f} GB, {iterations} iterations")
        if peer := os.environ.get("PEER"):
            theirs = timed(*(word.format(**words) for word in shlex.split(peer)))
            ratio = f"we are {theirs.seconds / ours.seconds:.1f} times as fast"
            report("  the peer", f"{theirs.seconds:.1f} s, {theirs.peak_bytes / 1e9:.2f} GB: {ratio}")


def seconds_of(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def scaling():
    """The serial share is what is left of one thread's iteration once the work that threads share is taken out."""
    for name in ("turn-many-sizes", "flop-3bet"):
        solvers = [Solver(spot_named(name), threads) for threads in (1, 2)]
        one, two = np.median([[seconds_of(each.iterate) for each in solvers] for _ in range(15)], axis=0)
        report(
            f"{name}, an iteration", f"{1000 * one:.1f} ms, and {1000 * two:.1f} on two threads: {one / two:.2f} times"
        )
        shared, Pass._work = Pass._work, lambda *_: None
        serial = statistics.median(seconds_of(solvers[0].iterate) for _ in range(15))
        Pass._work = shared
        report("  its serial share", f"{serial / one:.1%}")


def small():
    polar = spot_named("river-polar", target_exploitability=0, max_iterations=20_000)
    turn = spot_named("turn-small", target_exploitability=0.12)
    for name, work in [
        ("river-polar, 20,000 iterations and 200 reports", lambda: solve(polar, 2, report_every=100)),
        ("turn-small to 0.12%", lambda: solve(turn, 2)),
    ]:
        report(name, f"{1000 * statistics.median(seconds_of(work) for _ in range(3)):.0f} ms")


def main():
    # A child's peak memory starts from this process's, so the race goes before anything is solved here.
    parts = {"race": race, "signature": signature, "small": small, "scaling": scaling}
    timed(PROGRAM, "solve", "river-polar", "--no-save")
    for part in sys.argv[1:] or parts:
        parts[part]()


if __name__ == "__main__":
    main()
