import pytest

from pokertui.core.postflop.solution.files import save_solution
from tests.games import known, solved
from tests.program import kill_jobs


@pytest.fixture(autouse=True)
def _own_terminal(tmp_path, home, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    yield
    kill_jobs(home)


@pytest.fixture(scope="session")
def flop(tmp_path_factory):
    path = tmp_path_factory.mktemp("solved") / "flop.solution"
    save_solution(solved(known("flop-small", max_iterations=60)), path)
    return path
