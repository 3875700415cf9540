"""The exact equity of one range against another: as a whole, hand by hand, and on each next card."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from pokertui.core.arrays import Doubles, ratio
from pokertui.core.cards import COMBO_COUNT, Cards, disjoint, unblocked
from pokertui.core.equity.preflop import preflop_edges
from pokertui.core.errors import PokerError
from pokertui.core.ranges import Range

_NOISE = 1e-12  # of a total: card removal is by subtraction, which leaves this much where there should be nothing
NO_DEAL = "the ranges block each other, so that they cannot all be dealt. Add other hands to one of them."


@dataclass(frozen=True)
class Showdown:
    """Equities are shares of the pot from 0 to 1, with a tie counting as half.

    A combo's equity is NaN if it was not asked for, or if it blocks every combo of the other range.
    """

    equity: tuple[float, float]  # of each whole range
    by_combo: Doubles  # [player, combo]: its equity against the other range
    met: Doubles  # [player, combo]: the opposing weight that it does not block. Only proportions matter
    weight: Doubles  # [player, combo]: that times its own weight. Averages use this
    by_card: Doubles  # [card]: the first range's equity once it has fallen. All NaN before the flop and on the river


def can_be_exact(players: int, board: Cards, dead: Cards) -> bool:
    """Whether `showdown` can be used: it takes two players, and before the flop, no dead cards."""
    return players == 2 and (bool(board) or not dead)


def showdown(first: Range, second: Range, board: Cards, dead: Cards = (), *, every_hand: bool = False) -> Showdown:
    """The exact equities of two ranges. With `every_hand`, combos outside the ranges get an equity too."""
    weights, by_card = np.array([each.without(board + dead).weights for each in (first, second)]), np.full(52, np.nan)
    weights = np.nan_to_num(ratio(weights, weights.max(axis=1, keepdims=True)))
    asked = (weights > 0) | every_hand & unblocked(board + dead)
    if board:
        from pokertui.core.equity.sweep import sweep  # LLVM, which the first screen does without

        deck, combos = [card for card in range(52) if card not in board + dead], np.flatnonzero(asked.any(axis=0))
        boards = np.array([board + runout for runout in combinations(deck, 5 - len(board))]).reshape(-1, 5)
        share, met = sums = np.zeros((2, 2, COMBO_COUNT))
        sums[:, :, combos], by_board = sweep(boards, combos, weights[:, combos])
        falls = (boards[:, len(board) :, None] == np.arange(52)).any(axis=1)
        by_card = ratio(by_board[0] @ falls, _without_noise(by_board[1] @ falls, by_board[1].sum())).clip(0, 1)
        met = _without_noise(met, len(boards))
    else:
        met = weights[::-1] @ _disjoint_combos()
        share = (met - weights[::-1] @ preflop_edges()) / 2
    weight = weights * met
    if not weight.any(axis=1).all():
        raise PokerError(NO_DEAL)
    by_combo = ratio(share, met * asked).clip(0, 1)
    equity = float(np.nan_to_num(by_combo[0]) @ weight[0] / weight[0].sum())
    return Showdown((equity, 1 - equity), by_combo, met * asked, weight, by_card)


def _without_noise(amounts: Doubles, total: float) -> Doubles:
    return np.where(amounts > _NOISE * total, amounts, 0)


@cache
def _disjoint_combos() -> Doubles:
    """[combo, combo]: 1 where the two share no card, and otherwise 0."""
    return disjoint(np.arange(COMBO_COUNT), np.arange(COMBO_COUNT)).astype(np.float64)
