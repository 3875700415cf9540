"""A job's files: what was asked, and how far it has come."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import msgspec
import psutil

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.measurement import Measurement, Progress
from pokertui.core.postflop.solving.task import Settings, Task
from pokertui.core.postflop.spotfile.keys import spot_from, spot_values
from pokertui.core.processes.cluster import Cluster
from pokertui.core.processes.queue import QueueEntry
from pokertui.core.system.versions import read_versioned

if TYPE_CHECKING:
    from pokertui.core.history.store.scope import Scope

JOB_VERSION = 1

State = Literal["queued", "running", "done", "stopped", "failed", "dead"]
T = TypeVar("T")


class Count(msgspec.Struct, frozen=True):
    """Of a report's flops, or of a review's decisions."""

    solved: int
    total: int
    failed: int = 0
    seconds: float = 0.0
    seconds_left: float | None = None
    noun: str = "flops"


class ReviewOrder(msgspec.Struct, frozen=True):
    filters: dict[str, str] = {}  # those of a `Scope`
    is_demo: bool = False
    newest: int = 0
    is_preflop_only: bool = False
    folder: str = ""  # to watch
    hero: str = ""  # of the hands in it

    @property
    def scope(self) -> "Scope":
        from pokertui.core.history.store.scope import Scope  # which a list of solves does without

        return Scope(is_demo=self.is_demo, newest=self.newest).with_filters(self.filters)


class Order(msgspec.Struct, frozen=True):
    """Written by whoever queues the job."""

    version: int
    ticket: int
    spot: dict[str, Any]
    settings: Settings
    out: str | None
    threads: int | None
    resume: str | None
    is_report: bool = False  # then `out` is its folder, and the spot is on one of its flops
    cluster: Cluster | None = None
    review: ReviewOrder | None = None  # then there is no spot
    fills_in: bool = False  # a report's flops that have no survey are solved again for one

    @property
    def turn(self) -> tuple[int, int]:
        """The lowest runs next: single solves, then reviews with the latest first, and then reports."""
        return (1, -self.ticket) if self.review else (2 * self.is_report, self.ticket)

    @property
    def is_solve(self) -> bool:
        return not (self.is_report or self.review)

    @classmethod
    def of(cls, task: Task) -> "Order":
        """It gets its ticket when it is queued."""
        out, resume = (str(path.absolute()) if path else None for path in (task.out, task.resume))
        return cls(JOB_VERSION, 0, spot_values(task.spot), task.settings, out, task.threads, resume)

    def task(self) -> Task:
        out, resume = (Path(path) if path else None for path in (self.out, self.resume))
        return Task(spot_from(self.spot), self.settings, out, self.threads, resume)


class Status(msgspec.Struct):
    """Written by the worker."""

    version: int = JOB_VERSION
    state: State = "queued"
    pid: int | None = None
    booted: float = 0.0  # when the worker's machine started
    progress: Progress | None = None
    measurements: list[Measurement] = []  # the most recent ones
    notes: list[str] = []
    saved: str | None = None
    error: str | None = None
    count: Count | None = None
    is_idle: bool = False  # a review that waits for new hands, and takes no turn

    @property
    def ended(self) -> bool:
        return self.state not in ("queued", "running")


class Job(QueueEntry):
    @property
    def order_path(self) -> Path:
        return self.folder / "order.json"

    @property
    def status_path(self) -> Path:
        return self.folder / "status.json"

    def order(self) -> Order:
        return self._read(self.order_path, Order)

    def status(self) -> Status:
        """What the worker last wrote, corrected if it has since died."""
        alive = self.is_alive()  # asked first: a worker writes its last status before it lets go
        try:
            status = self._read(self.status_path, Status)
        except PokerError as error:
            return Status(state="running") if alive else Status(state="dead", error=str(error))
        if not alive and not status.ended:
            restarted = abs(status.booted - psutil.boot_time()) > 60
            status.state = "dead"
            status.error = (
                "the machine has restarted since."
                if restarted
                else "its worker was killed, ran out of memory or met a full disk."
            )
        return status

    def _read(self, path: Path, kind: type[T]) -> T:
        try:
            return read_versioned(path, kind, JOB_VERSION, "job")
        except (OSError, ValueError, RecursionError) as error:
            if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
                raise PokerError(f"{path}: cannot be read ({error.strerror}). Check its permissions.") from None
            raise PokerError(f"{path}: missing or damaged. `pokertui jobs forget {self.id}` removes the job.") from None
