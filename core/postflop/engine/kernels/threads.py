"""Threads running passes together, with no Python between them and the same bits for any number of threads.

A pass is a numbered run of tickets: one to go down the flop, one for each task, and one to come back up.
A thread takes the next ticket, and waits until those that it depends on are done.
"""

from pokertui.core.arrays import Floats
from pokertui.core.compiler.counters import count, wait_for
from pokertui.core.compiler.denormals import FLUSHING, swap_mode
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import load, store
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.kernels.choosing import Job, by_job
from pokertui.core.postflop.engine.kernels.tables import (
    END_TICKET,
    LINE,
    NEXT_TICKET,
    TICKETS_DONE,
    Measuring,
    Route,
    Scratch,
    ThreadTeam,
    Training,
)
from pokertui.core.postflop.engine.kernels.walk import enter, leave, play_rivers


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
        elif place == 0:
            _begin_pass(now, team, route, scratch)
        elif route.streets == 3:
            (left, dealt), returning = route.into_turn, route.into_flop.value[0]
            _add_up(dealt)
            leave(now, route.flop, scratch, 0, left, dealt[0], returning)
        count(counters, TICKETS_DONE)
    swap_mode(usual_mode)


@unrolled
def _begin_pass(job: Job, team: ThreadTeam, route: Route, scratch: Scratch) -> None:
    for turn in range(len(team.progress)):
        team.progress[turn, 0] = 0
    if route.streets == 3:
        enter(job, route.flop, scratch, 0, route.into_flop.reach, route.into_turn.reach)


@unrolled
def _do_task(job: Job, team: ThreadTeam, route: Route, scratch: Scratch, task: int) -> None:
    """Whoever has a turn's first group of rivers enters the turn, and whoever finishes its last leaves it."""
    (turn, group), rooms = divmod(task, team.groups), len(route.into_river.reach)
    leaving, dealt = route.into_river.reach[turn % rooms], route.into_river.value[turn % rooms]
    if group == 0:
        if turn >= rooms:
            wait_for(team.progress, LINE * (turn - rooms), team.groups + 2)
        if route.streets > 1:
            enter(job, route.turn, scratch, turn, route.into_turn.reach, leaving)
        count(team.progress, LINE * turn)
    wait_for(team.progress, LINE * turn, 1)
    play_rivers(job, route.river, scratch, team.rivers[task:], leaving, dealt[group])
    if count(team.progress, LINE * turn) == team.groups:
        _add_up(dealt)
        if route.streets > 1:
            leave(job, route.turn, scratch, turn, leaving, dealt[0], route.into_turn.value[turn])
        count(team.progress, LINE * turn)


@unrolled
def _add_up(parts: Floats) -> None:
    """Into the first, in a fixed order."""
    size = parts.size // len(parts)
    for start in range(size, parts.size, size):
        for at in range(0, size, WIDTH):
            store(parts, at, load(parts, at) + load(parts, start + at))
