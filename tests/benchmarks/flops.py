"""Flop reports: `make bench-flops`. Name parts (subsets, overhead, all) to run only those."""

import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from msgspec.structs import replace

from pokertui.core.equity.exact import showdown
from pokertui.core.inputs.tomlfile import read_toml
from pokertui.core.jobs.queue import all_jobs
from pokertui.core.postflop.solution.files import save_solution
from pokertui.core.postflop.solving.session import Session
from pokertui.core.ranges import parse_range
from pokertui.core.reports.plan import plan_of, write_plan
from pokertui.core.reports.results import Results, result_of, save_result, solution_path
from pokertui.core.reports.subsets import subset
from pokertui.core.reports.survey.surveying import survey
from pokertui.core.suits import flop_classes
from pokertui.core.system.samples import sample_spots
from tests.benchmarks.bench import PROGRAM, SPOTS, report, timed
from tests.games import solved


def subsets(folder):
    """Over all flops, equity is that before the flop. None of these ranges went into choosing the subsets."""
    pots = tomllib.loads(Path(__file__).with_name("study-pots.toml").read_text())["pots"]
    ranges = [parse_range(pot[key]) for pot in pots for key in ("oop_range", "ip_range")]
    chance = np.random.default_rng(0)
    pairs = [*zip(ranges[::2], ranges[1::2], strict=True)]
    pairs += [[ranges[at] for at in chance.choice(len(ranges), 2, replace=False)] for _ in range(24)]
    every, weights = list(flop_classes()), np.array(list(flop_classes().values()))

    def errors(flops):
        found = []
        for pair in pairs:
            results = [showdown(*pair, flop) for flop in flops]
            chances = [weight * each.weight[0].sum() for weight, each in zip(flops.values(), results, strict=True)]
            mean = np.average([each.equity[0] for each in results], weights=chances)
            found.append(100 * abs(mean - showdown(*pair, ()).equity[0]))
        return f"off by {np.mean(found):.3f} points on average, {max(found):.3f} at worst"

    for size in (25, 49, 95):
        report(f"{size} flops, {len(pairs)} pairs of ranges", errors(subset(size)))
    drawn = chance.choice(len(every), 25, replace=False, p=weights / weights.sum())
    report("25 flops at random", errors({every[at]: 1 for at in drawn}))


def run(spot, flops, out):
    """Its JSON, its seconds, the first line that it told, and its job's memory as it went."""
    with tempfile.TemporaryFile() as text, tempfile.TemporaryFile() as notes:
        started, memory = time.perf_counter(), []
        command = [PROGRAM, "report", SPOTS / spot, "--flops", str(flops), "--out", out, "--json"]
        process = subprocess.Popen(command, stdout=text, stderr=notes)
        while process.poll() is None:
            with suppress(psutil.Error, IndexError):
                if (status := all_jobs()[-1].status()).count and status.count.solved and not status.ended:
                    memory.append(psutil.Process(status.pid).memory_info().rss / 1e6)
            time.sleep(0.2)
        text.seek(0), notes.seek(0)
        return json.load(text), time.perf_counter() - started, notes.readline().decode().strip(), memory


def overhead(folder):
    _, whole, told, _ = run("flop-small.toml", 25, folder / "small")
    plan, job = Results(folder / "small").plan, all_jobs()[-1].status().count.seconds
    solved(plan.spot_on("2c2d2h"), 2, keep=3).record(())
    started = time.perf_counter()
    for board in plan.flops:
        save_solution(solved(plan.spot_on(board), 2, keep=3), folder / "alone.solution")
    inside, started = time.perf_counter() - started, time.perf_counter()
    for board in plan.flops:
        command = [PROGRAM, "solve", SPOTS / "flop-small.toml", "--board", board, "--keep", "flop", "--out"]
        subprocess.run([*command, folder / "alone.solution"], capture_output=True, check=True)
    report("flop-small on 25 flops", told)
    report("  the job, against solves in one process", f"{job:.1f} s, {inside:.1f} s: {job / inside - 1:+.1%}")
    commands = time.perf_counter() - started
    report("  the command, against 25 commands", f"{whole:.1f} s, {commands:.1f} s: {whole / commands - 1:+.1%}")


def every(folder):
    found, seconds, told, memory = run("flop-tiny.toml", "all", folder / "all")
    disk = sum(path.stat().st_blocks * 512 for path in (folder / "all").rglob("*"))
    report("flop-tiny on every flop", told)
    report(f"  {len(found['flops']):,} solved", f"{seconds:.0f} s, {disk / 1e6:.0f} MB of disk")
    report("  peak memory in each quarter", ", ".join(f"{max(part):.0f} MB" for part in np.array_split(memory, 4)))
    exact = showdown(*Results(folder / "all").plan.any_spot().ranges, ()).equity[0]
    report("  mean equity, and that before the flop", f"{found['average']['equity'][0]:.7f}, {exact:.7f}")


def questions(folder):
    """Whole processes on a wide solved flop, and on a report that has one flop's files under every flop's name."""
    solution, out = folder / "wide.solution", folder / "copies"
    plan = plan_of(
        read_toml(sample_spots()["flop-btn-vs-bb"])[0] | {"target_exploitability": 1}, {}, str, "all", "copies", "f32"
    )
    session = Session(plan.spot_on("Ah8h3c"), 2).start().run()
    solving, started = session.seconds, time.perf_counter()
    surveyed = survey(session.solver, 2)
    report(
        "flop-btn-vs-bb to 1%, and its survey",
        f"{solving:.1f} s; {time.perf_counter() - started:.1f} s, {len(surveyed) / 1e3:.0f} kB",
    )
    session.save(solution)
    write_plan(out, plan)
    result = result_of(session.solution(3))
    for board in plan.flops:
        solution_path(out, board).touch()
        solution_path(out, board).with_suffix(".survey").write_bytes(surveyed)
        save_result(out, replace(result, board=board))
    turn = "check,bet:33,call,*,check"
    for words in [
        ("runouts", solution, "--line", turn),
        ("runouts", solution, "--line", "check,bet:33,call,2c,check,check,*"),
        ("categories", solution, "--line", "check,bet:33"),
        ("report", out, "--line", turn),
        ("report", out, "--line", f"{turn},check,*", "--by", "category"),
        ("report", out, "--line", turn, "--by", "hand"),
        ("hits", "100%"),
    ]:
        runs = [timed(PROGRAM, *words, "--json") for _ in range(3)]
        name = " ".join(word for word in words if isinstance(word, str))
        report(name, f"{np.median([each.seconds for each in runs]):.2f} s")


def main():
    parts = {"questions": questions, "subsets": subsets, "overhead": overhead, "all": every}
    with tempfile.TemporaryDirectory() as name:
        os.environ["POKERTUI_HOME"] = f"{name}/home"
        for part in sys.argv[1:] or parts:
            parts[part](Path(name))


if __name__ == "__main__":
    main()
