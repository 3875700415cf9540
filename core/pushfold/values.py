"""The EV of playing and of folding each hand, in every situation at a table, against one set of strategies.

An action is playing or folding in one situation. Each says something about the cards that are left, so each has an
effect on every other seat's hand: how much likelier that hand is, given the action. Effects are exact one at a time,
and are multiplied as if they were independent. Those of the folds also weight the ranks on the board.
"""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Doubles, Floats
from pokertui.core.pushfold.contests import Contest, Paid, board_shifts, many_contenders, two_contenders
from pokertui.core.pushfold.folds import FOLD_GROWTH, rank_logs
from pokertui.core.pushfold.prices import contenders, prices_of
from pokertui.core.pushfold.showdowns import BASIS_SIZE, DEALT, two_way
from pokertui.core.pushfold.table import MAX_ALL_IN, Table
from pokertui.core.pushfold.tree import Path, tree_of

_TREMBLE = 1e-7  # of every hand takes each action, so that a situation that never arises still has EVs
_LEAST_WIDTH = 0.0005  # of a range that the others believe in. A narrower one is filled up with aces, or a fold evenly
_ROUGH_TERMS = 20
_DEALT = DEALT.astype(np.float32)


class Values(NamedTuple):
    reach: Doubles  # [situation, hand]: the chance of being there with it
    gain: Doubles  # [situation, hand]: playing, less folding
    ev: Doubles  # [seat]


class Game:
    """Actions are numbered: playing in each situation, playing with no choice, and then folding in each situation."""

    def __init__(self, table: Table, cap: int = MAX_ALL_IN) -> None:
        tree = tree_of(table, cap)
        self.table, self.situations = table, list(tree.choices)
        self._numbers = {situation: at for at, situation in enumerate(self.situations)}
        self.to_choice, self.to_ending = (self._taken(list(paths.values())) for paths in tree)
        self.actors = np.array([seat for seat, _ in self.situations], np.int64)
        powers = [1 if all_in else 1 + FOLD_GROWTH * seat for seat, all_in in self.situations]
        self._powers = np.array(powers, np.float32)[:, None]  # [fold, 1]
        self._given = (two_way().sum(axis=0) / DEALT).astype(np.float32)  # [the actor's hand, another's]

        endings = [contenders(table, playing) for playing in tree.endings]
        self.prices, self.contests = prices_of(table, endings), list[Contest]()
        for _, group in groupby(range(len(endings)), lambda at: len(endings[at])):
            rows = np.array(list(group))
            seats, prices = np.array([endings[at] for at in rows]), np.array([self.prices.changes[at] for at in rows])
            own = np.take_along_axis(prices, seats[:, None], axis=2).transpose(0, 2, 1).astype(np.float32, order="C")
            plays = np.array([[self._play_of(seat, endings[at]) for seat in endings[at]] for at in rows])
            self.contests.append(Contest(rows, seats, prices, own, plays))

    def _taken(self, paths: list[Path]) -> Floats:
        """[path, action]: 1 if it is on the path."""
        count = len(self.situations)
        taken = np.zeros((len(paths), 2 * count + 1), np.float32)
        for row, path in zip(taken, paths, strict=True):
            row[[self._numbers[situation] + (0 if plays else count + 1) for situation, plays in path]] = 1
        return taken

    def _play_of(self, seat: int, playing: tuple[int, ...]) -> int:
        situation = seat, tuple(sorted(other for other in playing if other < seat))
        return self._numbers.get(situation, len(self.situations))

    def values(self, strategy: Array, *, rough: bool = False) -> Values:
        """`strategy` is [situation, hand]: how often it plays. Rough values have cheaper three-way showdowns."""
        count = len(strategy)

        # 1. Each action's range, and its effect on the other hands.
        ranges = np.vstack([believed_plays(strategy), _believed_folds(strategy)])
        logs = np.log(ranges @ self._given)
        logs[count + 1 :] *= self._powers

        # 2. Down the table: the hands that arrive at each choice, and the chance of each action and of each ending.
        arriving = np.exp(self.to_choice @ logs) * DEALT
        arriving /= arriving.sum(axis=1, keepdims=True)
        chances = log_chances((arriving * strategy).sum(axis=1))
        reach, ends = np.exp(self.to_choice @ chances)[:, None] * arriving, np.exp(self.to_ending @ chances)

        # 3. What each ending pays.
        own, mean = self._payoffs(ranges, logs, _ROUGH_TERMS if rough else BASIS_SIZE)

        # 4. An action is worth the endings that follow it, each weighted by its chance given the actor's hand.
        fits = np.exp(self.to_ending @ logs)  # [ending, hand]: the effect of everything on its path
        without_own = ranges * _DEALT / np.exp(logs)
        weights = np.delete(self.to_ending.T * ends / (without_own @ fits.T), count, axis=0)  # [action, ending]
        weights = (weights / weights.max(axis=1, keepdims=True)).round(15).astype(np.float32)
        playing, (masses_playing, masses_folding) = np.empty((count, 169)), np.split(weights @ fits, 2)
        for seat in range(self.table.seats):
            rows = np.flatnonzero(self.actors == seat)
            playing[rows] = weights[rows] @ (fits * own[seat])
        folding = (weights[count:] * mean.T[self.actors].astype(np.float32)) @ fits
        return Values(reach, playing / masses_playing - folding / masses_folding, ends @ mean)

    def _payoffs(self, ranges: Floats, logs: Floats, terms: int) -> tuple[Array, Doubles]:
        """[seat, ending, hand] for a seat that plays, and [ending, seat] on average."""
        count, endings = len(self.situations), len(self.to_ending)
        folded, fold_logs = self.to_ending[:, count + 1 :], logs[count + 1 :]
        tilts, after_folds = folded @ (self._powers * rank_logs(ranges[count + 1 :])), ranges[: count + 1].copy()
        after_folds[:count] *= np.exp(self.to_choice[:, count + 1 :] @ fold_logs)
        by_rank = board_shifts(after_folds)
        own, mean = np.zeros((self.table.seats, endings, 169), np.float32), np.empty((endings, self.table.seats))
        for contest in self.contests:
            rows, players = contest.rows, contest.seats.shape[1]
            shifts = (tilts[rows, None, None] @ by_rank[contest.plays[:, :3]])[:, :, 0]
            if players == 1:
                paid = Paid(contest.own_prices, contest.prices[:, 0])
            elif players == 2:
                paid = two_contenders(
                    contest, ranges[contest.plays] * np.exp(folded[rows] @ fold_logs)[:, None], shifts
                )
            else:
                paid = many_contenders(contest, after_folds, shifts, terms)
            own[contest.seats, rows[:, None]], mean[rows] = paid
        return own, mean


def believed_plays(strategy: Array) -> Floats:
    """[each situation and then no choice, hand]: the range that plays, scaled to a mean of 1."""
    ranges = np.ones((len(strategy) + 1, 169), np.float32)
    ranges[:-1] = strategy
    widths = ranges @ _DEALT
    ranges[:, 0] += (_LEAST_WIDTH - widths).clip(0) / DEALT[0]
    ranges /= widths.clip(_LEAST_WIDTH)[:, None]
    return ranges


def _believed_folds(strategy: Array) -> Floats:
    widths = (1 - strategy) @ DEALT
    ranges = (1 - strategy + (_LEAST_WIDTH - widths).clip(0)[:, None]) / widths.clip(_LEAST_WIDTH)[:, None]
    return np.asarray(ranges, np.float32)


def log_chances(plays: Array) -> Doubles:
    """[situation] chances of playing -> [action] logarithms of each action's chance."""
    plays = plays.astype(np.float64).clip(_TREMBLE, 1 - _TREMBLE)
    return np.asarray(np.log(np.concatenate([plays, [1], 1 - plays])))
