"""A street's locks, laid out for the kernels."""

from collections.abc import Mapping, Sequence

import numpy as np

from pokertui.core.arrays import Floats, Ints
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.boards import SlotLayout
from pokertui.core.postflop.engine.footprint import padded
from pokertui.core.postflop.engine.kernels.tables import FREE, SLOTS
from pokertui.core.postflop.game.locks import Lock, locked_mixes
from pokertui.core.postflop.game.runouts import Runout
from pokertui.core.postflop.game.spot import Spot


def lock_tables(
    spot: Spot, nodes: Mapping[int, Sequence[Lock]], runouts: list[Runout], layouts: Sequence[SlotLayout]
) -> tuple[Ints, Floats]:
    """A stage's `lock_starts` and `lock_mixes`, for these nodes in order."""
    starts, blocks, size = np.full((len(runouts), len(nodes)), -1), [np.zeros(0, np.float32)], 0
    for column, locks in enumerate(nodes.values()):
        combos, layout = spot.combos[locks[0].player], layouts[locks[0].player]
        for board, runout in enumerate(runouts):
            if (mixes := locked_mixes(locks, runout.dealt)) is not None:
                slots, mixes = layout.slot_of[board], mixes[:, combos]
                fixed = mixes.any(axis=0) & (slots >= 0)
                rows = np.full((len(mixes), padded(layout.hands.sizes[board, SLOTS])), FREE, np.float32)
                rows[:, slots[fixed]] = mixes[:, fixed]
                blocks.append(rows.reshape(len(mixes), rows.shape[1] // WIDTH, WIDTH).transpose(1, 0, 2).ravel())
                starts[board, column], size = size, size + rows.size
    return starts, np.concatenate(blocks)
