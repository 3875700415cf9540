"""Turns Ctrl-C, `kill` and a lost terminal into a request to stop, so that work is saved first."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread


class StopRequest:
    def __init__(self) -> None:
        self.signal = 0

    def __call__(self) -> bool:
        return self.signal != 0

    @property
    def exit_code(self) -> int:
        """As a shell reports a process that the signal ended."""
        return 128 + self.signal


@contextmanager
def catching_stop_signals(on_request: Callable[[], None]) -> Iterator[StopRequest]:
    request = StopRequest()

    def handle(number: int, _: object) -> None:
        request.signal = request.signal or number
        on_request()

    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # A hang-up that nohup has set aside stays so.
    numbers = [each for each in numbers if each.name != "SIGHUP" or signal.getsignal(each) != signal.SIG_IGN]
    before = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield request
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def deferring_interrupt(on_request: Callable[[], None]) -> Iterator[StopRequest]:
    """For code that runs inside someone else's program: Ctrl-C alone, and only if it would raise KeyboardInterrupt."""
    request = StopRequest()
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield request
        return

    def handle(number: int, _: object) -> None:
        request.signal = number
        on_request()

    signal.signal(signal.SIGINT, handle)
    try:
        yield request
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
