"""Compiles every kernel ahead of its first use, in the background, so that a new user never waits for one."""

import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path

import numpy as np

from pokertui.core.compiler.cache import can_keep_kernels, code_path, turn_to_make
from pokertui.core.system.machine import available_cores

_NICENESS = 10


def start_precompiling() -> None:
    """Unless it has been done for this version and processor. It goes on after its caller has ended."""
    if not _stamp().exists() and can_keep_kernels():
        nowhere = subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", "pokertui.core.precompiling"]
        subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)


def _stamp() -> Path:
    return code_path("pokertui.core.postflop.engine.kernels.threads:every kernel", version("pokertui"))


def _first_uses() -> list[Callable[[], object]]:
    """The smallest work that needs each kernel, with those first that a user is likely to need first."""
    from pokertui.core.equity.sweep import sweep
    from pokertui.core.evaluator.strengths import MIN_HANDS_FOR_KERNEL, evaluate
    from pokertui.core.postflop.solving.session import prepare_kernels
    from pokertui.core.preflop.solving import solve_preflop
    from pokertui.core.preflop.spotfile.keys import spot_from
    from pokertui.core.reports.survey.surveying import prepare_survey

    return [
        partial(prepare_kernels, "f32", print),
        partial(sweep, np.arange(5)[None], np.arange(2), np.ones((2, 2))),
        partial(solve_preflop, spot_from({"stacks": [5, 5], "max_iterations": 1}), 1),
        partial(evaluate, np.tile(np.arange(7), (MIN_HANDS_FOR_KERNEL, 1))),
        prepare_survey,
        partial(prepare_kernels, "i16", print),
        partial(prepare_kernels, "f32", print, with_quotas=True),
    ]


def precompile() -> None:
    from pokertui.core.compiler.native import finish_compiling

    with turn_to_make(stamp := _stamp()):
        if not stamp.exists():
            with ThreadPoolExecutor(available_cores()) as pool:
                list(pool.map(lambda use: use(), _first_uses()))
            finish_compiling()
            stamp.touch(0o600)


if __name__ == "__main__":
    os.nice(_NICENESS)
    precompile()
