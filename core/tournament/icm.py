"""Exact Malmuth-Harville ICM: each place goes to a remaining seat with a chance in proportion to its chips."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.errors import PokerError

MAX_SEATS = 32
MAX_STATES = 300_000  # sets of top finishers; the bubble factors of such a ladder take up to ten seconds or so
_BLOCK = 1 << 18  # states times tables priced together, to stay in the cache


class _Level(NamedTuple):
    """Every set of k seats that could have taken the first k places."""

    absent: Doubles  # [set, seat]: 1 if the seat is still playing
    members: Ints  # [k, set]
    without: Ints  # [k, set]: the set of the level before that lacks this member


def check_ladder(payouts: Sequence[float], live_seats: int) -> None:
    if not any(payouts):
        raise PokerError("nothing is paid. List the prizes from first place down, as in 50, 30, 20.")
    for place in range(1, len(payouts)):
        if payouts[place] > payouts[place - 1]:
            raise PokerError(
                f"place {place + 1} pays {payouts[place]:g}, more than place {place}. List prizes from the top."
            )
    places = int(np.count_nonzero(payouts))
    if places > live_seats:
        raise PokerError(
            f"{places} places are paid, but {live_seats} seats have chips. List only the prizes still to be won."
        )
    if (states := _states(live_seats, places)) > MAX_STATES:
        most = max(count for count in range(places) if _states(live_seats, count) <= MAX_STATES)
        raise PokerError(
            f"too costly to price exactly: {live_seats} seats paying {places} places make {states:,} sets "
            f"of finishers, and the limit is {MAX_STATES:,}. With {live_seats} seats, up to {most} places can be paid."
        )


def check_seats(stacks: Sequence[float]) -> None:
    if not 2 <= len(stacks) <= MAX_SEATS:
        raise PokerError(f"a table has 2 to {MAX_SEATS} seats, not {len(stacks)}. Give one stack for each.")


def equities(tables: Doubles, payouts: Sequence[float], before: Doubles) -> Doubles:
    """[table, seat] stacks -> [table, seat] prize equity.

    `before` is [seat], the stacks as the hand began. A seat that has busted since keeps the prize of the place it
    takes, and of several, the one that began with more finishes higher. Seats that were already out get nothing.
    """
    playing, result = before > 0, np.zeros(tables.shape)
    prizes = np.array([prize for prize in payouts if prize > 0])
    stacks, levels = tables[:, playing], _levels(int(playing.sum()), len(prizes))
    height = max(_BLOCK // max(len(level.absent) for level in levels), 8)
    for top in range(0, len(stacks), height):
        result[top : top + height, playing] = _live_equities(stacks[top : top + height].T.copy(), prizes, levels).T

    ladder = np.append(prizes, np.zeros(len(before)))
    for table, seat in np.argwhere((tables <= 0) & playing):
        busted = before[(tables[table] <= 0) & playing]
        place = (tables[table] > 0).sum() + (busted > before[seat]).sum()
        result[table, seat] = ladder[place : place + (busted == before[seat]).sum()].mean()
    return result


def bubble_factors(stacks: Doubles, payouts: Sequence[float]) -> Doubles:
    """[hero, villain]: what hero's equity falls by losing an all-in, over what it rises by winning it.

    The diagonal is 1. NaN means that winning gains nothing, as when every seat left is paid the same.
    """
    seats = len(stacks)
    winner, loser = (~np.eye(seats, dtype=bool)).nonzero()
    tables, risked = np.tile(stacks, (len(winner), 1)), np.minimum(stacks[winner], stacks[loser])
    tables[np.arange(len(winner)), winner] += risked
    tables[np.arange(len(winner)), loser] -= risked
    change = equities(tables, payouts, stacks) - equities(stacks[None], payouts, stacks)
    rise, fall = np.ones((seats, seats)), np.ones((seats, seats))
    rise[winner, loser] = change[np.arange(len(winner)), winner]
    fall[loser, winner] = -change[np.arange(len(winner)), loser]
    gains = (rise > 1e-12 * sum(payouts)) | np.eye(seats, dtype=bool)
    factors: Doubles = np.divide(fall, rise, out=np.full_like(rise, np.nan), where=gains)
    return factors


def required_equity(bubble_factor: float) -> float:
    """The chance of winning at which an even-money all-in breaks even."""
    return bubble_factor / (bubble_factor + 1)


def _states(seats: int, places: int) -> int:
    return sum(comb(seats, taken) for taken in range(places))


def _live_equities(stacks: Doubles, prizes: Doubles, levels: list[_Level]) -> Doubles:
    """Both [seat, table]. Only which seats took the places above matters, not their order, so sets are the states."""
    total, per_chip = np.zeros(stacks.shape), np.ones((1, stacks.shape[1]))
    for prize, level in zip(prizes, levels, strict=True):
        chance = per_chip if not len(level.members) else np.zeros((len(level.absent), stacks.shape[1]))
        for member, without in zip(level.members, level.without, strict=True):
            chance += per_chip[without] * stacks[member]
        left = level.absent @ stacks
        per_chip = np.divide(chance, left, out=np.zeros_like(left), where=left > 0)
        total += prize * (level.absent.T @ per_chip)
    return total * stacks


@lru_cache(4)
def _levels(seats: int, places: int) -> list[_Level]:
    bits = 1 << np.arange(seats)
    levels, sets, earlier = [], np.zeros(1, np.int64), np.zeros(0, np.int64)
    for taken in range(places):
        if taken:  # each set grows by a seat above its highest, which keeps the sets in ascending order
            earlier, sets = sets, np.concatenate([sets[sets < bit] | bit for bit in bits])
        present = sets[:, None] & bits != 0
        members = np.ascontiguousarray(present.nonzero()[1].reshape(len(sets), taken).T)
        levels.append(_Level(1.0 - present, members, np.searchsorted(earlier, sets ^ bits[members])))
    return levels
