import signal

import pytest
from hypothesis import settings

from pokertui.core.postflop.solving.session import prepare_kernels
from tests.program import kill_jobs

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")
# A shell's background jobs ignore Ctrl-C, nohup ignores a hang-up, and the programs under test would inherit that.
signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's library, or leaves a job running."""
    monkeypatch.setenv("POKERTUI_HOME", str(tmp_path / "home"))
    yield tmp_path / "home"
    if (tmp_path / "home" / "jobs").exists():
        kill_jobs(tmp_path / "home")


@pytest.fixture(autouse=True, scope="session")
def _kernels():
    prepare_kernels("f32", lambda text: None)
