"""The process behind `solve_in_subprocess`."""

import sys
from collections.abc import Callable
from pathlib import Path

from pokertui.core.postflop.game.measurement import Progress
from pokertui.core.postflop.solving.session import Session
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.processes.subprocess_task import serve


def _work(values: dict[str, object], say: Callable[[object], None]) -> None:
    def report(progress: Progress) -> None:
        if progress.measured:
            say(progress)

    Session(spot_from(values), int(sys.argv[2])).start(say).run(report).save(Path(sys.argv[1]))


if __name__ == "__main__":
    serve(dict[str, object], _work)
