"""A real scheduler and real workers, on loopback."""

import json
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
import trustme
from distributed import Client

from pokertui.core.errors import PokerError
from pokertui.core.jobs.queue import find_job
from pokertui.core.processes.cluster import Cluster, cluster_at, map_on_cluster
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
        begin.run = run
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


def detached(tmp_path, address, flops):
    words = ("report", TINY, "--flops", flops, *SLOW, "--out", tmp_path / "out", "--scheduler", address)
    return pokertui_json(*words, "--detach")["id"]


@pytest.mark.slow
def test_a_report_goes_on_when_its_only_worker_dies_and_another_comes(cluster, tmp_path):
    address, processes = cluster(1)
    job = detached(tmp_path, address, 12)
    eventually(lambda: done(tmp_path / "out"))
    processes[1].kill()
    eventually(lambda: "no workers" in " ".join(find_job(str(job)).status().notes))
    assert done(tmp_path / "out") < 12
    assert [(each["state"], each["seconds_left"]) for each in pokertui_json("jobs")] == [("running", None)]
    cluster.run("worker", address, "--no-nanny")
    eventually(lambda: find_job(str(job)).status().ended)
    assert pokertui_json("jobs")[0]["flops"] == {"solved": 12, "failed": 0, "total": 12}


@pytest.mark.slow
def test_a_job_stops_while_its_scheduler_is_frozen(cluster, tmp_path):
    address, processes = cluster(1)
    job = detached(tmp_path, address, 50)
    eventually(lambda: done(tmp_path / "out"))
    processes[0].send_signal(signal.SIGSTOP)
    eventually(lambda: "not answering" in " ".join(find_job(str(job)).status().notes))
    with start("jobs", "stop", job, "--json") as stopping:
        assert json.loads(stopping.communicate(timeout=120)[0])["state"] == "stopped"


@pytest.mark.slow
@pytest.mark.parametrize("machine", ["the scheduler", "a worker"])
def test_another_version_is_named_as_one(cluster, tmp_path, monkeypatch, machine):
    (older := tmp_path / "older" / "pokertui-0.0.1.dist-info").mkdir(parents=True)
    (older / "METADATA").write_text("Name: pokertui\nVersion: 0.0.1\n")
    with monkeypatch.context() as patched:
        if machine == "the scheduler":
            patched.setenv("PYTHONPATH", str(older.parent))
        address, _ = cluster(0)
        patched.setenv("PYTHONPATH", str(older.parent))
        cluster.run("worker", address, "--no-nanny")
    words = ("report", TINY, "--flops", 2, "--out", tmp_path / "out", "--scheduler", address)
    assert f"the versions differ: {machine} has pokertui 0.0.1" in pokertui(*words, status=1).stderr


@pytest.mark.parametrize("address", ["localhost:8786", "tcp://127.0.0.2:1", "[::1]:8786", "tcp://LOCALHOST:9"])
def test_plain_tcp_is_taken_on_this_machine(address):
    assert cluster_at(address, None, None, None).address.endswith(address)


@pytest.mark.parametrize(
    "address",
    [
        *("big.invalid:8786", "192.0.2.1:8786", "127.big.invalid:8786", "localhost.invalid:1", "0.0.0.0:1"),
        *("localhost:1@big.invalid:1", "big.invalid:1@localhost:1", "localhost:1/big.invalid:2", "localhost", ":8786"),
    ],
)
def test_plain_tcp_to_anywhere_else_is_refused_before_any_connection(address, monkeypatch):
    monkeypatch.setattr("pokertui.core.processes.cluster._client", None)
    with pytest.raises(PokerError, match="tunnel"):
        cluster_at(address, None, None, None)
    with pytest.raises(PokerError, match="tunnel"):  # as a job that was queued with it is resumed
        next(map_on_cluster(Cluster(f"tcp://{address}"), str, ["item"], lambda: False))
