"""The process behind a solve aside. It reads its spot from standard input, and reports in lines of JSON."""

import os
import sys
import threading
from pathlib import Path

import msgspec

from pokertui.core.postflop.engine.run import prepare_kernels, solve
from pokertui.core.postflop.measurement import Progress
from pokertui.core.postflop.solution.storage import save_solution
from pokertui.core.postflop.spotfile import spot_from


def _work(out: Path, threads: int) -> None:
    def say(news: str | Progress) -> None:
        if isinstance(news, str) or news.measured:
            os.write(1, msgspec.json.encode(news) + b"\n")

    def leave_with_caller() -> None:
        os.read(0, 1)
        os._exit(1)

    spot = spot_from(msgspec.json.decode(sys.stdin.buffer.readline()))
    threading.Thread(target=leave_with_caller, daemon=True).start()
    prepare_kernels("f32", say)
    save_solution(solve(spot, threads, on_progress=say), out, threads)


if __name__ == "__main__":
    _work(Path(sys.argv[1]), int(sys.argv[2]))
