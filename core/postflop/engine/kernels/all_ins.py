"""The values of a turn's all-ins, as one table times the opponent's reach."""

from pokertui.core.arrays import Floats
from pokertui.core.compiler.jit import kernel
from pokertui.core.compiler.lanes import fill, load, store
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels.tables import SLOTS, Stage


@kernel
def value_all_ins(stage: Stage, board: int, reach: Floats, dealt: Floats) -> None:
    """Fills the last blocks of `dealt`, which the rivers leave empty."""
    table, block = stage.all_ins[board], WIDTH * stage.stride
    for start in range(block * stage.first_all_in, block * len(stage.plan.payoffs), block):
        for slot in range(0, stage.own.sizes[board, SLOTS], 4):
            first = second = third = fourth = fill(0.0)
            for theirs in range(stage.other.sizes[board, SLOTS]):
                arriving = load(reach, start + WIDTH * theirs)
                first = first + fill(table[slot, theirs]) * arriving
                second = second + fill(table[slot + 1, theirs]) * arriving
                third = third + fill(table[slot + 2, theirs]) * arriving
                fourth = fourth + fill(table[slot + 3, theirs]) * arriving
            for place, total in enumerate((first, second, third, fourth)):
                store(dealt, start + WIDTH * (slot + place), total)
