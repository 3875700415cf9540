"""Counters that threads share, with no lock."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from pokertui.core.arrays import Ints
from pokertui.core.compiler.jit import unrolled
from pokertui.core.compiler.lanes import Emitter, pointer

_give_way = types.ExternalFunction("sched_yield", types.int32())


def _count(_: Any, counters: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.atomic_rmw("add", pointer(context, builder, signature, args), ir.IntType(64)(1), "acq_rel")

    return types.int64(counters, types.intp), emit


def _peek(_: Any, counters: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(pointer(context, builder, signature, args), "acquire", 8)

    return types.int64(counters, types.intp), emit


count: Callable[[Ints, int], int] = intrinsic(_count)  # adds one, and gives the value before
peek: Callable[[Ints, int], int] = intrinsic(_peek)


@unrolled
def wait_for(counters: Ints, at: int, least: int) -> None:
    """Waits are shorter than a wake-up would be. Any thread that shares this core runs meanwhile."""
    while peek(counters, at) < least:
        _give_way()
