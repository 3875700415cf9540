"""The speed of the push/fold solver, and its gap from real cards: `make bench-pushfold`."""

import statistics
import time

import numpy as np

from pokertui.core.pushfold.nash import solve_table
from pokertui.core.pushfold.table import Table
from tests.benchmarks.bench import report
from tests.simulation import chart_evs, simulated_evs, simulated_gain

NINE = (12, 8, 25, 15, 6, 30, 18, 10, 20)
FINAL_TABLE = (30, 20, 14, 10.5, 8, 6.5, 5, 3.5, 2.5)
BATCHES, DEALS = 16, 500_000


def timed(name, tables):
    solve_table(tables[0])
    times, worst = [], 0
    for table in tables:
        started = time.perf_counter()
        worst = max(worst, solve_table(table).nashconv)
        times.append(1000 * (time.perf_counter() - started))
    report(name, f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms, NashConv up to {worst:.5f}")


def simulate(name, table):
    chart, last = solve_table(table), table.seats - 1
    means, errors = np.mean([simulated_evs(chart, DEALS, seed) for seed in range(BATCHES)], axis=0)
    gap = np.abs(means - chart_evs(chart)).max()
    report(name, f"EVs within {gap:.4f} {table.unit_name}, with a standard error of {errors.max() / BATCHES**0.5:.4f}")
    for situation in [(last - 2, ()), (last, (last - 2,)), (last, (last - 2, last - 1))]:
        gaps = [gap_text(chart, situation, bunching) for bunching in (True, False)]
        report(f"  {table.situation_name(situation)}", "gain off by {}; without bunching {}".format(*gaps))


def gap_text(chart, situation, bunching):
    batches = [simulated_gain(chart, situation, DEALS, seed, bunching) for seed in range(BATCHES)]
    real, error, model = np.mean(batches, axis=0)
    return f"{model - real:+.3f} ± {error / BATCHES**0.5:.3f}"


def main():
    timed("heads-up, 1 to 20 bb", [Table((stack, stack)) for stack in range(1, 21)])
    turns = [NINE[at:] + NINE[:at] for at in range(9)]
    timed("nine-handed, chips", [Table(stacks, bb_ante=1) for stacks in turns])
    timed("nine-handed, three paid", [Table(stacks, bb_ante=1, payouts=(50, 30, 20)) for stacks in turns])
    timed("nine-handed, nine paid", [Table(stacks, bb_ante=1, payouts=FINAL_TABLE) for stacks in turns])
    simulate("three-handed, chips", Table((10, 6, 14)))
    simulate("five-handed, ICM", Table((10, 20, 30, 23, 12), 0.25, payouts=(37.5, 25, 18.75, 12.5, 6.25)))
    simulate("nine-handed, chips", Table(NINE, bb_ante=1))


if __name__ == "__main__":
    main()
