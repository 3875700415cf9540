import json
import os
import pty
import re
import resource
import signal
import subprocess
import sys

import pytest

from tests.games import KNOWN, SPOTS
from tests.program import pokertui, pokertui_json, start

POLAR = SPOTS / "river-polar.toml"
ENDLESS = [SPOTS / "turn-wide.toml", "--target-exploitability", 0, "--max-iterations", 10**8]
FLAGS = ["--board", "Ks7d2c8h3d", "--oop-range", "KK,A5s-A4s", "--ip-range", "JJ-TT", "--pot", 10, "--stack", 20]


def test_the_report_has_the_lines_that_scripts_read():
    result = pokertui("solve", "--config", POLAR, "--no-save", "--max-iterations", 20, "--report-every", 10)
    line = r"iter +{}  exploitability \d\.\d{{6}} chips  \d+\.\d{{4}}% of pot  \[measured\]\n"
    ev = r" EV: zero-sum -?\d\.\d{4}  pot-share \d\.\d{4}  \[measured\]\n"
    assert re.match(line.format(20) + "=== final report ===\nOOP" + ev + "IP " + ev, result.stdout)
    assert re.search(line.format(10), result.stderr)
    assert "NOT converged" in result.stdout


def test_json_is_one_value_with_the_documented_keys():
    found = pokertui_json("solve", POLAR, "--no-save", "--target-exploitability", 0.05)
    assert {"iterations", "seconds", "storage_bytes"} < set(found)
    assert (found["converged"], found["payoff_unit"], found["nodes"]) == (True, "chips", KNOWN["river-polar"]["nodes"])
    assert found["exploitability"] == pytest.approx(
        {"chips": sum(found["gain"]), "pct_of_pot": 10 * sum(found["gain"])}
    )
    assert found["equity"] == pytest.approx([3 / 11, 8 / 11])
    assert found["ev"]["pot_share"] == pytest.approx([45 / 11, 65 / 11], abs=0.005)
    assert found["ev"]["zero_sum"] == pytest.approx([45 / 11 - 5, 65 / 11 - 5], abs=0.005)


def test_flags_alone_give_a_spot_and_flags_replace_a_files_keys():
    alone = pokertui_json("solve", *FLAGS, "--bet", 100, "--raise", "a", "--no-save", "--target-exploitability", 0.05)
    assert alone["ev"]["pot_share"][0] == pytest.approx(45 / 11, abs=0.005)
    assert pokertui_json("solve", POLAR, "--oop-range", "KK", "--no-save")["equity"] == pytest.approx([1, 0])


def test_a_raked_solve_is_labelled_general_sum(tmp_path):
    (tmp_path / "raked.toml").write_text("rake.percent = 5\n" + POLAR.read_text())
    assert re.search(
        "NashConv .* chips(?s:.*)general-sum", pokertui("solve", tmp_path / "raked.toml", "--no-save").stdout
    )


def test_a_sample_is_solved_by_name_into_a_private_library_and_shown_by_name(home):
    pokertui("solve", "river-polar", "--max-iterations", 1)
    newest = pokertui_json("solve", "river-polar")
    assert pokertui_json("show", "river-polar")["exploitability"] == newest["exploitability"]
    assert [path.stat().st_mode & 0o077 for path in [home, *home.rglob("*")]] == [0] * 6


def test_a_sample_prints_as_a_spot_file(tmp_path):
    assert "flop-btn-vs-bb" in pokertui("samples").stdout
    (tmp_path / "mine.toml").write_text(pokertui("samples", "flop-btn-vs-bb").stdout)
    assert pokertui_json("solve", tmp_path / "mine.toml", "--dry-run") == pokertui_json(
        "solve", "flop-btn-vs-bb", "--dry-run"
    )


def test_a_dry_run_gives_counts_and_storage_alone(home):
    found = pokertui_json("solve", SPOTS / "flop-830k.toml", "--dry-run")
    assert (sorted(found), found["nodes"], home.exists()) == (
        ["nodes", "storage_bytes"],
        KNOWN["flop-830k"]["nodes"],
        False,
    )


def test_an_astronomical_tree_is_estimated_as_such_and_refused():
    huge = [
        *FLAGS,
        "--board",
        "Ks7d2c",
        "--stack",
        10**6,
        "--bet",
        " ".join(map(str, range(5, 160, 5))),
        "--raise",
        "9 21 33 47 60 75 99",
    ]
    assert pokertui_json("solve", *huge, "--dry-run")["estimated"]
    assert re.search(r"needs about .* [TPE]B.*fewer river sizes", pokertui("solve", *huge, status=2).stderr)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "pokertui samples"),
        (["river-polr"], "Did you mean 'river-polar'"),
        (FLAGS[:6], "--stack, --pot"),
        ([POLAR, "--board", "Ks 7d"], "--board: a board has 3 to 5"),
        ([POLAR, "--ip-range", "TT:50"], "--ip-range: 'TT:50' at character 1"),
        ([POLAR, "--pot", "inf"], "--pot: expected a number"),
        ([POLAR, "--bet", "50"], "[sizings]"),
        ([POLAR, "--out", "/no/such/folder/a.solution"], "folder does not exist"),
        ([POLAR, "--out", POLAR], "not a .toml"),
        ([POLAR, "--out", "a.solution", "--no-save"], "contradict"),
        ([SPOTS], "Is a directory"),
    ],
)
def test_a_mistake_exits_with_2_before_any_solving(words, message):
    result = pokertui("solve", *words, status=2)
    assert (message in result.stderr, "iter" in result.stderr, result.stdout) == (True, False, "")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_solve_is_measured_and_saved(tmp_path, number):
    process = start("solve", *ENDLESS, "--out", tmp_path / "a.solution", "--json")
    next(line for line in process.stderr if line.startswith("iter"))
    process.send_signal(number)
    found = json.loads(process.communicate()[0])
    assert (process.returncode, found["converged"]) == (128 + number, False)
    assert pokertui_json("show", tmp_path / "a.solution")["exploitability"] == found["exploitability"]


def test_a_terminal_gets_a_bar_with_the_time_left():
    ours, theirs = pty.openpty()
    process = start("solve", *ENDLESS, "--no-save", stderr=theirs, env=os.environ | {"TERM": "xterm-256color"})
    os.close(theirs)
    seen = b""
    while not re.search("━.*about .* left".encode(), seen):
        seen += os.read(ours, 4096)
    process.kill()
    assert process.communicate()[0] == ""
    os.close(ours)


def test_a_write_that_runs_out_of_room_spares_the_old_file_and_falls_back_to_the_library(tmp_path, home):
    def limit():  # room for the solution file, and not for its JSON
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    pokertui("solve", "river-polar", "--discard-state", "--out", tmp_path / "a.json")
    precious = (tmp_path / "a.json").read_text()
    process = start("solve", SPOTS / "turn-small.toml", "--out", tmp_path / "a.json", preexec_fn=limit)
    report, errors = process.communicate()
    assert (process.returncode, (tmp_path / "a.json").read_text()) == (2, precious)
    assert ("final report" in report, "The solution is safe in" in errors) == (True, True)
    assert sorted(tmp_path.iterdir()) == [tmp_path / "a.json", home]
    assert pokertui_json("show", "turn-small")["player"] == 0


def test_help_needs_neither_numpy_nor_numba():
    code = "import sys, pokertui.tui.cli; sys.exit(any(name in sys.modules for name in ('numpy', 'numba', 'rich')))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.slow
def test_the_first_compile_says_so_and_happens_once(tmp_path):
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    # It runs every kernel, so none is still being compiled when it ends.
    assert "Compiling" in start("solve", SPOTS / "turn-wide.toml", env=env).communicate()[1]
    compiled = {path: path.stat().st_mtime_ns for path in (tmp_path / "cache").rglob("*")}
    for name in ("river-wide", "turn-small", "flop-small"):
        assert "Compiling" not in start("solve", SPOTS / f"{name}.toml", env=env).communicate()[1]
    assert {
        path: path.stat().st_mtime_ns for path in (tmp_path / "cache").rglob("*") if path.is_file()
    }.items() <= compiled.items()
