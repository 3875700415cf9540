"""The facts about all 1,326 combos on some boards that every category is made from."""

import numpy as np

from pokertui.core.arrays import Array, Ints
from pokertui.core.cards import COMBO_CARDS, COMBO_COUNT
from pokertui.core.evaluator.strengths import best_straight, hand_class, showdown_strengths

_EACH_RANK = 1 << np.arange(13)
_CLASS_OF = hand_class(np.arange(7463)).astype(np.int8)  # [strength]


class Holdings:
    """Arrays broadcast to [board, combo] unless noted, and their entries for blocked combos mean nothing.

    A rank is 0 (a deuce) to 12 (an ace), and a set of ranks is a number with one bit for each.
    """

    def __init__(self, boards: Ints) -> None:
        """`boards` is [board, card]."""
        self.boards, self.street = boards, boards.shape[1]
        self.high, self.low = (COMBO_CARDS >> 2).T.astype(np.int8)  # the ranks of the two hole cards
        self.pocket = self.high == self.low
        self.strength = showdown_strengths(boards, np.arange(COMBO_COUNT))
        self.live = self.strength > 0
        self.made = _CLASS_OF[self.strength]  # HIGH_CARD to STRAIGHT_FLUSH

        self.on_board = _counts(boards >> 2, 13)  # [board, rank]: how many board cards have it
        self.with_high, self.with_low = self.on_board[:, self.high], self.on_board[:, self.low]
        self.most_alike = self.on_board.max(axis=1, keepdims=True)
        ranks = np.sort(np.where(self.on_board > 0, np.arange(13, dtype=np.int8), -1))
        self.top, self.second, self.third = ranks.T[:-4:-1, :, None]  # the board's distinct ranks, or -1

        self.board_suits = _counts(boards & 3, 4)  # [board, suit]
        self.own_suits = _counts(COMBO_CARDS & 3, 4)  # [combo, suit]
        self.board_mask = ((self.on_board > 0) @ _EACH_RANK)[:, None]  # a set of ranks
        pairs, self.pair_of = np.unique(_EACH_RANK[self.high] | _EACH_RANK[self.low], return_inverse=True)
        self.masks = self.board_mask | pairs  # [board, pair of hole ranks]: the set of ranks with those


def _counts(values: Ints, kinds: int) -> Array:
    """[row, item] -> [row, kind]: how many of each."""
    counts: Array = (values[:, :, None] == np.arange(kinds)).sum(axis=1, dtype=np.int8)
    return counts


def straights_to_come(masks: Ints) -> Ints:
    """[..., next rank]: the best straight once that rank is added to a set. Higher is better, and 0 is none."""
    return best_straight(masks[..., None] | _EACH_RANK)
