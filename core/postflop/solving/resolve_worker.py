"""The process behind a solve aside."""

import sys
from collections.abc import Callable
from pathlib import Path

from pokertui.core.postflop.game.measurement import Progress
from pokertui.core.postflop.solution.files import save_solution
from pokertui.core.postflop.solving.session import prepare_kernels, solve
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.processes.subprocess_task import serve


def _work(values: dict[str, object], say: Callable[[object], None]) -> None:
    def report(progress: Progress) -> None:
        if progress.measured:
            say(progress)

    out, threads = Path(sys.argv[1]), int(sys.argv[2])
    prepare_kernels("f32", say)
    save_solution(solve(spot_from(values), threads, on_progress=report), out, threads)


if __name__ == "__main__":
    serve(dict[str, object], _work)
