"""No command destroys a file that is not its own to replace."""

import json
import os
import signal
from pathlib import Path

import pytest

from pokertui.core import api
from tests.games import SPOTS, endless
from tests.program import contents, eventually, kill_jobs, pokertui, pokertui_json, start

CASH = Path(__file__).parents[1] / "core" / "history" / "cash.txt"


@pytest.fixture(autouse=True)
def _here(tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    kill_jobs(home)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["solve", "river-polar", "--out", "mine"], "mine"),
        (["solve", "river-polar", "--detach", "--out", "mine.json"], "mine.json"),
        (["solve", "river-polar", "--out", "mine"], "mine.state"),
        (["export", "turn-40bb", "--out", "mine.json"], "mine.json"),
        (["export", "turn-40bb", "--out", "mine.csv"], "mine.csv"),
        (["hands", "--out", "mine.csv"], "mine.csv"),
        (["report", SPOTS / "flop-tiny.toml", "--flops", 1, "--out", "report", "--csv", "mine.csv"], "mine.csv"),
    ],
    ids=str,
)
def test_another_kind_of_file_is_left_alone(words, name):
    Path(name).write_text('{"board,weight": "my notes"}')
    assert name in pokertui(*words, status=2).stderr
    assert Path(name).read_text() == '{"board,weight": "my notes"}'
    Path(name).unlink()
    if "--detach" not in words:
        pokertui(*words)
        pokertui(*words)  # its own is replaced


def test_a_store_of_hands_is_not_replaced_by_a_solution(home):
    pokertui("import", CASH)
    assert "not a solution" in pokertui("solve", "river-polar", "--out", home / "hands.sqlite", status=2).stderr
    with pytest.raises(api.PokerError, match="not a solution"):
        api.open_solution("turn-40bb").save(home / "hands.sqlite")
    assert len(pokertui_json("hands")) == 1


def test_a_damaged_solution_may_be_replaced():
    pokertui("solve", "river-polar", "--out", "mine")
    Path("mine").write_bytes(Path("mine").read_bytes()[:500])
    assert pokertui_json("solve", "river-polar", "--out", "mine")["converged"]


def test_a_stopped_solve_goes_to_the_library_and_leaves_another_games_solution_and_state(tmp_path, home):
    pokertui("solve", "river-polar", "--out", "mine")
    before = Path("mine").read_bytes(), Path("mine.state").read_bytes()
    with start("solve", endless(tmp_path), "--out", "mine", "--json") as solve:
        eventually(lambda: "[measured]" in solve.stderr.readline())
        solve.send_signal(signal.SIGINT)
        stopped = json.loads(solve.communicate()[0])
    assert (Path("mine").read_bytes(), Path("mine.state").read_bytes()) == before
    assert Path(stopped["solution"]).parent == home / "solutions"
    resumed = pokertui("solve", "--resume", "long", "--max-iterations", stopped["iterations"] + 1)
    assert f"Resuming at iteration {stopped['iterations']:,}" in resumed.stderr


def test_a_stopped_job_does_the_same_and_takes_the_place_once_it_finishes(tmp_path):
    pokertui("solve", "river-polar", "--out", "mine")
    before = contents("mine")
    pokertui("solve", endless(tmp_path), "--out", "mine", "--detach")
    eventually(lambda: pokertui_json("jobs")[0]["iterations"])
    iterations = pokertui_json("jobs", "stop", 1)["iterations"]
    assert contents("mine") == before
    pokertui("jobs", "resume", 1, "--max-iterations", iterations + 1)
    assert "Resuming at" in pokertui("jobs", "watch", 1).stderr
    assert contents("mine")[0][-1].iterations == iterations + 1
    assert sorted(path.name for path in tmp_path.glob("mine*")) == ["mine", "mine.state"]


def test_a_path_need_not_be_utf_8(tmp_path, monkeypatch):
    (folder := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("POKERTUI_HOME", str(folder / "home"))
    name = os.fsdecode(b"lat\xe9")
    Path(f"{name}.toml").write_text('board = "Ks7d2c"\n' + (SPOTS / "flop-tiny.toml").read_text())
    Path(f"{name}.txt").write_bytes(CASH.read_bytes())
    assert Path(pokertui_json("solve", f"{name}.toml")["solution"]).exists()
    assert pokertui_json("solve", f"{name}.toml", "--out", name, "--detach")["solution"] == str(folder / name)
    assert pokertui_json("jobs", "watch", 1)["state"] == "done"
    for words in (
        *(["jobs"], ["jobs", "watch", 1], ["solve", "--resume", name], ["show", name], ["import", "."]),
        *(["export", name, "--out", f"{name}.json"], ["hands", "--out", f"{name}.csv"], ["leaks"]),
        ["report", f"{name}.toml", "--flops", 1, "--out", f"{name} report"],
    ):
        with start(*words, text=False) as command:
            assert (command.communicate(), command.returncode)[1] == 0, words
