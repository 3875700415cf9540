"""Background jobs, with real workers."""

import json
import os
import pty
import resource
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest

from pokertui.core.postflop.solving.checkpoint import read_checkpoint
from tests.games import SPOTS
from tests.program import PROGRAM, contents, eventually, pokertui, pokertui_json, start

QUICK = [SPOTS / "turn-small.toml"]
ENDLESS = [SPOTS / "turn-wide.toml", "--target-exploitability", 0, "--max-iterations", 10**8, "--threads", 1]


def workers(home):
    found = psutil.process_iter(["cmdline"])
    return [each for each in found if any(str(home / "jobs") in word for word in each.info["cmdline"] or ())]


@pytest.fixture(autouse=True)
def _no_orphans(home):
    yield
    try:
        assert [job["id"] for job in pokertui_json("jobs") if job["pid"]] == []
        eventually(lambda: not workers(home))
    finally:
        for worker in workers(home):
            with suppress(psutil.Error):
                worker.kill()


def detach(*words):
    """From a process of its own. Reading to the end shows that the worker holds none of its streams."""
    return json.loads(start("solve", *words, "--detach", "--json").communicate()[0])["id"]


def job(number):
    return next(each for each in pokertui_json("jobs") if each["id"] == number)


def once(number, state, iterations=0):
    return eventually(lambda: (found := job(number))["state"] == state and found["iterations"] >= iterations and found)


def test_a_detached_solve_gives_the_bits_of_one_in_the_foreground(tmp_path):
    assert "No jobs" in pokertui("jobs").stdout
    json.loads(start("solve", *QUICK, "--out", "a.solution", "--detach", "--json", cwd=tmp_path).communicate()[0])
    assert "=== final report ===" in pokertui("jobs", "watch", 1).stdout
    pokertui("solve", *QUICK, "--out", tmp_path / "b.solution")
    assert (job(1)["state"], job(1)["solution"]) == ("done", str(tmp_path / "a.solution"))
    assert contents(tmp_path / "a.solution") == contents(tmp_path / "b.solution")


def test_a_job_survives_its_terminal_hanging_up():
    ours, theirs = pty.openpty()
    script = f'"$0" solve "$@" --detach < {os.ttyname(theirs)} && "$0" jobs watch 1'
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    shell = subprocess.Popen(["sh", "-c", script, PROGRAM, *map(str, ENDLESS)], start_new_session=True, **streams)
    os.close(theirs)
    seen = b""
    while b"[measured]" not in seen:
        seen += os.read(ours, 4096)
    os.close(ours)
    os.killpg(shell.pid, signal.SIGHUP)
    assert shell.wait() != 0
    once(1, "running", job(1)["iterations"] + 20)
    stopped = pokertui_json("jobs", "stop", 1)
    assert stopped["state"] == "stopped"
    assert pokertui_json("show", stopped["solution"])["exploitability"] == stopped["exploitability"]


def test_a_solve_in_the_foreground_is_saved_when_its_terminal_goes(tmp_path):
    ours, theirs = pty.openpty()
    process = start("solve", *ENDLESS, "--out", tmp_path / "a.solution", stdout=theirs, stderr=theirs)
    os.close(theirs)
    seen = b""
    while b"[measured]" not in seen:
        seen += os.read(ours, 4096)
    os.close(ours)
    process.send_signal(signal.SIGHUP)
    assert process.wait() == 128 + signal.SIGHUP
    assert (
        contents(tmp_path / "a.solution")[0][-1].iterations == read_checkpoint(tmp_path / "a.solution.state").iterations
    )


def test_jobs_run_one_at_a_time_in_order_and_a_waiting_one_can_be_stopped():
    first, second, third, fourth = detach(*ENDLESS), detach(*QUICK), detach(*ENDLESS), detach(*QUICK)
    once(first, "running", 20)
    assert [each["state"] for each in pokertui_json("jobs")] == ["running", "queued", "queued", "queued"]
    assert "before its turn" in pokertui("jobs", "stop", second).stdout
    pokertui("jobs", "resume", second)  # to the back of the queue
    os.kill(job(first)["pid"], signal.SIGKILL)
    once(third, "running", 20)
    assert [each["state"] for each in pokertui_json("jobs")] == ["dead", "queued", "running", "queued"]
    pokertui("jobs", "stop", third)
    once(second, "done")
    assert job(fourth)["state"] == "done"


def test_a_killed_worker_shows_as_dead_and_resumes_to_the_same_bits(tmp_path, home):
    out, state = tmp_path / "a.solution", tmp_path / "a.solution.state"
    number = detach(*ENDLESS, "--out", out)
    eventually(lambda: state.exists() and read_checkpoint(state).iterations)
    assert f"job {number} is working on" in pokertui("solve", *QUICK, "--out", out, status=2).stderr
    os.kill(job(number)["pid"], signal.SIGKILL)
    assert "killed" in once(number, "dead")["error"]
    assert "jobs resume 1" in pokertui("jobs", "watch", number, status=1).stderr

    # After a restart the old process number may well be in use again.
    status = json.loads((path := home / "jobs/1/status.json").read_text())
    path.write_text(json.dumps(status | {"pid": os.getpid(), "booted": status["booted"] - 9999}))
    assert (job(number)["state"], "restarted" in job(number)["error"]) == ("dead", True)

    limit = ["--max-iterations", read_checkpoint(state).iterations + 5]
    pokertui("jobs", "resume", number, *limit)
    assert "Resuming at" in pokertui("jobs", "watch", number).stderr
    pokertui("solve", *ENDLESS, *limit, "--out", tmp_path / "b.solution")
    assert contents(out)[1] == contents(tmp_path / "b.solution")[1]


def test_two_viewers_see_the_same_end_and_a_third_can_leave():
    number = detach(*ENDLESS)
    viewers = [start("jobs", "watch", number) for _ in range(3)]
    for viewer in viewers:
        next(line for line in viewer.stderr if line.startswith("iter"))
    viewers[2].send_signal(signal.SIGINT)
    assert ("carries on" in viewers[2].communicate()[1], job(number)["state"]) == (True, "running")
    report = pokertui("jobs", "stop", number).stdout
    assert "final report" in report
    assert [viewer.communicate()[0] for viewer in viewers[:2]] == [report, report]


def test_a_job_that_cannot_save_fails_and_keeps_its_last_checkpoint(tmp_path):
    out, state = tmp_path / "a.solution", tmp_path / "a.solution.state"
    number = detach(*ENDLESS, "--out", out)
    eventually(lambda: state.exists() and read_checkpoint(state).iterations)
    psutil.Process(job(number)["pid"]).rlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
    assert "cannot be written" in pokertui("jobs", "stop", number, status=1).stderr
    assert job(number)["state"] == "failed"
    pokertui("jobs", "resume", number, "--max-iterations", limit := read_checkpoint(state).iterations + 1)
    assert once(number, "done")["iterations"] == limit


def test_mistakes_are_named_and_a_damaged_job_hides_no_other(home):
    assert "no job '7'" in pokertui("jobs", "watch", 7, status=2).stderr
    first, second = detach(*QUICK), detach(*ENDLESS)
    once(second, "running")
    for verb, number, message in [
        ("stop", first, "already ended"),
        ("resume", second, "stop it first"),
        ("forget", second, "stop it first"),
    ]:
        assert message in pokertui("jobs", verb, number, status=2).stderr
    pokertui("jobs", "stop", second)
    (home / "jobs/1/status.json").write_text("{")
    (home / "jobs/1/order.json").write_text('{"version": 2}')
    assert "newer pokertui" in pokertui("jobs", "resume", first, status=2).stderr
    assert [line.split()[:2] for line in pokertui("jobs").stdout.splitlines()[1:3]] == [["1", "dead"], ["2", "stopped"]]
    pokertui("jobs", "forget", first)
    assert ([each["id"] for each in pokertui_json("jobs")], pokertui_json("show", "turn-small")["player"]) == ([2], 0)


def test_a_resumed_job_spares_what_another_solve_has_since_saved_in_its_place(tmp_path):
    once(detach(*QUICK, "--out", out := tmp_path / "a.solution"), "done")
    eventually(lambda: not job(1)["pid"])
    pokertui("solve", "river-polar", "--out", out)
    before = out.read_bytes()
    assert "now holds another solve" in pokertui("jobs", "resume", 1, status=2).stderr
    assert out.read_bytes() == before


def test_a_job_with_no_checkpoint_says_that_it_starts_again_and_its_number_is_never_reused():
    once(detach(*QUICK, "--discard-state"), "done")
    assert "from the beginning" in pokertui("jobs", "resume", 1).stderr
    assert json.loads(pokertui("jobs", "--json", "watch", 1).stdout)["state"] == "done"
    pokertui("jobs", "forget", 1)
    assert once(detach(*QUICK), "done")["id"] == 2


def test_a_job_that_took_over_a_state_goes_back_to_it_if_it_never_wrote_its_own(tmp_path):
    first, second = tmp_path / "a.solution", tmp_path / "b.solution"
    done = pokertui_json("solve", *QUICK, "--out", first)["iterations"]
    once(detach("--resume", first, "--out", second, "--discard-state"), "done")
    assert job(1)["iterations"] == done
    pokertui("jobs", "resume", 1, "--target-exploitability", 0.01)
    assert f"Resuming at iteration {done}." in pokertui("jobs", "watch", 1).stderr
