"""The app's speed and traffic, on a real pseudo-terminal: `make bench-app`. Run nothing else meanwhile."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

from tests.benchmarks.bench import PROGRAM, SPOTS, report
from tests.terminal import Terminal

SIZES = [(80, 24), (120, 40), (200, 60)]
RIGHT, DOWN, BACK, ESCAPE = "\x1b[C", "\x1b[B", "\x7f", "\x1b"
KEYS = {
    "move": [RIGHT, DOWN] * 10,
    "play and back": ["1", "2", BACK, BACK] * 5,
    "view": ["v"] * 14,
    "open and close a page": ["\r", ESCAPE, "g", ESCAPE, "?", ESCAPE] * 3,
}


def last_byte(terminal, started, quiet):
    """Seconds until the terminal had been sent all that it was going to be."""
    before = len(terminal.received)
    while len(terminal.received) < before + 30:  # less is no frame
        assert terminal.read(5), terminal.text
    ended = time.perf_counter()
    while terminal.read(quiet):
        ended = time.perf_counter()
    return ended - started


def opened(*words, size, env=None):
    started, terminal = time.perf_counter(), Terminal(*words, size=size, env=env)
    while b" help" not in terminal.received or b"72o" not in terminal.received:
        assert terminal.read(30), terminal.text
    return terminal, time.perf_counter() - started


def traffic(terminal, seconds):
    before, end = len(terminal.received), time.perf_counter() + seconds
    while (left := end - time.perf_counter()) > 0:
        terminal.read(left)
    return (len(terminal.received) - before) / seconds


def answer_times(terminal, name, groups=KEYS):
    """From the key to the last byte of the frame that answers it."""
    for group, keys in groups.items():
        times = []
        for key in keys:
            traffic(terminal, 0.4)
            started = time.perf_counter()
            terminal.send(key)
            times.append(1000 * last_byte(terminal, started, 0.015))
        report(f"{name}: {group}", f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def browsing(folder, size):
    name, fresh = (
        "{}x{}".format(*size),
        {"POKERTUI_HOME": tempfile.mkdtemp(dir=folder), "NUMBA_CACHE_DIR": str(folder / "none")},
    )
    terminal, seconds = opened(size=size, env=fresh)
    with terminal:
        report(f"{name}: first screen", f"{seconds:.2f} s")
        traffic(terminal, 2)
        report(f"{name}: idle for 10 s", f"{traffic(terminal, 10):.0f} bytes a second")
        answer_times(terminal, name)


def training(size):
    for trainer in ("preflop", "pushfold", "postflop"):
        with Terminal("train", trainer, size=size) as terminal:
            terminal.until("Random number")
            traffic(terminal, 3)
            answer_times(terminal, "{}x{}".format(*size), {f"{trainer} trainer, answer and next hand": ["1", " "] * 20})


def sections(size):
    terminal, _ = opened("open", "turn-40bb", size=size)
    with terminal:
        traffic(terminal, 3)
        visits = {"each section, the first time": ">" * 9, "each section, again": ">" * 10}
        answer_times(terminal, "{}x{}".format(*size), visits)


def during_a_solve(solution):
    subprocess.run(
        [
            PROGRAM,
            "solve",
            SPOTS / "flop-3bet.toml",
            "--target-exploitability",
            "0",
            "--max-iterations",
            "99999",
            "--detach",
        ],
        capture_output=True,
        check=True,
    )
    try:
        for size in SIZES:
            name, (terminal, _) = "{}x{}, solving".format(*size), opened("open", solution, size=size)
            with terminal:
                terminal.send("S")
                terminal.until("a second")
                report(f"{name}: watching", f"{traffic(terminal, 15) / 1000:.1f} kB a second")
                terminal.send("I")
                answer_times(terminal, name)
    finally:
        subprocess.run([PROGRAM, "jobs", "stop", "1"], capture_output=True, check=True)


def large_solution(solution):
    terminal, seconds = opened("open", solution, size=SIZES[1])
    with terminal:
        answer_times(terminal, "flop-3bet", {"play and back": KEYS["play and back"]})
        started = time.perf_counter()
        terminal.send("11")
        terminal.until("+0.")
        report("flop-3bet: every turn's hotness", f"{time.perf_counter() - started:.1f} s")
        terminal.send("\r")
        answer_times(terminal, "flop-3bet", {"next turn": ["]"] * 12})
        status = Path(f"/proc/{terminal.process.pid}/status")
        peak = (
            int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024
            if status.exists()
            else psutil.Process(terminal.process.pid).memory_info().rss
        )
        report("flop-3bet: opens", f"{seconds:.2f} s, {peak / 1e6:.0f} MB peak after all of that")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["POKERTUI_HOME"] = str(folder / "home")
        for size in SIZES:
            browsing(folder, size)
            sections(size)
            training(size)
        solution = folder / "flop-3bet.solution"
        solve = [
            PROGRAM,
            "solve",
            SPOTS / "flop-3bet.toml",
            "--target-exploitability",
            "0.2",
            "--discard-state",
            "--out",
            solution,
        ]
        subprocess.run(solve, capture_output=True, check=True)
        large_solution(solution)
        during_a_solve(solution)


if __name__ == "__main__":
    main()
