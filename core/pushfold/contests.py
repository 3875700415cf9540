"""What a showdown between ranges pays: to each contender by its hand, and on average to every seat.

Each function takes many endings with the same number of contenders. Folded cards leave some ranks likelier than others
on the board. `shifts` is [ending, contender, hand]: the equity that a hand gains by that against that contender.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Doubles, Floats
from pokertui.core.pushfold.prices import ORDERS, even_chances, outcomes
from pokertui.core.pushfold.showdowns import DEALT, board_effects, three_way, two_way

_TINY = 1e-14  # the compressed table may give a chance below zero
_PAIRS = (0, 1), (0, 2), (1, 2)
_SUMMED, _RANGED = [1, 0, 0], [2, 2, 1]  # for each of three contenders, the other two
_BY_ORDER = [
    6 * own + 2 * order.index(_SUMMED[own]) + (order.index(_RANGED[own]) > order.index(own))
    for own in range(3)
    for order in ORDERS
]


class Paid(NamedTuple):
    own: Array  # [ending, contender, hand]
    mean: Array  # [ending, seat]


class Contest(NamedTuple):
    """The endings with one number of contenders."""

    rows: Array  # [ending]: its place among all the endings
    seats: Array  # [ending, contender]
    prices: Array  # [ending, outcome, seat]
    own_prices: Floats  # [ending, contender, outcome]
    plays: Array  # [ending, contender]: which action it went all-in by


def edge_worths(contest: Contest, one: int, other: int) -> Doubles:
    """[ending]: roughly what one contender gains for each unit of its wins less its losses against another."""
    players = contest.seats.shape[1]
    ahead = np.sign(outcomes(players)[:, one] - outcomes(players)[:, other]) * even_chances(players)
    # An edge over one of many is worth less, as when each wins in proportion to a strength.
    return np.asarray(contest.own_prices[:, one] @ ahead * 2 / players)


def two_contenders(contest: Contest, ranges: Floats, shifts: Floats) -> Paid:
    """`ranges` is [ending, contender, hand]."""
    # [ending, contender, its (wins, ties, losses), hand], against the other's range
    chances = (ranges[:, ::-1].reshape(-1, 169) @ _two_way_table()).reshape(-1, 2, 3, 169)
    masses = chances.sum(axis=2)
    chances[:, :, 0] += shifts[:, ::-1] * masses
    chances[:, :, 2] -= shifts[:, ::-1] * masses
    chances[:, 1] = chances[:, 1, ::-1]  # as the first one's outcomes
    overall = np.einsum("eoh,eh->eo", chances[:, 0], ranges[:, 0], dtype=np.float64)
    own = (contest.own_prices[:, :, None] @ chances)[:, :, 0] / masses
    return Paid(own, np.einsum("eo,eos->es", overall / overall.sum(axis=1, keepdims=True), contest.prices))


def many_contenders(contest: Contest, ranges: Floats, shifts: Floats, terms: int) -> Paid:
    """`ranges` is [action, hand]. The order of the first three comes from `terms` terms of the three-way table.

    Whether a further contender beats all those before it is estimated from its results against one and two of them.
    """
    endings, players = contest.plays.shape
    orders = _orders(contest.plays[:, :3], ranges, terms)
    masses = np.ones(6, np.float32) @ orders
    held = ranges[contest.plays[:, :3]] * masses
    held /= held.sum(axis=2, keepdims=True)  # [ending, contender, hand]: the chance that it holds the hand
    orders /= masses[:, :, None]
    _shift_orders(orders, held, shifts)
    overall = np.einsum("eoh,eh->eo", orders[:, 0], held[:, 0], dtype=np.float64)
    overall /= overall.sum(axis=1, keepdims=True)

    own_prices = contest.own_prices.reshape(endings, players, -1, 6)
    own = own_prices[:, :3] @ orders  # [ending, contender, which further ones win, hand]
    mean = np.einsum("eo,ewos->ews", overall, contest.prices.reshape(endings, own.shape[2], 6, -1))
    if players > 3:
        further = own_prices[:, 3:] @ overall[:, None, :, None].astype(np.float32)
        own = np.concatenate([own, np.broadcast_to(further, (*further.shape[:3], 169))], axis=1)
        beats, beats_overall = _further_wins(contest.plays, ranges, orders, terms)
        own = _averaged_over_further(own, beats)
        mean = _averaged_over_further(mean, beats_overall[:, :, None])
    return Paid(own[:, :, 0], mean[:, 0])


def _orders(plays: Array, ranges: Floats, terms: int) -> Floats:
    """[ending, contender, order, hand]: the chance of that order with that hand, against the other two ranges."""
    basis, cores = _three_way_tables(terms)
    as_terms = ranges @ basis
    # For each contender, the core is summed over one other's range in each place, and then over the last one's.
    # [ending, contender, the first one's place, whether the last one finishes below the contender, term]
    summed, ranged, sums = (
        plays[:, _SUMMED].ravel(),
        as_terms[plays[:, _RANGED].ravel()],
        np.empty((len(plays) * 3, 3, 2, terms), np.float32),
    )
    actions = np.flatnonzero(np.bincount(summed))
    for action, slices in zip(actions, (as_terms[actions] @ cores).reshape(-1, 3, terms, terms), strict=True):
        rows = np.flatnonzero(summed == action)
        others = ranged[rows]
        sums[rows, :, 0] = (others @ slices).transpose(1, 0, 2)
        sums[rows, :, 1] = (slices @ others.T).transpose(2, 0, 1)
    by_term = sums.reshape(len(plays), 18, terms)[:, _BY_ORDER]
    chances: Floats = np.maximum(by_term.reshape(-1, terms) @ basis.T, _TINY)
    return chances.reshape(-1, 3, 6, 169)


def board_shifts(ranges: Floats) -> Floats:
    """[range, rank, hand]: the hand's equity against it, per unit of the logarithm of the rank's weight."""
    effects, deals = _board_tables()
    shifts: Floats = (ranges @ effects).reshape(-1, 13, 169) / (ranges @ deals)[:, None]
    return shifts


def _shift_orders(orders: Floats, held: Floats, shifts: Floats) -> None:
    """What one contender gains on another is moved, half and half, within the two pairs of orders where they adjoin."""
    gaps = np.array([[order.index(other) - order.index(one) for one, other in _PAIRS] for order in ORDERS])
    gains = np.empty((len(orders), 3, 3, 169), np.float32)  # [ending, whose hand is known, pair, that hand]
    for pair, (one, other) in enumerate(_PAIRS):
        gains[:, one, pair], gains[:, other, pair] = shifts[:, other], -shifts[:, one]
        gains[:, 3 - one - other, pair] = (held[:, one] * shifts[:, other]).sum(axis=1, keepdims=True)
    orders += np.where(abs(gaps) == 1, gaps / 2, 0).astype(np.float32) @ gains


def _averaged_over_further(values: Array, beats: Array) -> Array:
    """[..., which further contenders win, last], with [..., contender, last] chances of winning -> [..., 1, last]."""
    for contender in range(3, beats.shape[-2]):
        loses, wins = np.split(values, 2, axis=-2)
        values = loses + beats[..., contender, None, :] * (wins - loses)
    return values


def _further_wins(plays: Array, ranges: Floats, orders: Floats, terms: int) -> tuple[Floats, Floats]:
    """The chance that a contender beats all before it: [ending, whose hand is known, contender, that hand], and
    [ending, contender] overall.

    The odds against a hand are the sum of its odds against each opponent, times a factor for how it takes to a crowd.
    That factor is exact for two opponents, and is taken to apply again each time that their number doubles.
    """
    (endings, players), held = plays.shape, ranges[plays]
    wins, ties, loses = np.moveaxis((held @ _two_way_table()).reshape(endings, players, 3, 169), 2, 0)
    odds, weights = (loses + ties / 2) / (wins + ties / 2), held * DEALT / (held @ DEALT)[:, :, None]
    beats = np.zeros((endings, players, players, 169), np.float32)
    for own in range(players):
        others = [each for each in range(players) if each != own]
        among = orders[:, own] if own < 3 else _orders(plays[:, [0, 1, own]], ranges, terms)[:, 2]
        first = among[:, [order[0] == min(own, 2) for order in ORDERS]].sum(axis=1) / among.sum(axis=1)
        sums = odds[:, others].cumsum(axis=1)  # [ending, how many opponents less one, hand]
        crowding = ((1 / first.clip(0.005, 0.995) - 1) / sums[:, 1]).clip(0.5, 2)
        best = 1 / (1 + sums * crowding[:, None] ** np.log2(np.arange(1, players))[:, None])
        if own >= 3:
            beats[:, own, own] = best[:, own - 1]
        for later in range(max(own + 1, 3), players):
            beats[:, own, later] = (1 - best[:, later - 1] / best[:, later - 2]).clip(0)
    overall = np.einsum("ecch,ech->ec", beats, weights).astype(np.float32)
    for own in range(4, players):
        beats[:, own, 3:own] = overall[:, 3:own, None]
    return beats, overall


@cache
def _two_way_table() -> Floats:
    """[the other's hand, outcome and hand]."""
    return two_way().transpose(2, 0, 1).reshape(169, -1).astype(np.float32)


@cache
def _board_tables() -> tuple[Floats, Floats]:
    """[the other's hand, rank and hand], weighted by the chance that the two are dealt; and that chance."""
    deals = two_way().sum(axis=0)
    return (board_effects() * deals).transpose(2, 0, 1).reshape(169, -1).astype(np.float32), deals.astype(np.float32)


@cache
def _three_way_tables(size: int) -> tuple[Floats, Floats]:
    """The basis, and the core with each of its places first. The terms are in order of importance."""
    basis, core = three_way()
    cores = np.array([np.moveaxis(core[:size, :size, :size], place, 0) for place in range(3)])
    return basis[:, :size].copy(), cores.transpose(1, 0, 2, 3).reshape(size, -1)
