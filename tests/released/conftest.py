import shutil
from pathlib import Path

import pytest

from tests.program import kill_jobs


@pytest.fixture
def data(tmp_path, home, monkeypatch):
    """A user's folder as the first release left it, as the working folder. The release knew it as /data."""
    shutil.copytree(Path(__file__).parent / "1" / "data", tmp_path, dirs_exist_ok=True)
    for path in tmp_path.rglob("*.json"):
        path.write_text(path.read_text().replace('"/data/', f'"{tmp_path}/'))
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    kill_jobs(home)
