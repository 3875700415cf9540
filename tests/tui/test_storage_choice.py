"""With no storage named, a tree that fits only in 16 bits is solved in them."""

import json
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from pokertui.core import api
from pokertui.core.postflop.engine import footprint
from pokertui.core.postflop.engine.footprint import footprint_of
from pokertui.core.postflop.solution.files import open_solution
from pokertui.core.postflop.solving.session import Session
from pokertui.core.postflop.spotfile.keys import Override, read_spot
from tests.games import SPOTS
from tests.program import pokertui

TURN, FLOP = SPOTS / "turn-wide.toml", SPOTS / "flop-tiny.toml"
NOTE = "It uses 16-bit storage, since the"


@pytest.fixture
def memory_between(monkeypatch):
    """Makes this machine's memory more than a spot needs in 16 bits, and less than it needs in 32."""

    def set_for(spot):
        whole = footprint_of(spot, 1)
        memory = (whole.peak_bytes + replace(whole, storage="i16").peak_bytes) // 2
        monkeypatch.setattr(footprint, "LOADED_BYTES", 0)
        monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=memory, available=memory))

    return set_for


def test_the_single_raised_flop_is_accepted_where_2_gib_must_also_hold_a_shell(monkeypatch):
    left = 2**31 - 100_000_000
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=2**31, available=left))
    assert Session(read_spot(SPOTS / "flop-single-raised.toml"), 2).storage == "i16"


def storage_of(path):
    with open_solution(path) as solution:
        return solution.header.storage


def test_a_solve_says_so_and_resumes_in_16_bits_when_there_is_more_memory(memory_between, monkeypatch, tmp_path):
    solve, out = ("solve", TURN, "--threads", 1, "--max-iterations", 5), tmp_path / "a.solution"
    assert NOTE not in pokertui(*solve, "--out", out).stderr
    assert storage_of(out) == "f32"
    real = psutil.virtual_memory
    memory_between(read_spot(TURN))
    assert pokertui(*solve, "--out", out).stderr.count(NOTE) == 1
    assert NOTE in pokertui(*solve, "--dry-run").stderr
    assert "--storage i16 it would fit" in pokertui(*solve, "--storage", "f32", status=2).stderr
    monkeypatch.setattr(psutil, "virtual_memory", real)
    assert "Resuming at iteration 5" in pokertui("solve", "--resume", out, "--max-iterations", 8).stderr
    assert storage_of(out) == "i16"


def test_the_python_interface_says_so(memory_between, caplog):
    memory_between(read_spot(TURN))
    assert api.solve(TURN, threads=1, max_iterations=3).iterations == 3
    assert NOTE in caplog.text


def test_a_report_takes_16_bits_for_all_its_flops_and_keeps_them(memory_between, monkeypatch, tmp_path):
    real, flops, out = psutil.virtual_memory, tmp_path / "flops.txt", tmp_path / "report"
    flops.write_text("Ks7d2c")
    memory_between(read_spot(FLOP, {"board": Override("Ks7d2c", str)}))
    report = "report", FLOP, "--flops", flops, "--out", out, "--threads", 1
    assert NOTE in pokertui(*report).stderr
    monkeypatch.setattr(psutil, "virtual_memory", real)
    flops.write_text("Ks7d2c\nAh9h4c")
    pokertui(*report)
    assert json.loads((out / "report.json").read_text())["storage"] == "i16"
    assert [storage_of(path) for path in out.glob("flops/*.solution")] == ["i16", "i16"]
