"""Turns Ctrl-C, `kill` and a lost terminal into a request to stop, so that work is saved first."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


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
