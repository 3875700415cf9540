"""The facts about all 1,326 combos on one board that every category is made from."""

import numpy as np

from pokertui.core.arrays import Ints
from pokertui.core.cards import COMBO_CARDS, Cards, unblocked
from pokertui.core.evaluator.strengths import best_straight, evaluate, hand_class

_EACH_RANK = 1 << np.arange(13)


class Holdings:
    """Arrays are [combo] unless noted, and their entries for combos that the board blocks mean nothing.

    A rank is 0 (a deuce) to 12 (an ace), and a set of ranks is a number with one bit for each.
    """

    def __init__(self, board: Cards) -> None:
        self.board, self.live = board, unblocked(board)
        self.high, self.low = (COMBO_CARDS >> 2).T  # the ranks of the two hole cards
        self.pocket = self.high == self.low
        self.on_board = np.bincount(np.array(board) >> 2, minlength=13)  # [rank]: how many board cards have it
        self.board_ranks: list[int] = np.flatnonzero(self.on_board)[::-1].tolist()  # distinct, highest first
        self.strength = np.zeros(len(self.live), np.int64)
        self.strength[self.live] = evaluate(
            np.hstack([COMBO_CARDS[self.live], np.tile(np.array(board), (int(self.live.sum()), 1))])
        )
        self.made = hand_class(self.strength)  # HIGH_CARD to STRAIGHT_FLUSH

        self.board_suits = np.bincount(np.array(board) & 3, minlength=4)  # [suit]
        self.own_suits = (COMBO_CARDS[:, :, None] & 3 == np.arange(4)).sum(axis=1)  # [combo, suit]
        self.board_mask = np.array([_EACH_RANK[self.board_ranks].sum()])  # one set of ranks
        self.mask = self.board_mask | 1 << self.high | 1 << self.low  # the set of ranks with the hole cards


def straights_to_come(masks: Ints) -> Ints:
    """[set of ranks, next rank]: the best straight once that rank is added. Higher is better, and 0 is none."""
    return best_straight(masks[:, None] | _EACH_RANK)
