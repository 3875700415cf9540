"""How kernels are compiled, and where the compiled code is kept."""

import hashlib
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding

from pokertui.core.places import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

# No reference counts, since kernels allocate nothing; no GIL, so that plain threads can run them.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}


@cache
def kernel_folder(module: str) -> Path | None:
    """The cache for exactly the sources beside this module on this processor, or None if it cannot be written.

    numba's own check misses edits to a function called from another file, so the folder's name covers them all.
    """
    here = Path(sys.modules[module].__file__ or "").resolve().parent
    processor = numba.config.CPU_NAME or binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    digest = hashlib.sha256(repr((here, sys.version, numba.__version__, processor)).encode())
    for source in [*sorted(here.glob("*.py")), Path(__file__)]:
        digest.update(source.read_bytes())
    folder = cache_folder() / f"kernels-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def kernel(function: F) -> F:
    """A kernel that Python may call."""
    folder, usual = kernel_folder(function.__module__), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)  # read once, while decorating
    try:
        return cast(F, numba.njit(cache=folder is not None, no_cfunc_wrapper=True, **OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual


def step(function: F) -> F:
    """A part of a kernel. It has no Python entry point, which would double the time to compile it."""
    return cast(F, numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **OPTIONS)(function))


def unrolled(function: F) -> F:
    """A part that is copied into each caller, so that loops over a constant argument unroll."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **OPTIONS)(function))
