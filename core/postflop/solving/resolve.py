"""A short solve in a process of its own, which does not wait in the queue and ends when its caller does."""

import asyncio
import tempfile
from collections.abc import Callable
from pathlib import Path

from pokertui.core.errors import errors_at
from pokertui.core.postflop.game.measurement import Progress
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.solution.files import open_solution
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.spotfile.keys import spot_values
from pokertui.core.processes.subprocess_task import run_in_subprocess


async def solve_in_subprocess(spot: Spot, threads: int, tell: Callable[[str | Progress], None]) -> Solution:
    """Cancelling this ends the process. The solution's file is gone by the time it returns, and stays readable."""
    with tempfile.TemporaryDirectory(prefix="pokertui-") as folder:
        out, values = Path(folder) / "again.solution", await asyncio.to_thread(spot_values, spot)
        with errors_at("The re-solve failed"):
            await run_in_subprocess(
                "pokertui.core.postflop.solving.resolve_worker", [str(out), str(threads)], values, str | Progress, tell
            )
        return await asyncio.to_thread(open_solution, out)
