"""Solving one flop of a report, on this machine or for another."""

import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

import msgspec

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.spot import FLOP
from pokertui.core.postflop.solution.files import save_solution
from pokertui.core.postflop.solving.session import Session
from pokertui.core.reports.plan import Plan
from pokertui.core.reports.results import Result, result_of

_ONE_AT_A_TIME = threading.Lock()


def solve_flop(
    plan: Plan, board: str, threads: int | None, out: Path, should_stop: Callable[[], bool] = lambda: False
) -> Result | None:
    """Solves one flop, saves it to `out`, and returns its result, or None if it was stopped.

    If the flop cannot be solved, the reason is in the result's `error`. An error in saving it is raised.
    """
    try:
        session = Session(plan.spot_on(board), threads, plan.storage).start()
        solution = session.run(should_stop=should_stop).solution(FLOP)
    except PokerError as error:
        return Result(board, error=str(error))
    except MemoryError:
        return Result(board, error="the machine ran out of memory.")
    with solution:
        if not session.finished:
            return None
        save_solution(solution, out)
        return result_of(solution)


def solve_for_cluster(plan: bytes, threads: int | None, board: str) -> tuple[bytes, bytes]:
    """Runs on a worker. Returns the result as JSON, and the solution file's contents, empty if the solve failed."""
    order = msgspec.json.decode(plan, type=Plan)
    with _ONE_AT_A_TIME, tempfile.TemporaryDirectory(prefix="pokertui-") as folder:
        result = solve_flop(order, board, threads, out := Path(folder) / "flop.solution")
        return msgspec.json.encode(result), out.read_bytes() if out.exists() else b""
