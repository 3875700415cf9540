"""The review and the tracker on generated hands: `make bench-review`. Run nothing else meanwhile.

Name some of `cash`, `tournaments`, `postflop` and `million` to run only those.
"""

import os
import resource
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from pokertui.core.history.store.columns import make_columns
from pokertui.core.history.store.scope import OWN, Scope
from pokertui.core.review.decision_store import decision_columns
from pokertui.core.review.solving.tasks import carry_out, plan_hand
from pokertui.core.review.stored_hands import HandReader, waiting_after_flop
from tests.benchmarks.app import opened, traffic
from tests.benchmarks.bench import report
from tests.benchmarks.hands import run
from tests.dealer import cash_hand, tournament_hand


def imported(folder, name, hand, count):
    os.environ["POKERTUI_HOME"], path = str(folder / name), folder / f"{name}.txt"
    with path.open("w") as file, ProcessPoolExecutor() as pool:
        file.writelines(pool.map(hand, range(count), chunksize=1000))
    found, seconds, peak = run("import", path)
    assert found["imported"] == count, found
    path.unlink()
    return seconds, peak


def before_flop(folder, name, hand, count):
    """Only the tables that ship are at hand."""
    imported(folder, name, hand, count)
    found, seconds, _ = run("review", "--preflop-only")
    report(
        f"before the flop, {count:,} hands of {name}", f"{seconds:.0f} s, {found['graded']:,} of {found['decisions']:,}"
    )


def after_flop(folder):
    """The first 40 heads-up flops, whatever their size, with their preflop tables solved already."""
    imported(folder, "postflop", cash_hand, 400)
    run("review", "--preflop-only")
    hands, times = sorted(hand for hand, _ in waiting_after_flop(Scope(), 0))[:40], []
    for stored in HandReader(Scope()).read(hands):
        started = time.perf_counter()
        grades = carry_out(plan_hand(stored).postflop)
        assert not any(each.reason for each in grades), grades
        times.append((time.perf_counter() - started, grades[-1].played.street))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    for title, least in (("any hand after the flop", 1), ("one that reaches the river", 3)):
        seconds = [each for each, street in times if street >= least]
        report(title, f"median {statistics.median(seconds):.1f} s, worst {max(seconds):.1f} s, of {len(seconds)}")
    report("  the most memory", f"{peak / 1e6:.0f} MB")


def million(folder):
    """Every hand is given the grades of one of the first thousand, so that the pages have as many to add up."""
    seconds, peak = imported(folder, "million", cash_hand, 1_000_000)
    report(
        "import 1,000,000 hands", f"{seconds:.0f} s, {peak / 1e6:.0f} MB peak, {OWN.path.stat().st_size / 1e9:.1f} GB"
    )
    run("review", "--preflop-only", "--until", "2024-01-02")
    with OWN.opened(writing=True) as database:
        rest = ", ".join(f"d.{row[1]}" for row in database.execute("PRAGMA table_info(decisions)").fetchall()[1:])
        database.execute(f"""INSERT INTO decisions SELECT h.id, {rest} FROM hands h
            JOIN decisions d ON d.hand = h.id % 1000 + 1 WHERE h.id > 1200""")
        database.execute("DELETE FROM columns WHERE name = ?", (decision_columns().name,))
    make_columns(OWN, decision_columns())
    pages()


def pages():
    job, _, _ = run("review", "--detach", "--limit", 1)
    run("jobs", "stop", job["id"])  # a review that was stopped is not started again by the page
    terminal, _ = opened(size=(120, 40))
    steps = [
        ("the review page opens", "H", "1,000,000 hands"),
        ("the statistics", "3", "Raise first in"),
        ("the sessions", "4", "Stakes and sessions", "sessions  "),
        ("the list of hands", "2", "1,000,000 hands"),
        *(
            (f"sorted by {name}", "l", f"{name}↓")
            for name in ("stake", "seat", "cards", "board", "line", "result", "EV lost")
        ),
        ("filtered by cards", "Ocards\rAA\r", "AA", " hands  "),
        ("and on the first page", "1", "bb/100)"),
        ("the opponents", "5", "The pool, and"),
    ]
    with terminal:
        traffic(terminal, 3)
        for title, keys, *cues in steps:
            started = time.perf_counter()
            terminal.send(keys)
            for cue in cues:
                terminal.until(cue)
            report(title, f"{time.perf_counter() - started:.2f} s")
            traffic(terminal, 1)


def main():
    parts = {
        "cash": lambda folder: before_flop(folder, "six-max cash", cash_hand, 10_000),
        "tournaments": lambda folder: before_flop(folder, "nine-handed tournaments", tournament_hand, 2000),
        "postflop": after_flop,
        "million": million,
    }
    with tempfile.TemporaryDirectory() as name:
        for part in sys.argv[1:] or parts:
            parts[part](Path(name))


if __name__ == "__main__":
    main()
