"""Plain Python work, spread over the cores."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from itertools import chain
from typing import TypeVar

from pokertui.core.errors import PokerError
from pokertui.core.system.machine import available_cores

T = TypeVar("T")
R = TypeVar("R")
ALONE_FOR = 1.0  # seconds. Work that ends sooner is not worth starting processes for
_MAX_WORKERS = 16


def parallel_map(function: Callable[[T], R], items: Iterable[T], cores: int | None = None) -> Iterator[R]:
    """In order, and reading only a few items ahead. By default it uses every core."""
    rest, deadline = iter(items), time.monotonic() + ALONE_FOR
    # Only the main thread starts processes. Another is the app's, whose terminal they would inherit.
    is_main = threading.current_thread() is threading.main_thread()
    workers = min(cores or available_cores(), _MAX_WORKERS) if is_main else 1
    for item in rest:
        if workers > 1 and time.monotonic() >= deadline:
            yield from _in_processes(function, chain([item], rest), workers)
            return
        yield function(item)


def _in_processes(function: Callable[[T], R], items: Iterator[T], workers: int) -> Iterator[R]:
    pool, running = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _begin), deque[Future[R]]()
    try:
        for item in items:
            running.append(pool.submit(function, item))
            while running and (len(running) > 4 * workers or running[0].done()):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenExecutor:
        raise PokerError("a worker process was killed. What was done so far is kept: run it again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _begin() -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    os.dup2(2, 1)  # whoever reads the parent's output must not wait for this process to close it
    gc.freeze()
    gc.set_threshold(200_000)  # a batch of work makes many small objects, and hardly any cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
