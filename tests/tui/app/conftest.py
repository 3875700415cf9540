from contextlib import suppress

import psutil
import pytest

from pokertui.core.postflop.solution.storage import save_solution
from tests.games import known, solved


@pytest.fixture(autouse=True)
def _own_terminal(tmp_path, home, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    yield
    for each in psutil.process_iter(["cmdline"]):
        if any(str(home / "jobs") in word for word in each.info["cmdline"] or ()):
            with suppress(psutil.Error):
                each.kill()


@pytest.fixture(scope="session")
def flop(tmp_path_factory):
    path = tmp_path_factory.mktemp("solved") / "flop.solution"
    save_solution(solved(known("flop-small", max_iterations=60)), path)
    return path
