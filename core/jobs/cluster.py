"""A report's flops on dask.distributed: one at a time on each worker, with the files sent back."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec

from pokertui.core.errors import PokerError, printable
from pokertui.core.jobs.job import Cluster
from pokertui.core.reports.plan import Plan
from pokertui.core.reports.results import Result

_PATIENCE = 15  # seconds to reach the scheduler


def cluster_at(address: str, authority: Path | None, certificate: Path | None, key: Path | None) -> Cluster:
    """With no key, the certificate's file holds it."""
    if not find_spec("distributed"):
        raise PokerError(
            "--scheduler needs the cluster extra: pip install 'pokertui[cluster]', here and on each worker."
        )
    address = address if "://" in address else f"{'tls' if authority else 'tcp'}://{address}"
    if not address.startswith(("tcp://", "tls://")):
        raise PokerError("--scheduler: write it as tcp://HOST:PORT or tls://HOST:PORT.")
    if address.startswith("tcp://") and not (authority or certificate or key):
        return Cluster(address)
    if address.startswith("tcp://") or not authority or not certificate:
        raise PokerError("TLS needs a tls:// address, --tls-ca-file and --tls-cert together.")
    files = authority, certificate, key or certificate
    for path in (path for path in files if not path.is_file()):
        raise PokerError(f"{path}: no such file. Check the path.")
    first, second, third = (str(path.absolute()) for path in files)
    return Cluster(address, (first, second, third))


def solve_on(
    cluster: Cluster,
    plan: Plan,
    boards: list[str],
    threads: int | None,
    should_stop: Callable[[], bool],
    note: Callable[[str], None],
) -> Iterator[tuple[Result, bytes]]:
    """As they finish. The scheduler gives a lost worker's flop to another, up to its own limit of tries."""
    import distributed

    from pokertui.core.reports.solving import solve_for_cluster

    logging.getLogger("distributed").setLevel(logging.ERROR)
    order = msgspec.json.encode(msgspec.structs.replace(plan, flops={}))
    waiting, running, was_empty = deque(boards), dict[Any, tuple[str, str]](), False
    with _client(cluster) as client:
        while (waiting or running) and not should_stop():
            workers = _workers(client)
            if not workers and not was_empty:
                note("The scheduler has no workers. It is waiting for one.")
            was_empty = not workers
            # A flop whose worker has gone is on another by now, so it still counts.
            idle = [each for each in workers if each not in {worker for _, worker in running.values()}]
            for worker in idle[: max(min(len(workers) - len(running), len(waiting)), 0)]:
                words = order, (board := waiting.popleft()), threads, version("pokertui")
                future = client.submit(
                    solve_for_cluster, *words, workers=[worker], allow_other_workers=True, pure=False
                )
                running[future] = board, worker
            if not (done := _finished(running, 0.5)):
                continue
            for future in done:
                board, _ = running.pop(future)
                try:
                    result, solution = future.result()
                except distributed.KilledWorker:
                    yield Result(board, error="every worker that tried it died. It may need more memory."), b""
                except Exception as error:
                    raise PokerError(_trouble(error, lost=future.cancelled())) from None
                else:
                    yield msgspec.json.decode(result, type=Result), solution


def _client(cluster: Cluster) -> Any:
    """It talks only to the scheduler, so that one tunnel is enough."""
    import distributed

    names = ("tls_ca_file", "tls_client_cert", "tls_client_key")
    files = dict(zip(names, cluster.tls_files or (), strict=False))
    try:
        security = distributed.Security(require_encryption=bool(files), **files)
        return distributed.Client(
            cluster.address, timeout=_PATIENCE, security=security, set_as_default=False, direct_to_workers=False
        )
    except Exception as error:
        cause = error.__cause__ or error
        raise PokerError(f"the scheduler at {cluster.address} cannot be reached ({printable(str(cause))}).") from None


def _workers(client: Any) -> list[str]:
    try:
        return list(client.nthreads())
    except Exception as error:
        raise PokerError(_trouble(error, lost=True)) from None


def _finished(running: dict[Any, tuple[str, str]], seconds: float) -> list[Any]:
    deadline = time.monotonic() + seconds
    while not (done := [future for future in running if future.done()]) and time.monotonic() < deadline:
        time.sleep(0.005)
    return done


def _trouble(error: Exception, *, lost: bool) -> str:
    if lost:
        return "the connection to the scheduler was lost. The flops that are done are kept."
    if isinstance(error, PokerError):
        return str(error)
    return f"the cluster failed: {printable(repr(error))[:300]}. Is this pokertui installed on every machine?"
