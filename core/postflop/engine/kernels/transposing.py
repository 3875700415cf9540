"""Turning eight slots of sixteen rows into eight vectors of lanes, and back.

Rows `i` and `i + 8` share a vector, so that the same shuffles transpose two 8x8 tiles at once.
Each side is an array, an index, and offsets from that index: sixteen for the rows and eight for the slots.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from pokertui.core.arrays import Floats
from pokertui.core.compiler.lanes import VECTOR, Emitter, Offsets, addresses, mix

_HALF = ir.VectorType(ir.FloatType(), 8)
_ROWS, _SLOTS = types.UniTuple(types.intp, 16), types.UniTuple(types.intp, 8)
# Three rounds of pairwise shuffles, each of a kind that processors do in one instruction: the gap, and two picks.
_ROUNDS = [
    (4, [0, 1, 2, 3, 16, 17, 18, 19], [4, 5, 6, 7, 20, 21, 22, 23]),
    (2, [0, 16, 1, 17, 4, 20, 5, 21], [2, 18, 3, 19, 6, 22, 7, 23]),
    (1, [0, 16, 1, 17, 4, 20, 5, 21], [2, 18, 3, 19, 6, 22, 7, 23]),
]


def _transposed(builder: Any, vectors: list[Any]) -> list[Any]:
    for gap, *halves in _ROUNDS:
        low, high = ([*picks, *(pick + 8 for pick in picks)] for picks in halves)
        vectors = [mix(builder, vectors[i & ~gap], vectors[i | gap], high if i & gap else low) for i in range(8)]
    return vectors


def _rows_to_slots(_: Any, table: Any, table_at: Any, rows: Any, lanes: Any, lanes_at: Any, slots: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        halves = [builder.load(each, align=4) for each in addresses(context, builder, table, args[:3], _HALF)]
        vectors = _transposed(builder, [mix(builder, halves[i], halves[i + 8], list(range(16))) for i in range(8)])
        for vector, address in zip(vectors, addresses(context, builder, lanes, args[3:], VECTOR), strict=True):
            builder.store(vector, address, align=4)

    return types.void(table, types.intp, _ROWS, lanes, types.intp, _SLOTS), emit


def _slots_to_rows(_: Any, lanes: Any, lanes_at: Any, slots: Any, table: Any, table_at: Any, rows: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vectors = [builder.load(each, align=4) for each in addresses(context, builder, lanes, args[:3], VECTOR)]
        vectors = _transposed(builder, vectors)
        for row, address in enumerate(addresses(context, builder, table, args[3:], _HALF)):
            vector, start = vectors[row % 8], row & 8
            builder.store(mix(builder, vector, vector, list(range(start, start + 8))), address, align=4)

    return types.void(lanes, types.intp, _SLOTS, table, types.intp, _ROWS), emit


rows_to_slots: Callable[[Floats, int, Offsets, Floats, int, Offsets], None] = intrinsic(_rows_to_slots)
slots_to_rows: Callable[[Floats, int, Offsets, Floats, int, Offsets], None] = intrinsic(_slots_to_rows)
