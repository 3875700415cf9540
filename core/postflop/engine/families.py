"""Rivers that play nearly alike: those of one rank, after one turn, whose suits add no flush.

While a solve warms up, the leader of each such family is played in place of them all.
"""

import numpy as np

from pokertui.core.arrays import Ints
from pokertui.core.cards import COMBO_CARDS, COMBO_COUNT, COMBO_OF, HOLDS
from pokertui.core.postflop.engine.hand_order import BLOCKED, HandOrder
from pokertui.core.postflop.game.runouts import Runout
from pokertui.core.postflop.game.spot import RIVER, Spot

_FEWEST_COMBOS = 30  # of a range, on a board. With fewer, the cards that its river blocks matter too much


def alone(boards: int) -> Ints:
    """`Stage.families` in which every board is played."""
    return np.column_stack([np.arange(boards), np.full(boards, -1)])


def river_families(spot: Spot, rivers: list[Runout]) -> Ints:
    """`Stage.families` for the warm-up."""
    families, has_river_lock = alone(len(rivers)), any(len(spot.board + lock.cards) == RIVER for lock in spot.locks)
    if not spot.schedule.warm_up or has_river_lock or any(each and RIVER in each.streets for each in spot.profiles):
        return families
    dealt = np.array([river.dealt for river in rivers], np.int64)
    live = np.minimum(*((~HOLDS[:, combos][dealt].any(axis=1)).sum(axis=1) for combos in spot.combos))
    members: dict[tuple[int, int], list[int]] = {}
    for board, river in enumerate(rivers):
        *earlier, card = spot.board + river.dealt
        if live[board] >= _FEWEST_COMBOS and [each & 3 for each in earlier].count(card & 3) < 2:
            members.setdefault((river.parent, card >> 2), []).append(board)
    for (turn, rank), boards in members.items():
        first = (turn + rank) % len(boards)  # the suits take turns to lead, so that no hand is always blocked
        family = boards[first:] + boards[:first]
        for board, following in zip(family, [*family[1:], -1], strict=True):
            families[board] = family[0], following
    return families


def stand_ins(order: HandOrder, rivers: Ints, leaders: Ints) -> Ints:
    """[board, slot]: the slot of the same combo on the board's leader. `rivers` and `leaders` are [board].

    If the leader's river blocks it, the next best is that combo with the two rivers' suits swapped, then with only the
    two rivers swapped, and then any that is as strong.
    """
    combos, slot_of = order.combos[order.leaders], np.full((len(rivers), COMBO_COUNT + 1), -1, np.int16)
    slot_of[:, order.combos] = order.slot_of  # the last column is for a card paired with itself
    found = slot_of[leaders[:, None], combos]
    board, slot = np.nonzero((found < 0) & (order.slot_strengths != BLOCKED))
    leader = leaders[board]
    here, there = rivers[board], rivers[leader]
    kicker = COMBO_CARDS[combos[board, slot]].sum(axis=1) - there
    swapped = np.where((kicker & 3 == here & 3) | (kicker & 3 == there & 3), kicker ^ here ^ there, kicker)
    similar = [slot_of[leader, COMBO_OF[card, here]] for card in (swapped, kicker)]
    ranked = (order.slot_strengths + (np.arange(len(rivers))[:, None] << 16)).ravel()
    as_strong = ranked.searchsorted(order.slot_strengths[board, slot] + (leader << 16)) - leader * len(order.combos)
    as_strong = np.minimum(as_strong, order.slot_count[leader] - 1)
    found[board, slot] = np.select([each >= 0 for each in similar], similar, as_strong)
    return found.clip(0)
