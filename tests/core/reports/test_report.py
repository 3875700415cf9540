import csv
import gc
import json
import signal
from pathlib import Path

import numpy as np
import psutil
import pytest

from pokertui.core.inputs.tomlfile import read_toml
from pokertui.core.postflop.engine.game import Game
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.engine.traversal import Passes
from pokertui.core.reports.plan import plan_of
from pokertui.core.reports.results import Results
from pokertui.core.reports.solving import solve_flop
from tests.program import contents, eventually, pokertui, pokertui_json, start

TINY = Path(__file__).parents[2] / "spots" / "flop-tiny.toml"
SLOW = ("--target-exploitability", 0, "--max-iterations", 40, "--threads", 1)
BOARDS = {"AsKd2c": 3, "Qh7h6h": 1, "TsTd9s": 2}


@pytest.fixture
def listed(tmp_path):
    (tmp_path / "flops.txt").write_text("".join(f"{board}:{weight}\n" for board, weight in BOARDS.items()), "utf-16")
    return "report", TINY, "--flops", tmp_path / "flops.txt", "--out", tmp_path / "out"


def stamps(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("flops/*.json")}


def test_each_flop_is_that_flop_solved_alone_and_averages_remove_cards(listed, tmp_path):
    found, chances, reaches = pokertui_json(*listed, "--csv", tmp_path / "a.csv"), [], []
    for (board, weight), flop in zip(BOARDS.items(), found["flops"], strict=True):
        saved, out = tmp_path / "out" / "flops" / f"{board}.solution", tmp_path / "alone.solution"
        alone = pokertui_json("solve", TINY, "--board", board, "--keep", "flop", "--out", out)
        assert contents(saved) == contents(out)
        assert (flop["ev"], flop["equity"], flop["weight"]) == (alone["ev"]["pot_share"], alone["equity"], weight)
        assert flop["exploitability_pct"] == alone["exploitability"]["pct_of_pot"]
        assert flop["realisation"][1] == pytest.approx(flop["ev"][1] / flop["equity"][1] / 6)
        for line, mix in flop["frequencies"].items():
            shown = pokertui_json("show", saved, "--line", line)
            assert not mix or mix == pytest.approx(
                dict(zip(shown["actions"], shown["frequencies"], strict=True)), abs=1e-5
            )
        oop, ip = (pokertui_json("show", saved, "--line", line)["combos"] for line in ("", "check"))
        chances.append(weight * sum(not {a[:2], a[2:]} & {b[:2], b[2:]} for a in oop for b in ip))
        reaches.append(chances[-1] * flop["frequencies"]["root"]["check"])
    assert len(found["flops"][0]["frequencies"]) == 6
    assert found["average"]["ev"] == pytest.approx(np.average([each["ev"] for each in found["flops"]], 0, chances))
    bets = [each["frequencies"]["check"]["bet:50"] for each in found["flops"]]
    assert found["average"]["frequencies"]["check"]["bet:50"] == pytest.approx(np.average(bets, weights=reaches))
    with (tmp_path / "a.csv").open() as table:
        assert [float(row["check bet:50"]) for row in csv.DictReader(table)] == pytest.approx(bets)
    assert pokertui_json("report", tmp_path / "out") == found


def test_only_what_is_missing_is_done_again(listed, tmp_path):
    first, out = pokertui(*listed), tmp_path / "out"
    assert all(words in first.stderr for words in ("3 to solve, in about", "of disk", "[estimated]"))
    before = stamps(out)
    (out / "flops" / "AsKd2c.solution").write_bytes((out / "flops" / "AsKd2c.solution").read_bytes()[:-1])
    (out / "flops" / "Qh7h6h.json").write_text("{")
    assert "2 to solve" in pokertui(*listed).stderr
    assert [name for name, stamp in stamps(out).items() if stamp == before[name]] == ["TsTd9s.json"]
    again = pokertui(*listed)
    assert (again.stdout, "All 3 flops are solved" in again.stderr) == (first.stdout, True)


@pytest.mark.parametrize("how", ["kill the worker", "interrupt the command"])
def test_an_interrupted_report_ends_the_same(tmp_path, how):
    words, out = ("report", TINY, "--flops", 6, *SLOW, "--out"), tmp_path / "out"
    with start(*words, out) as process:
        eventually(lambda: stamps(out))
        if how == "kill the worker":
            psutil.Process(pokertui_json("jobs")[0]["pid"]).kill()
        else:
            process.send_signal(signal.SIGINT)
        assert process.wait() == (1 if how == "kill the worker" else 130)
    before = stamps(out)
    assert pokertui_json("jobs")[0]["state"] in ("dead", "stopped")
    pokertui("jobs", "resume", 1)
    assert pokertui_json(*words, out) == pokertui_json(*words, tmp_path / "whole")
    assert before.items() < stamps(out).items()


def test_a_solve_goes_ahead_between_flops(tmp_path):
    pokertui("report", TINY, "--flops", "all", *SLOW, "--out", tmp_path / "out", "--detach")
    eventually(lambda: stamps(tmp_path / "out"))
    pokertui("solve", "river-polar", "--detach")
    assert pokertui_json("jobs", "watch", 2)["state"] == "done"
    solved = len(stamps(tmp_path / "out"))
    eventually(lambda: len(stamps(tmp_path / "out")) > solved)
    job = pokertui_json("jobs", "stop", 1)
    assert (job["state"], job["flops"]["total"]) == ("stopped", 1755)
    assert sum(Results(tmp_path / "out").plan.flops.values()) == 22_100


def test_a_flop_that_fails_is_reported_and_the_rest_go_on(listed, tmp_path):
    (tmp_path / "narrow.toml").write_text(TINY.read_text().replace("TT+,AQs+,KQs,76s", "TsTc,TdTh"))
    result = pokertui("report", tmp_path / "narrow.toml", *listed[2:], "--json", status=1)
    found = json.loads(result.stdout)
    assert ([each["board"] for each in found["flops"]], found["failed"][0]["board"]) == (
        ["As Kd 2c", "Qh 7h 6h"],
        "TsTd9s",
    )
    assert "blocks every hand" in result.stderr


def test_another_spots_folder_is_refused_and_left_alone(listed, tmp_path):
    pokertui(*listed)
    before = stamps(tmp_path / "out"), (tmp_path / "out" / "report.json").read_bytes()
    (tmp_path / "other.toml").write_text(TINY.read_text().replace("= 20", "= 21"))
    assert "effective_stack differs" in pokertui("report", tmp_path / "other.toml", *listed[2:], status=2).stderr
    assert "max_iterations" in pokertui(*listed, *SLOW, status=2).stderr
    assert (stamps(tmp_path / "out"), (tmp_path / "out" / "report.json").read_bytes()) == before


def test_a_folder_takes_another_list_and_its_old_job_no_other_spot(listed, tmp_path):
    pokertui(*listed)
    results, before = Results(out := tmp_path / "out"), stamps(out)
    (tmp_path / "more.txt").write_text("AsKd2c\n9s8s2d")
    result = pokertui("report", out, "--flops", tmp_path / "more.txt")
    assert ("1 to solve" in result.stderr, "replace the folder's list of 3" in result.stderr) == (True, True)
    assert (results.is_outdated, before.items() < stamps(out).items()) == (True, True)
    out.rename(tmp_path / "moved")
    pokertui(*listed, "--max-iterations", 2)
    pokertui("jobs", "resume", 1)
    assert "another spot's report" in pokertui("jobs", "watch", 1, status=1).stderr


def test_a_flops_memory_is_freed_before_the_next(tmp_path):
    plan = plan_of(read_toml(TINY)[0], {}, str, "1", "", "f32")

    def held():
        return sum(type(each) in (Solver, Passes, Game) for each in gc.get_objects())  # a dead proxy has no __class__

    gc.collect()
    before = held()
    gc.disable()
    try:
        assert solve_flop(plan, "AsKd2c", 2, tmp_path / "a.solution").figures
        assert held() == before
    finally:
        gc.enable()


def test_a_dry_run_writes_nothing(tmp_path):
    found = pokertui_json("report", TINY, "--flops", "all", "--out", tmp_path / "out", "--dry-run")
    assert (found["flops"], found["seconds"] > 0, found["disk_bytes"] > 1755 * 4096) == (1755, True, True)
    assert (pokertui_json("jobs"), (tmp_path / "out").exists()) == ([], False)


@pytest.mark.parametrize(
    ("spot", "flags", "words"),
    [
        (TINY.with_name("flop-suit-specific.toml"), ["--flops", "all"], "names exact suits"),
        ("turn-40bb", ["--flops", 3], "starts after the flop"),
        (TINY, ["--flops", 0], "from 1 to 1,755"),
        (TINY, ["--flops", "nowhere.txt"], "cannot be read"),
        (TINY, ["--flops", "~nobody9/x"], "cannot be read"),
        (TINY, [], "give --flops"),
        (TINY, ["--flops", 3, "--scheduler", "tls://127.0.0.1:1"], "TLS needs"),
    ],
)
def test_mistakes(tmp_path, spot, flags, words):
    assert words in pokertui("report", spot, *flags, "--out", tmp_path / "out", status=2).stderr
    assert not (tmp_path / "out").exists()
