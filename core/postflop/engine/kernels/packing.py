"""Stored regrets and average strategies as lanes, whether they are in 32 bits or 16. The array's type decides.

A regret in 16 bits is a small float: a sign, five bits of exponent and ten of mantissa. An offset is added first, so
that zero is exact and the smallest values are evenly spaced. It needs only integer vector instructions, and no scale
has to be found or stored for a node. A cumulative frequency is a whole number of steps from 0 to 1.

An update is often smaller than the last of 16 bits, so plain rounding would lose it every time. A dither, which changes
with the iteration and nothing else, makes the rounding right on average and the same on any number of threads.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from pokertui.core.arrays import Array
from pokertui.core.compiler.lanes import LANES, VECTOR, Emitter, Lanes, pointer
from pokertui.core.compiler.vectors import WIDTH

_DROPPED = 13  # low bits of a float32's mantissa that a regret does not keep
_LARGEST = 0x7FFF  # code, without the sign. It stands for about a million, in pots times combos
_LOWEST = -12  # the offset is 2 to this power
_BIAS = 127 + _LOWEST << 23  # the offset's bits as a float32
_STEPS = {types.int32: 2.0**30, types.uint16: 65535.0}  # in a frequency of 1
WORDS, _HALVES = ir.VectorType(ir.IntType(32), WIDTH), ir.VectorType(ir.IntType(16), WIDTH)


def words(value: int) -> Any:
    return WORDS([value] * WIDTH)


def floats(value: float) -> Any:
    return VECTOR([value] * WIDTH)


def _load_regret(_: Any, array: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if array.dtype == types.float32:
            return builder.load(pointer(context, builder, signature, args, VECTOR), align=4)
        codes = builder.sext(builder.load(pointer(context, builder, signature, args, _HALVES), align=2), WORDS)
        bits = builder.add(builder.shl(builder.and_(codes, words(_LARGEST)), words(_DROPPED)), words(_BIAS))
        size = builder.fsub(builder.bitcast(bits, VECTOR), floats(2.0**_LOWEST))
        signs = builder.and_(codes, words(-(1 << 31)))
        return builder.bitcast(builder.or_(builder.bitcast(size, WORDS), signs), VECTOR)

    return LANES(array, types.intp), emit


def _store_regret(_: Any, array: Any, at: Any, value: Any, dither: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        if array.dtype == types.float32:
            builder.store(args[2], pointer(context, builder, signature, args, VECTOR), align=4)
            return
        bits = builder.bitcast(args[2], WORDS)
        size = builder.bitcast(builder.and_(bits, words((1 << 31) - 1)), VECTOR)
        lifted = builder.bitcast(builder.fadd(size, floats(2.0**_LOWEST)), WORDS)
        nudge = builder.fptosi(builder.fmul(args[3], floats(2.0**_DROPPED)), WORDS)
        codes = builder.lshr(builder.add(lifted, builder.sub(nudge, words(_BIAS))), words(_DROPPED))
        codes = builder.select(builder.icmp_signed("<", codes, words(_LARGEST)), codes, words(_LARGEST))
        codes = builder.or_(codes, builder.and_(builder.ashr(bits, words(16)), words(-0x8000)))
        builder.store(builder.trunc(codes, _HALVES), pointer(context, builder, signature, args, _HALVES), align=2)

    return types.void(array, types.intp, LANES, LANES), emit


def _load_average(_: Any, array: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if array.dtype == types.int32:
            steps = builder.load(pointer(context, builder, signature, args, WORDS), align=4)
        else:
            steps = builder.zext(builder.load(pointer(context, builder, signature, args, _HALVES), align=2), WORDS)
        return builder.fmul(builder.sitofp(steps, VECTOR), floats(1 / _STEPS[array.dtype]))

    return LANES(array, types.intp), emit


def _add_to_average(_: Any, array: Any, at: Any, change: Any, dither: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        steps = builder.fmul(args[2], floats(_STEPS[array.dtype]))
        if array.dtype == types.int32:
            address = pointer(context, builder, signature, args, WORDS)
            builder.store(builder.add(builder.load(address, align=4), builder.fptosi(steps, WORDS)), address, align=4)
            return
        address = pointer(context, builder, signature, args, _HALVES)
        steps = builder.fadd(steps, args[3])
        whole = builder.fptosi(steps, WORDS)
        rounded_up = builder.fcmp_ordered(">", builder.sitofp(whole, VECTOR), steps)
        after = builder.add(builder.zext(builder.load(address, align=2), WORDS), whole)
        after = builder.add(after, builder.sext(rounded_up, WORDS))
        for beyond, limit in [("<", 0), (">", 0xFFFF)]:
            after = builder.select(builder.icmp_signed(beyond, after, words(limit)), words(limit), after)
        builder.store(builder.trunc(after, _HALVES), address, align=2)

    return types.void(array, types.intp, LANES, LANES), emit


load_regret: Callable[[Array, int], Lanes] = intrinsic(_load_regret)
store_regret: Callable[[Array, int, Lanes, Lanes], None] = intrinsic(_store_regret)  # regrets, index, value, dither
load_average: Callable[[Array, int], Lanes] = intrinsic(_load_average)
add_to_average: Callable[[Array, int, Lanes, Lanes], None] = intrinsic(
    _add_to_average
)  # average, index, change, dither
