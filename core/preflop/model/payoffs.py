"""What every ending pays, between the ranges that arrive there."""

from concurrent.futures import Executor
from functools import cache
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Floats, Ints
from pokertui.core.postflop.game.spot import IP, OOP
from pokertui.core.preflop.game.betting import FOLD
from pokertui.core.preflop.game.tree import Tree
from pokertui.core.preflop.model.beliefs import Beliefs, apartness, effect_powers
from pokertui.core.preflop.model.flops import equities, tables_by_trait, trait_weights, usual_tables
from pokertui.core.preflop.model.prices import Duels, Prices
from pokertui.core.pushfold.contests import Contest, Paid, board_shifts, many_contenders, two_contenders
from pokertui.core.pushfold.folds import rank_logs
from pokertui.core.pushfold.showdowns import BASIS_SIZE, DEALT

_BLOCK = 192  # endings that are worked on together. It does not depend on the threads, so neither does any result
_ROUGH_TERMS = 32
_DEALT = DEALT.astype(np.float32)


class Payoffs(NamedTuple):
    own: Floats  # [row of `Prices.row_of`, hand]
    mean: Doubles  # [node, every seat and then the rake]


def payoffs_of(tree: Tree, prices: Prices, beliefs: Beliefs, pool: Executor, *, rough: bool = False) -> Payoffs:
    """Rough payoffs have cheaper three-way showdowns."""
    own, mean = np.empty((prices.rows, 169), np.float32), np.zeros((len(tree), len(tree.names) + 1))
    mean[:, -1] = prices.rake
    fold_logs = rank_logs(beliefs.ranges / _DEALT) * (effect_powers(tree) * (tree.verb == FOLD))[:, None]

    def show_down(contest: Contest) -> None:
        paid = _showdown(tree, beliefs, contest, fold_logs, _ROUGH_TERMS if rough else BASIS_SIZE)
        own[prices.row_of[contest.rows[:, None], contest.seats]], mean[contest.rows, :-1] = paid

    blocks = (
        Contest(*(each[start : start + _BLOCK] for each in contest))
        for contest in reversed(prices.contests)
        for start in range(0, len(contest.rows), _BLOCK)
    )
    list(pool.map(show_down, blocks))
    flat = np.zeros((len(tree), len(tree.names)))  # what a contender gains from the duels that it is not in
    played = pool.map(lambda duels: _flop(tree, beliefs, duels), prices.duels)
    for duels, (by_hand, overall) in zip(prices.duels, played, strict=True):
        np.add.at(mean, duels.nodes, overall)
        np.put_along_axis(overall, duels.seats, 0, axis=1)
        np.add.at(flat, duels.nodes, overall[:, :-1])
        _add_rows(own, prices.row_of[duels.nodes[:, None], duels.seats].ravel(), by_hand.reshape(-1, 169))
    own[prices.row_of[prices.row_of >= 0]] += flat[prices.row_of >= 0, None].astype(np.float32)
    return Payoffs(own, mean)


def opposing(tree: Tree, beliefs: Beliefs, nodes: Ints, seats: Ints) -> Floats:
    """[pair, 2, hand]: each of [pair, 2] seats' ranges at a node, given the cards of all seats but those two."""
    actions = tree.latest[nodes[:, None], seats]
    others = beliefs.totals[nodes] / (beliefs.effects[actions[:, 0]] * beliefs.effects[actions[:, 1]])
    ranges: Floats = beliefs.ranges[actions] * others[:, None]
    return ranges


def _showdown(tree: Tree, beliefs: Beliefs, contest: Contest, fold_logs: Floats, terms: int) -> Paid:
    players = contest.seats.shape[1]
    if players == 1:
        return Paid(contest.own_prices, contest.prices[:, 0])
    actions, plays = np.unique(contest.plays, return_inverse=True)
    ranges = beliefs.ranges[actions] / _DEALT
    for latest in tree.latest[actions].T:  # the folds before each action
        ranges *= beliefs.effects[np.where(tree.verb[latest] == FOLD, latest, 0)]
    tilts = fold_logs[tree.latest[contest.rows]].sum(axis=1)
    shifts = (tilts[:, None, None] @ board_shifts(ranges)[plays[:, :3]])[:, :, 0]
    if players == 2:
        return two_contenders(contest, opposing(tree, beliefs, contest.rows, contest.seats) / _DEALT, shifts)
    return many_contenders(contest._replace(plays=plays), ranges, shifts, terms)


def _flop(tree: Tree, beliefs: Beliefs, duels: Duels) -> tuple[Floats, Doubles]:
    """What playing the flop adds: [duel, (OOP, IP), hand], and [duel, payee] on average."""
    ranges, used = opposing(tree, beliefs, duels.nodes, duels.seats), abs(duels.prices).max(axis=(0, 2)) > 1e-6
    traits, prices = trait_weights(duels.kind, ranges).astype(np.float32), duels.prices[:, used]
    # [quantity, OOP's hand, IP's hand], and the same for each trait. For chips with no rake, only the gain is used.
    usual = np.concatenate([usual_tables(duels.kind), equities()[None] - 0.5])[used] * apartness()
    by_trait, by_hand = _trait_tables(tuple(used[:-1])), np.empty(ranges.shape, np.float32)
    for player, axes in ((IP, (-2, -1)), (OOP, (-1, -2))):
        theirs = ranges[:, 1 - player]
        sums, met = theirs @ np.moveaxis(usual, axes, (-2, -1)), theirs @ apartness()  # [quantity, duel, hand]
        sums[: by_trait.shape[1]] += np.einsum("dt,tqdh->qdh", traits, theirs @ np.moveaxis(by_trait, axes, (-2, -1)))
        own_prices = prices[np.arange(len(prices)), :, duels.seats[:, player]]
        by_hand[:, player] = np.einsum("dq,qdh->dh", own_prices, sums) / met
    means = np.einsum("qdh,dh->dq", sums, ranges[:, OOP]) / np.einsum("dh,dh->d", met, ranges[:, OOP])[:, None]
    return by_hand, np.einsum("dq,dqp->dp", means, prices, dtype=np.float64)


@cache
def _trait_tables(used: tuple[bool, ...]) -> Floats:
    return np.ascontiguousarray(tables_by_trait()[:, np.array(used)] * apartness())


def _add_rows(total: Floats, rows: Ints, values: Floats) -> None:
    """`np.add.at`, which is slow for whole rows."""
    left = np.arange(len(rows))
    while len(left):
        firsts = np.unique(rows[left], return_index=True)[1]
        total[rows[left[firsts]]] += values[left[firsts]]
        left = np.delete(left, firsts)
