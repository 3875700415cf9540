"""What each way that the round can end is worth to each seat, apart from who holds what.

An ending is first priced as a showdown of the chips that are in. Where two of its seats have chips behind, they also
play a flop: a `Duel`, which the flop model adds to that.
"""

from concurrent.futures import Executor
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Floats, Ints
from pokertui.core.postflop.game.spot import IP, OOP
from pokertui.core.preflop.game.betting import FOLD
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.tree import Tree
from pokertui.core.preflop.model.flops import GAIN, MIDDLE, MIDDLE_STAKE, PotKind, usual_range, usual_tables
from pokertui.core.pushfold.contests import Contest
from pokertui.core.pushfold.prices import changes, even_chances, outcomes, settled
from pokertui.core.pushfold.table import Table

_SPR_STEPS = 16  # that the logarithm of one plus the stack-to-pot ratio is rounded to, in each unit
_SHALLOW = 0.7
_ICM_BLOCK = 2048
_STAKES = np.array([0, MIDDLE_STAKE, 1])  # of the stack behind


class Duels(NamedTuple):
    """The pairs of seats that play a flop in one kind of pot."""

    kind: PotKind
    nodes: Ints  # [duel]: its ending
    seats: Ints  # [duel, (OOP, IP)]
    # [duel, quantity, payee]: what each unit of the flop model's quantities pays, and then each of OOP's equity over a
    # half. The payees are every seat, and then the rake.
    prices: Floats


class Prices:
    def __init__(self, spot: PreflopSpot, tree: Tree, pool: Executor) -> None:
        self._spot, self._tree, self._pool, table = spot, tree, pool, spot.table
        self.rake = np.zeros(len(tree))  # [node]: from the chips that are in
        self.contests: list[Contest] = []  # their `rows` and `plays` are nodes
        self.row_of = np.full(tree.put.shape, -1)  # [node, seat]: numbers each contender at each ending
        self.rows, even = 0, np.zeros(tree.put.shape)
        players = tree.live[tree.endings].sum(axis=1)
        for count in np.unique(players).tolist():
            nodes = tree.endings[players == count]
            seats = _contenders(tree, nodes, count)
            if count > 1 or spot.rake.without_flop:
                self.rake[nodes] = self._rake_of(self.pots(nodes))
            after, taken = settled(table, tree.put[nodes], seats, outcomes(count), self.rake[nodes])
            prices, even[nodes] = _priced(table, after, taken, pool), even_chances(count) @ after
            own = np.take_along_axis(prices, seats[:, None], axis=2).transpose(0, 2, 1).astype(np.float32, order="C")
            self.contests.append(Contest(nodes, seats, prices, own, tree.latest[nodes[:, None], seats]))
            self.row_of[nodes[:, None], seats] = self.rows + np.arange(seats.size).reshape(seats.shape)
            self.rows += seats.size
        self._behind = (np.array(table.stacks) - tree.put - table.dead).round(4)
        self.duels = self._duels(even)

    def pots(self, nodes: Ints) -> Doubles:
        """[node], without a bet that nobody has called."""
        put = self._tree.put[nodes]
        return np.asarray(np.minimum(put, np.sort(put)[:, -2:-1]).sum(axis=1) + self._spot.table.dead.sum())

    def giving_up(self) -> tuple[Ints, Doubles]:
        """The decisions that offer no fold, and what the actor would gain by leaving the pot to the others there."""
        tree, table = self._tree, self._spot.table
        nodes = tree.decisions[tree.verb[tree.first_child[tree.decisions]] != FOLD]
        if not len(nodes):
            return nodes, np.zeros(0)
        rows, actors, put, takers = np.arange(len(nodes)), tree.actor[nodes], tree.put[nodes], tree.live[nodes].copy()
        takers[rows, actors] = False
        pots = put.sum(axis=1) + table.dead.sum()
        after = np.array(table.stacks) - put - table.dead + takers * (pots / takers.sum(axis=1))[:, None]
        return nodes, changes(table, after, np.zeros(after.shape))[rows, actors]

    def _rake_of(self, pots: Doubles) -> Doubles:
        return np.asarray(np.minimum(pots * self._spot.rake.percent / 100, self._spot.rake.cap or np.inf))

    def _duels(self, even: Doubles) -> list[Duels]:
        """`even` is [node, seat]: the stacks if every pot were split."""
        tree, order = self._tree, np.argsort(self._spot.flop_order)
        pairs = np.array(list(combinations(order, 2)))
        can_bet = (tree.live & (self._behind > 0))[tree.endings]
        at, pair = np.nonzero(can_bet[:, pairs].all(axis=2))
        nodes, seats = tree.endings[at], pairs[pair]
        if not len(nodes):
            return []
        stacks, pots = self._behind[nodes[:, None], seats].min(axis=1), self.pots(nodes)
        steps = np.ceil(np.log1p(stacks / pots) * _SPR_STEPS).astype(np.int64)
        raisers = np.select([tree.raiser[nodes] == seats[:, each] for each in (OOP, IP)], [OOP, IP], -1)
        keys = np.column_stack([steps, raisers])
        kinds, kind_of = np.unique(keys, axis=0, return_inverse=True)
        evens, odds, sizes = self._stake_prices(even[nodes], nodes, seats, stacks, pots)
        # An edge over one of several opponents moves less of the pot, as when each wins in proportion to a strength.
        scales = (4 / tree.live[nodes].sum(axis=1) ** 2)[:, None, None]
        found, usual = [], usual_range()
        for number, (step, raiser) in enumerate(kinds.tolist()):
            kind = PotKind(float(np.expm1((step - 0.5) / _SPR_STEPS)), None if raiser < 0 else raiser)
            rows = np.flatnonzero(kind_of == number)
            chances = (usual_tables(kind)[MIDDLE:] @ usual @ usual).clip(0)
            chances = np.append(max(1 - chances.sum(), 0), chances)
            # A pair's lead is taken to be the same at every stake, so a chip of it is worth the mean over the stakes.
            per_pot = chances @ odds[rows] * (pots[rows] / (sizes[rows] @ chances))[:, None]
            at_showdown = odds[rows, 0] * (pots[rows] / sizes[rows, 0])[:, None]
            prices = np.stack([per_pot, *(evens[rows, 1:] - evens[rows, :1]).swapaxes(0, 1), per_pot - at_showdown], 1)
            if kind.spr < _SHALLOW:  # rounding matters here, where the gain runs straight down to 0 with the stack
                prices[:, GAIN] *= (np.log1p(stacks[rows] / pots[rows]) / np.log1p(kind.spr))[:, None]
            found.append(Duels(kind, nodes[rows], seats[rows], (scales[rows] * prices).astype(np.float32)))
        return found

    def _stake_prices(
        self, even: Doubles, nodes: Ints, seats: Ints, stacks: Doubles, pots: Doubles
    ) -> tuple[Doubles, Doubles, Doubles]:
        """[duel, stake, payee]: the mean of winning and losing it, and half their difference. [duel, stake] sizes."""
        table, rows = self._spot.table, np.arange(len(nodes))
        shares = (even - self._behind[nodes])[rows[:, None], seats].min(axis=1)  # of the pot, for each of the two
        added = stacks[:, None] * _STAKES
        rakes = self._rake_of(pots[:, None] + 2 * added) - self.rake[nodes, None]
        after = np.tile(even[:, None, None], (1, len(_STAKES), 2, 1))  # [duel, stake, winner, seat]
        taken = np.zeros(after.shape)
        for winner in (OOP, IP):
            after[rows, :, winner, seats[:, winner]] += shares[:, None] + added - rakes
            after[rows, :, winner, losers := seats[:, 1 - winner]] -= shares[:, None] + added
            if table.bounties:
                is_out = after[rows, :, winner, losers] < 1e-3
                taken[rows, :, winner, seats[:, winner]] = is_out * np.array(table.bounties.heads)[losers, None]
        prices = _priced(table, np.where(after < 1e-3, 0, after), taken, self._pool)
        prices = np.concatenate([prices, np.broadcast_to(rakes[:, :, None, None], (*rakes.shape, 2, 1))], axis=3)
        sizes = (pots / self._tree.live[nodes].sum(axis=1))[:, None] + added
        return prices.mean(axis=2), (prices[:, :, OOP] - prices[:, :, IP]) / 2, sizes


def _contenders(tree: Tree, nodes: Ints, count: int) -> Ints:
    """[ending, contender]: the three with the most in, by seat, and then the rest by what they have in."""
    by_size = np.argsort(np.where(tree.live[nodes], -tree.put[nodes], np.inf), axis=1, kind="stable")[:, :count]
    return np.hstack([np.sort(by_size[:, :3]), by_size[:, 3:]])


def _priced(table: Table, after: Doubles, taken: Doubles, pool: Executor) -> Doubles:
    """[..., seat] outcomes -> their `changes`. Many are the same, and ICM is worked out once for each."""
    if not table.payouts:
        return changes(table, after.reshape(-1, table.seats), taken.reshape(-1, table.seats)).reshape(after.shape)
    rows = np.concatenate([after, taken], axis=-1).reshape(-1, 2 * table.seats).round(6)
    _, firsts, which = np.unique(rows.view(f"V{rows[0].nbytes}").ravel(), return_index=True, return_inverse=True)
    blocks = np.array_split(rows[firsts], 1 + len(firsts) // _ICM_BLOCK)
    found = pool.map(lambda block: changes(table, block[:, : table.seats], block[:, table.seats :]), blocks)
    return np.vstack(list(found))[which].reshape(after.shape)
