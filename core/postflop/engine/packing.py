"""Stored regrets and strategy sums as lanes, whether they are kept in 32 bits or 16. The array's type decides.

Sixteen bits hold a small float: five bits of exponent, a sign if the type has one, and the rest mantissa. An offset
is added first, so that zero is exact and the smallest values are evenly spaced. It needs only integer vector
instructions, and no scale has to be found or stored for a node.

An update is often smaller than the last bit, so plain rounding would lose it every time. A dither, which changes with
the iteration and nothing else, makes the rounding right on average and the same on any number of threads.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from pokertui.core.arrays import Array
from pokertui.core.postflop.engine.lanes import LANES, VECTOR, Emitter, Lanes, pointer

DITHER_BITS = 16


class _Format(NamedTuple):
    dropped: int  # low bits of a float32's mantissa that are not kept
    largest: int  # code, without the sign
    lowest: int  # the offset is 2 to this power, and the largest value is 2**32 times that

    @property
    def bias(self) -> int:
        """The offset's bits as a float32."""
        return 127 + self.lowest << 23


# Regrets, in pots times combos, saturate near a million. Sums of reach saturate at 65,536.
_FORMATS = {types.int16: _Format(13, 0x7FFF, -12), types.uint16: _Format(12, 0xFFFF, -16)}
_WORDS, _HALVES = ir.VectorType(ir.IntType(32), 8), ir.VectorType(ir.IntType(16), 8)


def dither_for(iteration: int) -> int:
    """Multiples of the golden ratio, which cover the range more evenly than random numbers."""
    return (iteration * 40503 + 32768) % (1 << DITHER_BITS)


def _words(value: int) -> Any:
    return _WORDS([value] * 8)


def _recall(_: Any, array: Any, at: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if not (form := _FORMATS.get(array.dtype)):
            return builder.load(pointer(context, builder, signature, args, VECTOR), align=4)
        codes = builder.load(pointer(context, builder, signature, args, _HALVES), align=2)
        codes = builder.sext(codes, _WORDS) if array.dtype.signed else builder.zext(codes, _WORDS)
        bits = builder.add(
            builder.shl(builder.and_(codes, _words(form.largest)), _words(form.dropped)), _words(form.bias)
        )
        size = builder.fsub(builder.bitcast(bits, VECTOR), VECTOR([2.0**form.lowest] * 8))
        signs = builder.and_(codes, _words(-(1 << 31)))
        return builder.bitcast(builder.or_(builder.bitcast(size, _WORDS), signs), VECTOR)

    return LANES(array, types.intp), emit


def _remember(_: Any, array: Any, at: Any, value: Any, dither: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        if not (form := _FORMATS.get(array.dtype)):
            builder.store(args[2], pointer(context, builder, signature, args, VECTOR), align=4)
            return
        bits = builder.bitcast(args[2], _WORDS)
        size = builder.bitcast(builder.and_(bits, _words((1 << 31) - 1)), VECTOR) if array.dtype.signed else args[2]
        lifted = builder.bitcast(builder.fadd(size, VECTOR([2.0**form.lowest] * 8)), _WORDS)
        nudge = builder.insert_element(_WORDS(None), args[3], ir.IntType(32)(0))
        nudge = builder.lshr(builder.shuffle_vector(nudge, nudge, _WORDS(None)), _words(DITHER_BITS - form.dropped))
        codes = builder.lshr(builder.add(lifted, builder.sub(nudge, _words(form.bias))), _words(form.dropped))
        codes = builder.select(builder.icmp_signed("<", codes, _words(form.largest)), codes, _words(form.largest))
        if array.dtype.signed:
            codes = builder.or_(codes, builder.and_(builder.ashr(bits, _words(16)), _words(-0x8000)))
        builder.store(builder.trunc(codes, _HALVES), pointer(context, builder, signature, args, _HALVES), align=2)

    return types.void(array, types.intp, LANES, types.int32), emit


recall: Callable[[Array, int], Lanes] = intrinsic(_recall)
remember: Callable[[Array, int, Lanes, int], None] = intrinsic(_remember)  # array, index, value, dither
