"""What each way that the hand can end is worth to each seat."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.pushfold.table import Table
from pokertui.core.tournament.icm import equities

# Of three players, from the best hand down.
ORDERS = ((0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0))


class Prices(NamedTuple):
    """The change in each seat's worth, in big blinds, or under ICM in cste big blinds. The last axis is the seat."""

    alone: Doubles  # [the one seat that plays, seat]
    pairs: Doubles  # [pair, the first (wins, ties, loses), seat], in the order of `combinations`
    triples: Doubles  # [triple, order, seat]
    before: Doubles  # [seat]: its stack, or its prize equity
    scale: float  # big blinds for each unit of `before`


def prices_of(table: Table) -> Prices:
    """Every outcome's worth at this table, for one, two and three players all-in."""
    seats = range(table.seats)
    rankings: list[tuple[tuple[int, ...], ...]] = [((seat,),) for seat in seats]
    for first, second in (pairs := list(combinations(seats, 2))):
        rankings += [((first,), (second,)), ((first, second),), ((second,), (first,))]
    rankings += [tuple((triple[at],) for at in order) for triple in combinations(seats, 3) for order in ORDERS]
    worth, scale = np.array([table.stacks, *map(table.stacks_after, rankings)]), 1.0
    if table.payouts:
        worth, scale = equities(worth, table.payouts, worth[0]), sum(table.stacks) / sum(table.payouts)
    alone, two, three = np.split(scale * (worth[1:] - worth[0]), [table.seats, table.seats + 3 * len(pairs)])
    return Prices(alone, two.reshape(-1, 3, table.seats), three.reshape(-1, 6, table.seats), worth[0], scale)
