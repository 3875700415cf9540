"""Compiled kernels, kept on disk."""

import os
import subprocess
import sys

import pytest

KERNEL = """
from pokertui.core.compiler.jit import kernel

@kernel
def scale(pair, times):
    for row in range(len(pair[0])):
        pair[1][row] = pair[0][row, 1] * times + {extra}
"""
CALLER = """
import sys, numpy as np
from pokertui.core.compiler.native import Call
Call("sample:scale", (np.arange(6.0).reshape(3, 2), out := np.zeros(3, np.int16)), 10)()
print(out.tolist(), "compiled" if "numba" in sys.modules else "loaded")
"""


def test_a_kernel_is_compiled_once_and_again_after_an_edit_or_damage(tmp_path):
    def run(extra):
        (tmp_path / "sample.py").write_text(KERNEL.format(extra=extra))
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, "-Bc", CALLER], cwd=tmp_path, env=env, text=True).strip()

    assert [run(0), run(0), run(1)] == ["[10, 30, 50] compiled", "[10, 30, 50] loaded", "[11, 31, 51] compiled"]
    for kept in (tmp_path / "cache").iterdir():
        kept.write_bytes(kept.read_bytes()[:-100])
    assert run(1) == "[11, 31, 51] compiled"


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
