"""The kernel behind `sweep.py`."""

from pokertui.core.arrays import Array, Doubles
from pokertui.core.compiler.jit import kernel

_ALL = 52  # beside the weight that holds each card is the weight of all hands


@kernel
def sweep_boards(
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
