"""Eight float32 values as one numba value, on LLVM's portable vectors, so that kernels need no auto-vectoriser.

Every index here is a flat, unchecked offset from the start of a contiguous array.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from pokertui.core.arrays import Array, Floats, Ints


class Lanes(Protocol):
    def __add__(self, other: "Lanes") -> "Lanes": ...
    def __sub__(self, other: "Lanes") -> "Lanes": ...
    def __mul__(self, other: "Lanes") -> "Lanes": ...
    def __truediv__(self, other: "Lanes") -> "Lanes": ...


_INT = ir.IntType(32)
VECTOR = ir.VectorType(ir.FloatType(), 8)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


LANES = _LanesType("pokertui.lanes")
register_model(_LanesType)(lambda manager, numba_type: models.PrimitiveModel(manager, numba_type, VECTOR))

Emitter = tuple[Any, Callable[..., Any]]  # a numba signature, and what writes its LLVM instructions


def pointer(context: Any, builder: Any, signature: Any, args: Sequence[Any], to: Any = None) -> Any:
    """The address of `args[0]` at flat index `args[1]`."""
    element = builder.gep(context.make_array(signature.args[0])(context, builder, args[0]).data, [args[1]])
    return builder.bitcast(element, to.as_pointer()) if to else element


def _mix(builder: Any, first: Any, second: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INT, len(picks)), picks))


def _load(_: Any, array: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(pointer(context, builder, signature, args, VECTOR), align=4)

    return LANES(array, types.intp), emit


def _store(_: Any, array: Any, at: Any, value: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], pointer(context, builder, signature, args, VECTOR), align=4)

    return types.void(array, types.intp, LANES), emit


def _item(_: Any, array: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.cast(builder, builder.load(pointer(context, builder, signature, args)), array.dtype, types.intp)

    return types.intp(array, types.intp), emit


def _claim(_: Any, counter: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.atomic_rmw("add", pointer(context, builder, signature, args), ir.IntType(64)(1), "monotonic")

    return types.int64(counter, types.intp), emit


def _prefetch(_: Any, array: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = pointer(context, builder, signature, args, ir.IntType(8))
        prototype = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        for_reading, into_l2, as_data = _INT(0), _INT(2), _INT(1)
        function = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
        builder.call(function, [address, for_reading, into_l2, as_data])

    return types.void(array, types.intp), emit


def _fill(_: Any, value: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        seeded = builder.insert_element(VECTOR(None), args[0], _INT(0))
        return _mix(builder, seeded, seeded, [0] * 8)

    return LANES(types.float32), emit


def _if_above(_: Any, value: Any, bound: Any, then: Any, otherwise: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], args[1]), args[2], args[3])

    return LANES(*[LANES] * 4), emit


def _larger(_: Any, first: Any, second: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], args[1]), args[0], args[1])

    return LANES(LANES, LANES), emit


def _transposed(builder: Any, rows: list[Any]) -> list[Any]:
    """Three rounds of pairwise shuffles, each of a kind that processors do in one instruction."""
    rounds = [
        (4, [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]),
        (2, [0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]),
        (1, [0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]),
    ]
    for gap, low, high in rounds:
        rows = [_mix(builder, rows[i & ~gap], rows[i | gap], high if i & gap else low) for i in range(8)]
    return rows


def _transpose(_: Any, source: Any, source_at: Any, sources: Any, target: Any, target_at: Any, targets: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def addresses(first: int) -> list[Any]:
            start = builder.gep(
                context.make_array(signature.args[first])(context, builder, args[first]).data, [args[first + 1]]
            )
            offsets = cgutils.unpack_tuple(builder, args[first + 2])
            return [builder.bitcast(builder.gep(start, [offset]), VECTOR.as_pointer()) for offset in offsets]

        rows = _transposed(builder, [builder.load(address, align=4) for address in addresses(0)])
        for row, address in zip(rows, addresses(3), strict=True):
            builder.store(row, address, align=4)

    eight = types.UniTuple(types.intp, 8)
    return types.void(source, types.intp, eight, target, types.intp, eight), emit


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    def _apply(_: Any, first: Any, second: Any) -> Emitter:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return getattr(builder, instruction)(*args, flags=["contract"])

        return LANES(LANES, LANES), emit

    apply = intrinsic(_apply)
    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == LANES else None)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")

Offsets = tuple[int, ...]

load: Callable[[Floats, int], Lanes] = intrinsic(_load)
store: Callable[[Floats, int, Lanes], None] = intrinsic(_store)
fill: Callable[[float], Lanes] = intrinsic(_fill)  # one value in every lane
larger: Callable[[Lanes, Lanes], Lanes] = intrinsic(_larger)
if_above: Callable[[Lanes, Lanes, Lanes, Lanes], Lanes] = intrinsic(_if_above)  # value, bound, then, otherwise
# Loads eight vectors (array, index, eight offsets from it), and stores their 8x8 transpose in the same way.
transpose: Callable[[Floats, int, Offsets, Floats, int, Offsets], None] = intrinsic(_transpose)
prefetch: Callable[[Array, int], None] = intrinsic(_prefetch)  # harmless past the end of the array
item: Callable[[Array, int], int] = intrinsic(_item)  # one integer, with no check for a negative index
claim: Callable[[Ints, int], int] = intrinsic(_claim)  # adds one atomically, and gives the value before
