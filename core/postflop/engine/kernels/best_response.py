"""The value of the average strategy at decision nodes, and what a best response would gain on it.

It reads only that strategy, and writes nothing that CFR reads. Layer 0 of the values is the strategy's own;
layer 1 is the gain, carried by itself so that it is never the small difference of two large totals.
"""

from pokertui.core.arrays import Array, Floats, Ints
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import Lanes, fill, item, larger, load, prefetch, store
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels.packing import load_average
from pokertui.core.postflop.engine.kernels.tables import (
    ACTION,
    AHEAD,
    CHILD_ROW,
    COUNT,
    CUMULATIVE,
    PARENT_ROW,
    PRIOR_ROW,
    REACH_ROW,
    Measuring,
    Span,
)
from pokertui.core.postflop.engine.kernels.weights import if_fixed, is_locked


@unrolled
def _cumulative(average: Array, at: int, action: int, count: int, below: Lanes) -> Lanes:
    """Where an action's share of the strategy ends. Rounding may leave that just under the one before."""
    return larger(load_average(average, at + WIDTH * action) if action < count - 1 else fill(1.0), below)


@kernel
def pass_down(job: Measuring, nodes: Ints, routes: Ints, span: Span, reach: Floats) -> None:
    """Follow the opponent's strategy to find its reach at every end."""
    for node in nodes:
        if node[COUNT] == 2:
            _follow(job.average, node, 2, routes[node[ACTION] :], span, reach)
        else:
            _follow(job.average, node, node[COUNT], routes[node[ACTION] :], span, reach)


@unrolled
def _follow(average: Array, node: Ints, count: int, routes: Ints, span: Span, reach: Floats) -> None:
    at, row = span.average + node[CUMULATIVE] * span.width, node[REACH_ROW] * span.stride
    for slot in range(0, span.width, WIDTH):
        prefetch(average, at + AHEAD)
        arriving, below = load(reach, row + slot), fill(0.0)
        for action in range(count):
            above = _cumulative(average, at, action, count, below)
            store(reach, item(routes, 2 * action) * span.stride + slot, arriving * (above - below))
            below = above
        at += WIDTH * (count - 1)


@kernel
def pass_up(job: Measuring, nodes: Ints, scales: Floats, span: Span, values: Floats) -> None:
    """Carry my values and gains from the ends to the roots."""
    for index in range(len(nodes) - 1, -1, -1):
        node = nodes[index]
        if node[COUNT] == 2:
            _choose(job.average, node, 2, scales[index], span, values)
        else:
            _choose(job.average, node, node[COUNT], scales[index], span, values)


@unrolled
def _choose(average: Array, node: Ints, count: int, scales: Floats, span: Span, values: Floats) -> None:
    value, gain, stride, locked = values[0], values[1], span.stride, is_locked(node, span)
    child, parent, prior = node[CHILD_ROW] * stride, node[PARENT_ROW] * stride, node[PRIOR_ROW] * stride
    at, scale, lift = span.average + (node[CUMULATIVE] + count - 1) * span.width, fill(scales[0]), fill(scales[1])
    for slot in range(span.width - WIDTH, -1, -WIDTH):
        at -= WIDTH * (count - 1)
        prefetch(average, at - AHEAD)
        # 4a. The value of the average strategy, and the gain that lies further on if it is followed here.
        first, below = load(value, child + slot), _cumulative(average, at, 0, count, fill(0.0))
        played, later = below * (scale * first), below * load(gain, child + slot)
        for action in range(1, count):
            above, row = _cumulative(average, at, action, count, below), child + action * stride + slot
            played, later = played + (above - below) * load(value, row), later + (above - below) * load(gain, row)
            below = above
        # 4b. A best response takes the action whose advantage and later gain are largest.
        # An action that a lock fixes offers only what the hand gains by playing as it does here.
        best, mixes = scale * first - played + load(gain, child + slot), span.regrets + node[ACTION] * span.width
        if locked:
            best = if_fixed(node, span, mixes + count * slot, later, best)
        for action in range(1, count):
            row = child + action * stride + slot
            offered = load(value, row) - played + load(gain, row)
            if locked:
                offered = if_fixed(node, span, mixes + count * slot + WIDTH * action, later, offered)
            best = larger(offered, best)
        # 4c. Pass both up.
        store(value, parent + slot, load(value, prior + slot) + lift * first + played)
        store(gain, parent + slot, load(gain, prior + slot) + best)
