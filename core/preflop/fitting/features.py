"""What the flop model knows about a combo on one flop."""

from functools import cache
from itertools import combinations

import numpy as np

from pokertui.core.arrays import Array, Doubles, Floats, Ints
from pokertui.core.cards import COMBO_CARDS, COMBO_COUNT, Cards, disjoint, unblocked
from pokertui.core.compiler.native import Call
from pokertui.core.evaluator.strengths import evaluate, showdown_strengths
from pokertui.core.preflop.model.flops import hats
from pokertui.core.ranges.ranking import top_share

PAIRED = 11  # features
_RUNOUTS = 45 * 44 // 2  # that two combos leave


class OnFlop:
    """Arrays are by combo, of the 1,326. Rows that the flop blocks mean nothing."""

    def __init__(self, flop: Cards) -> None:
        every, deck = np.arange(COMBO_COUNT), [card for card in range(52) if card not in flop]
        self.live = np.flatnonzero(unblocked(flop))
        strengths = showdown_strengths(np.array([flop + runout for runout in combinations(deck, 2)]), every)
        self._strengths = np.ascontiguousarray(strengths.T)
        made = np.zeros((1, COMBO_COUNT), np.int64)
        made[0, self.live] = evaluate(np.column_stack([COMBO_CARDS[self.live], np.tile(flop, (len(self.live), 1))]))

        def mean(values: Array) -> Doubles:
            return np.asarray((values * (strengths > 0)).sum(axis=0) / (47 * 46 // 2))

        against_all, against_strong = (_percentiles(strengths, each) for each in _opponents())
        self.strength, self.nuts = strength, nuts = mean(against_all), mean(against_all > 0.93)
        strong, now = mean(against_strong), _percentiles(made, _opponents()[0])[0]
        by_strength = hats(strength, [0.1, 0.3, 0.45, 0.6, 0.72, 0.82, 0.9, 1])
        # [combo, feature]: those that are crossed with the opponent's
        self.paired: Floats = np.hstack([by_strength, hats(nuts, [0, 0.08, 0.3, 1])[:, 1:]]).astype(np.float32)
        # [combo, feature]: those that count alike against any hand
        self.single: Floats = np.hstack(
            [
                hats(strong, [0.05, 0.15, 0.25, 0.4, 0.55, 0.7, 0.8, 0.9, 1]),
                hats(now, [0, 0.3, 0.55, 0.7, 0.8, 0.9, 0.96, 1]),
                hats(mean(against_strong > 0.8), [0, 0.05, 0.15, 0.35, 0.7, 1]),
                hats(mean(against_strong > 0.93), [0, 0.03, 0.1, 0.3, 1]),
                hats(mean(against_all > 0.985), [0, 0.02, 0.06, 0.2, 0.5, 1]),
                hats(np.sqrt((mean(against_strong**2) - strong**2).clip(0)), [0, 0.1, 0.2, 0.3, 0.4]),
                _hole_features(),
            ]
        ).astype(np.float32)

    def matchups(self, first: Ints, second: Ints) -> tuple[Floats, Floats]:
        """[first, second]: 1 where the two share no card, and there the first's equity less a half."""
        net, apart = np.empty((len(first), len(second)), np.float32), disjoint(first, second).astype(np.float32)
        Call("pokertui.core.preflop.fitting.kernel:net_wins", self._strengths[first], self._strengths[second], net)()
        return apart, apart * net / (2 * _RUNOUTS)


def _percentiles(strengths: Array, opponent: Doubles) -> Floats:
    """[board, combo]: the share of the opponent's range that it beats there, with ties as halves."""
    is_seen = np.bincount(strengths.ravel(), minlength=1) > 0
    is_seen[0] = True
    width = int(is_seen.sum())
    places = (np.cumsum(is_seen) - 1)[strengths] + width * np.arange(len(strengths))[:, None]
    at = np.bincount(places.ravel(), ((strengths > 0) * opponent).ravel(), width * len(strengths)).reshape(-1, width)
    below = at.cumsum(axis=1)
    return np.asarray(((below - at / 2) / below[:, -1:]).astype(np.float32).take(places))


@cache
def _opponents() -> tuple[Doubles, Doubles]:
    return np.ones(COMBO_COUNT), top_share(18) + 0.3 * top_share(40)


@cache
def _hole_features() -> Doubles:
    """[combo, feature]: what later streets make of the two cards, beyond their strength. Blockers are in it."""
    (high, low), is_suited = (COMBO_CARDS >> 2).T, np.equal(*(COMBO_CARDS & 3).T)
    is_pair = (high == low)[:, None]
    unpaired = [hats(high, [1, 6, 9, 10, 11, 12]), hats(low, [0, 4, 8, 11]), hats(high - low, [1, 3, 5])]
    unpaired.append(is_suited[:, None] * hats(high, [3, 11, 12]))
    return np.hstack([is_pair * hats(high, [0, 4, 8, 10, 12]), ~is_pair * np.hstack(unpaired)])
