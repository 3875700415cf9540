"""The sums over an opponent's range: the cards that it removes, and the hero's share against it."""

import numpy as np

from pokertui.core.arrays import Floats
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import Lanes, fill, item, load, store, summed
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.preflop.engine.kernels.tables import (
    EFFECT,
    GRID,
    GRIDS,
    RANGE,
    SHARES,
    Layout,
    Scratch,
)

_NEGLIGIBLE = np.float32(3e-6)  # of a range
_TWO_DECKS = np.float32(1326 / 1225)


@unrolled
def grid_at(depth: int, grid: int) -> int:
    return (depth * GRIDS + grid) * GRID


@unrolled
def normalise(grids: Floats, at: int, to: int, total: float, power: float, per_combo: Floats, held: Floats) -> None:
    """Scales the range at `at`, whose sum is `total`, to a sum of 1, and writes its effect at `to`.

    A combo misses the whole range, less what holds either of its cards. The same combo holds both, and is added back.
    """
    scale, columns = fill(np.float32(1) / total), fill(np.float32(0))
    for rank in range(13):
        row = load(grids, at + rank * WIDTH) * scale
        store(grids, at + rank * WIDTH, row)
        columns, held[rank] = columns + row, summed(row)
    by_card = (columns + load(held, 0)) * fill(np.float32(0.25))
    store(held, 0, by_card * load(per_combo, GRID))
    one, stretch = fill(np.float32(1)), fill(power * _TWO_DECKS)
    base = fill(np.float32(1) - power)
    for rank in range(13):
        same = load(grids, at + rank * WIDTH) * load(per_combo, rank * WIDTH)
        store(grids, to + rank * WIDTH, base + stretch * (one - by_card - fill(held[rank]) + same))


@kernel
def find_shares(layout: Layout, scratch: Scratch, depth: int, table: int) -> None:
    """Writes the hero's shares against the range at this depth, which then serve every ending below it."""
    grids, hands, shares = scratch.grids, scratch.hands, layout.shares
    weights, sums = grids[depth, RANGE], grid_at(depth, SHARES)
    # 1. The hands that have weight, made up to a multiple of four with a place that stands for no hand.
    count = 0
    for place in range(GRID):
        hands[np.uint64(count)] = place
        count += weights[place] > _NEGLIGIBLE
    for extra in range(4):
        hands[np.uint64(count + extra)] = WIDTH - 1
    # 2. Their rows of the table, four at a time.
    for at in range(0, GRID, WIDTH):
        store(grids, sums + at, fill(np.float32(0)))
    for start in range(0, count, 4):
        a, b, c, d = item(hands, start), item(hands, start + 1), item(hands, start + 2), item(hands, start + 3)
        for at in range(0, GRID, WIDTH):
            column = table * GRID * GRID + at
            first = _row(weights, shares, column, a) + _row(weights, shares, column, b)
            second = _row(weights, shares, column, c) + _row(weights, shares, column, d)
            store(grids, sums + at, load(grids, sums + at) + first + second)
    # 3. Over the weight that each of the hero's hands meets.
    for at in range(0, GRID, WIDTH):
        store(grids, sums + at, load(grids, sums + at) / load(grids, grid_at(depth, EFFECT) + at))


@unrolled
def _row(weights: Floats, shares: Floats, column: int, hand: int) -> Lanes:
    return fill(weights[np.uint64(hand)]) * load(shares, column + hand * GRID)
