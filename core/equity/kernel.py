"""The kernel behind `sweep.py`."""

from pokertui.core.arrays import Array, Doubles
from pokertui.core.compiler.jit import kernel

_ALL = 52  # beside the weight that holds each card is the weight of all hands


@kernel
def sweep_boards(
    strengths: Array, order: Array, cards: Array, weights: Doubles, sums: Doubles, by_combo: Doubles, by_board: Doubles
) -> None:
    """Adds up each hand's showdown results by walking each board's hands from the weakest to the strongest.

    strengths  [board, hand]: 0 where the board blocks the hand
    order      [board, place]: the hands, weakest first
    cards      [hand, 2]
    weights    [player, hand]
    sums       [player, (live, below), card or _ALL]: scratch space
    by_combo   [(share, met), player, hand]: added to, as `sweep` describes
    by_board   [(share, met), board]: written, for the first player's range
    """
    count = len(cards)
    for board in range(len(strengths)):
        for me in range(2):
            live, below, theirs, own, ranked = sums[me, 0], sums[me, 1], weights[1 - me], strengths[board], order[board]
            # 1. Total the opponent's live weight: in all, and for each card, that of the hands which hold it.
            for card in range(_ALL + 1):
                live[card] = below[card] = 0.0
            for hand in range(count):
                if own[hand]:  # a blocked hand has no strength
                    live[cards[hand, 0]] += theirs[hand]
                    live[cards[hand, 1]] += theirs[hand]
                    live[_ALL] += theirs[hand]
            end, shares, meetings = 0, 0.0, 0.0
            while end < count:
                # 2. Find the next group of hands of equal strength.
                start, strength = end, own[ranked[end]]
                while end < count and own[ranked[end]] == strength:
                    end += 1
                # Half of a tie is counted before the tied hands join those below, and half after.
                for joined in range(2 if strength else 0):
                    # 3. On the second pass, add the group to the opposing weight below.
                    for at in range(start, end if joined else start):
                        hand = ranked[at]
                        below[cards[hand, 0]] += theirs[hand]
                        below[cards[hand, 1]] += theirs[hand]
                        below[_ALL] += theirs[hand]
                    # 4. Credit each hand with half the weight below, less what holds either of its cards. The
                    #    opponent's identical combo holds both and is subtracted twice, so `same` adds it back.
                    for at in range(start, end):
                        hand = ranked[at]
                        high, low, same = cards[hand, 0], cards[hand, 1], joined * theirs[hand]
                        share = (below[_ALL] - below[high] - below[low] + same) / 2
                        met = joined * (live[_ALL] - live[high] - live[low] + same)
                        by_combo[0, me, hand] += share
                        by_combo[1, me, hand] += met
                        shares += weights[me, hand] * share
                        meetings += weights[me, hand] * met
            # 5. Keep the first range's totals for this board, which give its equity on each next card.
            if me == 0:
                by_board[0, board], by_board[1, board] = shares, meetings
