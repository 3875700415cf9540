import json
import os
import sqlite3
from contextlib import closing, suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.solution.files import open_solution, save_solution
from pokertui.core.postflop.solution.formats.jsonfile import json_size
from pokertui.core.postflop.solution.header import seal
from tests.games import known, small, solved
from tests.oracle import Oracle


@pytest.fixture(scope="module")
def solution():
    return solved(small(board="Qs Jh 2h 8h", name="Robert'); DROP TABLE boards;--"))


@pytest.fixture(scope="module")
def files(solution, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    for name in ("a.solution", "a.json"):
        save_solution(solution, folder / name)
    return folder


@pytest.fixture
def copy(files, tmp_path):
    def copied(name):
        (tmp_path / name).write_bytes((files / name).read_bytes())
        return tmp_path / name

    return copied


def contents(solution):
    return (
        solution.header.measurements,
        solution.spot,
        [solution.record(each).to_bytes() for each in solution.stored_runouts],
    )


def read_whole(path):
    with open_solution(path) as opened:
        return contents(opened)


@pytest.mark.parametrize("name", ["a.solution", "a.json"])
def test_a_solution_opens_with_the_bits_it_was_saved_with(solution, files, name):
    assert read_whole(files / name) == contents(solution)


def test_a_reloaded_strategy_has_the_printed_exploitability(tmp_path):
    fresh = solved(known("turn-small", target_exploitability=0.05))
    save_solution(fresh, tmp_path / "a.solution")
    with open_solution(tmp_path / "a.solution") as opened:
        ev, gain = Oracle(opened.spot).measure(opened, Line())
    assert ev == pytest.approx(fresh.measurement.ev, abs=1e-5)
    assert gain.sum() == pytest.approx(fresh.measurement.exploitability, abs=1e-5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_still_opens_after_another_tool_rewrites_it(solution, copy, encoding):
    path = copy("a.json")
    path.write_text(json.dumps(json.loads(path.read_text()), indent=1, sort_keys=True).replace(".0,", ","), encoding)
    assert read_whole(path) == contents(solution)


def test_the_size_of_a_json_export_is_known_beforehand(solution, files):
    assert json_size(solution) == pytest.approx((files / "a.json").stat().st_size, rel=0.15)


@pytest.mark.parametrize("name", ["a.solution", "a.json"])
@pytest.mark.parametrize("kept", [0, 0.0001, 0.5, 0.99])
def test_a_truncated_file_is_refused(copy, name, kept):
    path = copy(name)
    os.truncate(path, int(kept * path.stat().st_size))
    with pytest.raises(PokerError, match=f"{name}: damaged.*solve the spot again"):
        open_solution(path)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("PRAGMA user_version = 99", "newer pokertui.* 99.*Upgrade"),
        ("PRAGMA application_id = 0", "not a pokertui solution"),
        ("UPDATE header SET json = replace(json, '50%', '60%')", "header"),
        ("UPDATE header SET json = NULL IS NULL", "header"),
        ("DROP TABLE header", "header"),
        ("DELETE FROM boards WHERE rowid = 7", "each board"),
        ("UPDATE boards SET zstd = 'text' WHERE rowid = 7", "board Qs Jh 2h 8h .. does not match"),
        ("UPDATE boards SET (crc32, zstd) = (SELECT crc32, zstd FROM boards WHERE rowid = 6) WHERE rowid = 7", "board"),
    ],
)
def test_an_edited_database_is_refused(copy, edit, message):
    path = copy("a.solution")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(edit)
    with pytest.raises(PokerError, match=f"a.solution: .*{message}"):
        read_whole(path)


def test_the_structure_guard_refuses_strategies_of_another_tree(solution, copy):
    """The header is sealed again, as if a later version's rules built another tree with the same node counts."""
    path = copy("a.solution")
    text, digest = seal(replace(solution.header, spot=solution.header.spot | {"starting_pot": 10.5}))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE header SET json = ?, sha256 = ?", (text.decode(), digest))
    with pytest.raises(PokerError, match="different tree"):
        open_solution(path)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda file: file.update(version=99), "newer pokertui"),
        (lambda file: file.pop("format"), "not a pokertui solution"),
        (lambda file: file["header"]["spot"].update(effective_stack=31), "header"),
        (lambda file: file["boards"].pop("Qs Jh 2h 8h Ah"), "board Qs Jh 2h 8h Ah is missing"),
        (lambda file: file["boards"]["Qs Jh 2h 8h"]["decisions"][""]["strategy"].reverse(), "checksum"),
        (lambda file: file["boards"]["Qs Jh 2h 8h"]["decisions"]["check"]["strategy"].pop(), "at 'check'"),
        (lambda file: file["boards"]["Qs Jh 2h 8h"]["decisions"].pop("check"), "cannot be read"),
        (lambda file: file["boards"]["Qs Jh 2h 8h"]["combos"][0].reverse(), "other combos"),
    ],
)
def test_edited_json_is_refused(copy, edit, message):
    path = copy("a.json")
    edit(values := json.loads(path.read_text()))
    path.write_text(json.dumps(values))
    with pytest.raises(PokerError, match=f"a.json: .*{message}"):
        read_whole(path)


@given(seed=st.integers(0, 10_000), name=st.sampled_from(["a.solution", "a.json"]))
def test_a_flipped_bit_is_refused_or_harmless(solution, files, seed, name):
    data, random = bytearray((files / name).read_bytes()), np.random.default_rng(seed)
    data[random.choice(np.flatnonzero(data)[: 200 if seed % 4 == 0 else None])] ^= 1 << random.integers(8)
    (files / "flipped").write_bytes(data)
    with suppress(PokerError):
        assert read_whole(files / "flipped") == contents(solution)


@pytest.mark.parametrize("name", ["a.solution", "a.json"])
def test_a_failed_write_leaves_the_old_file_and_no_litter(solution, copy, monkeypatch, name):
    path = copy(name)
    before = path.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(PokerError, match=f"{name}: cannot be written .No space left"):
        save_solution(solution, path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
