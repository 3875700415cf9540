"""A few combos that play like a whole range on one flop, since a solve takes time in proportion to its combos."""

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import COMBO_COUNT, Cards
from pokertui.core.preflop.fitting.features import OnFlop
from pokertui.core.ranges.ranking import top_share
from pokertui.core.suits import lowest_twins, symmetry_of

COMBOS = 100  # that a range keeps


def thinned(ranges: Doubles, flop: Cards, random: np.random.Generator) -> Doubles:
    """[player, combo] weights, of which the largest is 1. A combo that is kept also stands for those that are not.

    The best hands are likelier to be kept, since a few of them decide how a range plays. The draw takes even steps from
    the weakest to the strongest, and keeps suit twins together so that the solver still merges them.
    """
    known, twins = OnFlop(flop), lowest_twins(symmetry_of(flop, ()))
    leaders = known.live[twins[known.live] == known.live]
    leaders = leaders[np.argsort(known.strength[leaders], kind="stable")]
    sizes, found = np.bincount(twins), np.zeros((len(ranges), COMBO_COUNT))
    for kept, weights in zip(found, ranges, strict=True):
        held = leaders[weights[leaders] > 0]
        chances = _chances(np.sqrt(weights[held]) * (1 + 2 * known.nuts[held] + 2 * top_share(4)[held]), sizes[held])
        is_drawn = np.diff(np.floor(np.cumsum(chances) + random.random()), prepend=0) > 0
        kept[held] = is_drawn * weights[held] / chances
    return np.asarray(found[:, twins] / found.max(axis=1, keepdims=True, initial=1e-9))


def _chances(interest: Doubles, sizes: Doubles) -> Doubles:
    """In proportion to the interest, but at most 1, and such that about COMBOS are kept."""
    chances = interest
    for _ in range(10):
        chances = (chances * COMBOS / (chances @ sizes)).clip(max=1)
    return chances
