"""Two weighted ranges against each other on many five-card boards, in one pass over each board's sorted hands."""

import numpy as np

from pokertui.core.arrays import Array, Doubles, Ints
from pokertui.core.cards import COMBO_CARDS
from pokertui.core.evaluator import showdown_strengths
from pokertui.core.jit import kernel

_ALL = 52  # beside the weight that holds each card is the weight of all hands


def sweep(boards: Ints, combos: Ints, weights: Doubles) -> tuple[Doubles, Doubles]:
    """`weights` is [player, combo]. A hand's share is the opposing weight that it beats, and half of what it ties.

    Gives [(share, met), player, combo] summed over the boards, and [(share, met), board] over the first range.
    """
    strengths = showdown_strengths(boards, combos)
    by_combo, by_board = np.zeros((2, 2, len(combos))), np.zeros((2, len(boards)))
    order = np.argsort(strengths, axis=1, kind="stable").view(
        np.uint64
    )  # unsigned, so that no index is checked for its sign
    _sweep(
        strengths,
        order,
        COMBO_CARDS[combos].astype(np.uint8),
        np.ascontiguousarray(weights),
        np.zeros((2, 2, 53)),
        by_combo,
        by_board,
    )
    return by_combo, by_board


@kernel
def _sweep(
    strengths: Array, order: Array, cards: Array, weights: Doubles, sums: Doubles, by_combo: Doubles, by_board: Doubles
) -> None:
    count = len(cards)
    for board in range(len(strengths)):
        for me in range(2):
            live, below, theirs, own, ranked = sums[me, 0], sums[me, 1], weights[1 - me], strengths[board], order[board]
            for card in range(_ALL + 1):
                live[card] = below[card] = 0.0
            for hand in range(count):
                if own[hand]:  # a blocked hand has no strength
                    live[cards[hand, 0]] += theirs[hand]
                    live[cards[hand, 1]] += theirs[hand]
                    live[_ALL] += theirs[hand]
            end, shares, meetings = 0, 0.0, 0.0
            while end < count:
                start, strength = end, own[ranked[end]]
                while end < count and own[ranked[end]] == strength:
                    end += 1
                # Half of a tie is counted before the tied hands join those below, and half after.
                for joined in range(2 if strength else 0):
                    for at in range(start, end if joined else start):
                        hand = ranked[at]
                        below[cards[hand, 0]] += theirs[hand]
                        below[cards[hand, 1]] += theirs[hand]
                        below[_ALL] += theirs[hand]
                    for at in range(start, end):
                        hand = ranked[at]
                        high, low, same = cards[hand, 0], cards[hand, 1], joined * theirs[hand]
                        share = (below[_ALL] - below[high] - below[low] + same) / 2
                        met = joined * (live[_ALL] - live[high] - live[low] + same)
                        by_combo[0, me, hand] += share
                        by_combo[1, me, hand] += met
                        shares += weights[me, hand] * share
                        meetings += weights[me, hand] * met
            if me == 0:
                by_board[0, board], by_board[1, board] = shares, meetings
