"""One player's pass over the boards. Each board is visited once, and all its betting rounds run there.

The job decides what happens at decisions. The walk is compiled once for each kind of job, with no test at run time.
"""

from collections.abc import Callable
from typing import Any

from numba.extending import overload

from pokertui.core.arrays import Floats, Ints
from pokertui.core.jit import OPTIONS, kernel, step, unrolled
from pokertui.core.postflop.engine import best_response, cfr
from pokertui.core.postflop.engine.lanes import claim, fill, item, load, store
from pokertui.core.postflop.engine.tables import (
    BASE,
    BATCH,
    BLOCK,
    NODE,
    SLOTS,
    Crew,
    Hands,
    Relay,
    Scratch,
    Span,
    Stage,
)
from pokertui.core.postflop.engine.terminals import padded, to_lanes, to_rows, value_terminals

Job = cfr.Training | best_response.Measuring
NodePass = Callable[[Any, Ints, Span, Floats], None]


def _by_job(when_training: NodePass, when_measuring: NodePass) -> NodePass:
    def either(job: Job, nodes: Ints, span: Span, rows: Floats) -> None:
        raise TypeError("only compiled code can call this")

    def choose(job: Any, nodes: Any, span: Any, rows: Any) -> NodePass:
        chosen = when_training if job.instance_class is cfr.Training else when_measuring
        return lambda job, nodes, span, rows: chosen(job, nodes, span, rows)

    overload(either, jit_options=OPTIONS, strict=False)(choose)
    return either


_pass_down = _by_job(cfr.pass_down, best_response.pass_down)
_pass_up = _by_job(cfr.pass_up, best_response.pass_up)


@unrolled
def span_of(stage: Stage, hands: Hands, board: int) -> Span:
    base, width = hands.sizes[board, BASE], padded(hands.sizes[board, SLOTS])
    return Span(stage.me, stage.stride, base, width, stage.lock_starts[board], stage.lock_mixes)


@kernel
def enter(job: Job, stage: Stage, scratch: Scratch, board: int, chunk: int, arriving: Floats, leaving: Floats) -> None:
    """Take the opponent's reach from the parent board down to this chunk's terminals and chance nodes."""
    plan, stride, slots = stage.plan, stage.stride, stage.other.slots[board]
    start, end, width = plan.chunks[chunk], plan.chunks[chunk + 1], padded(stage.other.sizes[board, SLOTS])
    # 1. Into this board's order of hands.
    for block in range(start[BLOCK], end[BLOCK]):
        for slot in range(width):
            store(scratch.theirs, 8 * slot, load(arriving, 8 * stride * block + item(slots, 4 * slot + 3)))
        to_rows(scratch.theirs, plan.roots, block, stride, width, scratch.reach)
    # 2. Down the betting.
    _pass_down(job, plan.nodes[start[NODE] : end[NODE]], span_of(stage, stage.other, board), scratch.reach)
    # 3. Folds and showdowns are valued here; chance nodes wait for the next street.
    value_terminals(stage, scratch, board, start[BATCH], end[BATCH])
    for block in range(len(plan.exit_reach) // 8):
        to_lanes(scratch.reach, plan.exit_reach, block, stride, width, leaving[8 * stride * block :])


@kernel
def leave(job: Job, stage: Stage, scratch: Scratch, board: int, chunk: int, dealt: Floats, returning: Floats) -> None:
    """Take my values up from the leaves, and add them to the parent board's. Both arrays are [layer] lanes."""
    plan, stride, slots, shares = stage.plan, stage.stride, stage.own.slots[board], stage.own.shares[board]
    start, end, count = plan.chunks[chunk], plan.chunks[chunk + 1], stage.own.sizes[board, SLOTS]
    width = padded(count)
    # 4. Chance nodes get the next street's values. Nothing can be gained at a terminal.
    for layer in range(len(returning)):
        for block in range(len(plan.exit_rows) // 8):
            to_rows(dealt[layer, 8 * stride * block :], plan.exit_rows, block, stride, width, scratch.value[layer])
    for layer in range(1, len(returning)):
        for row in plan.terminal_rows[8 * start[BATCH] : 8 * end[BATCH]]:
            _clear(scratch.value[layer, row * stride : row * stride + width])
    # 5. Up the betting.
    _pass_up(job, plan.nodes[start[NODE] : end[NODE]], span_of(stage, stage.own, board), scratch.value)
    # 6. Back into the parent's order of hands.
    for layer in range(len(returning)):
        totals = returning[layer]
        for block in range(start[BLOCK], end[BLOCK]):
            to_lanes(scratch.value[layer], plan.roots, block, stride, width, scratch.mine)
            for slot in range(count):
                at = 8 * stride * block + item(slots, 4 * slot + 3)
                store(totals, at, load(totals, at) + fill(shares[slot]) * load(scratch.mine, 8 * slot))


@step
def _clear(values: Floats) -> None:
    for at in range(0, values.size, 8):
        store(values, at, fill(0.0))


@step
def _rivers(job: Job, river: Stage, scratch: Scratch, bounds: Ints, arriving: Floats, returning: Floats) -> None:
    _clear(returning)
    for board in range(bounds[0], bounds[1]):
        for chunk in range(len(river.plan.chunks) - 1):
            # The river has no chance nodes, so the arrays passed for them are never touched.
            enter(job, river, scratch, board, chunk, arriving, arriving)
            leave(job, river, scratch, board, chunk, returning, returning)


@kernel
def work_on_rivers(job: Job, crew: Crew, river: Stage, scratch: Scratch, arriving: Floats) -> None:
    """One thread's part in a turn spot: groups of rivers, until none is left."""
    while True:
        task = claim(crew.next_task, 0)
        if task >= len(crew.results):
            return
        _rivers(job, river, scratch, crew.rivers[task:], arriving, crew.results[task])


@kernel
def work_on_turns(
    job: Job, crew: Crew, stages: tuple[Stage, Stage], scratch: tuple[Scratch, Scratch], arriving: Floats, relay: Relay
) -> None:
    """One thread's part in a flop spot: turns, each with all its rivers, until none is left."""
    turn, river = stages
    only_chunk = len(turn.plan.chunks) - 2
    while True:
        board = claim(crew.next_task, 0)
        if board >= len(crew.results):
            return
        enter(job, turn, scratch[0], board, only_chunk, arriving, relay.reach[board])
        _rivers(job, river, scratch[1], crew.rivers[board:], relay.reach[board], relay.value[board])
        _clear(crew.results[board])
        leave(job, turn, scratch[0], board, only_chunk, relay.value[board], crew.results[board])
