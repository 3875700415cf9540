"""Exact showdown equity of combos against combos, over every runout of a board."""

from itertools import combinations
from math import comb

import numpy as np

from pokertui.core.arrays import Floats, Ints
from pokertui.core.cards import Cards
from pokertui.core.evaluator.strengths import showdown_strengths

_BLOCK = 1 << 17  # pairs compared at a time, to stay in the cache
_BOARDS_PER_TALLY = 126  # runouts whose results fit in one signed byte


def showdown_edge(board: Cards, first: Ints, second: Ints) -> Floats:
    """[first, second]: the chance of winning minus the chance of losing, so equity is (1 + edge) / 2.

    Entries for combos that share a card with each other or with the board mean nothing.
    """
    to_come = 5 - len(board)
    deck = [card for card in range(52) if card not in board]
    boards = np.array([board + runout for runout in combinations(deck, to_come)])
    return net_wins(boards, first, second) / np.float32(comb(len(deck) - 4, to_come))


def net_wins(boards: Ints, first: Ints, second: Ints, *, less_losses: bool = True) -> Floats:
    """[first, second]: how many of these five-card boards the first combo wins on, minus how many it loses on.

    Without `less_losses` only wins are counted, and those include the boards that block only the second combo.
    """
    # A blocked combo has strength 0. Two disjoint combos are blocked equally often, so those runouts cancel.
    net = np.zeros((len(first), len(second)), np.float32)
    height = _BLOCK // max(len(second), 1)
    for start in range(0, len(boards), _BOARDS_PER_TALLY):
        ours, theirs = (
            showdown_strengths(boards[start : start + _BOARDS_PER_TALLY], combos) for combos in (first, second)
        )
        for top in range(0, len(first), height):
            rows = slice(top, top + height)
            tally = np.zeros(net[rows].shape, np.int8)
            for own, other in zip(ours[:, rows, None], theirs, strict=True):
                tally += (own > other).view(np.int8)
                if less_losses:
                    tally -= (own < other).view(np.int8)
            net[rows] += tally
    return net
