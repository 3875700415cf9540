"""The boards that a solve visits: one for each class of interchangeable runouts."""

from functools import lru_cache
from typing import NamedTuple

from pokertui.core.cards import Cards
from pokertui.core.suits import Symmetry, keeping, twin_cards


class Runout(NamedTuple):
    dealt: Cards  # the cards after the starting board
    parent: int  # its place among the runouts of the street before
    twins: int  # how many of the parent's next cards it stands for
    symmetry: Symmetry  # what still holds on it


@lru_cache(maxsize=2)  # a solve asks more than once
def distinct_runouts(board: Cards, symmetry: Symmetry) -> dict[int, list[Runout]]:
    """By street, from the starting board on. The runouts of one parent are neighbours."""
    streets = {len(board): [Runout((), 0, 1, symmetry)]}
    for street in range(len(board), 5):
        streets[street + 1] = [
            Runout((*runout.dealt, card), place, len(twins), keeping(runout.symmetry, card))
            for place, runout in enumerate(streets[street])
            for card in range(52)
            if card not in board + runout.dealt and card == min(twins := twin_cards(runout.symmetry, card))
        ]
    return streets
