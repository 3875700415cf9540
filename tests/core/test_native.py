"""Compiled kernels, kept on disk."""

import os
import subprocess
import sys

import pytest

from pokertui.core.compiler.native import KernelError
from pokertui.core.postflop.engine.kernels.tables import TICKETS_DONE
from pokertui.core.postflop.engine.solver import Solver
from tests.games import small
from tests.program import PROGRAM

KERNEL = """
from pokertui.core.compiler.jit import kernel

@kernel
def scale(pair, times):
    if times < 0:
        raise ValueError("negative")
    for row in range(len(pair[0])):
        pair[1][row] = pair[0][row, 1] * times + {extra}
"""
CALLER = """
import sys, numpy as np
from pokertui.core.compiler import cache
from pokertui.core.compiler.native import Call
times, *upgraded = sys.argv[1:]
cache.version = lambda name, real=cache.version: real(name) + "+1" * (name in upgraded)
pair, how = (np.arange(6.0).reshape(3, 2), np.zeros(3, np.int16)), ["loaded"]
Call("sample:scale", pair, int(times), before_compiling=lambda: how.append("compiled"))()
assert "numba" not in sys.modules
print(pair[1].tolist(), how[-1])
"""
USES = [
    "solve turn-btn-vs-bb",
    "solve turn-btn-vs-bb --storage i16",
    "preflop --stacks 9,9,9 --no-cache",
    "equity QQ+,AK 22+ --board Ks7d2c",
    "equity QQ+,AK 22+ 40%",
]


@pytest.fixture
def run(tmp_path):
    def run(extra, times=10, *upgraded, **variables):
        (tmp_path / "sample.py").write_text(KERNEL.format(extra=extra))
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} | variables
        command = [sys.executable, "-Bc", CALLER, str(times), *upgraded]
        done = subprocess.run(command, cwd=tmp_path, env=env, text=True, capture_output=True)
        return (done.stdout + done.stderr).strip()

    return run


def test_a_kernel_is_compiled_once_and_again_after_an_edit_or_damage(run, tmp_path):
    assert [run(0), run(0), run(1)] == ["[10, 30, 50] compiled", "[10, 30, 50] loaded", "[11, 31, 51] compiled"]
    for kept in (tmp_path / "cache").iterdir():
        kept.write_bytes(kept.read_bytes()[:-100])
    assert run(1) == "[11, 31, 51] compiled"


def test_a_kernel_is_compiled_again_by_another_version_of_the_compiler(run):
    runs = [run(0, 10, *upgraded) for upgraded in ([], ["numba"], ["llvmlite"], ["numba"])]
    assert [each.split()[-1] for each in runs] == ["compiled", "compiled", "compiled", "loaded"]


def test_a_shared_cache_gives_no_processor_the_code_of_another(run):
    processors = [{"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": each} for each in ("", "-fma", "")]
    runs = [run(0), *(run(0, **each) for each in processors)]
    assert [each.split()[-1] for each in runs] == ["compiled", "compiled", "compiled", "loaded"]


def test_a_kernel_that_cannot_be_compiled_raises_with_the_cause(run):
    assert "the kernel sample:scale could not be compiled" in (said := run("missing"))
    assert "missing" in said


@pytest.mark.slow
def test_nothing_is_left_to_compile_after_precompiling(tmp_path):
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    subprocess.run([sys.executable, "-m", "pokertui.core.precompiling"], env=env, check=True)
    kept = set((tmp_path / "cache").iterdir())
    for words in USES:
        subprocess.run([PROGRAM, *words.split()], env=env, check=True, capture_output=True)
    assert set((tmp_path / "cache").iterdir()) == kept


def test_a_kernel_that_fails_raises(run):
    assert run(0, -1).endswith("KernelError: the kernel sample:scale failed, with status 1")


def test_a_thread_that_fails_leaves_no_other_waiting_for_it():
    solver = Solver(small(), 3)

    def take_a_ticket_and_fail():
        solver.workers.team.counters[TICKETS_DONE] = -(10**9)  # so that no ticket that the others wait for is ever done
        raise KernelError("failed")

    with pytest.raises(KernelError):
        solver.workers.run([take_a_ticket_and_fail, *solver.measuring._calls[1:]], 0, 10**9)


def test_arithmetic_on_lanes_is_never_left_as_a_call():
    solver = Solver(small())
    solver.iterate()
    names = solver._training._calls[0]._code._code
    assert b"_ZN8pokertui4core8postflop6engine7kernels3cfr7pass_up" in names  # as a function's name is mangled
    assert b"_ZN8pokertui4core8compiler5lanes" not in names
