"""The speed of the tournament model and the push/fold solver, and the size of each approximation."""

import statistics
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from pokertui.core.pushfold.nash import solve_table
from pokertui.core.pushfold.table import Table
from pokertui.core.tournament.field import Field
from pokertui.core.tournament.structure import structure_of
from pokertui.core.tournament.tournament import Bounties, Tournament, risk_premium
from tests.benchmarks.bench import report
from tests.simulation import simulated_gain

NINE = "12,8,25,15,6,30,18,10,20"
FIELD = "--payouts field-1000 --prize-pool 10k --other-players 991 --other-chips 16k"
COMMANDS = {
    "icm, 9 seats in a field of 1,000": f"icm --stacks {NINE} {FIELD}",
    "icm, 32 seats paying 6": f"icm --stacks {','.join(map(str, range(11, 43)))} --payouts final-table-6",
    "pushfold, nine seats in chips": f"pushfold --stacks {NINE} --bb-ante 1",
    "the same in that field, with bounties": f"pushfold --stacks {NINE} --bb-ante 1 {FIELD} --bounties {NINE}",
    "pushfold, nine seats of 2 bb": f"pushfold --stacks {','.join('2' * 9)}",
    "pushfold, ten seats of 3 bb": f"pushfold --stacks {','.join('3' * 10)}",
    "charts, nine seats from 2 to 20 bb": "charts --players 9 --bb-ante 1",
}
# The model's one fitted constant was set on other tables than these.
UNSEEN = [
    Table((9, 14, 8, 20, 11, 8, 17, 12, 10), bb_ante=1),
    Table((18, 20, 16, 19, 17, 20, 18, 19, 20), ante=0.1),
    Table((11,) * 9),
]
TINY = Table((3.7, 0.24, 2.5, 0.1, 5.1, 7.5, 7.4, 4.1), 0.1)
BATCHES, DEALS = 4, 500_000


def timed(name, words):
    times = []
    for _ in range(6):
        started = time.perf_counter()
        subprocess.run([Path(sys.executable).with_name("pokertui"), *words.split()], check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    report(name, f"{statistics.median(times[1:]):.2f} s, whole process")


def random_tables(count):
    random = np.random.default_rng(11)
    for _ in range(count):
        seats, spread = random.integers(2, 10), random.choice([0, 0.3, 0.7])
        stacks = (random.choice([4, 8, 12, 18, 30]) * np.exp(random.normal(0, spread, seats))).round(1).clip(0.1)
        payouts = [(), (), (50, 30, 20)[:seats], (10,) * (seats - 1)][random.integers(4)]
        bounties = Bounties(tuple(random.uniform(2, 15, seats))) if payouts and random.random() < 0.3 else None
        yield Table(tuple(stacks), bb_ante=random.integers(2), payouts=payouts, bounties=bounties)


def deep_tables(count):
    """One short stack among stacks of about 60 big blinds."""
    random = np.random.default_rng(12)
    for at in range(count):
        stacks = (60 * np.exp(random.normal(0, 0.6, random.integers(4, 10)))).round()
        stacks[random.integers(len(stacks))] = random.integers(4, 20)
        yield Table(tuple(stacks), bb_ante=at % 2)


def convergence():
    for name, tables in [("random tables", random_tables(400)), ("deep tables", deep_tables(100))]:
        charts = list(map(solve_table, tables))
        missed = f"NashConv up to {max(chart.nashconv for chart in charts):.4f}"
        report(name, f"{sum(chart.converged for chart in charts)} of {len(charts)} converge, {missed}")


def cap():
    for table in UNSEEN:
        chart, shares = solve_table(table), np.zeros((3, 2))
        for situation, advice in chart.advice.items():
            shares[len(situation[1])] += advice.reach @ chart.distorted(situation), advice.reach.sum()
        first_in = max(errors.max() for (_, all_in), errors in chart.cap_errors().items() if not all_in)
        distorted = ", ".join(f"{share:.1%}" for share in shares[:, 0] / shares[:, 1])
        report(f"the cap at {table.stacks}", f"first in off by {first_in:.3f}; facing 0, 1, 2 distorted: {distorted}")


def real_cards(table, situations):
    chart = solve_table(table)
    for situation in situations:
        real, error, model = np.mean([simulated_gain(chart, situation, DEALS, seed) for seed in range(BATCHES)], axis=0)
        report(f"  {table.situation_name(situation)}", f"gain off by {model - real:+.3f} ± {error / BATCHES**0.5:.3f}")


def fields():
    """How far a field that is not as it is assumed to be moves equities and risk premiums."""
    stacks, payouts = np.array(NINE.split(","), float), structure_of("field-1000").payouts
    for players in (991, 160):
        assumed = Tournament(payouts, Field(players, 16 * players))
        others = {
            f"a spread of {spread}": np.exp(np.random.default_rng(0).normal(0, spread, players))
            for spread in (0.5, 0.9)
        }
        actual = {name: Field.of_stacks(tuple(each * 16 / each.mean())) for name, each in others.items()}
        for name, field in (actual | {"a fifth more players": Field(round(1.2 * players), 16 * players)}).items():
            event = replace(assumed, field=field)
            equity = abs(event.equities(stacks) / assumed.equities(stacks) - 1).max()
            premium = abs(
                risk_premium(event.bubble_factors(stacks)) - risk_premium(assumed.bubble_factors(stacks))
            ).max()
            report(
                f"{players + 9} left, {name}", f"equity moves {equity:.1%}, risk premiums {100 * premium:.2f} points"
            )


def main():
    for name, words in COMMANDS.items():
        timed(name, words)
    convergence()
    cap()
    fields()
    for table in UNSEEN:
        report("real cards", str(table.stacks))
        real_cards(table, [*((seat, ()) for seat in range(8)), (8, (7,))])
    report("real cards", str(TINY.stacks))
    real_cards(TINY, [(0, ()), (2, (1,)), (5, (1, 2, 3))])


if __name__ == "__main__":
    main()
