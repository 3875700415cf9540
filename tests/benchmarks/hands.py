"""Importing hands, opening the leaks page on them, and grading: `make bench-hands`. Run nothing else meanwhile."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

import psutil

from pokertui.core.history.pushfold_spots import FOLDED, PLAYED, spot_of
from pokertui.core.history.sites.readers import parse_hand
from tests.benchmarks.app import opened, traffic
from tests.benchmarks.bench import PROGRAM, report
from tests.played import any_hand


def run(*words):
    """Its JSON, its seconds, and the peak memory of it and its workers together."""
    with tempfile.TemporaryFile() as out:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen([PROGRAM, *map(str, words), "--json"], stdout=out, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.5)
        out.seek(0)
        return json.load(out), time.perf_counter() - started, peak


def importing(folder, hands):
    os.environ["POKERTUI_HOME"], path = str(folder / f"home{hands}"), folder / f"{hands}.txt"
    with path.open("w") as file:
        file.writelines(map(any_hand, range(hands)))
    found, seconds, peak = run("import", path)
    assert found["imported"] == hands, found
    report(f"import {hands:,} hands, {path.stat().st_size / 1e6:.0f} MB", f"{seconds:.1f} s, {peak / 1e6:.0f} MB peak")
    path.touch()
    report("  again, with the file changed", f"{run('import', path)[1]:.1f} s")


def page():
    terminal, _ = opened(size=(120, 40))
    with terminal:
        traffic(terminal, 2)
        started = time.perf_counter()
        terminal.send("H7")
        terminal.until("spots graded")
        report("the push/fold leaks open on them", f"{time.perf_counter() - started:.2f} s")
        terminal.until("missed")
        report("  its first finding", f"{time.perf_counter() - started:.1f} s")


def grading(folder):
    """Stacks are 3 to 30 big blinds, and one player in seven goes all-in."""
    os.environ["POKERTUI_HOME"], path = str(folder / "graded"), folder / "spots.txt"
    hands = (any_hand(number, depths=(3, 30), acts="ffffffa") for number in count())
    spots = (
        each for each in hands if (spot := spot_of(parse_hand("pokerstars", each))) and spot.choice in (FOLDED, PLAYED)
    )
    path.write_text("".join(islice(spots, 1000)))
    run("import", path)
    found, seconds, _ = run("leaks")
    report(f"grade {found['graded']:,} nine-handed spots", f"{seconds:.0f} s, {found['not_converged']} not converged")


def main():
    with tempfile.TemporaryDirectory() as name:
        if "grading" not in sys.argv:
            for hands in (25_000, 100_000):
                importing(Path(name), hands)
            page()
        if "importing" not in sys.argv:
            grading(Path(name))


if __name__ == "__main__":
    main()
