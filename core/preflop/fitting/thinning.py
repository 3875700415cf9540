"""A few combos that play like a whole range on one flop, since a solve takes time in proportion to its combos."""

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import COMBO_COUNT, Cards
from pokertui.core.preflop.fitting.features import OnFlop
from pokertui.core.ranges.ranking import top_share
from pokertui.core.suits import lowest_twins, symmetry_of

COMBOS = 128  # that a range keeps
TRACE = 0.0004  # the weight of a hand that is outside the range, and is solved only to be priced
_OUTSIDE = 0.08  # such a hand's chance of being kept, beside that of one inside


def thinned(ranges: Doubles, flop: Cards, random: np.random.Generator) -> Doubles:
    """[player, combo] weights, of which the largest is 1. A combo that is kept also stands for those that are not.

    The best hands are likelier to be kept, since a few of them decide how a range plays. The draw takes even steps from
    the weakest to the strongest, and keeps suit twins together so that the solver still merges them.
    """
    known, twins = OnFlop(flop), lowest_twins(symmetry_of(flop, ()))
    leaders = known.live[twins[known.live] == known.live]
    leaders = leaders[np.argsort(known.strength[leaders], kind="stable")]
    sizes, found = np.bincount(twins)[leaders], np.zeros((len(ranges), COMBO_COUNT))
    for kept, weights in zip(found, ranges[:, leaders].clip(TRACE), strict=True):
        interest = np.sqrt(weights).clip(_OUTSIDE) * (1 + 2 * known.nuts[leaders] + 2 * top_share(4)[leaders])
        chances = _chances(interest, sizes)
        is_drawn = np.diff(np.floor(np.cumsum(chances) + random.random()), prepend=0) > 0
        kept[leaders] = is_drawn * weights / chances
    return np.asarray(found[:, twins] / found.max(axis=1, keepdims=True))


def _chances(interest: Doubles, sizes: Doubles) -> Doubles:
    """In proportion to the interest, but at most 1, and such that about COMBOS are kept."""
    chances = interest
    for _ in range(10):
        chances = (chances * COMBOS / (chances @ sizes)).clip(max=1)
    return chances
