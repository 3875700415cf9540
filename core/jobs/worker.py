"""The process behind a job: wait for its turn, solve, and say how it ended. It holds the job's lock while it lives."""

import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from pokertui.core.errors import PokerError, blaming
from pokertui.core.files import replacing
from pokertui.core.jobs.job import Job
from pokertui.core.jobs.queue import POLL_SECONDS, has_turn
from pokertui.core.machine import available_memory
from pokertui.core.postflop.footprint import check_fits
from pokertui.core.postflop.measurement import Progress
from pokertui.core.signals import stopping_gently

_RECENT = 500  # measurements in the status; the solution has them all


class _Reporter:
    """Writes the status for any number of viewers. A full disk stops the reports, not the solve."""

    def __init__(self, job: Job) -> None:
        self._job, self._written = job, 0.0
        self.status = job.status()
        self.status.pid = os.getpid()

    def note(self, text: str) -> None:
        self.status.notes.append(text)
        self.write()

    def update(self, progress: Progress) -> None:
        first, self.status.progress = self.status.progress is None, progress
        if progress.measured:
            kept = self.status.measurements
            while kept and kept[-1].iterations >= progress.iterations:  # from past the checkpoint, before a crash
                kept.pop()
            kept[:] = [*kept[1 - _RECENT :], progress.measured]
        if first or time.monotonic() - self._written > POLL_SECONDS:
            self.write()

    def write(self) -> None:
        self._written = time.monotonic()
        with suppress(PokerError), replacing(self._job.status_path, private=True, durable=self.status.ended) as draft:
            draft.write_bytes(msgspec.json.encode(self.status))


def work(job: Job) -> None:
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    os.nice(10)  # whatever someone is typing in comes first
    with stopping_gently(lambda: None) as signalled:
        reporter = _Reporter(job)
        reporter.write()
        try:
            _solve(job, reporter, lambda: signalled() or job.stop_path.exists())
        except PokerError as error:
            reporter.status.state, reporter.status.error = "failed", str(error)
        except MemoryError:
            reporter.status.state, reporter.status.error = "failed", "the machine ran out of memory."
        except Exception as error:
            reporter.status.state, reporter.status.error = (
                "failed",
                f"a fault in pokertui: {error!r}. See {job.log_path}.",
            )
            traceback.print_exc()
        reporter.write()


def _solve(job: Job, reporter: _Reporter, should_stop: Callable[[], bool]) -> None:
    status, task = reporter.status, job.order().task()
    turn_lock = os.open(job.folder.parent / "turn", os.O_RDWR | os.O_CREAT, 0o600)  # held until this process ends
    while not has_turn(job, turn_lock):
        if should_stop():
            status.state = "stopped"
            return
        time.sleep(POLL_SECONDS)
    status.state = "running"
    reporter.write()
    with blaming("this spot"):
        check_fits(task.spot, task.footprint(), available_memory())

    from pokertui.core.postflop.solving import carry_out  # numba, which a waiting job does without

    outcome = carry_out(task, reporter, should_stop)
    last = outcome.solution.measurement  # a resumed solve may have needed no iteration
    reporter.update(Progress(last.iterations, last.iterations, outcome.solution.header.seconds, last, True))
    status.saved = str(outcome.saved) if outcome.saved else None
    if outcome.failure:
        raise outcome.failure
    status.state = "done" if outcome.finished else "stopped"


if __name__ == "__main__":
    work(Job(Path(sys.argv[1])))
