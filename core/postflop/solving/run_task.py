"""Carries out a task: resume, solve with checkpoints, save. The command line and background jobs both use this."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.measurement import Progress
from pokertui.core.postflop.game.spot import RIVER
from pokertui.core.postflop.solution.files import is_json, library_path, save_solution
from pokertui.core.postflop.solution.formats.jsonfile import size_warning
from pokertui.core.postflop.solution.library import in_library
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solving.checkpoint import Checkpoint, read_checkpoint, state_path, write_checkpoint
from pokertui.core.postflop.solving.destination import (
    check_destination,
    earlier_state_path,
    holds_another_solve,
    lock_destination,
    saved_measurement,
    set_state_aside,
)
from pokertui.core.postflop.solving.pacing import stall_reason
from pokertui.core.postflop.solving.session import Session
from pokertui.core.postflop.solving.task import Task
from pokertui.core.postflop.spotfile.comparing import same_solve
from pokertui.core.postflop.spotfile.keys import spot_from, spot_values

# Solving lasts this many times as long as the checkpoint before it took, which holds their cost to about 3%.
SOLVING_PER_WRITE = 30
LEAST_SECONDS = 1.0
_FIRST_GUESS = 500e6  # bytes a second, until a checkpoint has been timed


class Observer(Protocol):
    def note(self, text: str) -> None: ...
    def update(self, progress: Progress) -> None: ...


@dataclass(frozen=True)
class Outcome:
    solution: Solution
    finished: bool  # at its target or its limit, rather than stopped
    saved: Path | None = None
    state: Path | None = None
    failure: PokerError | None = None  # why it was not saved where it was meant to be


def run_task(task: Task, observer: Observer, should_stop: Callable[[], bool]) -> Outcome:
    """Solve and save. A failure to save is in the outcome, so that the result is not lost with it."""
    with lock_destination(task.out) if task.out else nullcontext():
        return _run_task(task, observer, should_stop)


def _run_task(task: Task, observer: Observer, should_stop: Callable[[], bool]) -> Outcome:
    if task.resume:
        task = task.stored_in(read_checkpoint(task.resume).settings.storage)
    session = Session(task.spot, task.threads, task.settings.storage, task.settings.report_every, "this spot")
    task = task.stored_in(session.storage)
    checkpoints = _Checkpoints(task, state_path(task.out), observer) if task.out else None
    if task.out and checkpoints:
        check_destination(task.out)
        if holds_another_solve(task.out, task.spot):
            set_state_aside(task.out)
        checkpoints.begin()
    session.start(observer.note)
    if task.resume:
        _resume(session, task.resume, observer)
    stalled = None

    def on_progress(progress: Progress) -> None:
        nonlocal stalled
        observer.update(progress)
        if progress.finished:
            return
        if (
            progress.measured
            and not stalled
            and (stalled := stall_reason(task.spot, session.storage, session.scheduled))
        ):
            observer.note(stalled)
        if checkpoints:
            checkpoints.write_if_due(session)

    solution = session.run(on_progress, should_stop).solution(task.settings.keep)
    if not (task.out and checkpoints):
        return Outcome(solution, session.finished)
    if not session.finished and holds_another_solve(task.out, task.spot):
        return _save_elsewhere(task, session, solution, checkpoints, observer)
    earlier, measured = None if session.finished else saved_measurement(task.out, task.spot), solution.measurement
    if earlier and earlier.iterations > session.solver.iterations and earlier.exploitability < measured.exploitability:
        observer.note(f"{task.out} keeps its earlier solution, which is closer: {earlier.percent_of_pot:.3g}%.")
        return Outcome(solution, False, None, checkpoints.path if checkpoints.write(session) else None)
    wanted = task.settings.keep == RIVER if task.settings.keep_state is None else task.settings.keep_state
    with ThreadPoolExecutor(1) as pool:  # the state is written while the solution is being compressed
        writing = pool.submit(checkpoints.write, session) if wanted or not session.finished else None
        saved, failure = _save(task, solution, task.out, observer)
    if saved == task.out:
        with suppress(OSError):
            earlier_state_path(task.out).unlink()
    # With no solution saved, the state is all that holds the work.
    kept = writing.result() if writing else not saved and checkpoints.write(session)
    if saved and not kept:
        checkpoints.discard(even_with_work=not writing)
    return Outcome(solution, session.finished, saved, checkpoints.path if kept else None, failure)


def _save_elsewhere(
    task: Task, session: Session, solution: Solution, checkpoints: "_Checkpoints", observer: Observer
) -> Outcome:
    """A stopped solve goes to the library, and the other solution that is in its place gets its own state back."""
    assert task.out
    observer.note(f"{task.out} holds another solution, which a stopped solve does not replace.")
    try:
        save_solution(solution, saved := library_path(task.spot, task.settings.name), task.thread_count)
    except PokerError as error:
        return Outcome(solution, False, None, checkpoints.path if checkpoints.write(session) else None, error)
    if not _Checkpoints(task, state_path(saved), observer).write(session):
        return Outcome(solution, False, saved, checkpoints.path if checkpoints.write(session) else None)
    checkpoints.discard(even_with_work=True)
    with suppress(OSError):
        earlier_state_path(task.out).replace(checkpoints.path)
    return Outcome(solution, False, saved, state_path(saved))


def _resume(session: Session, path: Path, observer: Observer) -> None:
    solver, found = session.solver, read_checkpoint(path)
    if found.settings.storage != solver.storage or not same_solve(spot_from(found.spot), session.spot):
        observer.note(f"{path} belongs to another solve, so this one starts from the beginning.")
    elif not found.iterations:
        observer.note("It had not reached a checkpoint, so it starts from the beginning.")
    elif (found := read_checkpoint(path, solver.layout, solver.arrays)).layout != solver.layout:
        observer.note(f"{path} is from another version of the solver, so the solve starts from the beginning.")
    else:
        session.restore(found.iterations, found.seconds, found.measurements, found.warm_up)
        observer.note(f"Resuming at iteration {found.iterations:,}.")
        if session.finished:
            at_limit = found.iterations >= session.spot.max_iterations
            cure = "raise the limit of iterations" if at_limit else "lower the target exploitability"
            observer.note(f"It had finished. To go on, {cure}.")


def _save(task: Task, solution: Solution, out: Path, observer: Observer) -> tuple[Path | None, PokerError | None]:
    """The library takes what the chosen place cannot."""
    try:
        if is_json(out) and (warning := size_warning(solution)):
            observer.note(warning)
        save_solution(solution, out, task.thread_count)
    except PokerError as error:
        if not in_library(out):
            with suppress(PokerError):
                save_solution(solution, refuge := library_path(task.spot, task.settings.name), task.thread_count)
                return refuge, PokerError(error.message, f" The solution is safe in {refuge}.")
        return None, error
    return out, None


class _Checkpoints:
    """A checkpoint that cannot be written is reported, and the solve goes on."""

    def __init__(self, task: Task, path: Path, observer: Observer) -> None:
        self._task, self.path, self._observer = task, path, observer
        self._spot, self._due, self._warned = spot_values(task.spot), 0.0, False

    def begin(self) -> None:
        """From now on a resume knows the spot, and cannot find an earlier solve's state here."""
        if not (self._task.resume and self._task.resume.resolve() == self.path.resolve()):
            self._attempt(lambda: write_checkpoint(self.path, Checkpoint(self._spot, self._task.settings), ()))

    def write_if_due(self, session: Session) -> None:
        now = time.monotonic()
        if not self._due:
            self._due = now + max(
                LEAST_SECONDS, SOLVING_PER_WRITE * sum(each.nbytes for each in session.solver.arrays) / _FIRST_GUESS
            )
        elif now >= self._due:
            self.write(session)
            self._due = time.monotonic() + max(LEAST_SECONDS, SOLVING_PER_WRITE * (time.monotonic() - now))

    def write(self, session: Session) -> bool:
        solver, settings = session.solver, self._task.settings
        progress = solver.iterations, session.seconds, tuple(session.scheduled)
        checkpoint = Checkpoint(self._spot, settings, *progress, solver.layout, warm_up=solver.warm_up.iterations)
        # A finished solve is safe in its solution, so nobody need wait for its state to reach the disk.
        return self._attempt(lambda: write_checkpoint(self.path, checkpoint, solver.arrays, not session.finished))

    def discard(self, *, even_with_work: bool) -> None:
        with suppress(OSError, PokerError):
            if even_with_work or not read_checkpoint(self.path).iterations:
                self.path.unlink()

    def _attempt(self, writing: Callable[[], None]) -> bool:
        try:
            writing()
        except PokerError as error:
            if not self._warned:
                self._observer.note(f"warning: no new checkpoint, though any earlier one is intact. {error}")
            self._warned = True
            return False
        return True
