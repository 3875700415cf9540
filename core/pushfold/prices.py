"""What each way that the hand can end is worth to each seat."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.pushfold.table import Table

# Of three players, from the best hand down.
ORDERS = ((0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0))


class Prices(NamedTuple):
    changes: list[Doubles]  # for each ending, [outcome, seat]: big blinds, or under ICM cste big blinds
    before: Doubles  # [seat]: its stack, or its equity
    scale: float  # big blinds for each unit of `before`


def contenders(table: Table, playing: tuple[int, ...]) -> tuple[int, ...]:
    """The seats that play, as outcomes list them: the three largest stacks in turn, and then the rest by size."""
    by_size = sorted(playing, key=lambda seat: (table.posted[seat] + table.behind[seat], seat), reverse=True)
    return (*sorted(by_size[:3]), *by_size[3:])


@cache
def outcomes(players: int) -> Ints:
    """[outcome, contender]: its place, which is higher for a better hand.

    With two, the first wins, ties or loses. With more, the first three finish in each of the `ORDERS`. A further one
    is in no pot without those before it, so it only matters whether it beats them all. The order changes fastest.
    """
    if players < 3:
        return np.array([[1]] if players == 1 else [[2, 1], [1, 1], [1, 2]])
    return np.array(
        [
            [3 - order.index(each) for each in range(3)] + [place * wins for place, wins in enumerate(beats, 4)]
            for beats in product((0, 1), repeat=players - 3)
            for order in ORDERS
        ]
    )


def prices_of(table: Table, endings: list[tuple[int, ...]]) -> Prices:
    """Each ending is given as its contenders."""
    results = [table.settled(seats, outcomes(len(seats))) for seats in endings]
    after, taken = (np.vstack(each) for each in zip(*results, strict=True))
    before, scale = np.array(table.stacks), 1.0
    if tournament := table.tournament:
        scale = 1 / tournament.chip_value(before)
        after, before = tournament.equities_after(before, after, taken), tournament.equities(before)
    ends = np.cumsum([len(stacks) for stacks, _ in results])
    return Prices(np.split(scale * (after - before), ends[:-1]), before, scale)
