"""The kernel behind `measuring.py`. It shares no code with the solver's pass."""

import numpy as np

from pokertui.core.arrays import Floats, Ints
from pokertui.core.compiler.jit import kernel

PLAYED, BEST = range(2)


@kernel
def respond(
    seat: int,
    tree: tuple[Ints, Ints, Ints, Ints],
    beliefs: tuple[Floats, Floats, Floats],
    strategy: tuple[Floats, Ints, Floats, Floats],
    payoffs: tuple[Ints, Floats, Floats],
    values: Floats,
    weights: Floats,
) -> None:
    """Writes [node, (PLAYED, BEST), hand] values for a seat, given that it is there with that hand.

    tree      [node] actors, first children and counts of children, and [node, seat] latest actions
    beliefs   [node, hand] ranges, effects and their totals
    strategy  [node, hand] frequencies; [node] rows of locks, or -1; [row, hand] 1 where the hand is free; trembles
    payoffs   [node, seat] rows, or -1; [row, hand] for a seat that is still in; [node, seat] for one that has folded
    weights   [2, hand]: scratch space
    """
    (actors, firsts, counts, latest), (ranges, effects, totals) = tree, beliefs
    (frequencies, lock_of, is_free, trembles), (row_of, own, mean) = strategy, payoffs
    arriving, total = weights[0], weights[1]
    for node in range(len(actors) - 1, -1, -1):
        played, best, first, actor = values[node, PLAYED], values[node, BEST], firsts[node], actors[node]
        if not counts[node]:
            # 1. An ending pays by the hand, or the same for every hand once the seat has folded.
            row = row_of[node, seat]
            for hand in range(169):
                played[hand] = best[hand] = own[row, hand] if row >= 0 else mean[node, seat]
        elif actor == seat:
            # 2. At its own decision the seat plays its strategy, or else the best action unless the hand is locked.
            for hand in range(169):
                mixed, locked, most = np.float32(0), np.float32(0), values[first, BEST, hand]
                for child in range(first, first + counts[node]):
                    mixed += frequencies[child, hand] * values[child, PLAYED, hand]
                    locked += frequencies[child, hand] * values[child, BEST, hand]
                    most = max(most, values[child, BEST, hand])
                played[hand], best[hand] = mixed, most if lock_of[node] < 0 or is_free[lock_of[node], hand] else locked
        else:
            # 3. Another seat's action is as likely as its frequency, times its effect on this seat's hand.
            theirs, ours = latest[node, actor], latest[node, seat]
            for hand in range(169):
                arriving[hand] = (
                    ranges[theirs, hand] * totals[node, hand] / (effects[theirs, hand] * effects[ours, hand])
                )
                played[hand] = best[hand] = total[hand] = 0
            for child in range(first, first + counts[node]):
                chance = np.float32(0)
                for hand in range(169):
                    chance += arriving[hand] * (frequencies[child, hand] + trembles[child, hand])
                for hand in range(169):
                    weight = chance * effects[child, hand]
                    played[hand] += weight * values[child, PLAYED, hand]
                    best[hand] += weight * values[child, BEST, hand]
                    total[hand] += weight
            for hand in range(169):
                played[hand] /= total[hand]
                best[hand] /= total[hand]
