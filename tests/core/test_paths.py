import os
import tempfile
from pathlib import Path

import pytest

from pokertui.core.errors import PokerError
from pokertui.core.system.paths import cache_folder, make_data_folder
from tests.played import played
from tests.program import pokertui, pokertui_json

CASH = Path(__file__).parent / "history" / "cash.txt"


@pytest.fixture
def spare(tmp_path, monkeypatch):
    """The home is a file, so that not even root can make a folder in it."""
    (tmp_path / "file").touch()
    for name in ("POKERTUI_HOME", "NUMBA_CACHE_DIR", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "file"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path / f"pokertui-{os.getuid()}"


def test_with_an_unwritable_home_only_the_cache_goes_to_a_temporary_folder(spare, tmp_path):
    for words in (["solve", "river-polar"], ["solve", "river-polar", "--detach"], ["import", CASH]):
        assert "Set POKERTUI_HOME" in pokertui(*words, status=2).stderr
    pokertui("solve", "river-polar", "--out", tmp_path / "mine.solution")
    assert (pokertui_json("hands"), pokertui_json("jobs")) == ([], [])
    assert (cache_folder(), spare.stat().st_mode & 0o777) == (spare / "cache", 0o700)
    assert {each.name for each in spare.iterdir()} <= {"cache"}


def test_a_home_that_has_become_read_only_is_still_read(home, tmp_path, monkeypatch):
    (tmp_path / "hand.txt").write_text(played(0, [8] * 3, 0, "f", "AhAd"))
    pokertui("import", tmp_path / "hand.txt")
    pokertui("solve", "river-polar")
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    monkeypatch.setattr(os, "access", lambda path, mode: not Path(path).is_relative_to(home))
    assert (len(pokertui_json("hands")), pokertui_json("leaks")["graded"]) == (1, 1)
    assert pokertui_json("show", "river-polar")["actions"]
    for words in (["import", CASH], ["solve", "river-polar"], ["payouts", 7, "70,30", "--single-table"]):
        assert "POKERTUI_HOME" in pokertui(*words, status=2).stderr
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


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
    with pytest.raises(PokerError, match="cannot be written"):
        make_data_folder("jobs")
