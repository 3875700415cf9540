"""Work on a dask.distributed cluster: one item at a time on each worker, with the results sent back."""

import ipaddress
import logging
import queue
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import urlsplit

import msgspec

from pokertui.core.errors import Option, PokerError, printable, quoted

T = TypeVar("T")
Item = TypeVar("Item", bound=Hashable)

MAX_TRIES = 4  # workers that may die with one item
SILENCE_SECONDS = 15  # to reach the scheduler, and after which one that has gone quiet is reported
_POLL_SECONDS = 0.2

_SCHEDULER = Option("scheduler", "The scheduler's address")
_AUTHORITY, _CERTIFICATE = Option("tls_ca_file", "the authority's certificate"), Option("tls_cert", "your certificate")


class Cluster(msgspec.Struct, frozen=True):
    address: str
    tls_files: tuple[str, str, str] | None = None  # the authority, our certificate and our key

    def check_private(self) -> None:
        """The client runs whatever comes back, so the line must be TLS, or on this machine, as a tunnel's end is."""
        if self.address.startswith("tls://") and self.tls_files:
            return
        with suppress(ValueError):
            parts = urlsplit(self.address)
            is_plain = parts.scheme == "tcp" and parts.port and not (parts.path or parts.query or "@" in parts.netloc)
            if is_plain and (parts.hostname == "localhost" or ipaddress.ip_address(parts.hostname or "").is_loopback):
                return
        raise PokerError(
            f"{quoted(self.address)} is not a port on this machine, and over plain TCP anyone on the way could run "
            "code here. Open a tunnel with `ssh -N -L 8786:localhost:8786 HOST` and give localhost:8786, or use TLS: "
            "a tls:// address with ",
            _AUTHORITY,
            " and ",
            _CERTIFICATE,
            ".",
            place=_SCHEDULER,
        )


def cluster_at(address: str, authority: Path | None, certificate: Path | None, key: Path | None) -> Cluster:
    """With no key, the certificate's file holds it."""
    if not find_spec("distributed"):
        raise PokerError(
            "it needs the cluster extra: pip install 'pokertui[cluster]', here and on each worker.", place=_SCHEDULER
        )
    address = address if "://" in address else f"{'tls' if authority else 'tcp'}://{address}"
    if not address.startswith(("tcp://", "tls://")):
        raise PokerError("write it as tcp://localhost:PORT or tls://HOST:PORT.", place=_SCHEDULER)
    if address.startswith("tcp://") and not (authority or certificate or key):
        (cluster := Cluster(address)).check_private()
        return cluster
    if address.startswith("tcp://") or not authority or not certificate:
        raise PokerError("TLS needs a tls:// address, ", _AUTHORITY, " and ", _CERTIFICATE, " together.")
    files = authority, certificate, key or certificate
    for path in files:
        if not path.is_file():
            raise PokerError(f"{path}: no such file. Check the path.")
    first, second, third = (str(path.absolute()) for path in files)
    return Cluster(address, (first, second, third))


class Finished(NamedTuple, Generic[Item, T]):
    item: Item
    result: T | None  # None if every worker that tried it died


class Stalled(NamedTuple):
    """Nothing is being worked on. It is said once, until work goes on."""

    reason: str


def map_on_cluster(
    cluster: Cluster, function: Callable[[Item], T], items: Sequence[Item], should_stop: Callable[[], bool]
) -> Iterator[Finished[Item, T] | Stalled]:
    """Each item as it finishes. A thread does all the talking, so that no wait on the cluster delays a stop."""
    cluster.check_private()
    dispatcher, left = _Dispatcher(cluster, function, items), len(items)
    threading.Thread(target=dispatcher.run, daemon=True).start()
    said: Stalled | None = None
    try:
        while left and not should_stop():
            try:
                news = dispatcher.news.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if (stall := dispatcher.stall()) and stall != said:
                    yield stall
                said = stall
                continue
            if isinstance(news, Exception):
                raise news
            left -= 1
            yield news
    finally:
        dispatcher.is_over = True


class _Dispatcher(Generic[Item, T]):
    """Each item is tied to one worker, since the scheduler would put two on one and leave another idle.

    The scheduler never moves a tied item to a new worker, so one whose worker has gone is taken back here.
    """

    def __init__(self, cluster: Cluster, function: Callable[[Item], T], items: Sequence[Item]) -> None:
        self.news = queue.SimpleQueue[Finished[Item, T] | Exception]()
        self.is_over = False
        self._cluster, self._function, self._waiting = cluster, function, deque(items)
        self._running: dict[str, tuple[Item, Any]] = {}  # by worker: its item, and the future
        self._deaths = Counter[Item]()  # by item
        self._workers: set[str] | None = None
        self._heard = time.monotonic()
        self._other_versions = ""  # of dask, if any machine differs from this one

    def stall(self) -> Stalled | None:
        if time.monotonic() > self._heard + SILENCE_SECONDS:
            return Stalled("The scheduler is not answering. The job is waiting for it.")
        return Stalled("The scheduler has no workers. It is waiting for one.") if self._workers == set() else None

    def run(self) -> None:
        try:
            with _client(self._cluster) as client:
                self._check_versions("the scheduler", lambda name: client.run_on_scheduler(version, name))
                while (self._waiting or self._running) and not self.is_over:
                    self._collect()
                    self._dispatch(client)
                    self._wait()
        except PokerError as error:
            self.news.put(error)
        except Exception as error:
            self.news.put(PokerError(self._trouble(error)))

    def _collect(self) -> None:
        from distributed import KilledWorker

        for worker, (item, future) in list(self._running.items()):
            if future.done():
                del self._running[worker]
                try:
                    self.news.put(Finished(item, future.result()))
                except KilledWorker:  # it came back at the same address each time, and the scheduler has counted
                    self.news.put(Finished(item, None))

    def _dispatch(self, client: Any) -> None:
        workers, self._heard = set(client.nthreads()), time.monotonic()
        for worker in self._running.keys() - workers:
            item, future = self._running.pop(worker)
            future.cancel()
            self._deaths[item] += 1
            if self._deaths[item] < MAX_TRIES:
                self._waiting.appendleft(item)
            else:
                self.news.put(Finished(item, None))
        for worker in sorted(workers - (self._workers or set())):
            try:
                self._check_versions("a worker", lambda name: client.run(version, name, workers=[worker])[worker])  # noqa: B023
            except (OSError, KeyError):  # it has just gone
                workers.remove(worker)
        self._workers = workers
        for worker in sorted(workers - self._running.keys())[: len(self._waiting)]:
            item = self._waiting.popleft()
            self._running[worker] = item, client.submit(self._function, item, workers=[worker], pure=False)

    def _wait(self) -> None:
        deadline = time.monotonic() + 0.5
        while time.monotonic() < deadline and not any(future.done() for _, future in self._running.values()):
            time.sleep(0.005)

    def _check_versions(self, machine: str, version_there: Callable[[str], str]) -> None:
        try:
            theirs = f"pokertui {version_there('pokertui')}"
        except ImportError:
            theirs = "no pokertui"
        if theirs != (ours := f"pokertui {version('pokertui')}"):
            raise PokerError(
                f"the versions differ: {machine} has {theirs}, and this is {ours}. Install the same one everywhere."
            )
        if (theirs := version_there("distributed")) != (ours := version("distributed")):
            self._other_versions = f"{machine} has distributed {theirs}, and this machine has {ours}"

    def _trouble(self, error: Exception) -> str:
        from concurrent.futures import CancelledError

        detail = printable(repr(error))[:300]
        if self._other_versions:
            return f"the versions differ: {self._other_versions}. Install the same one everywhere ({detail})."
        if isinstance(error, OSError | CancelledError) or type(error).__name__ == "ClosedClientError":
            return "the connection to the scheduler was lost. What is done so far is kept."
        return f"the cluster failed: {detail}. Do all its machines have the same Python, dask and pokertui?"


def _client(cluster: Cluster) -> Any:
    """It talks only to the scheduler, so that one tunnel is enough."""
    import distributed

    logging.getLogger("distributed").setLevel(logging.ERROR)
    names = ("tls_ca_file", "tls_client_cert", "tls_client_key")
    files = dict(zip(names, cluster.tls_files or (), strict=False))
    try:
        security = distributed.Security(require_encryption=bool(files), **files)
        return distributed.Client(
            cluster.address, timeout=SILENCE_SECONDS, security=security, set_as_default=False, direct_to_workers=False
        )
    except Exception as error:
        cause = error.__cause__ or error
        raise PokerError(f"the scheduler at {cluster.address} cannot be reached ({printable(str(cause))}).") from None
