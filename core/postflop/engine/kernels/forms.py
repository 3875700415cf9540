"""Moving per-slot data between rows and lanes."""

from pokertui.core.arrays import Floats, Ints, Shorts
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import Offsets, fill, item, store
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels.transposing import rows_to_slots, slots_to_rows

_NEIGHBOURS = tuple(WIDTH * slot for slot in range(8))


@unrolled
def padded(count: int) -> int:
    return count + WIDTH - 1 & -WIDTH


@unrolled
def clear(values: Floats) -> None:
    for at in range(0, values.size, WIDTH):
        store(values, at, fill(0.0))


@unrolled
def _eight(table: Ints | Shorts, at: int, step: int, times: int) -> Offsets:
    return (
        *(item(table, at) * times, item(table, at + step) * times, item(table, at + 2 * step) * times),
        *(item(table, at + 3 * step) * times, item(table, at + 4 * step) * times, item(table, at + 5 * step) * times),
        *(item(table, at + 6 * step) * times, item(table, at + 7 * step) * times),
    )


@unrolled
def _starts(rows: Ints, block: int, stride: int) -> Offsets:
    return _eight(rows, WIDTH * block, 1, stride) + _eight(rows, WIDTH * block + 8, 1, stride)


@kernel
def to_lanes(table: Floats, rows: Ints, block: int, stride: int, width: int, lanes: Floats) -> None:
    """Copy the rows that `rows` lists at this block into one block of lanes."""
    starts = _starts(rows, block, stride)
    for slot in range(0, width, 8):
        rows_to_slots(table, slot, starts, lanes, WIDTH * slot, _NEIGHBOURS)


@kernel
def to_rows(lanes: Floats, rows: Ints, block: int, stride: int, width: int, table: Floats) -> None:
    starts = _starts(rows, block, stride)
    for slot in range(0, width, 8):
        slots_to_rows(lanes, WIDTH * slot, _NEIGHBOURS, table, slot, starts)


@kernel
def from_parent(lanes: Floats, slots: Shorts, rows: Ints, block: int, stride: int, width: int, table: Floats) -> None:
    """As `to_rows`, from all the blocks of the parent board and its order of hands."""
    starts = _starts(rows, block, stride)
    for slot in range(0, width, 8):
        slots_to_rows(lanes, WIDTH * stride * block, _eight(slots, 4 * slot + 3, 4, 1), table, slot, starts)
