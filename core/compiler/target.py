"""The processor that kernels are compiled for."""

import os
from functools import cache
from typing import Any

from llvmlite import binding

ENTRY = "pokertui_kernel"


def target_machine() -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    target = binding.Target.from_triple(binding.get_process_triple())
    return target.create_target_machine(*processor(), opt=3, reloc="pic", codemodel="jitdefault", jit=True)


@cache
def processor() -> tuple[str, str]:
    """Its name and features. numba's variables override them."""
    name = os.environ.get("NUMBA_CPU_NAME") or binding.get_host_cpu_name()
    features = "" if name == "generic" else binding.get_host_cpu_features().flatten()
    return name, os.environ.get("NUMBA_CPU_FEATURES", features)
