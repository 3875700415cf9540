"""The preflop solver's speed and memory, and its cost by an export's own EVs: `make bench-preflop [HRC=FILE]`."""

import os
import sys
import tempfile
from pathlib import Path

from pokertui.core.preflop.solution.files import open_solution
from pokertui.core.units import bytes_text
from tests.benchmarks.bench import PROGRAM, report, timed
from tests.preflop import against_export

FINAL_TABLE = "--bb-ante 1 --payouts 30,20,14,10,8,6,5,4,3"
TABLES = {
    "heads-up, 100 bb": "--stacks 100,100",
    "three seats, 25 bb": "--stacks 25,25,25",
    "six seats, 100 bb, raked": "--stacks 100,100,100,100,100,100 --rake 5 --rake-cap 3",
    "nine seats, 30 bb, ICM": f"--stacks {','.join(['30'] * 9)} {FINAL_TABLE}",
    "nine seats, 12 to 60 bb, ICM": f"--stacks 12,45,30,22,60,18,35,27,21 {FINAL_TABLE}",
    "nine seats, 100 bb": f"--stacks {','.join(['100'] * 9)}",
}


def main(folder):
    out = folder / "table.preflop"
    tables = {"the export": sys.argv[1:2]} if sys.argv[1:] else {}
    timed(PROGRAM, "preflop", "--stacks", "9,9", "--no-cache")
    for name, words in (tables | {name: flags.split() for name, flags in TABLES.items()}).items():
        run = timed(PROGRAM, "preflop", *words, "--no-cache", "--out", out)
        solution = open_solution(out)
        each = solution.nashconv / solution.spot.table.seats
        size = f"{len(solution.tree.decisions):,} decisions, NashConv {each:.4f} a seat"
        report(name, f"{run.seconds:.1f} s, {bytes_text(run.peak_bytes)}, {size}")
        if name == "the export":
            widths, losses = against_export(solution, sys.argv[1])
            report("  opens, ours and its own", widths.T.round(1).tolist())
            report("  bb lost, by raises so far", {raises: round(float(loss), 4) for raises, loss in losses.items()})
    report("a table that ships", f"{timed(PROGRAM, 'preflop', 'cash-6max-100bb').seconds:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ["POKERTUI_HOME"] = name
        main(Path(name))
