"""The queue as a viewer sees it from one moment to the next."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from pokertui.core.errors import PokerError
from pokertui.core.jobs.job import Job, Order, ReviewOrder, Status
from pokertui.core.jobs.queue import all_jobs


@dataclass(frozen=True)
class JobState:
    job: Job
    order: Order | None  # None if it is damaged
    status: Status
    memory: int  # bytes that its worker holds now
    changed: float  # when its status was written

    @property
    def name(self) -> str:
        return str(self.order.settings.name or self.order.spot["board"]) if self.order else "?"

    @property
    def outcome(self) -> str:
        """Of a job that has ended. One that ran out of iterations is not called solved."""
        if self.status.state != "done" or not self.order:
            return self.status.state
        if count := self.status.count:
            return f"done, {count.failed:,} failed" if count.failed else "done" if self.order.review else "solved"
        reached = self.status.measurements[-1].meets(self.order.spot["target_exploitability"])
        return "solved" if reached else "not converged"

    @property
    def review(self) -> ReviewOrder | None:
        return self.order.review if self.order else None

    @property
    def report(self) -> Path | None:
        """Its folder, if it is a flop report."""
        return Path(self.order.out) if self.order and self.order.is_report and self.order.out else None

    @property
    def solution(self) -> Path | None:
        """What it has saved, if that is still there."""
        path = self.status.saved or (self.order and self.order.is_solve and self.order.out)
        return Path(path) if isinstance(path, str) and Path(path).exists() else None


class QueueView:
    def __init__(self) -> None:
        self.states: list[JobState] = []
        self.unseen: JobState | None = None  # the latest to end, until someone looks at it

    @property
    def active(self) -> list[JobState]:
        """In the order that they run."""
        waiting = [each for each in self.states if not each.status.ended]
        return sorted(waiting, key=lambda each: (each.status.is_idle, each.order.turn if each.order else (0, 0)))

    def review_of(self, *, is_demo: bool) -> JobState | None:
        """The review of that store that runs next, or else the last to have ended."""
        states = [*self.active, *reversed(self.states)]
        return next((each for each in states if each.review and each.review.is_demo == is_demo), None)

    @property
    def newest_finished(self) -> JobState | None:
        saved = [
            each for each in self.states if each.status.ended and (each.report or (each.status.saved and each.solution))
        ]
        return max(saved, key=lambda each: each.changed, default=None)

    def find(self, number: int) -> JobState | None:
        return next((each for each in self.states if each.job.id == number), None)

    def read(self) -> list[JobState]:
        """This reads the disk and changes nothing: it is safe in a thread."""
        known, states = {each.job: each for each in self.states if each.status.ended}, []
        for job in all_jobs():
            changed, order, memory = 0.0, None, 0
            with suppress(OSError):
                changed = job.status_path.stat().st_mtime
            if job in known and known[job].changed == changed:
                states.append(known[job])
                continue
            status = job.status()
            with suppress(PokerError):
                order = job.order()
            with suppress(psutil.Error):
                memory = psutil.Process(status.pid).memory_info().rss if status.pid and not status.ended else 0
            states.append(JobState(job, order, status, memory, changed))
        return states

    def accept(self, states: list[JobState], since: float) -> bool:
        """Whether anything changed. A job that ended after `since`, a time, becomes the unseen one."""
        earlier, self.states = self.states, states
        ended = {(each.job, each.changed) for each in earlier if each.status.ended}
        news = [each for each in states if each.status.ended and (each.job, each.changed) not in ended]
        news = [each for each in news if each.changed > since and (each.status.error or not each.review)]
        self.unseen = max(news, key=lambda each: each.changed, default=self.unseen if self.unseen in states else None)
        return states != earlier
