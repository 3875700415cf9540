"""What the other seats believe about an action that is hardly ever played, so that its line still has a solution.

A *tremble* is added to a hand's frequency, in those beliefs alone. It goes to the hands that lose least by the action.
"""

import numpy as np

from pokertui.core.arrays import Doubles, Floats
from pokertui.core.preflop.game.tree import Tree
from pokertui.core.preflop.model.beliefs import earlier_actions
from pokertui.core.preflop.model.measuring import Measured

LEAST_FREQUENCY = 1e-3  # of a range, that trembles make an action up to
_EVERY_HAND = 1e-6
_SPREAD = 0.15  # of the pot: a hand that loses this much more is e times less likely to tremble
_KEPT = 0.5


def first_trembles(tree: Tree) -> Floats:
    return np.full((len(tree), 169), _EVERY_HAND, np.float32)


def likely_hands(losses: Floats, pots: Doubles | float) -> Floats:
    """[..., hand] weights, of which the largest is 1, from what each hand loses by an action."""
    scaled = (losses - losses.min(axis=-1, keepdims=True)) / np.asarray(_SPREAD * pots, np.float32)
    return np.asarray(np.exp(-scaled.clip(max=20)))


def next_trembles(tree: Tree, measured: Measured, trembles: Floats) -> Floats:
    """Half of the way from the last ones, since the answer to a range changes which hands lose least."""
    short = LEAST_FREQUENCY - measured.beliefs.frequencies
    nodes = np.flatnonzero(short > 0)
    parents = tree.parent[nodes]
    best = np.full((len(nodes), 169), -np.inf, np.float32)
    for action in range(tree.child_count.max()):
        siblings = tree.first_child[parents] + np.minimum(action, tree.child_count[parents] - 1)
        np.maximum(best, measured.values[siblings], out=best)
    weights = likely_hands(best - measured.values[nodes], tree.put[nodes].sum(axis=1, keepdims=True))
    widths = np.einsum("nh,nh->n", weights, measured.beliefs.ranges[earlier_actions(tree)[nodes]])
    found = _KEPT * trembles + (1 - _KEPT) * first_trembles(tree)
    found[nodes] += ((1 - _KEPT) * (weights * (short[nodes] / widths)[:, None]).clip(max=1)).astype(np.float32)
    return found
