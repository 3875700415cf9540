"""Numbers under 1e-38 slow an x86 processor many times over, and the reach of unplayed lines is full of them."""

import platform
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from pokertui.core.compiler.lanes import Emitter

FLUSHING = 0x9FC0  # the default mode, but with denormals read and written as zero


def _swap_mode(_: Any, mode: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if platform.machine().lower() not in ("x86_64", "amd64"):
            return args[0]
        before, after = cgutils.alloca_once(builder, args[0].type), cgutils.alloca_once_value(builder, args[0])
        for name, place in [("llvm.x86.sse.stmxcsr", before), ("llvm.x86.sse.ldmxcsr", after)]:
            prototype = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t])
            function = cgutils.get_or_insert_function(builder.module, prototype, name)
            builder.call(function, [builder.bitcast(place, cgutils.voidptr_t)])
        return builder.load(before)

    return types.int32(types.int32), emit


swap_mode: Callable[[int], int] = intrinsic(_swap_mode)  # sets this thread's mode, and gives the one before
