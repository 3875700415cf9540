"""The solve that `go` starts. Commands that come meanwhile take their turn between its steps."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pokertui.core.errors import PokerError
from pokertui.core.system.crashlog import write_crash_log
from pokertui.core.upi.figures import result_lines
from pokertui.core.upi.held_tree import HeldTree

_REPORT_SECONDS = 5  # between progress reports, at least
_ENDLESS = 1_000_000_000  # iterations


def error_line(error: Exception) -> str:
    """A fault of our own is logged and reported too, so that it does not cost the client an unsaved solve."""
    if isinstance(error, PokerError | MemoryError):
        return f"ERROR: {str(error) or 'the machine ran out of memory.'}"
    return f"ERROR: pokertui has failed ({type(error).__name__}). Its log: {write_crash_log(error) or 'not written'}"


class Limits(NamedTuple):
    target: float  # percent of the pot, as we count it
    steps: int | None = None
    seconds: float | None = None


class BackgroundSolve:
    def __init__(self, say: Callable[[str], None], report: Callable[[list[str]], None]) -> None:
        """`say` writes a line by itself, and `report` writes lines as a whole answer."""
        self._say, self._report = say, report
        self._thread: threading.Thread | None = None
        self._stopping, self._ending = threading.Event(), threading.Event()
        self._queue, self._turn = threading.Lock(), threading.Lock()

    @property
    def is_running(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Whoever waits holds the queue, so that the solver cannot take two turns in a row past a command."""
        with self._queue:
            self._turn.acquire()
        try:
            yield
        finally:
            self._turn.release()

    def start(self, held: HeldTree, limits: Limits) -> None:
        self._stopping.clear()
        self._ending.clear()
        self._thread = threading.Thread(target=self._run, args=(held, limits))
        self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def settle(self) -> None:
        """A client that has read of the solve's end must find it ended."""
        if self._ending.is_set():
            self.wait()

    def ask_to_stop(self) -> None:
        self._stopping.set()

    def stop(self) -> None:
        self.ask_to_stop()
        self.wait()

    def _run(self, held: HeldTree, limits: Limits) -> None:
        self._say("SOLVER: started")
        reason = "error"
        try:
            reason = self._solve(held, limits)
        except Exception as error:
            self._say(error_line(error))
        finally:
            self._ending.set()
            self._say(f"SOLVER: stopped ({reason})")

    def _solve(self, held: HeldTree, limits: Limits) -> str:
        """Returns why it ended."""
        with self.turn():
            if held.meets(limits.target):
                return "required accuracy reached"
            session = held.session()
            session.aim(limits.target, min(session.solver.iterations + (limits.steps or _ENDLESS), _ENDLESS))
        reported = time.monotonic()
        deadline = reported + (limits.seconds or float("inf"))
        is_over = session.finished
        while not is_over:
            with self.turn():
                progress = session.step(lambda: self._stopping.is_set() or time.monotonic() > deadline)
            is_over = progress.finished
            if progress.measured and (is_over or time.monotonic() > reported + _REPORT_SECONDS):
                self._report(["SOLVER:", *result_lines(progress.measured, progress.seconds)])
                reported = time.monotonic()
        with self.turn():
            if session.measure().percent_of_pot <= limits.target:
                return "required accuracy reached"
        return (
            "requested" if self._stopping.is_set() else "step limit reached" if limits.steps else "time limit reached"
        )
