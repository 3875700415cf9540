"""The solved model: predictive regret matching+ over every situation at once."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Doubles
from pokertui.core.errors import PokerError
from pokertui.core.pushfold.chart import Advice, Chart
from pokertui.core.pushfold.model import NASH
from pokertui.core.pushfold.table import MAX_ALL_IN, Situation, Table, situations_at
from pokertui.core.pushfold.values import Game, HeadsUpGame, Values
from pokertui.core.ranges.classes import CELL_NAMES

MAX_ITERATIONS = 2000
_MEASURE_EVERY = 10
_ROUGH_TERMS = 24


def target_for(table: Table) -> float:
    """NashConv, in (cste) big blinds."""
    return 0.00005 if table.seats == 2 else 0.0002 * table.seats


def solve_table(table: Table, locks: Mapping[Situation, Doubles] | None = None) -> Chart:
    """A lock is [hand] frequencies. The rest of the table adapts to them."""
    game, locks = (HeadsUpGame if table.seats == 2 else Game)(table), locks or {}
    situations = [(seats[-1], seats[:-1]) for seats in game.situations]
    forced = [table.may_play(*each) and table.has_to_play(*each) for each in situations]
    choices = situations_at(table)
    for seat, _ in locks.keys() - set(choices):
        raise PokerError(f"{table.names[seat]} has no choice in that situation, so it cannot be locked.")
    fixed = np.array(
        [locks.get(each, np.full(169, float(must))) for each, must in zip(situations, forced, strict=True)]
    )
    is_free = np.array([each in choices and each not in locks for each in situations])[:, None]

    strategy, values, nashconv, iterations = _iterate(game, fixed, is_free, target_for(table))
    places = {each: situations.index(each) for each in choices}
    advice = {
        each: Advice(strategy[at], values.gain[at], None, values.reach[at], each in locks)
        for each, at in places.items()
    }

    def reason(situation: Situation, hand: int) -> str:
        gain, unit = values.gain[places[situation], hand], table.unit_name
        verb = "Calling" if situation[1] else "Shoving"
        return f"{verb} {CELL_NAMES[hand]} {'gains' if gain >= 0 else 'loses'} {abs(gain):.2f} {unit} against folding."

    ev = game.prices.before + values.ev / game.prices.scale if table.payouts else values.ev
    converged = nashconv <= target_for(table)
    return Chart(NASH, table, advice, _caveats(table), reason, tuple(ev.tolist()), nashconv, iterations, converged)


class _Measured(NamedTuple):
    strategy: Doubles
    values: Values
    nashconv: float


def _iterate(game: Game, fixed: Doubles, is_free: Array, target: float) -> tuple[Doubles, Values, float, int]:
    """Regrets are of the EV once there, so that a situation that seldom arises is learnt as fast as any.

    Iterations use rough three-way showdowns, plus what those fell short by at the last measurement, which is full.
    """

    def measured(strategy: Doubles, rounded: Array) -> _Measured:
        tidy = np.where(is_free, np.where(rounded, strategy.round(), strategy), fixed)
        values = game.values(tidy)
        return _Measured(
            tidy, values, float((values.reach * (values.gain.clip(0) - tidy * values.gain) * is_free).sum())
        )

    regrets, strategy = np.zeros((2, *fixed.shape)), np.where(is_free, 0.5, fixed)
    mean, best, shortfall = strategy, None, np.zeros(fixed.shape)
    for iteration in range(1, MAX_ITERATIONS + 1):
        gain = game.values(strategy, _ROUGH_TERMS).gain + shortfall
        instant = np.array([gain * (1 - strategy), -gain * strategy])
        regrets = (regrets + instant).clip(0)
        play, fold = (regrets + instant).clip(0)
        strategy = np.where(is_free, np.divide(play, play + fold, out=strategy.copy(), where=play + fold > 0), fixed)
        mean = mean + (strategy - mean) * 5 / (iteration + 4)
        if iteration % _MEASURE_EVERY == 0:
            latest = measured(mean, abs(mean - mean.round()) < 0.005)
            best = latest if not best or latest.nashconv < best.nashconv else best
            if best.nashconv <= target:
                break
            shortfall = latest.values.gain - game.values(latest.strategy, _ROUGH_TERMS).gain
    assert best
    # An average keeps traces of the early iterations. They go, where the EVs agree and the measure allows it.
    for trace in (0.2, 0.05):
        pure = best.strategy.round()
        tidier = measured(best.strategy, (abs(best.strategy - pure) < trace) & (pure == (best.values.gain > 0)))
        if tidier.nashconv <= max(target, best.nashconv):
            return *tidier, iteration
    return *best, iteration


def _caveats(table: Table) -> tuple[str, ...]:
    caveats = []
    if table.seats > 2:
        caveats += ["three-way showdowns are from a sampled, compressed table", "folded cards are not removed"]
    if table.seats > MAX_ALL_IN:
        caveats.append(f"at most {MAX_ALL_IN} go all-in")
    return tuple(caveats)
