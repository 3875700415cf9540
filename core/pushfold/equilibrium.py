"""Finds a table's equilibrium: optimistic gradient ascent on a cheap sketch, corrected by measuring the true game."""

from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Bools, Doubles, Floats
from pokertui.core.pushfold.sketch import Sketch
from pokertui.core.pushfold.values import Game, Values

CLEAR_GAIN = 0.02  # (cste) big blinds: a hand that gains or loses more than this is played one way
MAX_ITERATIONS = 6000
_MEASURE_EVERY = 30
_ROUGH_ROUNDS = 2  # the first rounds, which are corrected by rough values and are not measured
_FULL_ROUNDS = 4  # after these, only half of each correction is taken, which keeps it from swinging
_BOLD_ROUNDS = 30  # after these, the largest step shrinks. As often again, the limits on steps are opened up
_LARGEST_STEP = 15.0


class Measured(NamedTuple):
    strategy: Doubles  # [situation, hand]: how often it plays
    values: Values
    nashconv: float
    unclean: int  # hands with a clear gain or loss that are not always played that way


def equilibrium(game: Game, start: Doubles, is_free: Bools, target: float) -> tuple[Measured, int]:
    """The first strategy that is clean and within the target NashConv, or else the best; and the iterations run.

    `is_free` is [situation, 1]. The other situations keep their frequencies from `start`.
    """
    ascent, best = _Ascent(game, start, is_free), None
    for _ in range(_ROUGH_ROUNDS):
        ascent.correct(game.values(ascent.strategy, rough=True).gain, 1)
        ascent.run(_MEASURE_EVERY)
    ascent.correct(game.values(ascent.strategy, rough=True).gain, 1)
    for done in range(_ROUGH_ROUNDS + 1, MAX_ITERATIONS // _MEASURE_EVERY + 1):
        ascent.run(_MEASURE_EVERY)
        latest = measured(game, np.where(is_free, ascent.strategy, start), is_free)
        if latest.nashconv <= target and not latest.unclean:
            return latest, done * _MEASURE_EVERY
        best = min(latest, best or latest, key=lambda each: (max(each.nashconv, target), each.unclean))
        ascent.correct(latest.values.gain, 1 if done <= _FULL_ROUNDS else 0.5)
        if not latest.unclean:
            ascent.band *= 0.7
        if done > _BOLD_ROUNDS:
            ascent.largest_step = max(0.9 * ascent.largest_step, 1)
            if done % _BOLD_ROUNDS == 0:
                ascent.largest_step, ascent.least_steps = _LARGEST_STEP, ascent.least_steps / 2
    assert best
    return best, MAX_ITERATIONS


def measured(game: Game, strategy: Doubles, is_free: Bools) -> Measured:
    values = game.values(strategy)
    nashconv = (values.reach * (values.gain.clip(0) - strategy * values.gain) * is_free).sum()
    unclean = is_free & (abs(values.gain) > CLEAR_GAIN) & (strategy != (values.gain > 0))
    return Measured(strategy, values, float(nashconv), int(unclean.sum()))


class _Ascent:
    """Each situation has its own step, which grows while its gains are steady and shrinks while they swing."""

    def __init__(self, game: Game, start: Doubles, is_free: Bools) -> None:
        self.strategy = self._base = start.astype(np.float32)
        self.band = CLEAR_GAIN / 2  # hands that gain or lose less than this are drawn towards mixing
        self.largest_step = _LARGEST_STEP
        self._sketch, self._correction = Sketch(game), np.zeros_like(self.strategy)
        stacks = np.array(game.table.stacks)
        depths = stacks.clip(5, max(np.sort(stacks)[-2], 5))[game.actors, None]
        self.least_steps = (is_free * 2 / depths).astype(np.float32)
        self._steps = is_free * np.float32(0.3)

    def correct(self, gains: Array, share: float) -> None:
        """Move the sketch this share of the way to the true gains of the strategy."""
        self._correction += share * (gains - self._sketch.gains(self.strategy) - self._correction)

    def run(self, iterations: int) -> None:
        slope = self._slope()
        for _ in range(iterations):
            self.strategy = (self._base + self._steps * slope).clip(0, 1)
            slope = self._slope()
            base = (self._base + self._steps * slope).clip(0, 1)
            missed, moved = (((base - each) ** 2).sum(axis=1, keepdims=True) for each in (self.strategy, self._base))
            factors = np.where(missed > moved / 4 + 1e-9, np.float32(0.8), np.float32(1.1))
            self._base, self._steps = base, (self._steps * factors).clip(self.least_steps, self.largest_step)

    def _slope(self) -> Floats:
        slope: Floats = self._sketch.gains(self.strategy) + self._correction - self.band * (2 * self.strategy - 1)
        return slope
