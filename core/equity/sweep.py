"""Two weighted ranges against each other on many five-card boards, in one pass over each board's sorted hands."""

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.cards import COMBO_CARDS
from pokertui.core.compiler.native import Call
from pokertui.core.evaluator.strengths import showdown_strengths


def sweep(boards: Ints, combos: Ints, weights: Doubles) -> tuple[Doubles, Doubles]:
    """Showdown totals for [board, 5] cards, a list of combos, and their [player, combo] weights.

    A hand's `share` is the opposing weight that it beats plus half of what it ties, and its `met` is all the opposing
    weight that it can be dealt against, so its equity is share / met. The first result is [(share, met), player,
    combo], summed over the boards. The second is [(share, met), board], summed over the first range by weight.
    """
    strengths = showdown_strengths(boards, combos)
    by_combo, by_board = np.zeros((2, 2, len(combos))), np.zeros((2, len(boards)))
    # Unsigned, so that no index is checked for its sign.
    order, cards = np.argsort(strengths, axis=1, kind="stable").view(np.uint64), COMBO_CARDS[combos].astype(np.uint8)
    tables = map(np.ascontiguousarray, (strengths, order, cards, weights))
    Call("pokertui.core.equity.kernel:sweep_boards", *tables, np.zeros((2, 2, 53)), by_combo, by_board)()
    return by_combo, by_board
