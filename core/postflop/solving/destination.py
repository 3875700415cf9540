"""Guards on the place where a solve saves, so that it destroys no other solve's work."""

import fcntl
import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.measurement import Measurement
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.solution.files import check_replaceable, open_solution
from pokertui.core.postflop.solving.checkpoint import (
    SUFFIX,
    Checkpoint,
    check_state_replaceable,
    read_checkpoint,
    state_path,
)
from pokertui.core.postflop.solving.task import Task
from pokertui.core.postflop.spotfile.comparing import LIMIT_KEYS, carrying_on, same_solve
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.system.files import ANOTHER_PLACE, check_writable, has_contents, write_errors_at


@contextmanager
def lock_destination(out: Path) -> Iterator[None]:
    """Two solves that saved to one place would overwrite each other's checkpoints. A disk without locks is trusted."""
    path, held = out.resolve().with_name(f".{out.resolve().name[:200]}.lock"), None
    while held is None:
        try:
            held = _lock(path)
        except BlockingIOError:
            raise PokerError(f"another solve is working on {out}. Stop it first, or choose ", ANOTHER_PLACE) from None
        except OSError:
            break
    try:
        yield
    finally:
        if held is not None:
            with suppress(OSError):
                path.unlink()
            os.close(held)


def _lock(path: Path) -> int | None:
    """None if the last holder removed the file just as it was opened."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        with suppress(FileNotFoundError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if os.path.samestat(os.fstat(descriptor), path.stat()):
                return os.dup(descriptor)
        return None
    finally:
        os.close(descriptor)


def resuming_unsaved_work(task: Task) -> Task:
    """A killed solve's checkpoint may be hours of work. The same task carries it on, and any other is refused."""
    if not task.out or not (found := checkpoint_beside(task.out)):
        return task
    state, spot = state_path(task.out), spot_from(found.spot)
    saved = saved_measurement(task.out, spot)
    if (task.resume and task.resume.resolve() == state.resolve()) or (saved and saved.iterations >= found.iterations):
        return task
    if not saved and task.out.exists() and task.out.stat().st_mtime > state.stat().st_mtime:
        return task  # another solution has been copied over the one that the state belonged to
    given = carrying_on(spot, task.spot)
    if same_solve(spot, given, also=LIMIT_KEYS) and task.settings.storage in (None, found.settings.storage):
        return replace(task, spot=given, resume=state).stored_in(found.settings.storage)
    raise PokerError(
        f"{state} holds {found.iterations:,} iterations of a solve that was cut off. Finish it with "
        f"`pokertui solve --resume {shlex.quote(str(task.out))}`, delete that file, or choose ",
        ANOTHER_PLACE,
    )


def checkpoint_beside(out: Path) -> Checkpoint | None:
    """The checkpoint beside a solution, if it can be read and holds any iterations."""
    with suppress(PokerError):
        if (found := read_checkpoint(state_path(out))).iterations and spot_from(found.spot):
            return found
    return None


def saved_measurement(out: Path, spot: Spot) -> Measurement | None:
    """Of the solution that is there now, if it is of this game."""
    with suppress(PokerError), open_solution(out) as solution:
        if same_solve(solution.spot, spot):
            return solution.measurement
    return None


def check_destination(out: Path) -> None:
    """Fail now, rather than after hours of work, if the solution or its state could not be saved here."""
    check_writable(out)
    check_replaceable(out)
    check_state_replaceable(state_path(out))


def holds_another_solve(out: Path, spot: Spot) -> bool:
    """Whether there is a solution here that a stopped solve of this spot must not replace."""
    return has_contents(out) and not saved_measurement(out, spot)


def set_state_aside(out: Path) -> None:
    """The state of the solution that is here now is kept until a new solve has taken that solution's place."""
    if (found := checkpoint_beside(out)) and saved_measurement(out, spot_from(found.spot)):
        with write_errors_at(out):
            state_path(out).replace(earlier_state_path(out))


def earlier_state_path(out: Path) -> Path:
    return out.with_name(f"{out.name}.earlier{SUFFIX}")
