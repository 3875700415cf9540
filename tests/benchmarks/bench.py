"""Speed and memory, each figure from whole processes: `make bench`. Run nothing else meanwhile."""

import argparse
import json
import os
import platform
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SPOTS = Path(__file__).parent.parent / "spots"
PROGRAM = str(Path(sys.executable).with_name("pokertui"))
# One line for each kind of page on each street of the benchmark spot.
LINES = ["", "check,bet", "check,check", "check,check,Ad", "check,check,Ad,check,check", "bet,call,Td,bet,call,3d,bet"]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    output: str


def timed(*words, env=None):
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(
            [str(word) for word in words], stdout=subprocess.PIPE, stderr=errors, text=True, env=env
        )
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(f"{shlex.join(process.args)} failed:\n{errors.read()}")
    return Run(time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), output)


def report(name, figure):
    print(f"{name:48} {figure}", flush=True)


def solving(options):
    solve = [PROGRAM, "solve", options.spot, "--target-exploitability", options.target, "--threads", options.threads]
    timed(PROGRAM, "solve", "river-polar", "--no-save")
    return solve


def saving_and_showing(solve, folder):
    path = folder / "bench.solution"
    for name, more in [("without the state", ["--discard-state"]), ("with the state", [])]:
        saved = timed(*solve, "--out", path, "--json", *more)
        # Start-up is in this figure too, so it is an upper bound.
        outside = saved.seconds - json.loads(saved.output)["seconds"]
        written = sum(each.stat().st_size for each in folder.iterdir())
        size = f"{written / 1e6:.0f} MB, {saved.peak_bytes / 1e9:.2f} GB peak"
        report(f"start and save, {name}", f"{outside:.1f} s of {saved.seconds:.1f} s, {size}")
    for line in LINES if solve[2].stem.startswith("flop-3bet") else [""]:
        shown = timed(PROGRAM, "show", path, "--line", line)
        report(f"show {line or 'root'}", f"{shown.seconds:.2f} s, {shown.peak_bytes / 1e6:.0f} MB")


def pricing():
    for seats, places in [(9, 9), (18, 6), (32, 6)]:
        stacks, payouts = (",".join(map(str, numbers)) for numbers in (range(11, 11 + seats), range(places, 0, -1)))
        priced = timed(PROGRAM, "icm", "--stacks", stacks, "--payouts", payouts, "--json")
        report(f"icm, {seats} seats paying {places}", f"{priced.seconds:.2f} s")


def the_rest(folder):
    for words in ("--version", "--help", "solve --help", "completion bash"):
        report(words, f"{timed(PROGRAM, *words.split()).seconds:.2f} s")
    sizes = " ".join(f"{percent}%" for percent in range(5, 165, 5))
    huge = ["--board", "Ks7d2c", "--oop-range", "random", "--ip-range", "random", "--pot", 5, "--stack", 10**6]
    dry = timed(PROGRAM, "solve", *huge, "--bet", sizes, "--raise", sizes, "--dry-run", "--json")
    report("dry run", f"{dry.seconds:.2f} s for {sum(json.loads(dry.output)['nodes'].values()):.0e} nodes")
    report("a tiny solve", f"{timed(PROGRAM, 'solve', 'river-polar', '--no-save').seconds:.2f} s")
    cold = timed(PROGRAM, "solve", "river-polar", "--no-save", env=os.environ | {"NUMBA_CACHE_DIR": str(folder)})
    report("the same, with the first compile", f"{cold.seconds:.1f} s, {cold.peak_bytes / 1e9:.2f} GB")

    import numpy as np

    from pokertui.core.evaluator.strengths import evaluate

    hands = (
        np.random.default_rng(0).permuted(np.tile(np.arange(52, dtype=np.int8), (2_000_000, 1)), axis=1)[:, :7].copy()
    )
    evaluate(hands)
    started = time.perf_counter()
    evaluate(hands)
    report("evaluator, one core", f"{len(hands) / (time.perf_counter() - started) / 1e6:.0f} million hands a second")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spot", type=Path, default=SPOTS / "flop-3bet.toml")
    parser.add_argument("--target", type=float, default=0.2)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    report("machine", f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder:
        solve = solving(options)
        saving_and_showing(solve, Path(folder))
        pricing()
        the_rest(Path(folder))


if __name__ == "__main__":
    main()
