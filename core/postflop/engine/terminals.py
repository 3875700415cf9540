"""The values of eight terminals at once, with exact card removal, in time linear in the hands.

One formula serves showdowns, folds and rake. Over the opponent's reach that shares no card with a hand, its value is

    (win - tie) * weaker + (tie - lose) * weaker_or_equal + lose * all

Each term is a running total less the totals of the hand's two cards. The opponent's copy of the same combo holds
both cards, so it is taken off twice and must be put back once.
"""

from pokertui.core.arrays import Floats, Ints, Shorts
from pokertui.core.jit import step, unrolled
from pokertui.core.postflop.engine.lanes import Lanes, Offsets, fill, item, load, store, transpose
from pokertui.core.postflop.engine.tables import COMBOS, SLOTS, STEPS, Scratch, Stage

_SIDE_BY_SIDE = (0, 8, 16, 24, 32, 40, 48, 56)


@unrolled
def padded(count: int) -> int:
    return count + 7 & -8


@unrolled
def _offsets(rows: Ints, block: int, stride: int) -> Offsets:
    at = 8 * block
    return (
        *(item(rows, at) * stride, item(rows, at + 1) * stride, item(rows, at + 2) * stride),
        *(item(rows, at + 3) * stride, item(rows, at + 4) * stride, item(rows, at + 5) * stride),
        *(item(rows, at + 6) * stride, item(rows, at + 7) * stride),
    )


@step
def to_lanes(table: Floats, rows: Ints, block: int, stride: int, width: int, lanes: Floats) -> None:
    """Copy the eight rows that `rows` lists at this block into one block of lanes."""
    offsets = _offsets(rows, block, stride)
    for slot in range(0, width, 8):
        transpose(table, slot, offsets, lanes, 8 * slot, _SIDE_BY_SIDE)


@step
def to_rows(lanes: Floats, rows: Ints, block: int, stride: int, width: int, table: Floats) -> None:
    offsets = _offsets(rows, block, stride)
    for slot in range(0, width, 8):
        transpose(lanes, 8 * slot, _SIDE_BY_SIDE, table, slot, offsets)


@step
def value_terminals(stage: Stage, scratch: Scratch, board: int, first_batch: int, end_batch: int) -> None:
    """From the opponent's reach rows to my value rows."""
    plan, own, other, stride = stage.plan, stage.own, stage.other, stage.stride
    theirs, mine, cards = scratch.theirs, scratch.mine, scratch.cards
    slots, combos = own.slots[board], other.combos[board]
    slot_count, combo_count = own.sizes[board, SLOTS], other.sizes[board, COMBOS]
    steps = own.steps[board, : own.sizes[board, STEPS]]
    for slot in range(slot_count, padded(slot_count)):
        store(mine, 8 * slot, fill(0.0))

    for batch in range(first_batch, end_batch):
        to_lanes(scratch.reach, plan.terminal_reach, batch, stride, padded(other.sizes[board, SLOTS]), theirs)
        for card in range(52):
            store(cards, 8 * card, fill(0.0))
        beat, tie, lose = (
            load(plan.payoffs, 24 * batch),
            load(plan.payoffs, 24 * batch + 8),
            load(plan.payoffs, 24 * batch + 16),
        )
        if plan.showdowns[batch]:
            total = _sweep(steps, slots, combos, theirs, cards, beat, tie, mine)
            for slot in range(slot_count):
                same = load(theirs, item(slots, 4 * slot + 2))
                rest = lose * _unblocked(total, cards, slots, slot) + (tie + lose) * same
                store(mine, 8 * slot, load(mine, 8 * slot) + rest)
        else:
            total = _tally(fill(0.0), cards, combos, 0, combo_count, theirs)
            for slot in range(slot_count):
                same = load(theirs, item(slots, 4 * slot + 2))
                store(mine, 8 * slot, lose * (_unblocked(total, cards, slots, slot) + same))
        to_rows(mine, plan.terminal_rows, batch, stride, padded(slot_count), scratch.value[0])


@unrolled
def _sweep(
    steps: Shorts, slots: Shorts, combos: Shorts, theirs: Floats, cards: Floats, beat: Lanes, tie: Lanes, mine: Floats
) -> Lanes:
    """The two terms that depend on strength, from the weakest hand up. Leaves the totals of the whole range."""
    total, first, counted = fill(0.0), 0, 0
    for index in range(len(steps)):
        end, weaker, equal = item(steps, 3 * index), item(steps, 3 * index + 1), item(steps, 3 * index + 2)
        total = _tally(total, cards, combos, counted, weaker, theirs)
        if equal == weaker:
            for slot in range(first, end):
                store(mine, 8 * slot, (beat + tie) * _unblocked(total, cards, slots, slot))
        else:
            for slot in range(first, end):
                store(mine, 8 * slot, beat * _unblocked(total, cards, slots, slot))
            total = _tally(total, cards, combos, weaker, equal, theirs)
            for slot in range(first, end):
                store(mine, 8 * slot, load(mine, 8 * slot) + tie * _unblocked(total, cards, slots, slot))
        first, counted = end, equal
    return total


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
