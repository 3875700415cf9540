"""The EV of playing and of folding each hand, in every situation at a table, against one set of strategies.

A situation is a seat and the seats that are all-in before it, so it is also the set of all of those: one seat for a
first-in shove, a pair for a call, a triple for an overcall. Arrays list them in that order.

A hand is dealt from the deck less the cards of those who are all-in. Folded cards are not removed. A showdown of
three enters as a correction to that of its first two, so chances always sum to one. It is weighted by the plain
chance that the seats between the second and the third have folded.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Doubles
from pokertui.core.pushfold.prices import ORDERS, prices_of
from pokertui.core.pushfold.showdowns import BASIS_SIZE, DEALT, three_way, two_way
from pokertui.core.pushfold.table import Table

_TREMBLE = 1e-7  # of every hand is believed to take each action, so that a situation that never arises still has EVs
_TINY = 1e-30
_FIRST_WINS = np.array([order.index(0) < order.index(1) for order in ORDERS])


class Values(NamedTuple):
    reach: Doubles  # [situation, hand]: the chance of being there with it
    gain: Doubles  # [situation, hand]: playing, less folding
    ev: Doubles  # [seat]


class Game:
    def __init__(self, table: Table) -> None:
        self.table, self.prices, seats = table, prices_of(table), range(table.seats)
        pairs, triples = list(combinations(seats, 2)), list(combinations(seats, 3))
        self.situations: list[tuple[int, ...]] = [*((seat,) for seat in seats), *pairs, *triples]
        self._first, self._second = np.array(pairs).T
        self._third = np.array([triple[2] for triple in triples], np.int64)
        self._pair_of = np.array([pairs.index(triple[:2]) for triple in triples], np.int64)
        self._by_pair = np.eye(len(pairs))[:, self._pair_of]  # [pair, triple]: sums each pair's triples
        self._given_first, self._given_second = _two_way_tables()
        if triples:
            without = self.prices.pairs[self._pair_of][:, np.where(_FIRST_WINS, 0, 2)]
            self._changes = self.prices.triples - without  # [triple, order, seat]: what the third player changes

    def values(self, strategy: Doubles, terms: int = BASIS_SIZE) -> Values:
        """`strategy` is [situation, hand]: how often it plays. With fewer terms, three-way showdowns are rougher."""
        seats, pairs, first, second = self.table.seats, len(self._first), self._first, self._second
        every, prices = np.arange(seats), self.prices
        shoves, calls, overcalls = np.split(strategy * (1 - 2 * _TREMBLE) + _TREMBLE, [seats, seats + pairs])

        # 1. Down the table: who folds, given the shover's hand.
        folded_to = np.cumprod([1, *(1 - shoves @ DEALT)[:-1]])
        called = (calls @ self._given_first).reshape(pairs, 3, 169)  # [pair, outcome, the shover's hand]
        passes: Array = np.ones((seats, seats + 1, 169))
        passes[first, second + 1] = 1 - called.sum(axis=1)
        passes = np.cumprod(passes, axis=1)  # [shover, seat, its hand]: all between the two have folded
        arriving = shoves[first] * passes[first, second]

        # 2. Each call's worth to every seat by the shover's hand, and to the caller by its own.
        worth = prices.pairs.transpose(0, 2, 1) @ called  # [pair, seat, the shover's hand]
        met = (arriving @ self._given_second).reshape(pairs, 3, 169)
        own = np.einsum("po,poh->ph", prices.pairs[np.arange(pairs), :, second], met)
        overcalling: Array = np.zeros((2, 0, 169))
        if seats > 2:
            more, more_own, overcalling = self._overcalls(arriving, calls, overcalls, terms)
            worth, own = worth + more, own + more_own

        # 3. Back up the table: what is left of the hand once each seat has folded.
        onward: Array = np.zeros((seats, seats + 1, seats, 169))
        onward[first, second] = worth * passes[first, second][:, None]
        onward[:, seats] = prices.alone[:, :, None] * passes[:, seats][:, None]
        for seat in reversed(range(seats)):
            onward[:, seat] += onward[:, seat + 1]  # [shover, from this seat on, seat, the shover's hand]
        after = onward[first, second + 1, second] / passes[first, second + 1] * arriving
        mass = met.sum(axis=1)
        passing = (after @ self._given_second).reshape(pairs, 3, 169).sum(axis=1) / mass

        shoved = (onward[:, 0] * shoves[:, None]) @ DEALT  # [shover, seat]
        unopened = np.zeros((seats + 1, seats))  # the worth of being folded to each seat. The last one always plays
        for seat in reversed(range(seats)):
            unopened[seat] = shoved[seat] + (1 - shoves[seat] @ DEALT) * unopened[seat + 1]

        opening = np.broadcast_to(unopened[every + 1, every][:, None], (seats, 169))
        reach = [
            folded_to[:, None] * DEALT,
            folded_to[first, None] * mass,
            overcalling[0] * folded_to[first[self._pair_of], None],
        ]
        gain = [onward[every, 0, every] - opening, own / mass - passing, overcalling[1]]
        return Values(np.vstack(reach), np.vstack(gain), unopened[0])

    def _overcalls(
        self, arriving: Doubles, calls: Doubles, overcalls: Doubles, size: int
    ) -> tuple[Doubles, Doubles, Doubles]:
        """What they add to `worth` and to the caller's own value, and [(reach, gain), triple, hand]."""
        seats, pairs, pair, third = self.table.seats, len(calls), self._pair_of, self._third
        (basis, cores), triples = _three_way_tables(size), np.arange(len(pair))
        passes: Array = np.ones((pairs, seats + 1))
        passes[pair, third + 1] = 1 - overcalls @ DEALT
        passes = np.cumprod(passes, axis=1)
        open_to = passes[pair, third]

        # Each player's range as terms. The core is summed over one range in each place, and then over another.
        most = arriving.max(axis=1, keepdims=True)  # taken out, since 32 bits cannot hold the rarest
        firsts, seconds = np.split(np.vstack([arriving / most, calls]).astype(np.float32) @ basis, 2)
        thirds = np.zeros((pairs, seats, size), np.float32)
        thirds[pair, third] = overcalls @ basis
        slices = (np.vstack([firsts, seconds]) @ cores).reshape(2, pairs, 3, size, size)
        for_first = _by_order(slices[1], thirds, 1, 2)[pair, third]  # [triple, order, term]
        for_second = _by_order(slices[0], thirds, 0, 2)[pair, third]
        for_third = _by_order(slices[0], seconds[:, None], 0, 1)[:, 0]  # [pair, order, term]

        changes = self._changes * open_to[:, None, None]
        by_seat = (changes.transpose(0, 2, 1) @ for_first).reshape(len(pair), -1)
        more = ((self._by_pair @ by_seat).reshape(-1, size) @ basis.T).reshape(pairs, seats, 169) / DEALT
        more_own = (
            self._by_pair
            @ np.einsum("to,tok->tk", changes[triples, :, self._second[pair]], for_second)
            @ basis.T
            * most
        )

        orders = (for_third.reshape(-1, size) @ basis.T).reshape(pairs, 6, 169).clip(_TINY)
        mass = orders.sum(axis=1)[pair]
        playing = np.einsum("to,toh->th", self.prices.triples[triples, :, third], orders[pair]) / mass
        # Folding is worth the showdown of the first two, and what later overcalls change in it.
        later: Array = np.zeros((pairs, seats + 1, seats))
        later[pair, third] = ((thirds @ for_third.transpose(0, 2, 1))[pair, third, None] @ changes)[:, 0]
        later = np.cumsum(later[:, ::-1], axis=1)[:, ::-1][pair, third + 1, third] / passes[pair, third + 1]
        both = (self.prices.triples - self._changes)[triples, :, third]
        folding = np.einsum("to,toh->th", both, orders[pair]) / mass + (later / mass.sum(axis=1))[:, None]
        return more, more_own, np.array([mass * open_to[:, None] * most[pair], playing - folding])


class HeadsUpGame(Game):
    """The same values for two seats, where a few products of matrices give them all."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._deals = two_way().sum(axis=0)
        self._worth = np.tensordot(self.prices.pairs[0] - self.prices.alone[0], two_way(), (0, 0))  # [seat, hand, hand]

    def values(self, strategy: Doubles, terms: int = BASIS_SIZE) -> Values:
        (stolen, walked), (shoves, _, calls) = self.prices.alone, strategy * (1 - 2 * _TREMBLE) + _TREMBLE
        shoving = self._worth @ calls + np.outer(stolen - walked, DEALT)  # [seat, the shover's hand]
        mass = shoves @ self._deals
        reach = np.array([DEALT, DEALT * (1 - shoves @ DEALT), mass])
        gain = np.array([shoving[0] / DEALT, np.zeros(169), shoves @ self._worth[1] / mass])
        return Values(reach, gain, walked + shoving @ shoves)


@cache
def _two_way_tables() -> tuple[Array, Array]:
    """[second hand, outcome and first hand], given the first; and [first hand, outcome and second hand]."""
    given_first = (two_way() / DEALT[:, None]).transpose(2, 0, 1)
    return given_first.reshape(169, -1), two_way().transpose(1, 0, 2).reshape(169, -1)


@cache
def _three_way_tables(size: int) -> tuple[Array, Array]:
    """The basis, and the core with each of its places first. The terms are in order of importance."""
    basis, core = three_way()
    cores = np.array([np.moveaxis(core[:size, :size, :size], place, 0) for place in range(3)])
    return basis[:, :size].copy(), cores.transpose(1, 0, 2, 3).reshape(size, -1)


def _by_order(slices: Array, ranges: Array, summed: int, ranged: int) -> Array:
    """[pair, place of player `summed`, term, term], player `ranged`'s [pair, n, term] -> [pair, n, order, term]."""
    ahead, behind = ranges[:, None] @ slices, ranges[:, None] @ slices.transpose(0, 1, 3, 2)
    left = 3 - summed - ranged
    parts = [(ahead if order.index(ranged) < order.index(left) else behind)[:, order.index(summed)] for order in ORDERS]
    return np.stack(parts, axis=2)
