"""Discounted CFR at decision nodes: regret matching, the regret update and the strategy sum."""

from typing import NamedTuple

from pokertui.core.arrays import Array, Floats, Ints
from pokertui.core.jit import step, unrolled
from pokertui.core.postflop.engine.lanes import fill, if_above, load, prefetch, store
from pokertui.core.postflop.engine.packing import dither_for, recall, remember
from pokertui.core.postflop.engine.tables import ACTION, ACTOR, AHEAD, CHILD_ROW, COUNT, REACH_ROW, ROW, Span
from pokertui.core.postflop.engine.weights import is_locked, weight
from pokertui.core.postflop.spot import Schedule


class Training(NamedTuple):
    """One iteration's job."""

    regrets: Array
    sums: Array  # of reach times strategy; normalised, they are the average strategy
    keep_positive: float  # the share of old regret that is kept
    keep_negative: float
    keep_sum: float
    blend: float
    dither: int  # for 16-bit storage


def training(regrets: Array, sums: Array, schedule: Schedule, done: int) -> Training:
    """The job for the iteration that follows `done` others."""

    def kept(exponent: float) -> float:
        return float(done**exponent / (done**exponent + 1)) if done else 0.0

    # Forgetting all negative regret before each update is the same as clipping it after the one before.
    negative = 0.0 if schedule.regret_floor else kept(schedule.beta)
    keep_sum = float((done / (done + 1)) ** schedule.gamma)
    return Training(regrets, sums, kept(schedule.alpha), negative, keep_sum, float(schedule.blend), dither_for(done))


@step
def pass_down(job: Training, nodes: Ints, span: Span, reach: Floats) -> None:
    """Split the opponent's reach among its actions. The split is also what its strategy sum gains."""
    for node in nodes:
        if node[ACTOR] != span.me:
            if is_locked(node, span):
                _split(job, node, node[COUNT], True, span, reach)
            elif node[COUNT] == 2:
                _split(job, node, 2, False, span, reach)
            elif node[COUNT] == 3:
                _split(job, node, 3, False, span, reach)
            else:
                _split(job, node, node[COUNT], False, span, reach)


@unrolled
def _split(job: Training, node: Ints, count: int, locked: bool, span: Span, reach: Floats) -> None:
    regrets, sums, keep = job.regrets, job.sums, fill(job.keep_sum)
    at, row, child = span.base + node[ACTION] * span.width, node[REACH_ROW] * span.stride, node[CHILD_ROW] * span.stride
    for slot in range(0, span.width, 8):
        total = weight(recall(regrets, at), locked, node, span, at)
        for action in range(1, count):
            total = total + weight(recall(regrets, at + 8 * action), locked, node, span, at + 8 * action)
        scale = load(reach, row + slot) / total
        for action in range(count):
            if action % 2 == 0:
                prefetch(regrets, at + AHEAD)
                prefetch(sums, at + AHEAD)
            share = weight(recall(regrets, at), locked, node, span, at) * scale
            store(reach, child + action * span.stride + slot, share)
            remember(sums, at, recall(sums, at) * keep + share, job.dither)
            at += 8


@step
def pass_up(job: Training, nodes: Ints, span: Span, values: Floats) -> None:
    """Carry my values from the leaves to the roots, updating my regrets on the way."""
    value = values[0]
    for index in range(len(nodes) - 1, -1, -1):
        node = nodes[index]
        if is_locked(node, span):
            _gather(job, node, node[COUNT], True, span, value)
        elif node[COUNT] == 2:
            _gather(job, node, 2, False, span, value)
        elif node[COUNT] == 3:
            _gather(job, node, 3, False, span, value)
        else:
            _gather(job, node, node[COUNT], False, span, value)


@unrolled
def _gather(job: Training, node: Ints, count: int, locked: bool, span: Span, value: Floats) -> None:
    row, child, stride = node[ROW] * span.stride, node[CHILD_ROW] * span.stride, span.stride
    if node[ACTOR] != span.me:  # the opponent's frequencies are already in the children's values
        for slot in range(0, span.width, 8):
            total = load(value, child + slot)
            for action in range(1, count):
                total = total + load(value, child + action * stride + slot)
            store(value, row + slot, total)
        return

    regrets, zero = job.regrets, fill(0.0)
    positive, negative, blend = fill(job.keep_positive), fill(job.keep_negative), fill(job.blend)
    at = span.base + (node[ACTION] + count) * span.width
    for slot in range(span.width - 8, -1, -8):  # backwards, as the nodes go, so that memory is one stream
        at -= 8 * count
        # 1. The value of the current strategy.
        total = weight(recall(regrets, at), locked, node, span, at)
        weighted = total * load(value, child + slot)
        for action in range(1, count):
            share = weight(recall(regrets, at + 8 * action), locked, node, span, at + 8 * action)
            total = total + share
            weighted = weighted + share * load(value, child + action * stride + slot)
        current = weighted / total
        # 2. Discount each regret and add the new one.
        total, weighted = zero, zero
        for action in range(count):
            if action % 2 == 0:
                prefetch(regrets, at - AHEAD + 8 * action)
            old, advantage = recall(regrets, at + 8 * action), load(value, child + action * stride + slot) - current
            regret = old * if_above(old, zero, positive, negative) + advantage
            remember(regrets, at + 8 * action, regret, job.dither)
            share = weight(regret, locked, node, span, at + 8 * action)
            total, weighted = total + share, weighted + share * advantage
        # 3. Pass up a value part of the way to that of the updated strategy.
        store(value, row + slot, current + blend * (weighted / total))
