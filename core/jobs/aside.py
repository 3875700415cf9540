"""A short solve in a process of its own, which does not wait in the queue and ends when its caller does."""

import asyncio
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import msgspec

from pokertui.core.errors import PokerError
from pokertui.core.machine import available_cores, available_memory
from pokertui.core.postflop.footprint import check_fits, footprint_of
from pokertui.core.postflop.measurement import Progress
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.storage import open_solution
from pokertui.core.postflop.spot import Spot
from pokertui.core.postflop.spotfile import spot_values


async def solve_aside(spot: Spot, threads: int, tell: Callable[[str | Progress], None]) -> Solution:
    """Cancelling this ends the process. The solution's file is gone by the time it returns, and stays readable."""
    threads = threads or available_cores()
    check_fits(spot, await asyncio.to_thread(footprint_of, spot, threads), available_memory())
    with tempfile.TemporaryDirectory(prefix="pokertui-") as folder, tempfile.TemporaryFile() as log:
        out, pipe = Path(folder) / "again.solution", asyncio.subprocess.PIPE
        command = [sys.executable, "-P", "-m", "pokertui.core.jobs.aside_worker", str(out), str(threads)]
        process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=log)
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(msgspec.json.encode(await asyncio.to_thread(spot_values, spot)) + b"\n")
            async for line in process.stdout:
                tell(msgspec.json.decode(line, type=str | Progress))
        finally:
            process.stdin.close()
            await process.wait()
        if process.returncode:
            log.seek(0)
            reason = log.read().decode(errors="replace").strip().rpartition("\n")[2] or "its process was killed."
            raise PokerError(f"The re-solve failed: {reason}")
        return await asyncio.to_thread(open_solution, out)
