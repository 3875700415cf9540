"""Calls compiled kernels. Their machine code is kept on disk, and only `worker.py` ever imports numba to make it.

Importing numba and reading its own cache take longer than solving most turns. A kernel allocates nothing and returns
nothing, so its code stands alone. Its arguments are arrays, integers and tuples of them, passed as one row of words.
"""

import ctypes
import os
import pickle
import struct
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from llvmlite import binding

from pokertui.core.compiler.cache import code_path, kept_code
from pokertui.core.compiler.target import ENTRY, target_machine

# numba's convention: where to put a result, where to put an exception, and then the arguments. ctypes drops the GIL.
_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
_RETURNED = (0, -2)  # its statuses for a return, with a value and with None
_known: dict[tuple[str, str], "_Code"] = {}
_loading = threading.Lock()


class KernelError(RuntimeError):
    """A kernel could not be compiled, or raised an exception, so what it was to write is incomplete."""


class Call:
    """A kernel, named as `module:function`, bound to its arguments. It can be run any number of times.

    If it has to be compiled, that starts now, and the first run waits for it.
    """

    def __init__(self, kernel: str, *arguments: Any, before_compiling: Callable[[], None] = lambda: None) -> None:
        kinds, words = zip(*_flattened(arguments), strict=True)
        self._kernel = kernel
        self._arguments = arguments  # so that their addresses stay good
        self._words, self._result = b"".join(words), ctypes.c_void_p()
        key = kernel, " ".join(kinds)
        with _loading:
            if key not in _known or _known[key].has_failed:
                _known[key] = _Code(*key, arguments, before_compiling)
        self._code = _known[key]

    def __call__(self) -> None:
        status = self._code.function()(ctypes.byref(self._result), ctypes.byref(self._result), self._words)
        if status not in _RETURNED:
            raise KernelError(f"the kernel {self._kernel} failed, with status {status}")


def finish_compiling() -> None:
    """Wait for every kernel that a `Call` has asked for, even if it was never run."""
    for code in list(_known.values()):
        code.function()


class _Code:
    """One kernel's machine code, from the cache or from a worker. The worker finishes even if this process does not."""

    def __init__(
        self, kernel: str, kinds: str, arguments: tuple[Any, ...], before_compiling: Callable[[], None]
    ) -> None:
        self._kernel, self._waiting, self.has_failed = kernel, threading.Lock(), False
        self._function: Callable[..., int] | None = None
        self._code = kept_code(path := code_path(kernel, kinds))
        if not self._code:
            before_compiling()
            self._worker = subprocess.Popen(
                [sys.executable, "-P", "-m", "pokertui.core.compiler.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,
            )
            assert self._worker.stdin
            self._worker.stdin.write(pickle.dumps((kernel, _emptied(arguments), path)))
            self._worker.stdin.flush()

    def function(self) -> Callable[..., int]:
        with self._waiting:
            self._function = self._function or self._load()
        return self._function

    def _load(self) -> Callable[..., int]:
        if not self._code and not self.has_failed:
            self._code, self._log = self._worker.communicate()
            self.has_failed = self._worker.returncode != 0
        if self.has_failed or not self._code:
            raise KernelError(f"the kernel {self._kernel} could not be compiled:\n{self._log.decode(errors='replace')}")
        with _loading:
            self._engine = binding.create_mcjit_compiler(binding.parse_assembly(""), target_machine())
            self._engine.add_object_file(binding.ObjectFileRef.from_data(self._code))
            self._engine.finalize_object()
            return _PROTOTYPE(self._engine.get_function_address(ENTRY))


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


def _emptied(value: Any) -> Any:
    """Of the same types, which is all that the compiler needs."""
    if isinstance(value, np.ndarray):
        return np.zeros((1,) * value.ndim, value.dtype)
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(_emptied, value))
    return int(value)
