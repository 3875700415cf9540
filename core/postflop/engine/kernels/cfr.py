"""Discounted CFR (Brown and Sandholm, 2019) at decision nodes. `walk.py` numbers the steps of a whole pass.

On the way down, the opponent's decisions do regret matching and update the average strategy. On the way up, mine
turn counterfactual values into regrets. Each loop over slots handles WIDTH hands at once.
"""

from pokertui.core.arrays import Floats, Ints
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import (
    fill,
    if_above,
    item,
    larger,
    load,
    prefetch,
    smaller,
    store,
)
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels.forecasts import forecast_in, with_forecast
from pokertui.core.postflop.engine.kernels.packing import add_to_average, load_average, load_regret, store_regret
from pokertui.core.postflop.engine.kernels.tables import (
    ACTION,
    AHEAD,
    AVERAGE_REACH_ROW,
    BLEND,
    CHILD_ROW,
    COUNT,
    CUMULATIVE,
    DITHER,
    KEEP_NEGATIVE,
    KEEP_POSITIVE,
    LAST_OPTIMISM,
    LEAST,
    NEWEST,
    OPTIMISM,
    PARENT_ROW,
    PRIOR_ROW,
    REACH_ROW,
    SPARE_ROW,
    Span,
    Training,
)
from pokertui.core.postflop.engine.kernels.weights import is_locked, weight

_UNREACHED = 1e-14  # far above what TINY lets through, so that a hand that no longer arrives keeps its average


@kernel
def pass_down(job: Training, nodes: Ints, routes: Ints, span: Span, reach: Floats) -> None:
    """Split the opponent's reach among its actions, and move its average strategy towards that split."""
    for node in nodes:
        if is_locked(node, span):
            _split(job, node, node[COUNT], True, routes[node[ACTION] :], span, reach)
        elif node[COUNT] == 2:
            _split(job, node, 2, False, routes[node[ACTION] :], span, reach)
        elif node[COUNT] == 3:
            _split(job, node, 3, False, routes[node[ACTION] :], span, reach)
        elif node[COUNT] == 4:
            _split(job, node, 4, False, routes[node[ACTION] :], span, reach)
        else:
            _split(job, node, node[COUNT], False, routes[node[ACTION] :], span, reach)


@unrolled
def _split(job: Training, node: Ints, count: int, locked: bool, routes: Ints, span: Span, reach: Floats) -> None:
    regrets, average, stride, one = job.regrets, job.average, span.stride, fill(1.0)
    newest, least, dither = fill(job.factors[0, NEWEST]), fill(job.factors[0, LEAST]), fill(job.factors[0, DITHER])
    at, average_at = span.regrets + node[ACTION] * span.width, span.average + node[CUMULATIVE] * span.width
    reach_row, average_reach_row = node[REACH_ROW] * stride, node[AVERAGE_REACH_ROW] * stride
    for slot in range(0, span.width, WIDTH):
        # 2a. Regret matching: each action is played in proportion to its positive regret.
        total = weight(load_regret(regrets, at), locked, node, span, at)
        for action in range(1, count):
            total = total + weight(load_regret(regrets, at + WIDTH * action), locked, node, span, at + WIDTH * action)
        arriving, average_reach, scale = (
            load(reach, reach_row + slot),
            load(reach, average_reach_row + slot),
            one / total,
        )
        # 2b. The average weighs each iteration by its reach, so this one's share is its part in the average reach.
        pull = larger(smaller(newest * arriving / larger(average_reach, fill(_UNREACHED)), one), least)
        running, below = fill(0.0), fill(0.0)
        for action in range(count):
            prefetch(regrets, at + AHEAD)
            share, above = weight(load_regret(regrets, at), locked, node, span, at) * scale, one
            # 2c. Move the average strategy's cumulative frequency towards the current one's.
            if action < count - 1:
                prefetch(average, average_at + AHEAD)
                running, before = running + share, load_average(average, average_at)
                change = pull * (running - before)
                add_to_average(average, average_at, change, dither)
                above, average_at = before + change, average_at + WIDTH
            # 2d. Send both reaches on down this action, where anything will read them.
            if item(routes, 2 * action) != SPARE_ROW:
                store(reach, item(routes, 2 * action) * stride + slot, arriving * share)
            if item(routes, 2 * action + 1) != SPARE_ROW:
                store(reach, item(routes, 2 * action + 1) * stride + slot, average_reach * (above - below))
            below, at = above, at + WIDTH


@kernel
def pass_up(job: Training, nodes: Ints, scales: Floats, span: Span, values: Floats) -> None:
    """Carry my values from the ends to the roots, updating my regrets on the way."""
    for index in range(len(nodes) - 1, -1, -1):
        node = nodes[index]
        if is_locked(node, span):
            _gather(job, node, node[COUNT], True, scales[index], span, values[0])
        elif node[COUNT] == 2:
            _gather(job, node, 2, False, scales[index], span, values[0])
        elif node[COUNT] == 3:
            _gather(job, node, 3, False, scales[index], span, values[0])
        elif node[COUNT] == 4:
            _gather(job, node, 4, False, scales[index], span, values[0])
        else:
            _gather(job, node, node[COUNT], False, scales[index], span, values[0])


@unrolled
def _gather(job: Training, node: Ints, count: int, locked: bool, scales: Floats, span: Span, value: Floats) -> None:
    regrets, stride, zero = job.regrets, span.stride, fill(0.0)
    positive, negative = fill(job.factors[0, KEEP_POSITIVE]), fill(job.factors[0, KEEP_NEGATIVE])
    blend, dither = fill(job.factors[0, BLEND]), fill(job.factors[0, DITHER])
    optimism = fill(job.factors[0, OPTIMISM + 2 * span.street])
    last_optimism = fill(job.factors[0, LAST_OPTIMISM + 2 * span.street])
    scale, lift = fill(scales[0]), fill(scales[1])
    child, parent, prior = node[CHILD_ROW] * stride, node[PARENT_ROW] * stride, node[PRIOR_ROW] * stride
    at = span.regrets + (node[ACTION] + count) * span.width
    for slot in range(span.width - WIDTH, -1, -WIDTH):  # backwards, as the nodes go, so that memory is one stream
        at -= WIDTH * count
        # 4a. The counterfactual value of the current strategy.
        first = load(value, child + slot)
        total = weight(load_regret(regrets, at), locked, node, span, at)
        weighted = total * (scale * first)
        for action in range(1, count):
            share = weight(load_regret(regrets, at + WIDTH * action), locked, node, span, at + WIDTH * action)
            total, weighted = total + share, weighted + share * load(value, child + action * stride + slot)
        current = weighted / total
        # 4b. Discount each regret, and add the action's advantage over that value. Expect part of it again next time.
        total, weighted = zero, zero
        for action in range(count):
            place = at + WIDTH * action
            prefetch(regrets, place - AHEAD)
            advantage = (load(value, child + action * stride + slot) if action else scale * first) - current
            stored = load_regret(regrets, place)
            old = stored - if_above(last_optimism, zero, forecast_in(regrets, stored), zero)
            regret = old * if_above(old, zero, positive, negative) + advantage
            regret = if_above(optimism, zero, with_forecast(regrets, regret, optimism * advantage), regret)
            store_regret(regrets, place, regret, dither)
            share = weight(regret, locked, node, span, place)
            total, weighted = total + share, weighted + share * advantage
        # 4c. Pass up a value part of the way to that of the updated strategy.
        store(value, parent + slot, load(value, prior + slot) + lift * first + current + blend * (weighted / total))
