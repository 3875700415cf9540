"""The share of a long solve that goes on checkpoints: `python -m tests.benchmarks.checkpoints`."""

import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

from pokertui.core.postflop.solving import run_task
from pokertui.core.postflop.solving.task import Settings, Task
from tests.games import known

RUNS = {"turn-many-sizes": 1_500, "flop-3bet": 800}


def main():
    writes, write = [], run_task.write_checkpoint

    def timed_write(*arguments):
        started = time.perf_counter()
        write(*arguments)
        writes.append(time.perf_counter() - started)

    run_task.write_checkpoint = timed_write
    silent = SimpleNamespace(note=lambda text: None, update=lambda progress: None)
    for name, iterations in RUNS.items():
        writes.clear()
        spot, started = known(name, target_exploitability=0, max_iterations=iterations), time.perf_counter()
        with tempfile.TemporaryDirectory() as folder:
            run_task.run_task(Task(spot, Settings(), Path(folder) / "a.solution", 2), silent, lambda: False)
            total = time.perf_counter() - started
        during, last = sum(writes[:-1]), writes[-1]
        print(
            f"{name}: {len(writes) - 2} checkpoints took {during / total:.1%} of {total:.0f} s; "
            f"{(during + last) / total:.1%} with the final state"
        )


if __name__ == "__main__":
    main()
