"""The `pokertui` command, in this process for speed or in its own for realism."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from click.testing import CliRunner

from pokertui.core.postflop.solution.files import open_solution
from pokertui.tui.cli import cli

PROGRAM = str(Path(sys.executable).with_name("pokertui"))


def pokertui(*words, status=0):
    result = CliRunner().invoke(cli, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def pokertui_json(*words):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(pokertui(*words, "--json").stdout, parse_constant=refuse)


def start(*words, **options):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([PROGRAM, *map(str, words)], **streams | options)


def kill_jobs(home):
    for each in psutil.process_iter(["cmdline"]):
        if any(str(home / "jobs") in word for word in each.info["cmdline"] or ()):
            with suppress(psutil.Error):
                each.kill()


def eventually(condition):
    """The limit only ends a hang: it is no measure of speed."""
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def contents(path):
    """All that a solution says, but for when it was solved and how long that took."""
    with open_solution(Path(path)) as solution:
        return solution.header.measurements, [solution.record(dealt).to_bytes() for dealt in solution.stored_runouts]
