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
    OPPONENT_DEPTH,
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
def add_link(layout: Layout, scratch: Scratch, link: int, total_at: int, value_at: int) -> None:
    """Adds what one opponent's range is worth to each of the hero's hands."""
    grids, belief, hands, shares = scratch.grids, scratch.belief, scratch.hands, layout.shares
    # 1. The opponent's range, given the cards of everyone but the hero.
    depth, weight = item(layout.links, 2 * link + OPPONENT_DEPTH), fill(np.float32(0))
    for at in range(0, GRID, WIDTH):
        others = load(grids, total_at + at) / load(grids, grid_at(depth, EFFECT) + at)
        row = load(grids, grid_at(depth, RANGE) + at) * others
        store(belief, at, row)
        weight = weight + row
    normalise(belief, 0, GRID, summed(weight), np.float32(1), layout.per_combo, scratch.held)

    # 2. The hands in it that have weight, made up to a multiple of four with a place that stands for no hand.
    count = 0
    for place in range(GRID):
        hands[np.uint64(count)] = place
        count += belief[0, place] > _NEGLIGIBLE
    for extra in range(4):
        hands[np.uint64(count + extra)] = WIDTH - 1

    # 3. Their rows of the table, four at a time, over the weight that each of the hero's hands meets.
    table, sums = item(layout.links, 2 * link + SHARES) * GRID * GRID, 2 * GRID
    for at in range(0, GRID, WIDTH):
        store(belief, sums + at, fill(np.float32(0)))
    for start in range(0, count, 4):
        a, b, c, d = item(hands, start), item(hands, start + 1), item(hands, start + 2), item(hands, start + 3)
        for at in range(0, GRID, WIDTH):
            first = _row(belief, shares, table + at, a) + _row(belief, shares, table + at, b)
            second = _row(belief, shares, table + at, c) + _row(belief, shares, table + at, d)
            store(belief, sums + at, load(belief, sums + at) + first + second)
    slope = fill(layout.slopes[link])
    for at in range(0, GRID, WIDTH):
        store(
            grids, value_at + at, load(grids, value_at + at) + slope * load(belief, sums + at) / load(belief, GRID + at)
        )


@unrolled
def _row(belief: Floats, shares: Floats, at: int, hand: int) -> Lanes:
    return fill(belief[0, np.uint64(hand)]) * load(shares, at + hand * GRID)
