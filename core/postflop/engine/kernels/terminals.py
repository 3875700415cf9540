"""The values of a batch of ends at once, with exact card removal, in time linear in the hands.

Over the opponent's reach that shares no card with a hand, a showdown is worth

    (lose - tie) * stronger + (tie - win) * stronger_or_equal + (win - baseline) * all

Rake and ICM only change the three factors. At a chance node, the next street supplies the first two terms.
Each sum is a running total less the totals of the hand's two cards. The opponent's copy of the same combo holds
both cards, so it is taken off twice and must be put back once.
"""

from pokertui.core.arrays import Floats, Shorts
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import Lanes, Offsets, fill, item, load, load_group, store, store_group
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels.forms import clear, padded, to_lanes, to_rows
from pokertui.core.postflop.engine.kernels.tables import (
    ALL_CARDS,
    BLOCK_SIZE,
    CARDS_SIZE,
    COMBOS,
    GROUP,
    SLOTS,
    STEPS,
    Scratch,
    Stage,
)

# Where each batch of a group starts: in the blocks of scratch, in the cards' totals, and in the payoffs.
_Apart = tuple[Offsets, ...]
_ONE, _TWO, _WHOLE = (
    tuple(tuple(range(0, count * size, size)) for size in (BLOCK_SIZE, CARDS_SIZE, 3 * WIDTH))
    for count in (1, 2, GROUP)
)


@kernel
def value_showdowns(stage: Stage, scratch: Scratch, board: int, first_batch: int, end_batch: int) -> None:
    """From the opponent's reach rows to my value rows.

    Each card's total waits on its last change, and runs of hands are short. A group of batches shares those waits.
    """
    plan, own, other = stage.plan, stage.own, stage.other
    steps, width = own.steps[board, : own.sizes[board, STEPS]], padded(other.sizes[board, SLOTS])
    for first in range(first_batch, end_batch, GROUP):
        batches = min(GROUP, end_batch - first)
        for part in range(batches):
            to_lanes(scratch.reach, plan.end_reach[0], first + part, stage.stride, width, scratch.theirs[part])
        tables = steps, own.slots[board], other.combos[board], plan.payoffs[first], scratch
        if batches == 1:
            _sweep(_ONE, *tables)
        elif batches == 2:
            _sweep(_TWO, *tables)
        else:
            _sweep(_WHOLE, *tables)
        for part in range(batches):
            _settle(stage, scratch, board, first + part, part, scratch.theirs[part], scratch.mine[part])


@kernel
def value_exits(stage: Stage, scratch: Scratch, board: int, reach: Floats, dealt: Floats) -> None:
    """From the lanes of reach that went on to the next street, and of the values that came back, to my value rows."""
    combos, count, cards = stage.other.combos[board], stage.other.sizes[board, COMBOS], scratch.cards
    for batch in range(len(stage.plan.payoffs)):
        start = WIDTH * stage.stride * batch
        clear(cards[0])
        store(cards, ALL_CARDS, _tally(_ONE, fill(0.0), cards, combos, 0, count, reach[start:]))
        _settle(stage, scratch, board, batch, 0, reach[start:], dealt[start:])


@kernel
def _sweep(apart: _Apart, steps: Shorts, slots: Shorts, combos: Shorts, payoffs: Floats, scratch: Scratch) -> None:
    """The two terms that depend on strength, from the strongest hand down. Leaves the totals of the whole range."""
    theirs, mine, cards, (in_blocks, in_cards, in_payoffs) = scratch.theirs, scratch.mine, scratch.cards, apart
    clear(cards[: len(in_cards)])
    beaten, tied = load_group(payoffs, 0, in_payoffs), load_group(payoffs, WIDTH, in_payoffs)
    total, first, counted = load_group(cards, ALL_CARDS, in_cards), 0, 0
    for index in range(len(steps)):
        end, stronger, equal = item(steps, 3 * index), item(steps, 3 * index + 1), item(steps, 3 * index + 2)
        # 3a. Count in the opponent's combos that beat this run of my hands.
        total = _tally(apart, total, cards, combos, counted, stronger, theirs)
        # 3b. Each hand is charged for those that it does not block, and then for those that tie with it.
        charge = beaten + tied if equal == stronger else beaten
        for slot in range(first, end):
            store_group(mine, WIDTH * slot, in_blocks, charge * _unblocked(apart, total, cards, slots, slot))
        if equal > stronger:
            total = _tally(apart, total, cards, combos, stronger, equal, theirs)
            for slot in range(first, end):
                met = _met(apart, total, cards, slots, slot, theirs)
                store_group(mine, WIDTH * slot, in_blocks, load_group(mine, WIDTH * slot, in_blocks) + tied * met)
        first, counted = end, equal
    store_group(cards, ALL_CARDS, in_cards, total)


@kernel
def _settle(stage: Stage, scratch: Scratch, board: int, batch: int, part: int, theirs: Floats, worth: Floats) -> None:
    """Add the last term to the others in `worth`, and give my folds the reach that they meet."""
    plan, slots, count = stage.plan, stage.own.slots[board], stage.own.sizes[board, SLOTS]
    mine, cards, value = scratch.mine[part], scratch.cards[part], scratch.value[0]
    total = load(cards, ALL_CARDS)
    clear(mine[WIDTH * count : WIDTH * padded(count)])
    if plan.needs[batch, 0]:
        lift = load(plan.payoffs[batch], 2 * WIDTH)
        for slot in range(count):
            store(mine, WIDTH * slot, load(worth, WIDTH * slot) + lift * _met(_ONE, total, cards, slots, slot, theirs))
        worth = mine
    to_rows(worth, plan.end_values, batch, stage.stride, padded(count), value)
    if plan.needs[batch, 1]:
        for slot in range(count):
            store(mine, WIDTH * slot, _met(_ONE, total, cards, slots, slot, theirs))
        to_rows(mine, plan.end_met, batch, stage.stride, padded(count), value)


@unrolled
def _tally(apart: _Apart, total: Lanes, cards: Floats, combos: Shorts, first: int, end: int, theirs: Floats) -> Lanes:
    """Add these combos' reach to the total and to their cards' totals."""
    in_blocks, in_cards, _ = apart
    for combo in range(first, end):
        high, low = item(combos, 3 * combo), item(combos, 3 * combo + 1)
        reach = load_group(theirs, item(combos, 3 * combo + 2), in_blocks)
        total = total + reach
        store_group(cards, high, in_cards, load_group(cards, high, in_cards) + reach)
        store_group(cards, low, in_cards, load_group(cards, low, in_cards) + reach)
    return total


@unrolled
def _unblocked(apart: _Apart, total: Lanes, cards: Floats, slots: Shorts, slot: int) -> Lanes:
    high, low = item(slots, 4 * slot), item(slots, 4 * slot + 1)
    return total - load_group(cards, high, apart[1]) - load_group(cards, low, apart[1])


@unrolled
def _met(apart: _Apart, total: Lanes, cards: Floats, slots: Shorts, slot: int, theirs: Floats) -> Lanes:
    """The same, once the totals include the opponent's copy of this combo."""
    return _unblocked(apart, total, cards, slots, slot) + load_group(theirs, item(slots, 4 * slot + 2), apart[0])
