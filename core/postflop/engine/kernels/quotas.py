"""Overall frequencies, kept by a reward: the Lagrangian method of Davis, Waugh and Bowling (2019).

A quota asks that some actions are taken a share of the time. Each hand is paid a reward for taking them, less that
share of the reward for arriving at all, so a strategy that keeps the quota earns nothing by it. The reward rises while
the actions are too rare, and falls while they are too common. With any reward, a best response earns at least what the
best strategy that keeps the quota does, so its gain is an upper bound.

Hands count as they do in the frequencies that are shown: by their reach times the opponent's that they can meet.
"""

import math

from pokertui.core.arrays import Floats
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import fill, if_above, item, load, store, summed
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels.forms import padded
from pokertui.core.postflop.engine.kernels.tables import (
    ACTION,
    AVERAGE_REACH_ROW,
    AVERAGE_REWARD,
    BASE_REWARD,
    CHILD_ROW,
    COMBOS,
    COUNT,
    COUNTED,
    ERRORS,
    MET,
    NEWEST,
    PARENT_ROW,
    REWARD,
    REWARDED,
    SLOTS,
    Measuring,
    Quotas,
    Scratch,
    Stage,
    Training,
)

_NEVER = 1e-30  # of the weight of a pair of hands
_FAINT = 0.05  # of each combo, on average
_TRACE = 1e-12  # of a combo, which arrives everywhere. Rounding may leave less than none
# How the reward answers an error in the frequency: at once, and for good. These are in pots, before the errors so far
# damp them.
_AT_ONCE, _FOR_GOOD = 1.5, 1.0
_FIRST_DAMPING, _MORE_DAMPING = 0.2, 0.01  # added to the squared errors, at the start and with each iteration


@kernel
def steer(job: Training, stage: Stage, scratch: Scratch, board: int, chunk: int) -> None:
    """Once the opponent's reach has gone down: note what my hands meet, and set the opponent's rewards."""
    plan, start, end = stage.plan, stage.plan.chunks[chunk], stage.plan.chunks[chunk + 1]
    for place in range(start[REWARDED], end[REWARDED]):
        at = stage.quotas[0].met_starts[board, place]
        if at >= 0:
            total = _meet(stage, scratch, board, plan.rewarded[place, 1] * stage.stride, at)
            _average(stage.quotas[0], board, place, total, job.factors[0, NEWEST])
    quotas = stage.quotas[1]
    for place in range(start[COUNTED], end[COUNTED]):
        for quota in range(quotas.firsts[place], quotas.firsts[place + 1]):
            share = quotas.shares[board, quota]
            if share >= 0:
                arriving, taken = _count(stage, scratch.reach, board, place, quota)
                usual = _weigh(
                    stage, scratch.reach, plan.other[plan.counted[place], AVERAGE_REACH_ROW], board, place, quota
                )
                error = (taken - share * arriving) / max(arriving, usual, _NEVER)
                _answer(quotas, board, place, quota, error)


@kernel
def measure(job: Measuring, stage: Stage, scratch: Scratch, board: int, chunk: int) -> None:
    """Count the opponent's average strategy. What its hands meet is as the last iteration left it."""
    quotas = stage.quotas[1]
    for place in range(stage.plan.chunks[chunk, COUNTED], stage.plan.chunks[chunk + 1, COUNTED]):
        for quota in range(quotas.firsts[place], quotas.firsts[place + 1]):
            if quotas.shares[board, quota] >= 0:
                arriving, taken = _count(stage, scratch.reach, board, place, quota)
                quotas.measured[board, quota, 0], quotas.measured[board, quota, 1] = arriving, taken


@unrolled
def _meet(stage: Stage, scratch: Scratch, board: int, row: int, at: int) -> float:
    """A hand meets all of the reach in the row, less what holds either of its cards.

    Only its proportions matter to a quota. A faint reach is scaled up, so that a quota holds even on a line that the
    opponent has given up: otherwise a strategy that breaks it could keep him away.
    """
    holding, reach, total = scratch.holding, scratch.reach, 0.0
    combos, slots, met = stage.other.combos[board], stage.own.slots[board], stage.quotas[0].met
    for card in range(52):
        holding[card] = 0
    for combo in range(stage.other.sizes[board, COMBOS]):
        weight = max(reach[row + item(combos, 3 * combo + 2) // WIDTH], _TRACE)
        holding[item(combos, 3 * combo) // WIDTH] += weight
        holding[item(combos, 3 * combo + 1) // WIDTH] += weight
        total += weight
    scale = max(_FAINT * stage.other.sizes[board, COMBOS] / max(total, _NEVER), 1.0)
    for slot in range(stage.own.sizes[board, SLOTS]):
        blocked = holding[item(slots, 4 * slot) // WIDTH] + holding[item(slots, 4 * slot + 1) // WIDTH]
        met[at + slot] = scale * max(total - blocked + max(reach[row + item(slots, 4 * slot + 2) // WIDTH], 0.0), 0.0)
    return scale * total


@unrolled
def _average(quotas: Quotas, board: int, place: int, total: float, newest: float) -> None:
    """What is averaged is a reward times the reach that it is paid for, which changes as the opponent does."""
    for quota in range(quotas.firsts[place], quotas.firsts[place + 1]):
        state = quotas.state[board, quota]
        earlier = state[AVERAGE_REWARD] * state[MET] / max(total, _NEVER)
        state[AVERAGE_REWARD], state[MET] = earlier + newest * (state[REWARD] - earlier), total


@kernel
def _count(stage: Stage, reach: Floats, board: int, place: int, quota: int) -> tuple[float, float]:
    """The opponent's weight that arrives at a decision, and that takes the quota's actions."""
    node, arriving, taken = stage.plan.other[stage.plan.counted[place]], 0.0, 0.0
    for action in range(node[COUNT]):
        weight = _weigh(stage, reach, stage.plan.routes[node[ACTION] + action, 0], board, place, quota)
        arriving, taken = arriving + weight, taken + weight * stage.quotas[1].actions[quota, action]
    return arriving, taken


@kernel
def _weigh(stage: Stage, reach: Floats, row: int, board: int, place: int, quota: int) -> float:
    quotas, sums = stage.quotas[1], fill(0.0)
    counts, at = quotas.counts[quotas.hands[quota], board], quotas.met_starts[board, place]
    for slot in range(0, padded(stage.other.sizes[board, SLOTS]), WIDTH):
        sums = sums + load(reach, row * stage.stride + slot) * load(quotas.met, at + slot) * load(counts, slot)
    return summed(sums)


@unrolled
def _answer(quotas: Quotas, board: int, place: int, quota: int, error: float) -> None:
    state, pot, most = quotas.state[board, quota], quotas.pots[place, 0], quotas.pots[place, 1]
    state[ERRORS] += error * error + _MORE_DAMPING
    step = pot * error / math.sqrt(_FIRST_DAMPING + state[ERRORS])
    state[BASE_REWARD] = min(max(state[BASE_REWARD] - _FOR_GOOD * step, -most), most)
    state[REWARD] = state[BASE_REWARD] - _AT_ONCE * step


@kernel
def reward(stage: Stage, board: int, place: int, column: int, values: Floats, is_after: bool) -> None:
    """Pay one of my decisions its rewards, from this column of the state.

    The first action's row may be no plain value. So before the decision is valued, each other action gets its lead
    over the first, and afterwards the decision as a whole gets what the first is paid.
    """
    quotas, node = stage.quotas[0], stage.plan.own[stage.plan.rewarded[place, 0]]
    for quota in range(quotas.firsts[place], quotas.firsts[place + 1]):
        share = quotas.shares[board, quota]
        if share >= 0:
            amount, first = quotas.state[board, quota, column], 1.0 * quotas.actions[quota, 0]
            if is_after:
                _pay(stage, board, place, quota, amount * (first - share), values[node[PARENT_ROW] * stage.stride :])
            else:
                for action in range(1, node[COUNT]):
                    lead = quotas.actions[quota, action] - first
                    if lead:
                        row = (node[CHILD_ROW] + action) * stage.stride
                        _pay(stage, board, place, quota, amount * lead, values[row:])


@kernel
def _pay(stage: Stage, board: int, place: int, quota: int, amount: float, row: Floats) -> None:
    quotas, zero = stage.quotas[0], fill(0.0)
    counts, at = quotas.counts[quotas.hands[quota], board], quotas.met_starts[board, place]
    for slot in range(0, padded(stage.own.sizes[board, SLOTS]), WIDTH):
        paid = if_above(load(counts, slot), zero, fill(amount) * load(quotas.met, at + slot), zero)
        store(row, slot, load(row, slot) + paid)
