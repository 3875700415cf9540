"""Whole solves on many kinds of board, pot and depth, beside other solvers: `make bench-broad`.

RELEASE is the program of another version of pokertui. PEER is the command of another solver, in which {spot}, {target}
and {threads} are filled in. Name `tuning` or `held-out` to run only that half. Tune on the first and report the second.
"""

import json
import os
import shlex
import sys
from statistics import geometric_mean

from pokertui.core.postflop.spotfile.keys import read_spot
from tests.benchmarks.bench import PROGRAM, SPOTS, report, timed

THREADS = 2


def solve_with(program, path):
    command = program, "solve", path, "--threads", THREADS, "--storage", "f32", "--no-save", "--json"
    # A virtual machine can take seconds to hand over memory that it has not used lately. The first run pays for that.
    run = min(timed(*command), timed(*command))
    result = json.loads(run.output)
    assert result["exploitability"]["pct_of_pot"] <= read_spot(path).target_exploitability, f"{path} did not converge"
    return run, f", {result['iterations']} iterations"


def runs_on(path):
    """By solver: its run, and what else to say of it. No peer is given a tournament."""
    spot, runs = read_spot(path), {"ours": solve_with(PROGRAM, path)}
    if release := os.environ.get("RELEASE"):
        runs["the release"] = solve_with(release, path)
    if (peer := os.environ.get("PEER")) and not spot.tournament:
        words = {"spot": path, "target": spot.target_exploitability, "threads": THREADS}
        runs["the peer"] = timed(*(word.format(**words) for word in shlex.split(peer))), ""
    return runs


def summarise(name, rows):
    for other in ("the release", "the peer"):
        if ratios := [row[other] / row["ours"] for row in rows if other in row]:
            figures = f"geometric mean {geometric_mean(ratios):.2f}, worst {min(ratios):.2f}, of {len(ratios)} spots"
            report(f"{name}: our speed over {other}", figures)


def main():
    for program in filter(None, (PROGRAM, os.environ.get("RELEASE"))):
        timed(program, "solve", "river-polar", "--no-save")
    halves = {half: [] for half in sys.argv[1:] or ("tuning", "held-out")}
    for half, rows in halves.items():
        for path in sorted((SPOTS / "broad" / half).glob("*.toml")):
            runs = runs_on(path)
            for solver, (run, more) in runs.items():
                report(f"{path.stem}, {solver}", f"{run.seconds:.1f} s, {run.peak_bytes / 1e9:.2f} GB{more}")
            rows.append({solver: run.seconds for solver, (run, _) in runs.items()})
        summarise(half, rows)
    if len(halves) > 1:
        summarise("both halves", [row for rows in halves.values() for row in rows])


if __name__ == "__main__":
    main()
