"""Checkpoints, with real processes and real signals."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from pokertui.core.postflop.engine import solver
from pokertui.core.postflop.solving.checkpoint import find_resumable, read_checkpoint, state_path
from pokertui.core.postflop.solving.run_task import run_task
from pokertui.core.postflop.solving.task import Settings, Task
from pokertui.core.postflop.spotfile.keys import spot_from
from tests.games import SPOTS
from tests.program import PROGRAM, contents, eventually, pokertui, pokertui_json, start

SPOT = [SPOTS / "turn-wide.toml", "--target-exploitability", 0.01, "--max-iterations", 5000]
ENDLESS = [SPOTS / "turn-wide.toml", "--target-exploitability", 0, "--max-iterations", 10**8]
# The real program, made to take a checkpoint after every iteration, so that no test depends on the machine's speed.
EAGER = [
    *(sys.executable, "-c"),
    "from pokertui.core.postflop.solving import run_task\n"
    "run_task.SOLVING_PER_WRITE *= 0; run_task.LEAST_SECONDS *= 0\n"
    "from pokertui.tui.cli import main; main()",
]


@pytest.fixture
def out(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work" / "a.solution"


def unbroken(tmp_path, *words):
    pokertui("solve", *words, "--out", tmp_path / "unbroken.solution")
    return contents(tmp_path / "unbroken.solution")


def saved_iterations(out):
    return state_path(out).exists() and read_checkpoint(state_path(out)).iterations


@pytest.mark.parametrize("storage", ["f32", "i16"])
def test_after_kill_9_in_mid_checkpoint_a_resume_ends_on_the_same_bits(tmp_path, out, storage):
    expected = unbroken(tmp_path, *SPOT, "--storage", storage)
    words = ["solve", *SPOT, "--storage", storage, "--out", out]
    process = subprocess.Popen([*EAGER, *map(str, words)], stderr=subprocess.DEVNULL)

    def frozen_in_mid_checkpoint():
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        if saved_iterations(out) > 12 and any(out.parent.glob(".*.draft")):
            return True
        process.send_signal(signal.SIGCONT)
        return False

    eventually(frozen_in_mid_checkpoint)
    process.kill()
    process.wait()
    done = saved_iterations(out)
    assert f"Resuming at iteration {done}." in pokertui("solve", "--resume", out, "--threads", 1).stderr
    assert contents(out) == expected
    assert sorted(out.parent.iterdir()) == [out, state_path(out)]


def test_checkpoints_are_taken_by_themselves_and_found_by_the_spots_name(tmp_path, home):
    process = start("solve", *ENDLESS)
    out = eventually(lambda: next(home.glob("solutions/*.state"), None)).with_suffix("")
    eventually(lambda: saved_iterations(out))
    process.kill()
    process.communicate()
    limit = ["--max-iterations", saved_iterations(out) + 3]
    assert pokertui_json("solve", "--resume", "turn-wide", *limit)["solution"] == str(out)
    assert contents(out)[1] == unbroken(tmp_path, *ENDLESS, *limit)[1]


def test_ctrl_c_and_a_resume_end_where_an_unbroken_solve_does(tmp_path, out):
    process = subprocess.Popen([*EAGER, "solve", *map(str, SPOT), "--out", out, "--json"], stdout=subprocess.PIPE)
    eventually(lambda: saved_iterations(out))
    process.send_signal(signal.SIGINT)
    assert not json.loads(process.communicate()[0])["converged"]
    pokertui("solve", *SPOT, "--resume", state_path(out))
    assert contents(out) == unbroken(tmp_path, *SPOT)


def test_a_finished_solve_says_where_its_state_is_and_continues_to_a_tighter_target(tmp_path, out):
    first = pokertui_json("solve", SPOT[0], "--report-every", 10, "--out", out)
    assert first["state"] == {"file": str(state_path(out)), "bytes": pytest.approx(first["storage_bytes"], rel=0.01)}
    assert "It had finished" in pokertui("solve", "--resume", out).stderr
    result = pokertui("solve", "--resume", out, "--target-exploitability", 0.1)
    assert f"Resuming at iteration {first['iterations']}." in result.stderr
    assert f"MB, safe to delete: {state_path(out)}" in result.stdout
    assert contents(out) == unbroken(tmp_path, SPOT[0], "--report-every", 10, "--target-exploitability", 0.1)


@pytest.mark.parametrize("loss", ["discarded", "another layout", "another solution"])
def test_without_a_usable_state_the_solve_starts_again_and_says_so(tmp_path, out, monkeypatch, loss):
    pokertui("solve", SPOT[0], "--out", out, *["--discard-state"] * (loss == "discarded"))
    spot = SPOTS / "turn-small.toml" if loss == "another solution" else SPOT[0]
    if loss == "another layout":
        monkeypatch.setattr(solver, "_REVISION", -1)
    if loss == "another solution":
        unbroken(tmp_path, spot)
        shutil.copy(tmp_path / "unbroken.solution", out)
    result = pokertui("solve", "--resume", out, "--target-exploitability", 0.2)
    assert "from the start" in result.stderr or "from the beginning" in result.stderr
    assert contents(out) == unbroken(tmp_path, spot, "--target-exploitability", 0.2)


@pytest.mark.parametrize(
    ("at", "message"), [(3, "damaged"), (17, "newer pokertui"), (60, "damaged"), (-9, "damaged"), (None, "damaged")]
)
def test_a_damaged_state_is_refused_and_the_solution_is_untouched(out, at, message):
    pokertui("solve", SPOTS / "turn-small.toml", "--out", out)
    before, data = out.read_bytes(), bytearray(state_path(out).read_bytes())
    if at is None:
        del data[-1000:]
    else:
        data[at] ^= 1
    state_path(out).write_bytes(data)
    assert message in pokertui("solve", "--resume", out, "--target-exploitability", 0.1, status=2).stderr
    assert out.read_bytes() == before


@pytest.mark.parametrize(
    ("words", "message"),
    [(["--pot", 7], "another spot"), ([SPOT[0]], "another spot"), (["--storage", "i16"], "began in f32")],
)
def test_a_resume_cannot_change_the_game(out, words, message):
    pokertui("solve", SPOTS / "turn-small.toml", "--out", out)
    assert message in pokertui("solve", "--resume", out, *words, status=2).stderr


def test_writes_that_fail_lose_nothing_that_was_saved(out):
    pokertui("solve", SPOT[0], "--report-every", 10, "--out", out)
    before = {path: path.read_bytes() for path in out.parent.iterdir()}
    further = ["--target-exploitability", 0.1]
    process = start(
        "solve", "--resume", out, *further, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
    )
    assert ("cannot be written" in process.communicate()[1], process.returncode) == (True, 2)
    assert {path: path.read_bytes() for path in out.parent.iterdir()} == before


@pytest.fixture
def small_disk(tmp_path):
    """A real file system of 25 MB, in its own mount namespace: the command that enters it, and a way to look in."""
    (folder := tmp_path / "disk").mkdir()
    script = f"mount -t tmpfs -o size=25m none {folder} && echo mounted && exec cat"
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("needs util-linux")
    with subprocess.Popen(
        ["unshare", "-rm", "sh", "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        if not holder.stdout.readline():
            pytest.skip("this machine allows no mount namespaces")
        enter = ["nsenter", "-t", str(holder.pid), "-m", "-U", "--preserve-credentials"]
        yield enter, folder, Path(f"/proc/{holder.pid}/root{folder}")


def test_a_full_disk_loses_nothing_that_was_saved(tmp_path, small_disk):
    enter, folder, seen = small_disk

    def solve(*words):
        env = os.environ | {"POKERTUI_HOME": str(folder / "home")}
        return subprocess.run([*enter, PROGRAM, "solve", *map(str, words)], env=env, capture_output=True, text=True)

    assert solve(SPOT[0], "--report-every", 10, "--out", folder / "a.solution").returncode == 0
    before = {path: path.read_bytes() for path in seen.iterdir()}
    (seen / "ballast").write_bytes(bytes(shutil.disk_usage(seen).free))
    further = ["--resume", folder / "a.solution", "--target-exploitability", 0.1]
    full = solve(*further)
    assert (full.returncode, "Free some space" in full.stderr, "final report" in full.stdout) == (2, True, True)
    (seen / "ballast").unlink()
    assert {path: path.read_bytes() for path in seen.rglob("*") if path.is_file()} == before
    assert solve(*further).returncode == 0
    shutil.copy(seen / "a.solution", tmp_path)
    assert contents(tmp_path / "a.solution") == unbroken(tmp_path, SPOT[0], "--report-every", 10, *further[2:])


def test_a_killed_solves_work_is_carried_on_by_the_same_command_and_spared_by_any_other(tmp_path, out):
    process = subprocess.Popen([*EAGER, "solve", *map(str, SPOT), "--out", out], stderr=subprocess.DEVNULL)
    eventually(lambda: saved_iterations(out))
    process.send_signal(signal.SIGSTOP)
    assert "another solve is working" in pokertui("solve", "river-polar", "--out", out, status=2).stderr
    process.kill()
    process.wait()
    assert "solve --resume" in pokertui("show", out, status=2).stderr
    assert "was cut off" in pokertui("solve", "river-polar", "--out", out, status=2).stderr
    assert "Resuming at" in pokertui("solve", *SPOT, "--out", out).stderr
    assert contents(out) == unbroken(tmp_path, *SPOT)


def test_a_stopped_solve_does_not_replace_a_closer_solution_of_the_same_game(out):
    pokertui("solve", *SPOT, "--out", out, "--discard-state")
    before, notes = out.read_bytes(), []
    task = Task(spot_from(find_resumable(str(out)).spot), Settings(), out)
    outcome = run_task(task, SimpleNamespace(note=notes.append, update=lambda _: None), should_stop=lambda: True)
    assert (out.read_bytes(), outcome.saved, saved_iterations(out)) == (before, None, 1)
    assert "keeps its earlier solution" in notes[-1]


@pytest.mark.parametrize(("name", "message"), [(".", "is a folder"), ("/", "is a folder"), ("3", "jobs resume 3")])
def test_what_cannot_be_resumed_is_named(name, message):
    assert message in pokertui("solve", "--resume", name, status=2).stderr


def test_an_i16_solve_that_ran_out_of_iterations_far_above_the_floor_blames_the_limit():
    words = ["--storage", "i16", "--target-exploitability", 0.001, "--max-iterations", 5, "--no-save"]
    assert "raise --max-iterations" in pokertui("solve", SPOT[0], *words).stdout
