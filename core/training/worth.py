"""Which hands are worth asking about. Most that arrive at a decision are obvious, and most of those are folds."""

from collections.abc import Sequence

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.table.actions import kind_of

_RARE_KIND = 0.04  # of a range. A kind of action that is rarer than this gets less than an even share of the deals


def worth_asking(chances: Doubles, evs: Doubles, mixes: Doubles, actions: Sequence[str], close: float) -> Doubles:
    """[hand] weights to deal by, from [hand] chances and [action, hand] EVs and frequencies.

    Each kind of action is the answer about as often as another, so that no single key scores well. Within a kind, a
    hand whose lead over the next kind is three times `close` comes half as often as one with no lead.
    """
    kinds = np.array([kind_of(action) for action in actions])
    if len(present := np.unique(kinds)) < 2 or not chances.any():
        return chances
    second, first = np.sort([np.nan_to_num(evs[kinds == kind]).max(axis=0) for kind in present], axis=0)[-2:]
    near = chances / (1 + ((first - second) / (3 * close)) ** 2)
    usual = np.argmax([mixes[kinds == kind].sum(axis=0) for kind in present], axis=0)
    shares, totals = (np.bincount(usual, each, len(present)) for each in (chances / chances.sum(), near))
    weights: Doubles = near * (np.minimum(shares / _RARE_KIND, 1) / np.where(totals > 0, totals, 1))[usual]
    return weights * float(chances.sum() / weights.sum())
