"""Copies what was learned on some rivers to those that they stood in for."""

from pokertui.core.arrays import Array, Ints, Shorts
from pokertui.core.compiler.jit import kernel
from pokertui.core.compiler.lanes import item
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels.forms import padded
from pokertui.core.postflop.engine.kernels.tables import SLOTS


@kernel
def spread(values: Array, column: int, rows: Ints, sizes: Ints, stand_ins: Shorts, pairs: Ints) -> None:
    """For each pair of a board and its leader. `column` of `sizes` places the values, and `rows` is [node]."""
    for pair in pairs:
        board, leader = pair[0], pair[1]
        to, start, slots = sizes[board, column], sizes[leader, column], stand_ins[board]
        for count in rows:
            for slot in range(sizes[board, SLOTS]):
                other = item(slots, slot) // WIDTH
                place = to + (slot & -WIDTH) * count + slot % WIDTH
                source = start + (other & -WIDTH) * count + other % WIDTH
                for step in range(0, WIDTH * count, WIDTH):
                    values[place + step] = values[source + step]
            to, start = to + count * padded(sizes[board, SLOTS]), start + count * padded(sizes[leader, SLOTS])
