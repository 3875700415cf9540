"""The process behind a job: wait for its turn, solve, and say how it ended. It holds the job's lock while it lives."""

import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.jobs.job import Count, Job
from pokertui.core.jobs.queue import POLL_SECONDS, is_behind
from pokertui.core.postflop.game.measurement import Progress
from pokertui.core.processes.queue import Turn
from pokertui.core.system.files import atomic_write
from pokertui.core.system.jsontext import to_json
from pokertui.core.system.signals import catching_stop_signals

_RECENT = 500  # measurements in the status; the solution has them all


class _Reporter:
    """Writes the status for any number of viewers. A full disk stops the reports, not the solve."""

    def __init__(self, job: Job) -> None:
        self._job, self._written = job, 0.0
        self.status = job.status()
        self.status.pid = os.getpid()

    def note(self, text: str) -> None:
        self.status.notes.append(str(text))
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

    def count(self, count: Count) -> None:
        """A slow flop's count is always written, since the next may be long in coming."""
        first, self.status.count = self.status.count is None, count
        if first or time.monotonic() - self._written > POLL_SECONDS or (count.seconds_left or 0) > count.total:
            self.write()

    def write(self) -> None:
        self._written = time.monotonic()
        with (
            suppress(PokerError),
            atomic_write(self._job.status_path, private=True, durable=self.status.ended) as draft,
        ):
            draft.write_bytes(to_json(self.status))


def work(job: Job) -> None:
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    os.nice(10)  # whatever someone is typing in comes first
    with catching_stop_signals(lambda: None) as signalled:
        reporter = _Reporter(job)
        reporter.write()
        try:
            run = _review if (order := job.order()).review else _report if order.is_report else _solve
            run(job, reporter, lambda: signalled() or job.stop_path.exists())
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


def _wait_for_turn(job: Job, turn: Turn, reporter: _Reporter, should_stop: Callable[[], bool]) -> bool:
    while is_behind(job) or not turn.take():
        if should_stop():
            return False
        time.sleep(POLL_SECONDS)
    reporter.status.state = "running"
    reporter.write()
    return True


def _report(job: Job, reporter: _Reporter, should_stop: Callable[[], bool]) -> None:
    from pokertui.core.jobs.reporting import solve_missing_flops

    status, order, turn, looked = reporter.status, job.order(), Turn(job), time.monotonic()

    def give_way() -> bool:
        nonlocal looked
        if status.state == "running" and time.monotonic() > looked + POLL_SECONDS:
            looked = time.monotonic()
            if is_behind(job):
                status.state = "queued"
                reporter.write()
                turn.give_up()
        return not should_stop() and (status.state == "running" or _wait_for_turn(job, turn, reporter, should_stop))

    status.state = "running" if order.cluster else status.state
    is_done = solve_missing_flops(order, give_way, should_stop, reporter.note, reporter.count)
    status.state = "done" if is_done else "stopped"


def _review(job: Job, reporter: _Reporter, should_stop: Callable[[], bool]) -> None:
    from pokertui.core.jobs.reviewing import review_hands

    status, order, turn = reporter.status, job.order(), Turn(job)

    def take_turn() -> bool:
        turn.give_up()
        status.state, status.is_idle = "running" if order.cluster else "queued", False
        reporter.write()
        return not should_stop() and (bool(order.cluster) or _wait_for_turn(job, turn, reporter, should_stop))

    def rest() -> None:
        turn.give_up()
        status.is_idle = True
        reporter.write()

    def tell(count: Count) -> None:
        status.count = count
        reporter.write()

    def is_outranked() -> bool:
        return not order.cluster and is_behind(job)

    is_done = review_hands(order, take_turn, is_outranked, rest, should_stop, reporter.note, tell)
    status.state, status.is_idle = "done" if is_done else "stopped", False


def _solve(job: Job, reporter: _Reporter, should_stop: Callable[[], bool]) -> None:
    status, task = reporter.status, job.order().task()
    if not _wait_for_turn(job, Turn(job), reporter, should_stop):
        status.state = "stopped"
        return

    from pokertui.core.postflop.solving.run_task import run_task  # the engine, which a waiting job does without

    outcome = run_task(task, reporter, should_stop)
    last = outcome.solution.measurement  # a resumed solve may have needed no iteration
    reporter.update(Progress(last.iterations, last.iterations, outcome.solution.header.seconds, last, True))
    status.saved = str(outcome.saved) if outcome.saved else None
    if outcome.failure:
        raise outcome.failure
    status.state = "done" if outcome.finished else "stopped"


if __name__ == "__main__":
    work(Job(Path(sys.argv[1])))
    os._exit(0)  # all is saved, and a thread that still waits on a cluster must not keep the job alive
