"""The values of a batch of ends at once, with exact card removal, in time linear in the hands.

Over the opponent's reach that shares no card with a hand, a showdown is worth

    (lose - tie) * stronger + (tie - win) * stronger_or_equal + (win - baseline) * all

Rake and ICM only change the three factors. At a chance node, the next street supplies the first two terms.
Each sum is a running total less the totals of the hand's two cards. The opponent's copy of the same combo holds
both cards, so it is taken off twice and must be put back once.
"""

from pokertui.core.arrays import Floats, Shorts
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import Lanes, fill, item, load, store
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels.forms import clear, padded, to_lanes, to_rows
from pokertui.core.postflop.engine.kernels.tables import COMBOS, SLOTS, STEPS, Scratch, Stage


@kernel
def value_showdowns(stage: Stage, scratch: Scratch, board: int, first_batch: int, end_batch: int) -> None:
    """From the opponent's reach rows to my value rows."""
    plan, own, other = stage.plan, stage.own, stage.other
    steps, width = own.steps[board, : own.sizes[board, STEPS]], padded(other.sizes[board, SLOTS])
    _clear_padding(scratch.mine, own.sizes[board, SLOTS])
    for batch in range(first_batch, end_batch):
        to_lanes(scratch.reach, plan.end_reach[0], batch, stage.stride, width, scratch.theirs)
        total = _sweep(steps, own.slots[board], other.combos[board], plan.payoffs[batch], scratch)
        _settle(stage, scratch, board, batch, total, scratch.theirs, scratch.mine)


@kernel
def value_exits(stage: Stage, scratch: Scratch, board: int, reach: Floats, dealt: Floats) -> None:
    """From the lanes of reach that went on to the next street, and of the values that came back, to my value rows."""
    combos, count = stage.other.combos[board], stage.other.sizes[board, COMBOS]
    _clear_padding(scratch.mine, stage.own.sizes[board, SLOTS])
    for batch in range(len(stage.plan.payoffs)):
        start = WIDTH * stage.stride * batch
        clear(scratch.cards)
        total = _tally(fill(0.0), scratch.cards, combos, 0, count, reach[start:])
        _settle(stage, scratch, board, batch, total, reach[start:], dealt[start:])


@unrolled
def _clear_padding(lanes: Floats, count: int) -> None:
    clear(lanes[WIDTH * count : WIDTH * padded(count)])


@unrolled
def _sweep(steps: Shorts, slots: Shorts, combos: Shorts, payoffs: Floats, scratch: Scratch) -> Lanes:
    """The two terms that depend on strength, from the strongest hand down. Leaves the totals of the whole range."""
    theirs, mine, cards = scratch.theirs, scratch.mine, scratch.cards
    beaten, tied, total, first, counted = load(payoffs, 0), load(payoffs, WIDTH), fill(0.0), 0, 0
    clear(cards)
    for index in range(len(steps)):
        end, stronger, equal = item(steps, 3 * index), item(steps, 3 * index + 1), item(steps, 3 * index + 2)
        # 3a. Count in the opponent's combos that beat this run of my hands.
        total = _tally(total, cards, combos, counted, stronger, theirs)
        # 3b. Each hand is charged for those that it does not block, and then for those that tie with it.
        if equal == stronger:
            for slot in range(first, end):
                store(mine, WIDTH * slot, (beaten + tied) * _unblocked(total, cards, slots, slot))
        else:
            for slot in range(first, end):
                store(mine, WIDTH * slot, beaten * _unblocked(total, cards, slots, slot))
            total = _tally(total, cards, combos, stronger, equal, theirs)
            for slot in range(first, end):
                store(mine, WIDTH * slot, load(mine, WIDTH * slot) + tied * _met(total, cards, slots, slot, theirs))
        first, counted = end, equal
    return total


@unrolled
def _settle(
    stage: Stage, scratch: Scratch, board: int, batch: int, total: Lanes, theirs: Floats, worth: Floats
) -> None:
    """Add the last term to the others in `worth`, and give my folds the reach that they meet."""
    plan, slots, count = stage.plan, stage.own.slots[board], stage.own.sizes[board, SLOTS]
    mine, cards, value = scratch.mine, scratch.cards, scratch.value[0]
    if plan.needs[batch, 0]:
        lift = load(plan.payoffs[batch], 2 * WIDTH)
        for slot in range(count):
            store(mine, WIDTH * slot, load(worth, WIDTH * slot) + lift * _met(total, cards, slots, slot, theirs))
        worth = mine
    to_rows(worth, plan.end_values, batch, stage.stride, padded(count), value)
    if plan.needs[batch, 1]:
        for slot in range(count):
            store(mine, WIDTH * slot, _met(total, cards, slots, slot, theirs))
        to_rows(mine, plan.end_met, batch, stage.stride, padded(count), value)


@unrolled
def _tally(total: Lanes, cards: Floats, combos: Shorts, first: int, end: int, theirs: Floats) -> Lanes:
    """Add these combos' reach to the total and to their cards' totals."""
    for combo in range(first, end):
        high, low = item(combos, 3 * combo), item(combos, 3 * combo + 1)
        reach = load(theirs, item(combos, 3 * combo + 2))
        total = total + reach
        store(cards, high, load(cards, high) + reach)
        store(cards, low, load(cards, low) + reach)
    return total


@unrolled
def _unblocked(total: Lanes, cards: Floats, slots: Shorts, slot: int) -> Lanes:
    return total - load(cards, item(slots, 4 * slot)) - load(cards, item(slots, 4 * slot + 1))


@unrolled
def _met(total: Lanes, cards: Floats, slots: Shorts, slot: int, theirs: Floats) -> Lanes:
    """The same, once the totals include the opponent's copy of this combo."""
    return _unblocked(total, cards, slots, slot) + load(theirs, item(slots, 4 * slot + 2))
