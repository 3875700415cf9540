"""Solving a table in a process of its own, so that the app stays quick and can cancel it."""

import asyncio
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.solution.files import open_solution, save_solution
from pokertui.core.preflop.solution.library import at_hand
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solving import Progress, solved
from pokertui.core.preflop.spotfile.keys import spot_from, spot_values
from pokertui.core.processes.subprocess_task import run_in_subprocess, serve


async def solution_for(spot: PreflopSpot, threads: int, tell: Callable[[str | Progress], None]) -> PreflopSolution:
    """At once if it is at hand. Cancelling this ends the process. No threads means every core."""
    if found := await asyncio.to_thread(at_hand, spot):
        return found
    with tempfile.TemporaryDirectory(prefix="pokertui-") as folder:
        order = spot_values(spot), threads, str(out := Path(folder) / "table.preflop")
        await run_in_subprocess(__name__, [], order, str | Progress, tell)
        return (await asyncio.to_thread(open_solution, out)).named(spot)


def _work(order: tuple[dict[str, Any], int, str], say: Callable[[object], None]) -> None:
    values, threads, out = order
    save_solution(solved(spot_from(values), threads, say, say=say), Path(out))


if __name__ == "__main__":
    serve(tuple[dict[str, Any], int, str], _work)
