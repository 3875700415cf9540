"""Queuing, finding, stopping and resuming jobs. Each has its own worker, which waits for its turn."""

import shutil
import time
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

import msgspec
import psutil

from pokertui.core.cards import card_names
from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.jobs.job import JOB_VERSION, Job, Order, ReviewOrder, Status
from pokertui.core.postflop.engine.footprint import Footprint, check_fits
from pokertui.core.postflop.game.spot import FLOP
from pokertui.core.postflop.solving.checkpoint import state_path
from pokertui.core.postflop.solving.destination import (
    check_destination,
    checkpoint_beside,
    lock_destination,
    resuming_unsaved_work,
    saved_measurement,
)
from pokertui.core.postflop.solving.task import Settings, Task
from pokertui.core.postflop.spotfile.comparing import same_solve
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.processes.cluster import Cluster
from pokertui.core.processes.queue import QUEUE_FOLDER, editing_queue, new_entry_folder
from pokertui.core.reports.plan import Plan
from pokertui.core.system.files import ANOTHER_PLACE, atomic_write
from pokertui.core.system.jsontext import to_json
from pokertui.core.system.machine import available_memory, total_memory
from pokertui.core.system.paths import data_folder

POLL_SECONDS = 0.2


def all_jobs() -> list[Job]:
    folders = (path.parent for path in data_folder(QUEUE_FOLDER).glob("*/order.json"))
    return sorted((Job(folder) for folder in folders if folder.name.isdecimal()), key=lambda job: job.id)


def find_job(name: str) -> Job:
    for job in all_jobs():
        if str(job.id) == name.strip():
            return job
    raise PokerError(f"there is no job {quoted(name)}. `pokertui jobs` lists them.")


def live_orders() -> Iterator[tuple[Job, Order]]:
    """Each job whose worker is alive, with what it was asked to do."""
    for job in all_jobs():
        if job.is_alive():
            with suppress(PokerError):
                yield job, job.order()


def working_on(out: Path) -> Job | None:
    """The job that saves to this place and has not ended, even if it is still waiting for its turn."""
    jobs = (job for job, order in live_orders() if order.out and Path(order.out).resolve() == out.resolve())
    return next((job for job in jobs if not job.status().ended), None)


def refuse_busy(out: Path | None) -> None:
    if out and (job := working_on(out)):
        raise PokerError(f"job {job.id} is working on {out}. Stop it first, or choose ", ANOTHER_PLACE)
    with lock_destination(out) if out else nullcontext():
        pass


def memory_for_a_job() -> int:
    """A job that is ahead may be using the memory now, so a worker checks again when its turn comes."""
    return total_memory() if any(not job.status().is_idle for job, _ in live_orders()) else available_memory()


def checked(task: Task, footprint: Footprint, memory: int, source: str) -> Task:
    """The task, set to resume any unsaved work of its own. What would make it useless is refused now."""
    with errors_at(source):
        check_fits(task.spot, footprint, memory)
    if task.out:
        check_destination(task.out)
        refuse_busy(task.out)
    return resuming_unsaved_work(task)


def submit(task: Task) -> Job:
    return _submit(Order.of(task))


def submit_report(
    folder: Path, plan: Plan, threads: int | None, cluster: Cluster | None, *, fills_in: bool = False
) -> Job:
    """The plan is in the folder already."""
    task = Task(plan.any_spot(), Settings(plan.name, plan.storage, FLOP), folder.resolve(), threads)
    spot = plan.spot | {"board": card_names(task.spot.board)}
    return _submit(
        msgspec.structs.replace(Order.of(task), spot=spot, is_report=True, cluster=cluster, fills_in=fills_in)
    )


def submit_review(review: ReviewOrder, threads: int | None, cluster: Cluster | None) -> Job:
    """Reviews that have ended are taken off the list, since their grades are in the store and this one goes on."""
    for job in all_jobs():
        with suppress(PokerError, OSError):
            if (old := job.order().review) and not old.folder and job.status().state in ("done", "stopped"):
                forget(job)
    name = "watching hands" if review.folder else "review of demo hands" if review.is_demo else "review of hands"
    return _submit(Order(JOB_VERSION, 0, {}, Settings(name), None, threads, None, cluster=cluster, review=review))


def resume_as_it_was(job: Job) -> None:
    """A report or a review, each of which finds for itself what is left to do."""
    with editing_queue():
        _refuse_unended(job, "resume")
        refuse_busy(Path(out) if (out := job.order().out) else None)
        _launch(job, job.order())


def _submit(order: Order) -> Job:
    with editing_queue() as folder:
        refuse_busy(Path(order.out) if order.out else None)
        job = Job(new_entry_folder(folder))
        try:
            _launch(job, order)
        except (OSError, PokerError):
            shutil.rmtree(job.folder, ignore_errors=True)
            raise
    return job


def resume(job: Job, task: Task) -> bool:
    """Queue an ended job again, from its own checkpoint if it has one. False if it has to start from nothing."""
    with editing_queue():
        _refuse_unended(job, "resume")
        refuse_busy(task.out)
        if task.out:
            work = checkpoint_beside(task.out)
            own = bool(work and same_solve(spot_from(work.spot), task.spot))
            _refuse_taken_over(job, state_path(task.out), is_foreign=bool(work) and not own)
            _refuse_taken_over(job, task.out, is_foreign=not saved_measurement(task.out, task.spot))
            if own and job.status().progress:
                task = replace(task, resume=state_path(task.out))
            elif (saved := job.status().saved) and checkpoint_beside(Path(saved)) and Path(saved) != task.out:
                task = replace(task, resume=state_path(Path(saved)))  # it was stopped, and went to the library
        if task.resume and not checkpoint_beside(task.resume.with_suffix("")):
            task = replace(task, resume=None)
        _launch(job, Order.of(task))
    return task.resume is not None


def _refuse_taken_over(job: Job, path: Path, *, is_foreign: bool) -> None:
    """What was there before the job is its to overwrite, but not what another solve has put there since."""
    if is_foreign and path.exists() and path.stat().st_mtime > job.order_path.stat().st_mtime:
        raise PokerError(f"{path} now holds another solve, which job {job.id} would overwrite. Move that file first.")


def stop(job: Job) -> None:
    """Returns once the worker has saved its work and gone."""
    ask_to_stop(job)
    while job.is_alive():
        time.sleep(POLL_SECONDS / 4)


def ask_to_stop(job: Job) -> None:
    if (status := job.status()).ended:
        raise PokerError(f"job {job.id} has already ended: it is {status.state}.")
    try:
        job.stop_path.touch(0o600)
    except OSError:  # even an empty file needs room on the disk
        with suppress(psutil.Error):
            psutil.Process(status.pid or 0).terminate()


def forget(job: Job) -> None:
    """Its solution and saved state stay where they are."""
    with editing_queue():
        _refuse_unended(job, "forget")
        job.remove()


def is_behind(job: Job) -> bool:
    """Whether a live job comes before this one. A job on a cluster takes no turn, and nor does an idle one."""
    turn = job.order().turn
    ahead = ((other, order) for other, order in live_orders() if order.turn < turn and not order.cluster)
    return any(not (order.review and other.status().is_idle) for other, order in ahead)


def _refuse_unended(job: Job, verb: str) -> None:
    if not (status := job.status()).ended:
        raise PokerError(f"job {job.id} is {status.state}. To {verb} it, stop it first: pokertui jobs stop {job.id}")


def _launch(job: Job, order: Order) -> None:
    ticket = max((each.ticket for _, each in live_orders()), default=0) + 1
    earlier = job.status() if job.status_path.exists() else Status()
    earlier = earlier if order.resume else Status()
    status = Status(booted=psutil.boot_time(), progress=earlier.progress, measurements=earlier.measurements)
    with job.launching("pokertui.core.jobs.worker"):
        for path, value in [(job.status_path, status), (job.order_path, msgspec.structs.replace(order, ticket=ticket))]:
            with atomic_write(path, private=True) as draft:
                draft.write_bytes(to_json(value))
