"""Sixteen float32 values as one numba value, on LLVM's portable vectors, so that kernels need no auto-vectoriser.

Every index here is a flat, unchecked offset from the start of a contiguous array.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, Protocol, SupportsFloat

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from pokertui.core.arrays import Array, Floats
from pokertui.core.compiler.jit import OPTIONS
from pokertui.core.compiler.vectors import WIDTH


class Lanes(Protocol):
    def __add__(self, other: "Lanes") -> "Lanes": ...
    def __sub__(self, other: "Lanes") -> "Lanes": ...
    def __mul__(self, other: "Lanes") -> "Lanes": ...
    def __truediv__(self, other: "Lanes") -> "Lanes": ...


_INT = ir.IntType(32)
VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        super().__init__(f"pokertui.lanes{width}")
        self.vector = ir.VectorType(ir.FloatType(), width)


LANES = _LanesType(WIDTH)
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.vector))

Offsets = tuple[int, ...]
Emitter = tuple[Any, Callable[..., Any]]  # a numba signature, and what writes its LLVM instructions


def pointer(context: Any, builder: Any, signature: Any, args: Sequence[Any], to: Any = None) -> Any:
    """The address of `args[0]` at flat index `args[1]`."""
    element = builder.gep(context.make_array(signature.args[0])(context, builder, args[0]).data, [args[1]])
    return builder.bitcast(element, to.as_pointer()) if to else element


def addresses(context: Any, builder: Any, array: Any, args: Sequence[Any], to: Any) -> list[Any]:
    """Those of `args[0]`, whose type is `array`, at the index `args[1]` plus each of the offsets `args[2]`."""
    start, offsets = pointer(context, builder, types.void(array), args), cgutils.unpack_tuple(builder, args[2])
    return [builder.bitcast(builder.gep(start, [offset]), to.as_pointer()) for offset in offsets]


def mix(builder: Any, first: Any, second: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INT, len(picks)), picks))


def _load(_: Any, array: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(pointer(context, builder, signature, args, VECTOR), align=4)

    return LANES(array, types.intp), emit


def _store(_: Any, array: Any, at: Any, value: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], pointer(context, builder, signature, args, VECTOR), align=4)

    return types.void(array, types.intp, LANES), emit


def _load_group(_: Any, array: Any, at: Any, offsets: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        parts = [builder.load(each, align=4) for each in addresses(context, builder, array, args, VECTOR)]
        while len(parts) > 1:
            whole = list(range(2 * parts[0].type.count))
            parts = [mix(builder, low, high, whole) for low, high in zip(parts[::2], parts[1::2], strict=True)]
        return parts[0]

    return _LanesType(WIDTH * len(offsets))(array, types.intp, types.UniTuple(types.intp, len(offsets))), emit


def _store_group(_: Any, array: Any, at: Any, offsets: Any, value: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for part, address in enumerate(addresses(context, builder, array, args, VECTOR)):
            picks = list(range(WIDTH * part, WIDTH * (part + 1)))
            builder.store(mix(builder, args[3], args[3], picks), address, align=4)

    return types.void(array, types.intp, types.UniTuple(types.intp, len(offsets)), value), emit


def _item(_: Any, array: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.cast(builder, builder.load(pointer(context, builder, signature, args)), array.dtype, types.intp)

    return types.intp(array, types.intp), emit


def _prefetch(_: Any, array: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = pointer(context, builder, signature, args, ir.IntType(8))
        prototype = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        for_reading, into_l1, as_data = _INT(0), _INT(3), _INT(1)
        function = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
        builder.call(function, [address, for_reading, into_l1, as_data])

    return types.void(array, types.intp), emit


def _fill(_: Any, value: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        seeded = builder.insert_element(VECTOR(None), args[0], _INT(0))
        return mix(builder, seeded, seeded, [0] * WIDTH)

    return LANES(types.float32), emit


def _if_above(_: Any, value: Any, bound: Any, then: Any, otherwise: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], args[1]), args[2], args[3])

    return LANES(*[LANES] * 4), emit


def _larger(_: Any, first: Any, second: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], args[1]), args[0], args[1])

    return LANES(LANES, LANES), emit


def _smaller(_: Any, first: Any, second: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", args[0], args[1]), args[0], args[1])

    return LANES(LANES, LANES), emit


def _summed(_: Any, value: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        halves = args[0]
        while (size := halves.type.count // 2) > 0:
            low, high = (mix(builder, halves, halves, list(range(start, start + size))) for start in (0, size))
            halves = builder.fadd(low, high)
        return builder.extract_element(halves, _INT(0))

    return types.float32(LANES), emit


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    def _apply(_: Any, first: Any, second: Any) -> Emitter:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return getattr(builder, instruction)(*args, flags=["contract"])

        return first(first, second), emit

    apply = intrinsic(_apply)
    inlined = overload(operation, jit_options=OPTIONS | {"forceinline": True})
    inlined(lambda a, b: (lambda a, b: apply(a, b)) if a == b and isinstance(a, _LanesType) else None)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")

load: Callable[[Floats, int], Lanes] = intrinsic(_load)
store: Callable[[Floats, int, Lanes], None] = intrinsic(_store)
# The vectors at one, two or four offsets from an index, as one value. It allows only arithmetic with its own kind.
load_group: Callable[[Floats, int, Offsets], Lanes] = intrinsic(_load_group)
store_group: Callable[[Floats, int, Offsets, Lanes], None] = intrinsic(_store_group)
fill: Callable[[SupportsFloat], Lanes] = intrinsic(_fill)  # one value in every lane
larger: Callable[[Lanes, Lanes], Lanes] = intrinsic(_larger)
smaller: Callable[[Lanes, Lanes], Lanes] = intrinsic(_smaller)
if_above: Callable[[Lanes, Lanes, Lanes, Lanes], Lanes] = intrinsic(_if_above)  # value, bound, then, otherwise
summed: Callable[[Lanes], float] = intrinsic(_summed)  # across the lanes
prefetch: Callable[[Array, int], None] = intrinsic(_prefetch)  # harmless past the end of the array
item: Callable[[Array, int], int] = intrinsic(_item)  # one integer, with no check for a negative index
