"""Threads running passes together, with no Python between them and the same bits for any number of threads.

A pass is a numbered run of tickets: one to go down the first board, one for each task, and one to come back up.
A thread takes the next ticket, and waits until those that it depends on are done.
"""

from pokertui.core.arrays import Floats
from pokertui.core.compiler.counters import count, wait_for
from pokertui.core.compiler.denormals import FLUSHING, swap_mode
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import load, store
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels.forms import clear
from pokertui.core.postflop.engine.kernels.tables import (
    END_TICKET,
    NEXT_TICKET,
    TICKETS_DONE,
    Measuring,
    Route,
    Scratch,
    ThreadTeam,
    Training,
)
from pokertui.core.postflop.engine.kernels.walk import Job, by_job, enter, leave, play_rivers


@unrolled
def _training_at(job: Training, iteration: int) -> Training:
    return Training(job.regrets, job.average, job.factors[iteration:])


@unrolled
def _measuring_at(job: Measuring, iteration: int) -> Measuring:
    return job


_job_at = by_job(_training_at, _measuring_at)


@kernel
def work(job: Job, team: ThreadTeam, routes: tuple[Route, Route], scratch: Scratch) -> None:
    """One thread's part. The players' passes alternate, so that each answers the other's newest strategy."""
    counters, tasks = team.counters, len(team.rivers) - 1
    usual_mode = swap_mode(FLUSHING)
    while True:
        # Take a ticket, wait for those that it depends on, do its part of the pass, and count it as done.
        ticket = count(counters, NEXT_TICKET)
        if ticket >= counters[END_TICKET]:
            break
        number, place = divmod(ticket, tasks + 2)
        now, route = _job_at(job, number // 2), routes[number % 2]
        wait_for(counters, TICKETS_DONE, ticket - place + 1 if 0 < place <= tasks else ticket)
        if 0 < place <= tasks:
            _do_task(now, team, route, scratch, place - 1)
        elif route.streets > 1 and place == 0:
            enter(now, route.first, scratch, place, route.start.reach, route.after_first.reach)
        elif route.streets > 1:
            left, dealt = route.after_first.reach, route.after_first.value
            _add_up(route.results, dealt)
            leave(now, route.first, scratch, place - tasks - 1, left, dealt, route.start.value)
        count(counters, TICKETS_DONE)
    swap_mode(usual_mode)


@unrolled
def _do_task(job: Job, team: ThreadTeam, route: Route, scratch: Scratch, task: int) -> None:
    """From a flop, a turn with all its rivers; otherwise a group of rivers."""
    arriving, result = route.after_first.reach, route.results[task]
    if route.streets < 3:
        play_rivers(job, route.river, scratch, team.rivers[task:], arriving, result)
        return
    leaving, dealt = route.after_turn
    enter(job, route.turn, scratch, task, arriving, leaving)
    play_rivers(job, route.river, scratch, team.rivers[task:], leaving, dealt)
    leave(job, route.turn, scratch, task, leaving, dealt, result)


@unrolled
def _add_up(results: Floats, total: Floats) -> None:
    clear(total)
    for result in results:
        for at in range(0, total.size, WIDTH):
            store(total, at, load(total, at) + load(result, at))
