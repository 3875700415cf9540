"""The kernel behind `features.py`."""

import numpy as np

from pokertui.core.arrays import Array, Floats
from pokertui.core.compiler.jit import kernel


@kernel
def net_wins(first: Array, second: Array, net: Floats) -> None:
    """Writes [first, second] wins less losses, from two sets of [combo, runout] strengths."""
    for one in range(len(first)):
        for other in range(len(second)):
            total = np.int16(0)
            for runout in range(first.shape[1]):
                ours, theirs = first[one, runout], second[other, runout]
                total = np.int16(total + np.int16(ours > theirs) - np.int16(ours < theirs))
            net[one, other] = total
