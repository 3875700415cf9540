"""The review as a background job."""

import os
import signal

from distributed import LocalCluster

from pokertui.core.history.importing.importer import import_hands
from pokertui.core.history.store.scope import Scope
from pokertui.core.jobs import queue
from pokertui.core.review.decision_store import grades_of
from tests.dealer import dealt
from tests.program import eventually, pokertui, pokertui_json

DEEP = [100] * 6


def flop(number):
    return dealt(number, DEEP, 5, "2.5 f f f f 11 24 c / x 12 f", {5: "KhKd"}, "Kc 7d 2s")


def imported(path, *texts):
    path.write_text("".join(texts))
    import_hands([path])


def test_a_killed_review_keeps_its_grades_and_resumes(tmp_path):
    imported(tmp_path / "a.txt", *map(flop, range(8)))
    job = queue.find_job(str(pokertui_json("review", "--detach")["id"]))
    eventually(lambda: (count := job.status().count) and count.solved > 16)
    os.kill(job.status().pid, signal.SIGKILL)
    eventually(lambda: job.status().state == "dead")
    kept = sum(len(grades_of(Scope(), hand)) for hand in range(1, 9))
    pokertui("jobs", "resume", job.id)
    assert "BB, 4-bet pot, facing a flop bet: folds too much" in pokertui("jobs", "watch", job.id).output
    assert pokertui_json("jobs")[0]["decisions"] == {"solved": 32 - kept, "failed": 0, "total": 32 - kept}
    assert (kept > 16, pokertui_json("review")["graded"]) == (True, 32)


def test_filters_and_a_limit_choose_the_hands(tmp_path):
    imported(tmp_path / "a.txt", *(dealt(at, DEEP, at % 2, "f f") for at in range(6)), flop(6))
    found = pokertui_json("review", "--position", "utg", "--limit", 2)
    assert ([each["hand_id"] for each in found["grades"]], found["hands"]) == (["10002", "10004"], 2)
    assert not grades_of(Scope(), 1)
    assert pokertui_json("review", "--preflop-only")["decisions"] == 8


def test_a_watched_folder_is_reviewed_as_it_grows_and_holds_up_no_other_job(tmp_path):
    (folder := tmp_path / "in").mkdir()
    first, second = dealt(1, DEEP, 0, "f"), dealt(2, DEEP, 0, "f", {0: "AhAd"})
    (folder / "a.txt").write_text(first + second[:300])
    job = queue.find_job(str(pokertui_json("review", "--watch", folder, "--detach")["id"]))
    eventually(lambda: job.status().is_idle)
    assert (len(grades_of(Scope(), 1)), grades_of(Scope(), 2)) == (1, {})
    (folder / "a.txt").write_text(first + second)
    assert [each.grade for each in eventually(lambda: grades_of(Scope(), 2)).values()] == ["Blunder"]
    assert pokertui_json("review", "--demo", "--limit", 1, "--preflop-only")["hands"] == 1
    assert "folds too much" in pokertui("jobs", "stop", job.id).output
    assert "--watch takes a folder" in pokertui("review", "--watch", folder / "a.txt", status=2).output


def test_a_cluster_gives_the_same_grades(tmp_path, monkeypatch):
    texts = flop(1), dealt(2, DEEP, 4, "f f f f a")
    imported(tmp_path / "a.txt", *texts)
    here = pokertui_json("review")
    monkeypatch.setenv("POKERTUI_HOME", str(tmp_path / "other"))
    imported(tmp_path / "a.txt", *texts)
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        assert pokertui_json("review", "--scheduler", cluster.scheduler_address) == here
        assert cluster.scheduler.n_tasks == 3
