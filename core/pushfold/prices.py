"""What each way that the hand can end is worth to each seat."""

from functools import cache
from itertools import groupby, product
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


def even_chances(players: int) -> Doubles:
    """[outcome]: its chance between equal ranges that never tie."""
    if players < 3:
        return np.array([1.0] if players == 1 else [0.5, 0, 0.5])
    wins = 1 / np.arange(4, players + 1)
    return np.asarray(np.where(outcomes(players)[:, 3:] > 0, wins, 1 - wins).prod(axis=1) / 6)


def prices_of(table: Table, endings: list[tuple[int, ...]]) -> Prices:
    """Each ending is given as its contenders, who are all-in."""
    results: list[tuple[Doubles, Doubles]] = []
    for players, group in groupby(endings, len):
        seats = np.array(list(group))
        put = np.tile(table.posted, (len(seats), 1))
        np.put_along_axis(put, seats, (table.posted + table.behind)[seats], axis=1)
        results += zip(*settled(table, put, seats, outcomes(players)), strict=True)
    after, taken = (np.vstack(each) for each in zip(*results, strict=True))
    before, scale = np.array(table.stacks), 1.0
    if tournament := table.tournament:
        before, scale = tournament.equities(before), 1 / tournament.chip_value(before)
    ends = np.cumsum([len(stacks) for stacks, _ in results])
    return Prices(np.split(changes(table, after, taken), ends[:-1]), before, scale)


def changes(table: Table, after: Doubles, taken: Doubles) -> Doubles:
    """[outcome, seat] stacks and bounties taken -> what each seat has gained, in (cste) big blinds."""
    before = np.array(table.stacks)
    if not (tournament := table.tournament):
        return np.asarray(after - before)
    gained = tournament.equities_after(before, after, taken) - tournament.equities(before)
    return gained / tournament.chip_value(before)


def settled(
    table: Table, put: Doubles, seats: Ints, places: Ints, rake: Doubles | None = None
) -> tuple[Doubles, Doubles]:
    """[ending, outcome, seat] stacks after the hand, and the whole bounties that each seat takes.

    `put` is [ending, seat], `seats` is [ending, contender], and `rake` is [ending]. `places` is [outcome, contender],
    and is higher for a better hand. A knockout goes with the pot that holds the victim's last chips.
    """
    put = put.round(9)
    own = np.take_along_axis(put, seats, axis=1)
    levels = np.sort(own, axis=1)
    collected = np.minimum(put[:, None], levels[:, :, None]).sum(axis=2) + table.dead.sum()
    pots = np.diff((collected - (0 if rake is None else rake[:, None])).clip(0), axis=1, prepend=0)  # [ending, pot]
    ranks = np.where((own[:, None] >= levels[:, :, None])[:, :, None], places, -1)  # [ending, pot, outcome, contender]
    shares = ranks == ranks.max(axis=3, keepdims=True)
    shares = shares / shares.sum(axis=3, keepdims=True)

    is_seat = np.eye(table.seats)[seats]  # [ending, contender, seat]
    kept = np.array(table.stacks) - np.minimum(put, levels[:, -1:]) - table.dead  # nobody matched any more than that
    after = (kept[:, None] + np.einsum("ep,epoc->eoc", pots, shares) @ is_seat).round(7).clip(0)
    if not table.bounties:
        return after, np.zeros(after.shape)
    heads = ((after == 0) * np.array(table.bounties.heads)) @ is_seat.transpose(0, 2, 1)  # [ending, outcome, victim]
    last_pots = (levels[:, None] < own[:, :, None]).sum(axis=2)  # [ending, victim]
    takers = np.take_along_axis(shares, last_pots[:, :, None, None], axis=1)
    return after, np.einsum("eov,evoc->eoc", heads, takers) @ is_seat
