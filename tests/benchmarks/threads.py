"""Estimates how a solve would use more cores than this machine has: `python -m tests.benchmarks.threads`.

Each part of an iteration is timed on one thread, and then dealt to any number of them as the kernels deal it.
The estimate knows nothing of memory bandwidth, which real cores share.
"""

import heapq

import numpy as np

from pokertui.core.postflop.engine.footprint import rooms_for
from pokertui.core.postflop.engine.kernels.tables import END_TICKET, NEXT_TICKET, TICKETS_DONE
from pokertui.core.postflop.engine.solver import Solver
from tests.benchmarks.bench import report
from tests.benchmarks.solver import EVERY_RIVER, seconds_of, spot_named

SPOTS = ("broad/tuning/raised-40bb-rainbow", "flop-3bet", "broad/tuning/limped-20bb-monotone", "turn-many-sizes")
THREADS = (8, 32, 64)


def ticket_seconds(solver):
    """[pass, ticket], less what it costs Python to start one."""
    counters, work, tickets = solver.workers.team.counters, solver._training._calls[0], solver.workers.tasks + 2

    def timed(first, end):
        counters[[NEXT_TICKET, TICKETS_DONE, END_TICKET]] = first, first, end
        return seconds_of(work)

    runs = [[timed(ticket, ticket + 1) - timed(0, 0) for ticket in range(2 * tickets)] for _ in range(5)]
    return np.median(runs, axis=0).clip(0).reshape(2, tickets)


def pass_seconds(whole, without_rivers, groups, threads):
    """From the tickets' times as they are, and with no rivers to play: that leaves entering and leaving each turn."""
    tasks, overheads = whole[1:-1].reshape(-1, groups), without_rivers[1:-1].reshape(-1, groups)
    free, left, rooms = [0.0] * threads, [], rooms_for(len(tasks), threads)
    for turn, (seconds, overhead) in enumerate(zip(tasks, overheads, strict=True)):
        enter, leave = overhead[0], overhead[-1]
        rivers = seconds - np.r_[enter, np.zeros(groups - 2), leave]
        entered = max(free[0], left[turn - rooms] if turn >= rooms else 0) + enter
        ends = []
        for each in rivers:
            ends.append(max(free[0], entered) + each)
            heapq.heapreplace(free, ends[-1])
        left.append(max(ends) + leave)
        free[free.index(max(ends))] = left[-1]
        heapq.heapify(free)
    return whole[0] + max(left) + whole[-1]


def main():
    for name in SPOTS:
        solver = Solver(spot_named(name, schedule=EVERY_RIVER))
        solver.iterate(3)
        workers, whole = solver.workers, ticket_seconds(solver)
        workers.team.rivers[:] = 0
        bare = ticket_seconds(solver)
        serial = whole[:, [0, -1]].sum() + (bare[:, [1, -2]].sum() if workers.turns == 1 else 0)
        report(name, f"{workers.tasks} tasks, and {serial / whole.sum():.2%} serial")
        for threads in THREADS:
            seconds = sum(pass_seconds(*each, workers.groups, threads) for each in zip(whole, bare, strict=True))
            report(f"  on {threads} threads", f"{whole.sum() / seconds:.1f} times as fast as on one")


if __name__ == "__main__":
    main()
