"""The kernels, compiled for other processors than this one."""

import os
import subprocess
import sys

import pytest
from llvmlite import binding

pytestmark = pytest.mark.slow

_AVX2 = "sse3 ssse3 sse4.1 sse4.2 popcnt avx avx2 bmi bmi2 fma f16c lzcnt movbe"
# Each one's features must be given too, since a name alone keeps this machine's.
PROCESSORS = {
    "x86-64": "sse sse2",
    "x86-64-v3": _AVX2,
    "x86-64-v4": f"{_AVX2} avx512f avx512bw avx512cd avx512dq avx512vl",
}
TESTS = [
    *(
        f"tests/core/postflop/test_{name}.py"
        for name in ("engine", "all_ins", "warm_up", "packing", "locks", "toy_games")
    ),
    "tests/core/test_equity.py",
    "tests/core/test_evaluator.py",
    "tests/core/preflop/test_solving.py",
]
# Makes Python say that it runs on ARM, and LLVM write code for it. The code is only written, and never run.
AS_ARM = """
import platform
from llvmlite import binding
from pokertui.core.compiler import target

def arm():
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    return binding.Target.from_triple("aarch64-unknown-linux-gnu").create_target_machine(reloc="pic")

import numba
platform.machine, target.target_machine = lambda: "aarch64", arm
from pokertui.core.compiler import jit, native

def compile_it(call, kernel, *arguments, before_compiling=None):
    code = jit.compiled(kernel, arguments)
    assert code[:4] == b"\\x7fELF" and code[18] == 183 and b"llvm.x86" not in code  # 183 is AArch64
    print(kernel)

native.Call.__init__, native.Call.__call__ = compile_it, lambda call: None
from pokertui.core.postflop.solving.session import prepare_kernels
prepare_kernels("f32", print)
prepare_kernels("i16", print)
"""


@pytest.mark.parametrize("name", PROCESSORS)
def test_the_kernels_are_right_with_each_width_of_vector(name):
    features, here = PROCESSORS[name].split(), binding.get_host_cpu_features()
    if not all(here.get(each) for each in features):
        pytest.skip("this processor cannot run that code")
    env = os.environ | {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": ",".join(f"+{each}" for each in features)}
    ran = subprocess.run([sys.executable, "-m", "pytest", "-q", *TESTS], env=env, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout


def test_the_solvers_kernels_compile_for_arm():
    ran = subprocess.run([sys.executable, "-c", AS_ARM], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert {line.rpartition(":")[2] for line in ran.stdout.split()} == {"work", "spread", "export"}
