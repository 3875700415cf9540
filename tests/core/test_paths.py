import os
import tempfile

import pytest

from pokertui.core.errors import PokerError
from pokertui.core.system.paths import cache_folder, make_data_folder, spare_home_note
from tests.program import pokertui


@pytest.fixture
def spare(tmp_path, monkeypatch):
    """The home is a file, so that not even root can make a folder in it."""
    (tmp_path / "file").touch()
    for name in ("POKERTUI_HOME", "NUMBA_CACHE_DIR", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "file"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path / f"pokertui-{os.getuid()}"


def test_an_unwritable_home_gives_way_to_a_private_folder_and_says_so(spare):
    assert (make_data_folder("jobs"), cache_folder()) == (spare / "data" / "jobs", spare / "cache")
    assert spare.stat().st_mode & 0o777 == 0o700
    assert f"your files are in {spare}" in pokertui("jobs").stderr


@pytest.mark.parametrize("kind", ["open to others", "a link"])
def test_a_spare_folder_that_someone_else_could_fill_is_not_used(spare, tmp_path, kind):
    if kind == "a link":
        (tmp_path / "elsewhere").mkdir(0o700)
        spare.symlink_to(tmp_path / "elsewhere")
    else:
        spare.mkdir()
        spare.chmod(0o777)
    assert cache_folder().is_relative_to(tmp_path / "file")
    with pytest.raises(PokerError, match="Set POKERTUI_HOME"):
        make_data_folder("jobs")


def test_a_home_that_was_asked_for_is_never_replaced(spare, tmp_path, monkeypatch):
    monkeypatch.setenv("POKERTUI_HOME", str(tmp_path / "file" / "mine"))
    assert spare_home_note() is None
    with pytest.raises(PokerError, match="cannot be created"):
        make_data_folder("jobs")
