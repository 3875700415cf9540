"""Suit isomorphism: renamings of the suits that change nothing."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, permutations

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.cards import COMBO_CARDS, COMBO_OF, Cards

Renaming = tuple[int, ...]  # the new suit of clubs, diamonds, hearts and spades
Symmetry = tuple[Renaming, ...]  # a group of renamings, the identity first

ALL_RENAMINGS: Symmetry = tuple(permutations(range(4)))
NO_SYMMETRY: Symmetry = ALL_RENAMINGS[:1]


def renamed(cards: Iterable[int], renaming: Renaming) -> Cards:
    """The same cards with their suits renamed."""
    return tuple(card & ~3 | renaming[card & 3] for card in cards)


@cache
def renamed_combos(renaming: Renaming) -> Ints:
    """[combo] -> the combo it becomes."""
    cards = np.array(renamed(range(52), renaming))
    combos: Ints = COMBO_OF[cards[COMBO_CARDS[:, 0]], cards[COMBO_CARDS[:, 1]]]
    return combos


def symmetry_of(board: Cards, weights: Sequence[Doubles]) -> Symmetry:
    """The renamings that leave the board and every [combo] array of weights as they are."""
    return tuple(
        renaming
        for renaming in ALL_RENAMINGS
        if set(renamed(board, renaming)) == set(board)
        and all(np.array_equal(each[renamed_combos(renaming)], each) for each in weights)
    )


def keeping(symmetry: Symmetry, card: int) -> Symmetry:
    """What is left of a symmetry once this card is dealt."""
    return tuple(renaming for renaming in symmetry if renaming[card & 3] == card & 3)


def twin_cards(symmetry: Symmetry, card: int) -> set[int]:
    """The card and all that are interchangeable with it."""
    return {card & ~3 | renaming[card & 3] for renaming in symmetry}


@cache
def lowest_twins(symmetry: Symmetry) -> Ints:
    """[combo] -> the lowest combo that is interchangeable with it."""
    lowest: Ints = np.minimum.reduce([renamed_combos(renaming) for renaming in symmetry])
    return lowest


def lowest_runout(symmetry: Symmetry, dealt: Cards) -> tuple[Cards, Renaming]:
    """The runout that stands for this one, and a renaming that leads there."""
    return min((renamed(dealt, renaming), renaming) for renaming in symmetry)


@cache
def flop_classes() -> Mapping[Cards, int]:
    """The 1,755 distinct flops from the highest down, each with how many of the 22,100 it stands for."""
    flops = np.array(list(combinations(range(52), 3)))
    renamings = (np.sort(flops & ~3 | np.array(renaming)[flops & 3]) for renaming in ALL_RENAMINGS)
    codes, counts = np.unique(np.max([each @ (1, 64, 4096) for each in renamings], axis=0), return_counts=True)
    classes = {
        (code >> 12, code >> 6 & 63, code & 63): count
        for code, count in zip(codes.tolist(), counts.tolist(), strict=True)
    }
    return dict(sorted(classes.items(), key=lambda each: ([card >> 2 for card in each[0]], each[0]), reverse=True))
