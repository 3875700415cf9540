"""The value of a fixed strategy at decision nodes, and what a best response would gain on it.

It reads only the strategy, and writes nothing that CFR reads. Layer 0 of the values is the strategy's own;
layer 1 is the gain, carried by itself so that it is never the small difference of two large totals.
"""

from typing import NamedTuple

from pokertui.core.arrays import Array, Floats, Ints
from pokertui.core.jit import step, unrolled
from pokertui.core.postflop.engine.lanes import fill, larger, load, prefetch, store
from pokertui.core.postflop.engine.packing import recall
from pokertui.core.postflop.engine.tables import ACTION, ACTOR, AHEAD, CHILD_ROW, COUNT, REACH_ROW, ROW, Span
from pokertui.core.postflop.engine.weights import if_fixed, is_locked, weight


class Measuring(NamedTuple):
    """A best-response job."""

    strategy: Array  # weights that are normalised at each node and slot


@step
def pass_down(job: Measuring, nodes: Ints, span: Span, reach: Floats) -> None:
    """Follow the opponent's strategy to find its reach at every node."""
    for node in nodes:
        if node[ACTOR] != span.me:
            if is_locked(node, span):
                _follow(job, node, node[COUNT], True, span, reach)
            elif node[COUNT] == 2:
                _follow(job, node, 2, False, span, reach)
            else:
                _follow(job, node, node[COUNT], False, span, reach)


@unrolled
def _follow(job: Measuring, node: Ints, count: int, locked: bool, span: Span, reach: Floats) -> None:
    strategy = job.strategy
    at, row, child = span.base + node[ACTION] * span.width, node[REACH_ROW] * span.stride, node[CHILD_ROW] * span.stride
    for slot in range(0, span.width, 8):
        total = fill(0.0)
        for action in range(count):
            prefetch(strategy, at + AHEAD + 8 * action)
            total = total + weight(recall(strategy, at + 8 * action), locked, node, span, at + 8 * action)
        scale = load(reach, row + slot) / total
        for action in range(count):
            share = weight(recall(strategy, at), locked, node, span, at)
            store(reach, child + action * span.stride + slot, share * scale)
            at += 8


@step
def pass_up(job: Measuring, nodes: Ints, span: Span, values: Floats) -> None:
    """Carry my values and gains from the leaves to the roots."""
    for index in range(len(nodes) - 1, -1, -1):
        node = nodes[index]
        if node[ACTOR] != span.me:
            _add_up(node, span, values[0], values[1])
        elif is_locked(node, span):
            _choose(job, node, node[COUNT], True, span, values[0], values[1])
        elif node[COUNT] == 2:
            _choose(job, node, 2, False, span, values[0], values[1])
        else:
            _choose(job, node, node[COUNT], False, span, values[0], values[1])


@unrolled
def _add_up(node: Ints, span: Span, value: Floats, gain: Floats) -> None:
    row, child, count = node[ROW] * span.stride, node[CHILD_ROW] * span.stride, node[COUNT]
    for slot in range(0, span.width, 8):
        values, gains = load(value, child + slot), load(gain, child + slot)
        for action in range(1, count):
            at = child + action * span.stride + slot
            values, gains = values + load(value, at), gains + load(gain, at)
        store(value, row + slot, values)
        store(gain, row + slot, gains)


@unrolled
def _choose(job: Measuring, node: Ints, count: int, locked: bool, span: Span, value: Floats, gain: Floats) -> None:
    strategy = job.strategy
    row, child = node[ROW] * span.stride, node[CHILD_ROW] * span.stride
    at = span.base + (node[ACTION] + count) * span.width
    for slot in range(span.width - 8, -1, -8):
        at -= 8 * count
        total, weighted, later = fill(0.0), fill(0.0), fill(0.0)
        for action in range(count):
            prefetch(strategy, at - AHEAD + 8 * action)
            below = child + action * span.stride + slot
            share = weight(recall(strategy, at + 8 * action), locked, node, span, at + 8 * action)
            total, weighted, later = (
                total + share,
                weighted + share * load(value, below),
                later + share * load(gain, below),
            )
        played, best = weighted / total, fill(0.0)
        for action in range(count):
            below = child + action * span.stride + slot
            best = larger(load(value, below) - played + load(gain, below), best)
        store(value, row + slot, played)
        # A locked hand cannot deviate here, so it gains only what it can further on.
        store(gain, row + slot, if_fixed(node, span, at, later / total, best) if locked else best)
