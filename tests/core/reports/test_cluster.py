"""A real scheduler and real workers, on loopback."""

import json
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
import trustme
from distributed import Client

from tests.program import PROGRAM, contents, eventually, pokertui, pokertui_json, start

TINY = Path(__file__).parents[2] / "spots" / "flop-tiny.toml"
DASK = Path(PROGRAM).with_name("dask")
SLOW = ("--target-exploitability", 0, "--max-iterations", 60, "--threads", 1)


@pytest.fixture
def cluster(tmp_path):
    """Starts one, and gives its address and its processes with the scheduler first."""

    def run(*words):
        command = [
            DASK,
            *map(str, words),
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
        stack.callback(process.kill)
        return process

    def begin(workers, *flags):
        processes = [run("scheduler", "--port", 0, "--scheduler-file", tmp_path / "at.json", *flags)]
        eventually(lambda: (tmp_path / "at.json").exists() and (tmp_path / "at.json").read_text().endswith("}"))
        address = json.loads((tmp_path / "at.json").read_text())["address"]
        return address, processes + [
            run("worker", address, "--no-nanny", "--nthreads", 2, *flags) for _ in range(workers)
        ]

    with ExitStack() as stack:
        yield begin


def done(folder):
    return len(list(folder.glob("flops/*.json")))


@pytest.mark.slow
def test_a_killed_workers_flop_is_solved_by_the_other_and_all_equal_the_local_ones(cluster, tmp_path):
    (address, processes), words = cluster(2), ("report", TINY, "--flops", 10, *SLOW, "--out")
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2)
        with start(*words, tmp_path / "there", "--scheduler", address, "--json") as command:
            eventually(lambda: done(tmp_path / "there") and [*map(len, client.processing().values())] == [1, 1])
            processes[1].kill()
            assert done(tmp_path / "there") < 10
            found = json.loads(command.communicate()[0])
    assert (found, len(found["flops"])) == (pokertui_json(*words, tmp_path / "here"), 10)
    for path in (tmp_path / "here").glob("flops/*.solution"):
        assert contents(path) == contents(tmp_path / "there" / "flops" / path.name)


def test_tls_and_a_flop_that_fails(cluster, tmp_path):
    authority, flags = trustme.CA(), ("--tls-ca-file", tmp_path / "ca.pem", "--tls-cert", tmp_path / "own.pem")
    authority.cert_pem.write_to_path(flags[1])
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(flags[3])
    address, _ = cluster(1, *flags)
    (tmp_path / "spot.toml").write_text(TINY.read_text().replace("TT+,AQs+,KQs,76s", "AA"))
    (tmp_path / "flops.txt").write_text("AsAhAd\nKs7d2c\n")
    words = ("report", tmp_path / "spot.toml", "--flops", tmp_path / "flops.txt", "--out", tmp_path / "out", "--json")
    found = json.loads(pokertui(*words, "--scheduler", address, *flags, status=1).stdout)
    assert (address[:6], found["flops"][0]["board"], found["failed"][0]["board"]) == ("tls://", "Ks 7d 2c", "AsAhAd")


@pytest.mark.slow
def test_a_lost_scheduler_fails_the_job_and_keeps_its_flops(cluster, tmp_path):
    address, processes = cluster(1)
    with start("report", TINY, "--flops", 50, *SLOW, "--out", tmp_path / "out", "--scheduler", address) as command:
        eventually(lambda: done(tmp_path / "out"))
        processes[0].kill()
        assert ("connection to the scheduler was lost" in command.communicate()[1], command.wait()) == (True, 1)
    assert pokertui_json("report", tmp_path / "out")["flops"]
