"""Machine code on disk. A file's name covers all that its code was made from and for, so machines may share them."""

import fcntl
import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from llvmlite import binding

from pokertui.core.compiler.target import processor
from pokertui.core.errors import PokerError
from pokertui.core.system.files import atomic_write
from pokertui.core.system.paths import cache_folder


def code_path(kernel: str, kinds: str) -> Path:
    """For a kernel, named as `module:function`, on arguments of these kinds."""
    machine = binding.get_process_triple(), processor()
    made_from = repr((kernel, kinds, machine, _compiler_versions(), _sources(kernel.partition(":")[0])))
    return cache_folder() / f"kernel-{hashlib.sha256(made_from.encode()).hexdigest()[:24]}"


def kept_code(path: Path) -> bytes | None:
    """A file starts with the digest of the rest, since damaged code would crash."""
    with suppress(OSError):
        kept = path.read_bytes()
        if kept[:32] == hashlib.sha256(kept[32:]).digest():
            return kept[32:]
    return None


def keep_code(path: Path, code: bytes) -> None:
    if can_keep_kernels():
        with suppress(PokerError), atomic_write(path, private=True, durable=False) as draft:
            draft.write_bytes(hashlib.sha256(code).digest() + code)


@contextmanager
def turn_to_make(path: Path) -> Iterator[None]:
    """Waits for any other process that is making this file. Where locks cannot be had, both make it."""
    with ExitStack() as stack:
        with suppress(OSError):
            can_keep_kernels()
            fcntl.flock(stack.enter_context((lock := path.with_suffix(".lock")).open("a")), fcntl.LOCK_EX)
            stack.callback(lock.unlink, missing_ok=True)
        yield


def can_keep_kernels() -> bool:
    """Whether the cache's folder can be written. It is made if need be."""
    with suppress(OSError):
        cache_folder().mkdir(0o700, parents=True, exist_ok=True)
    return os.access(cache_folder(), os.W_OK)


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
