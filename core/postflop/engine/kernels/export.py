"""The average strategy on one board, in the form that solution files keep."""

from pokertui.core.arrays import Array, Floats, Ints, Shorts
from pokertui.core.compiler.jit import kernel
from pokertui.core.compiler.lanes import larger, load, store
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels.forms import clear, padded
from pokertui.core.postflop.engine.kernels.packing import load_average
from pokertui.core.postflop.engine.kernels.tables import AVERAGE, COUNT, CUMULATIVE, SLOTS


@kernel
def export(average: Array, nodes: Ints, sizes: Ints, slots: Array, full: int, row: Floats, exported: Shorts) -> None:
    """Fills [row, combo] with cumulative frequencies out of `full`. `slots` is [combo], and `row` is scratch."""
    width = padded(sizes[SLOTS])
    for node in nodes:
        count, start = node[COUNT] - 1, sizes[AVERAGE] + node[CUMULATIVE] * width
        clear(row[:width])
        for action in range(count):
            for slot in range(0, width, WIDTH):
                store(row, slot, larger(load_average(average, start + slot * count + WIDTH * action), load(row, slot)))
            for combo, slot in enumerate(slots):
                exported[node[CUMULATIVE] + action, combo] = min(int(row[slot] * full + 0.5), full)
