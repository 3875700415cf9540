"""One player's pass over a board. Each board is visited once, and all its betting rounds run there.

The job decides what happens at decisions. The walk is compiled once for each kind of job, with no test at run time.
Reach and values pass between boards as [layer] lanes. On each board:

1. The opponent's reach arrives from the board before, and is put in this board's order of hands.
2. It goes down the betting, split at each of the opponent's decisions (`pass_down`).
3. Each end is valued: a showdown by `terminals.py`, and a chance node by these same steps on each next card.
4. My values come back up the betting, through each of my decisions (`pass_up`).
5. They return to the board before, weighted by the chance of this card.
"""

from pokertui.core.arrays import Floats, Ints
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import fill, item, load, store
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels import best_response, cfr, quotas
from pokertui.core.postflop.engine.kernels.all_ins import value_all_ins
from pokertui.core.postflop.engine.kernels.choosing import Job, by_job, if_quotas
from pokertui.core.postflop.engine.kernels.forms import clear, from_parent, padded, to_lanes, to_rows
from pokertui.core.postflop.engine.kernels.tables import (
    AVERAGE,
    AVERAGE_REWARD,
    BATCH,
    BLOCK,
    OTHER,
    OWN,
    REGRETS,
    REWARD,
    REWARDED,
    SLOTS,
    Hands,
    Scratch,
    Span,
    Stage,
)
from pokertui.core.postflop.engine.kernels.terminals import value_exits, value_showdowns

_pass_down = by_job(cfr.pass_down, best_response.pass_down)
_pass_up = by_job(cfr.pass_up, best_response.pass_up)
_watch_quotas = by_job(quotas.steer, quotas.measure)


@kernel
def _pass_up_with_rewards(
    job: Job, stage: Stage, span: Span, values: Floats, board: int, chunk: int, layer: int
) -> None:
    """From the chunk's last decision back to its first that has a quota. A best response's rewards go to its gain."""
    plan, last = stage.plan, stage.plan.chunks[chunk + 1, OWN]
    for place in range(plan.chunks[chunk + 1, REWARDED] - 1, plan.chunks[chunk, REWARDED] - 1, -1):
        at = plan.rewarded[place, 0]
        for first in (at + 1, at):
            _pass_up(job, plan.own[first:last], plan.scales[first:], span, values)
            quotas.reward(stage, board, place, AVERAGE_REWARD if layer else REWARD, values[layer], first == at)
            last = first


_count_quotas, _pay_rewards = if_quotas(_watch_quotas), if_quotas(_pass_up_with_rewards)


@kernel
def play_rivers(job: Job, river: Stage, scratch: Scratch, bounds: Ints, arriving: Floats, returning: Floats) -> None:
    """All five steps on the rivers from `bounds[0]` up to `bounds[1]`. Their values are added up in `returning`."""
    chunks, end_values = river.plan.chunks, river.plan.end_values
    clear(returning)
    for board in range(bounds[0], bounds[1]):
        if river.families[board, 0] != board:
            continue
        for chunk in range(len(chunks) - 1):
            first, end = chunks[chunk, BATCH], chunks[chunk + 1, BATCH]
            _descend(job, river, scratch, board, chunk, arriving)
            # 3. Value the showdowns.
            value_showdowns(river, scratch, board, first, end)
            for layer in range(1, len(returning)):
                _gain_nothing(river, board, end_values[WIDTH * first : WIDTH * end], scratch.value[layer])
            _ascend(job, river, scratch, board, chunk, returning)


@kernel
def enter(job: Job, stage: Stage, scratch: Scratch, board: int, arriving: Floats, leaving: Floats) -> None:
    """Before the river: take the opponent's reach down to the chance nodes. All rounds are in one chunk."""
    plan, stride, width = stage.plan, stage.stride, padded(stage.other.sizes[board, SLOTS])
    _descend(job, stage, scratch, board, len(plan.chunks) - 2, arriving)
    for layer in range(len(leaving)):
        for batch in range(len(plan.payoffs)):
            to_lanes(
                scratch.reach, plan.end_reach[layer], batch, stride, width, leaving[layer, WIDTH * stride * batch :]
            )


@kernel
def leave(job: Job, stage: Stage, scratch: Scratch, board: int, left: Floats, dealt: Floats, returning: Floats) -> None:
    """Bring the next street's values up from the chance nodes. `left` is what `enter` sent there."""
    plan, stride, width = stage.plan, stage.stride, padded(stage.own.sizes[board, SLOTS])
    # 3. Value the chance nodes.
    if len(stage.all_ins):
        value_all_ins(stage, board, left[0], dealt[0])
    value_exits(stage, scratch, board, left[0], dealt[0])
    for layer in range(1, len(dealt)):
        for batch in range(len(plan.payoffs)):
            to_rows(dealt[layer, WIDTH * stride * batch :], plan.end_values, batch, stride, width, scratch.value[layer])
    clear(returning)
    _ascend(job, stage, scratch, board, len(plan.chunks) - 2, returning)


@kernel
def _descend(job: Job, stage: Stage, scratch: Scratch, board: int, chunk: int, arriving: Floats) -> None:
    plan, stride, span = stage.plan, stage.stride, _span(stage, stage.other, board)
    start, end, slots = plan.chunks[chunk], plan.chunks[chunk + 1], stage.other.slots[board]
    # 1. Into this board's order of hands.
    for layer in range(len(arriving)):
        for block in range(start[BLOCK], end[BLOCK]):
            from_parent(arriving[layer], slots, plan.root_reach[layer], block, stride, span.width, scratch.reach)
    # 2. Down the betting.
    _pass_down(job, plan.other[start[OTHER] : end[OTHER]], plan.routes, span, scratch.reach)
    _count_quotas(job, stage, scratch, board, chunk)


@kernel
def _ascend(job: Job, stage: Stage, scratch: Scratch, board: int, chunk: int, returning: Floats) -> None:
    plan, stride, span = stage.plan, stage.stride, _span(stage, stage.own, board)
    start, end = plan.chunks[chunk], plan.chunks[chunk + 1]
    for layer in range(1, len(returning)):
        _gain_nothing(stage, board, plan.end_met[WIDTH * start[BATCH] : WIDTH * end[BATCH]], scratch.value[layer])
    # 4. Up the betting.
    _pay_rewards(job, stage, span, scratch.value, board, chunk, len(returning) - 1)
    last = plan.rewarded[start[REWARDED], 0] if start[REWARDED] < end[REWARDED] else end[OWN]
    _pass_up(job, plan.own[start[OWN] : last], plan.scales[start[OWN] :], span, scratch.value)
    # 5. Back into the parent's order of hands.
    for layer in range(len(returning)):
        for block in range(start[BLOCK], end[BLOCK]):
            to_lanes(scratch.value[layer], plan.root_values, block, stride, span.width, scratch.mine)
            _add_to_parent(stage.own, stage.families, board, scratch.mine, returning[layer, WIDTH * stride * block :])


@unrolled
def _add_to_parent(hands: Hands, families: Ints, leader: int, mine: Floats, totals: Floats) -> None:
    """For this board, and for any others that it stands in for."""
    board = leader
    while board >= 0:
        slots, shares, stand_ins = hands.slots[board], hands.shares[board], hands.stand_ins[board]
        for slot in range(hands.sizes[board, SLOTS]):
            at, source = item(slots, 4 * slot + 3), WIDTH * slot if board == leader else item(stand_ins, slot)
            store(totals, at, load(totals, at) + fill(shares[slot]) * load(mine, source))
        board = families[board, 1]


@unrolled
def _span(stage: Stage, hands: Hands, board: int) -> Span:
    sizes, locks = hands.sizes[board], stage.lock_starts[board]
    return Span(
        stage.street, stage.stride, sizes[REGRETS], sizes[AVERAGE], padded(sizes[SLOTS]), locks, stage.lock_mixes
    )


@unrolled
def _gain_nothing(stage: Stage, board: int, rows: Ints, gain: Floats) -> None:
    """Once the hand is over, a best response can do no better."""
    for row in rows:
        clear(gain[row * stage.stride : row * stage.stride + padded(stage.own.sizes[board, SLOTS])])
