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
from pokertui.core.reports.survey.files import SURVEY_SUFFIX
from pokertui.core.reports.survey.surveying import survey
from pokertui.core.system.files import atomic_write

_ONE_AT_A_TIME = threading.Lock()


def solve_flop(
    plan: Plan,
    board: str,
    threads: int | None,
    out: Path,
    should_stop: Callable[[], bool] = lambda: False,
    *,
    only_survey: bool = False,
) -> Result | None:
    """Solves one flop, saves it to `out` with its survey beside it, and returns its result, or None if it was stopped.

    If the flop cannot be solved, the reason is in the result's `error`. An error in saving it is raised.
    """
    try:
        session = Session(plan.spot_on(board), threads, plan.storage).start()
        solution = session.run(should_stop=should_stop).solution(FLOP)
        surveyed = survey(session.solver, session.threads) if session.finished else b""
    except PokerError as error:
        return Result(board, error=str(error))
    except MemoryError:
        return Result(board, error="the machine ran out of memory.")
    with solution:
        if not session.finished:
            return None
        if not only_survey:
            save_solution(solution, out)
        with atomic_write(out.with_suffix(SURVEY_SUFFIX), durable=False) as draft:
            draft.write_bytes(surveyed)
        return result_of(solution)


def solve_for_cluster(plan: bytes, threads: int | None, board: str) -> tuple[bytes, bytes, bytes]:
    """Runs on a worker. Returns the result as JSON, and the solution and survey files, empty if the solve failed."""
    order = msgspec.json.decode(plan, type=Plan)
    with _ONE_AT_A_TIME, tempfile.TemporaryDirectory(prefix="pokertui-") as folder:
        result = solve_flop(order, board, threads, out := Path(folder) / "flop.solution")
        solution, surveyed = (
            each.read_bytes() if each.exists() else b"" for each in (out, out.with_suffix(SURVEY_SUFFIX))
        )
        return msgspec.json.encode(result), solution, surveyed
