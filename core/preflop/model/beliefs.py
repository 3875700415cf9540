"""What the actions so far say about each seat's hand, at every node.

Each range has an effect on every other seat's hand: how much likelier that hand is, since the range holds some of the
cards. Effects are exact one at a time, and are multiplied as if they were independent, as in push/fold.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Floats, Ints
from pokertui.core.preflop.game.betting import FOLD
from pokertui.core.preflop.game.tree import Tree
from pokertui.core.pushfold.folds import FOLD_GROWTH
from pokertui.core.pushfold.showdowns import DEALT, two_way


class Beliefs(NamedTuple):
    ranges: Floats  # [node, hand]: the chance that the seat which has just acted holds it, before other seats' effects
    effects: Floats  # [node, hand]: of that range
    totals: Floats  # [node, hand]: the product of every seat's effect
    frequencies: Doubles  # [node]: of the action that leads here
    reach: Doubles  # [node]: the chance of getting here


def earlier_actions(tree: Tree) -> Ints:
    """[node]: the previous action of the seat that has just acted, or the root if it has taken none."""
    earlier: Ints = tree.latest[tree.parent, tree.mover]
    return earlier


def effect_powers(tree: Tree) -> Floats:
    """[node]: what the effect of its action is stretched by."""
    is_early_fold = (tree.verb == FOLD) & (tree.raises == 0)
    return np.asarray(1 + FOLD_GROWTH * tree.mover.clip(0) * is_early_fold, np.float32)


def beliefs_of(tree: Tree, strategy: Floats, trembles: Floats) -> Beliefs:
    """Both are [node, hand]: how often the hand takes the action that leads there, and is believed to beyond that."""
    earlier, powers = earlier_actions(tree), effect_powers(tree)[:, None]
    ranges, effects, totals = np.ones((3, len(tree), 169), np.float32)
    frequencies, reach = np.ones((2, len(tree)))
    ranges[0] = DEALT
    for level in tree.levels:
        parents, before = tree.parent[level], ranges[earlier[level]]
        others = totals[parents] / effects[earlier[level]]
        taking = before * (strategy[level] + trembles[level])
        ranges[level] = taking / taking.sum(axis=1, keepdims=True)
        effects[level] = 1 + powers[level] * (ranges[level] @ apartness() - 1)
        totals[level] = others * effects[level]
        chances = np.einsum("nh,nh->n", before * others, strategy[level]).astype(np.float64)
        frequencies[level] = chances / np.bincount(parents, chances)[parents]
        reach[level] = reach[parents] * frequencies[level]
    return Beliefs(ranges, effects, totals, frequencies, reach)


@cache
def apartness() -> Floats:
    """[hand, hand]: the chance that the two are dealt together, over what it would be from two decks."""
    return np.asarray(two_way().sum(axis=0) / np.outer(DEALT, DEALT), np.float32)
