"""Each board's own order of hands, laid out for the kernels."""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from pokertui.core.arrays import Array, Ints
from pokertui.core.cards import COMBO_CARDS
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.families import stand_ins
from pokertui.core.postflop.engine.footprint import padded
from pokertui.core.postflop.engine.hand_order import BLOCKED, HandOrder
from pokertui.core.postflop.engine.kernels.tables import AVERAGE, COMBOS, SLOTS, STEPS, Hands
from pokertui.core.postflop.game.runouts import Runout
from pokertui.core.postflop.game.spot import PLAYERS, RIVER, Spot

_BATCH = 3  # boards whose next cards are laid out together; more would only take memory
_STRENGTHS = 91 + 55  # at most, on one board: one for each pair of ranks, and the flushes that two cards can make


@dataclass(frozen=True)
class SlotLayout:
    """Where one player's starting combos sit on each board of a street."""

    hands: Hands
    slot_of: Array  # [board, starting combo]: -1 where the board blocks it


def lay_out_street(
    spot: Spot,
    runouts: list[Runout],
    leaders: Ints,
    stride: int,
    before: tuple[SlotLayout, SlotLayout] | None,
    pool: Executor,
) -> tuple[SlotLayout, SlotLayout]:
    """Both players' tables, with no place yet for stored values.

    `leaders` is [river], and `before` is the previous street's tables, if there is one.
    """
    first, second = (_empty_layout(len(runouts), len(combos), stride) for combos in spot.combos)
    layouts = first, second

    def fill_batch(start: int, end: int) -> None:
        batch, boards = runouts[start:end], slice(start, end)
        orders = [HandOrder(spot, player, batch) for player in PLAYERS]
        for player in PLAYERS:
            own, other, hands = orders[player], orders[1 - player], layouts[player].hands
            parents = before[player].slot_of[[runout.parent for runout in batch]] if before else own.slot_of
            layouts[player].slot_of[boards] = own.slot_of
            _fill(Hands._make(table[boards] for table in hands), own, other, parents, stride)
            if before:  # the chance of each card, given both players' hands
                hands.shares[boards] *= np.array([[runout.twins] for runout in batch]) / (49 - own.street)
            if own.street == RIVER:
                _fill_steps(hands.sizes[boards], hands.steps[boards], own, other)
            if own.street == RIVER and spot.schedule.warm_up:
                cards = np.array([(spot.board + runout.dealt)[-1] for runout in batch])
                hands.stand_ins[boards] = WIDTH * stand_ins(own, cards, leaders[boards] - start)

    parents = [runout.parent for runout in runouts]
    starts = np.searchsorted(parents, range(0, parents[-1] + 1, _BATCH)).tolist()
    list(pool.map(fill_batch, starts, [*starts[1:], len(runouts)]))
    return layouts


def _empty_layout(boards: int, combos: int, stride: int) -> SlotLayout:
    hands = Hands(
        sizes=np.zeros((boards, AVERAGE + 1), np.int64),
        slots=np.full((boards, padded(combos), 4), WIDTH * (stride - 1), np.uint16),
        shares=np.zeros((boards, combos), np.float32),
        combos=np.zeros((boards, combos, 3), np.uint16),
        steps=np.zeros((boards, min(combos, _STRENGTHS) + 1, 3), np.uint16),
        stand_ins=np.zeros((boards, combos), np.uint16),
    )
    return SlotLayout(hands, np.zeros((boards, combos), np.int16))


def _fill(hands: Hands, own: HandOrder, other: HandOrder, parent_slot_of: Array, stride: int) -> None:
    count, cards = len(own.combos), WIDTH * COMBO_CARDS[own.combos]
    hands.sizes[:, SLOTS], hands.sizes[:, COMBOS] = own.slot_count, own.live_count
    hands.combos[:, :, :2] = cards[own.everyone]
    hands.combos[:, :, 2] = WIDTH * np.take_along_axis(own.slot_of, own.everyone, axis=1).clip(0)

    twin = np.searchsorted(other.combos, own.combos).clip(max=len(other.combos) - 1)
    same = np.where(other.combos[twin] == own.combos, other.slot_of[:, twin], -1)
    used = np.arange(count) < own.slot_count[:, None]
    parent = np.take_along_axis(parent_slot_of, own.leaders, axis=1)
    hands.slots[:, :count, :2] = cards[own.leaders]
    hands.slots[:, :count, 2] = WIDTH * (np.take_along_axis(same, own.leaders, axis=1) % stride)  # none: the zero slot
    hands.slots[:, :count, 3] = WIDTH * np.where(used, parent, stride - 1)
    # A parent slot's value is the mean over its twins, and each slot here stands for some of them.
    parent_twins = np.take_along_axis(_twin_counts(parent_slot_of), parent, axis=1)
    hands.shares[:] = used * _twin_counts(own.slot_of) / parent_twins.clip(1)


def _twin_counts(slot_of: Array) -> Ints:
    """[board, slot]: how many combos share it."""
    boards, count = slot_of.shape
    return np.bincount((slot_of + count * np.arange(boards)[:, None])[slot_of >= 0], minlength=slot_of.size).reshape(
        -1, count
    )


def _fill_steps(sizes: Ints, steps: Array, own: HandOrder, other: HandOrder) -> None:
    """A step is a run of my slots that lose to and tie the same combos. A last, empty one counts the rest."""
    boards, mine, theirs = np.arange(len(sizes)), own.slot_strengths, other.strengths
    ends_group = (mine != BLOCKED) & (np.diff(mine, append=BLOCKED) != 0)
    board, last = ends_group.nonzero()
    # With each board's strengths lifted above those of the one before, one search serves them all.
    ranked, sought = (theirs + (boards[:, None] << 16)).ravel(), mine[board, last] + (board << 16)
    stronger, equal = (ranked.searchsorted(sought, side) - board * theirs.shape[1] for side in ("left", "right"))
    kept = (np.diff(stronger + equal, append=-1) != 0) | (np.diff(board, append=-1) != 0)
    board, counts = board[kept], np.bincount(board[kept], minlength=len(sizes))
    steps[board, np.arange(len(board)) - (np.cumsum(counts) - counts)[board]] = np.c_[last + 1, stronger, equal][kept]
    steps[boards, counts] = np.c_[own.slot_count, other.live_count, other.live_count]
    sizes[:, STEPS] = counts + 1
