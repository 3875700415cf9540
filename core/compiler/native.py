"""Calls compiled kernels, whose machine code is kept on disk. Only a kernel's first use needs numba.

Importing numba and reading its own cache take longer than solving most turns. A kernel allocates nothing and returns
nothing, so its code stands alone. Its arguments are arrays, integers and tuples of them, passed as one row of words.
"""

import ctypes
import hashlib
import os
import struct
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import binding

from pokertui.core.compiler.target import ENTRY, processor, target_machine
from pokertui.core.errors import PokerError
from pokertui.core.system.files import atomic_write
from pokertui.core.system.paths import cache_folder

# numba's convention: where to put a result, where to put an exception, and then the arguments. ctypes drops the GIL.
_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
_RETURNED = (0, -2)  # its statuses for a return, with a value and with None
_loaded: dict[tuple[str, str], tuple[Callable[..., int], object]] = {}  # each function, and the engine that holds it
_loading = threading.Lock()


class KernelError(RuntimeError):
    """A kernel raised an exception, so what it was to write is incomplete."""


class Call:
    """A kernel, named as `module:function`, bound to its arguments. It can be run any number of times."""

    def __init__(self, kernel: str, *arguments: Any, before_compiling: Callable[[], None] = lambda: None) -> None:
        kinds, words = zip(*_flattened(arguments), strict=True)
        self._kernel = kernel
        self._arguments = arguments  # so that their addresses stay good
        self._words, self._result = b"".join(words), ctypes.c_void_p()
        key = kernel, " ".join(kinds)
        with _loading:
            if key not in _loaded:
                _loaded[key] = _load(_machine_code(*key, arguments, before_compiling))
        self._function = _loaded[key][0]

    def __call__(self) -> None:
        status = self._function(ctypes.byref(self._result), ctypes.byref(self._result), self._words)
        if status not in _RETURNED:
            raise KernelError(f"the kernel {self._kernel} failed, with status {status}")


def can_keep_kernels() -> bool:
    """Whether the cache's folder can be written. It is made if need be."""
    with suppress(OSError):
        cache_folder().mkdir(0o700, parents=True, exist_ok=True)
    return os.access(cache_folder(), os.W_OK)


def _flattened(value: Any) -> Iterator[tuple[str, bytes]]:
    """Each part's kind and words, in the order that `jit.py` reads them."""
    if isinstance(value, np.ndarray):
        if not value.flags.c_contiguous:
            raise TypeError("a kernel's arrays must be contiguous")
        yield f"{value.dtype.str}:{value.ndim}", struct.pack(f"P{value.ndim}q", value.ctypes.data, *value.shape)
    elif isinstance(value, tuple):
        yield f"{type(value).__name__}:{len(value)}", b""
        for part in value:
            yield from _flattened(part)
    else:
        yield "int", struct.pack("q", value)


def _machine_code(kernel: str, kinds: str, arguments: tuple[Any, ...], before_compiling: Callable[[], None]) -> bytes:
    """A kept file starts with the digest of the rest, since damaged code would crash."""
    name = hashlib.sha256(
        repr((kernel, kinds, processor(), _compiler_versions(), _sources(kernel.partition(":")[0]))).encode()
    )
    path = cache_folder() / f"kernel-{name.hexdigest()[:24]}"
    with suppress(OSError):
        kept = path.read_bytes()
        if kept[:32] == hashlib.sha256(kept[32:]).digest():
            return kept[32:]
    before_compiling()
    from pokertui.core.compiler.jit import compiled

    code = compiled(kernel, arguments)
    if can_keep_kernels():
        with suppress(PokerError), atomic_write(path, private=True, durable=False) as draft:
            draft.write_bytes(hashlib.sha256(code).digest() + code)
    return code


@cache
def _compiler_versions() -> tuple[str, str]:
    return version("numba"), version("llvmlite")


@cache
def _sources(module: str) -> str:
    """A digest of all that a kernel is compiled from: it may call and read only what is in its own folder."""
    spec, here = find_spec(module), Path(__file__)
    if not (spec and spec.origin):
        raise ModuleNotFoundError(module)
    sources = [*sorted(Path(spec.origin).parent.glob("*.py")), *sorted(here.parent.glob("*.py"))]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


def _load(code: bytes) -> tuple[Callable[..., int], object]:
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), target_machine())
    engine.add_object_file(binding.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return _PROTOTYPE(engine.get_function_address(ENTRY)), engine
