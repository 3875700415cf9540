"""The speed of range analysis, warm and on one core: `make bench-ranges`."""

import statistics
import time

import numpy as np

from pokertui.core.cards import parse_cards
from pokertui.core.categories.ladder import categories_on
from pokertui.core.categories.report import ladder_hits, tag_hits
from pokertui.core.equity.table import equities_of
from pokertui.core.ranges import Range, parse_range
from pokertui.tui.commands.ranges import hit_json
from tests.benchmarks.bench import report

FLOPS = [parse_cards(text) for text in ("Qs Jh 2h", "Ks 7d 2c", "9h 8h 7h", "Ks Kd 7c")]


def timed(name, work, cases):
    work(cases[0])
    times = []
    for case in cases * 5:
        categories_on.cache_clear()
        started = time.perf_counter()
        work(case)
        times.append(1000 * (time.perf_counter() - started))
    report(name, f"median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")


def main():
    full, weighted = parse_range("random"), [Range(each) for each in np.random.default_rng(0).random((2, 1326))]

    def hits(board):
        live = full.without(board)
        return [*ladder_hits(live, board).values(), *tag_hits(live, board).values()]

    timed("a full range on a flop", hits, FLOPS)
    timed("the same, with every range's text", lambda board: list(map(hit_json, hits(board))), FLOPS)
    timed("two full ranges, flop", lambda board: equities_of(weighted, board, ()), FLOPS)
    timed("two full ranges, preflop", lambda board: equities_of(weighted, board, ()), [()])
    timed("three full ranges, a million deals", lambda board: equities_of([full] * 3, board, ()), [()])


if __name__ == "__main__":
    main()
