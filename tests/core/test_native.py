"""Compiled kernels, kept on disk."""

import os
import subprocess
import sys

import pytest

from pokertui.core.compiler.native import KernelError
from pokertui.core.postflop.engine.kernels.tables import TICKETS_DONE
from pokertui.core.postflop.engine.solver import Solver
from tests.games import small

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
from pokertui.core.compiler import native
from pokertui.core.compiler.native import Call
times, *upgraded = sys.argv[1:]
native.version = lambda name, real=native.version: real(name) + "+1" * (name in upgraded)
Call("sample:scale", (np.arange(6.0).reshape(3, 2), out := np.zeros(3, np.int16)), int(times))()
print(out.tolist(), "compiled" if "numba" in sys.modules else "loaded")
"""


@pytest.fixture
def run(tmp_path):
    def run(extra, times=10, *upgraded):
        (tmp_path / "sample.py").write_text(KERNEL.format(extra=extra))
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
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


def test_a_kernel_that_fails_raises(run):
    assert run(0, -1).endswith("KernelError: the kernel sample:scale failed, with status 1")


def test_a_thread_that_fails_leaves_no_other_waiting_for_it():
    solver = Solver(small(), 3)

    def take_a_ticket_and_fail():
        solver.workers.team.counters[TICKETS_DONE] = -(10**9)  # so that no ticket that the others wait for is ever done
        raise KernelError("failed")

    with pytest.raises(KernelError):
        solver.workers.run([take_a_ticket_and_fail, *solver.measuring._calls[1:]], 0, 10**9)


@pytest.mark.slow
def test_the_kernels_are_right_on_a_processor_with_no_wide_vectors():
    tests = [f"tests/core/postflop/test_{name}.py" for name in ("engine", "packing", "locks", "toy_games")]
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        *tests,
        "tests/core/test_equity.py",
        "tests/core/test_evaluator.py",
    ]
    ran = subprocess.run(command, env=os.environ | {"NUMBA_CPU_NAME": "generic"}, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
