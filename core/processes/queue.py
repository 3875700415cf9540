"""A queue of background processes with no daemon. Each has a numbered folder, and waits for its own turn.

A process is alive exactly while it holds its folder's lock file. The kernel lets go of that however the process
ends, so a dead one can never pass for a running one, as it could with a process number.
"""

import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from pokertui.core.system.files import write_errors_at
from pokertui.core.system.paths import make_data_folder

QUEUE_FOLDER = "jobs"  # in the data folder


@dataclass(frozen=True)
class QueueEntry:
    folder: Path

    @property
    def id(self) -> int:
        return int(self.folder.name)

    @property
    def lock_path(self) -> Path:
        return self.folder / "lock"

    @property
    def stop_path(self) -> Path:
        """Its presence asks the process to stop."""
        return self.folder / "stop"

    @property
    def log_path(self) -> Path:
        return self.folder / "log"

    def is_alive(self) -> bool:
        try:
            descriptor = os.open(self.lock_path, os.O_RDONLY)
        except OSError:
            return False
        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        finally:
            os.close(descriptor)
        return False

    @contextmanager
    def launching(self, module: str) -> Iterator[None]:
        """The block writes the entry's files, and then `module` is run on its folder, apart from this terminal.

        The process inherits the lock, so there is no moment at which a new entry looks dead.
        """
        with _private(self.lock_path) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.stop_path.unlink(missing_ok=True)
            yield
            with _private(self.log_path) as log:
                subprocess.Popen(
                    [sys.executable, "-P", "-m", module, str(self.folder)],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    env=os.environ | {"POKERTUI_HOME": str(self.folder.parent.parent)},
                    pass_fds=[lock.fileno()],
                    start_new_session=True,
                )

    def remove(self) -> None:
        """The newest leaves an empty folder, so that its number is never given to another."""
        is_newest = self.id == _last_number(self.folder.parent)
        shutil.rmtree(self.folder)
        if is_newest:
            self.folder.mkdir(0o700)


class Turn:
    """The lock that only one process of a queue can hold. It is held until it is given up or the process ends."""

    def __init__(self, entry: QueueEntry) -> None:
        self._descriptor = os.open(entry.folder.parent / "turn", os.O_RDWR | os.O_CREAT, 0o600)

    def take(self) -> bool:
        """False if another process has it."""
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def give_up(self) -> None:
        fcntl.flock(self._descriptor, fcntl.LOCK_UN)


@contextmanager
def editing_queue() -> Iterator[Path]:
    """One change to the queue at a time. It gives the queue's folder."""
    folder = make_data_folder(QUEUE_FOLDER)
    with write_errors_at(folder), _private(folder / "editing") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield folder


def new_entry_folder(queue: Path) -> Path:
    (folder := queue / str(_last_number(queue) + 1)).mkdir(0o700)
    return folder


def _last_number(queue: Path) -> int:
    return max((int(path.name) for path in queue.iterdir() if path.name.isdecimal()), default=0)


def _private(path: Path) -> BinaryIO:
    return os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "ab")
