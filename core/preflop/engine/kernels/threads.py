"""Threads running passes together, with the same bits for any number of threads.

A pass is a numbered run of tickets: one for each task, and one for the rest of the tree. A thread takes the next
ticket, and waits until those that it depends on are done.
"""

from pokertui.core.compiler.counters import count, wait_for
from pokertui.core.compiler.denormals import FLUSHING, swap_mode
from pokertui.core.compiler.jit import kernel
from pokertui.core.preflop.engine.kernels.cfr import play
from pokertui.core.preflop.engine.kernels.tables import (
    END_TICKET,
    NEXT_TICKET,
    TICKETS_DONE,
    Layout,
    Scratch,
    ThreadTeam,
    Training,
)


@kernel
def work(layout: Layout, job: Training, team: ThreadTeam, scratch: Scratch) -> None:
    """One thread's part. The seats take their passes from the last to the first, each against the newest strategies."""
    counters, tasks, seats = team.counters, len(team.results) - 1, len(layout.leaf_of)
    usual_mode = swap_mode(FLUSHING)
    while True:
        ticket = count(counters, NEXT_TICKET)
        if ticket >= counters[END_TICKET]:
            break
        number, task = divmod(ticket, tasks + 1)
        iteration, turn = divmod(number, seats)
        wait_for(counters, TICKETS_DONE, ticket - task if task < tasks else ticket)
        now = Training(
            job.offsets, job.drifts, job.trembles, job.regrets, job.average, job.usual, job.factors[iteration:]
        )
        play(layout, now, team, scratch, seats - 1 - turn, task if task < tasks else -1)
        count(counters, TICKETS_DONE)
    swap_mode(usual_mode)
