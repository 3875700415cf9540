"""The average strategy on one board, in the form that solution files keep."""

from pokertui.core.arrays import Array, Floats, Ints, Shorts
from pokertui.core.compiler.jit import kernel
from pokertui.core.postflop.engine.kernels.forms import clear, padded
from pokertui.core.postflop.engine.kernels.lanes import larger, load, store
from pokertui.core.postflop.engine.kernels.packing import cut_at
from pokertui.core.postflop.engine.kernels.tables import COUNT, CUT, CUTS, SLOTS, WIDTH


@kernel
def export(cuts: Array, nodes: Ints, sizes: Ints, slots: Array, full: int, row: Floats, exported: Shorts) -> None:
    """Fills [cut, combo] with running totals out of `full`. `slots` is [combo], and `row` is scratch."""
    width = padded(sizes[SLOTS])
    for node in nodes:
        count, start = node[COUNT] - 1, sizes[CUTS] + node[CUT] * width
        clear(row[:width])
        for cut in range(count):
            for slot in range(0, width, WIDTH):
                store(row, slot, larger(cut_at(cuts, start + slot * count + WIDTH * cut), load(row, slot)))
            for combo, slot in enumerate(slots):
                exported[node[CUT] + cut, combo] = min(int(row[slot] * full + 0.5), full)
