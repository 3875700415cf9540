"""`pokertui preflop`."""

import signal

import pytest

from pokertui.core.preflop.solution.files import open_solution
from pokertui.core.ranges.classes import CELL_NAMES
from tests.program import eventually, pokertui, pokertui_json, start


def test_json_has_every_decision_with_every_hand():
    found = pokertui_json("preflop", "--stacks", "100,100,100", "--rake", "5", "--rake-cap", "1")
    assert (found["positions"], found["payoff_unit"], found["converged"]) == (["BTN", "SB", "BB"], "chips", True)
    assert sum(found["ev"]) == pytest.approx(-found["rake"], abs=1e-4)
    assert any("model of the flop" in each for each in found["approximations"])
    nodes = {node["line"]: node for node in found["nodes"]}
    assert (nodes[""]["reach"], nodes["raise:2.5,fold"]["actions"]) == (1, ["fold", "call", "raise:11"])
    for line, node in nodes.items():
        assert list(node["strategy"]) == list(node["action_evs"]) == list(CELL_NAMES)
        assert {round(sum(mix), 6) for mix in node["strategy"].values()} == {1}
        assert node["actions"][0] != "fold" or {evs[0] for evs in node["action_evs"].values()} == {0}
        for action, share in zip(node["actions"], node["frequencies"], strict=True):
            assert nodes.get(f"{line},{action}".lstrip(","), {"reach": node["reach"] * share})[
                "reach"
            ] == pytest.approx(node["reach"] * share)
    (one,) = pokertui_json("preflop", "--stacks", "100,100,100", "--rake", "5", "--rake-cap", "1", "--line", "R, f")[
        "nodes"
    ]
    assert one == nodes["raise:2.5,fold"]


def test_chips_and_big_blinds_give_one_result():
    flags = "--payouts", "65,35", "--no-cache", "--max-iterations", 30
    in_chips = pokertui_json("preflop", "--stacks", "4k,3k,5k", "--blinds", "100/200", "--bb-ante", 200, *flags)
    in_blinds = pokertui_json("preflop", "--stacks", "20,15,25", "--bb-ante", 1, *flags)
    assert (in_chips["nodes"], in_chips["payoff_unit"]) == (in_blinds["nodes"], "cste")
    assert sum(in_chips["equity"]) == pytest.approx(100)


def test_a_table_that_ships_prints_its_overview_a_grid_and_a_hand():
    assert "Solved over a model of the flop" in pokertui("preflop", "cash-6max-100bb").stdout
    page = pokertui("preflop", "cash-6max-100bb", "--line", "f,f,f,raise:2.5,f").stdout
    assert "BTN raise:2.5 › SB fold › BB to act, pot 4" in page
    assert "32o" in page
    assert "fold    100.0%" in " ".join(pokertui("preflop", "cash-6max-100bb", "--hand", "72o").stdout.split()).replace(
        " 100", "    100"
    )


def test_a_saved_solution_is_read_and_not_solved_again_unless_a_flag_changes_it(tmp_path):
    first = pokertui_json("preflop", "--stacks", "14,14", "--no-cache", "--out", out := tmp_path / "mine.preflop")
    assert pokertui_json("preflop", out) == first
    assert pokertui_json("preflop", out, "--ante", "0.1")["nodes"][0]["pot"] == 1.7


def test_a_flop_becomes_a_spot_file_that_solves(tmp_path):
    text = pokertui("preflop", "heads-up-15bb", "--line", "limp,check", "--flop", "Ks7d2c").stdout
    (spot := tmp_path / "spot.toml").write_text(text)
    assert pokertui_json("solve", spot, "--dry-run")["nodes"]["decision"] > 1000


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "--stacks: missing"),
        (["--stacks", "50,50", "--rake", "0.05"], "--rake: 0.05 has two readings"),
        (["--stacks", "50,50", "--rake-cap", "3"], "--rake: missing"),
        (["--stacks", "50,50", "--tree", "big"], "--tree: 'big' is not a tree template"),
        (["--stacks", "50,50", "--straddle", "2"], "--straddle: it needs a third player"),
        (
            ["--stacks", "50,50", "--line", "call,raise:9"],
            "--line: step 2: BB cannot 'raise:9' here. Choose from: call, raise:4",
        ),
        (["--stacks", "50,50", "--out", "x.toml"], "End the name in .preflop"),
        (["--stacks", "9,9", "--tree", "push-fold", "--check-flops", "1"], "no model to check"),
        (["cash-6max"], "Did you mean 'cash-6max-100bb'"),
    ],
)
def test_a_mistake_names_its_flag(words, cause):
    assert cause in pokertui("preflop", *words, status=2).stderr


def test_ctrl_c_measures_and_saves_what_is_solved_and_caches_nothing(tmp_path, home):
    process = start(
        "preflop",
        "--stacks",
        "100,100,100,100",
        "--target",
        0,
        "--max-iterations",
        10**6,
        "--out",
        out := tmp_path / "x.preflop",
    )
    eventually(lambda: "Solving" in process.stderr.readline())
    process.send_signal(signal.SIGINT)
    assert "NOT converged" in " ".join(process.communicate()[0].split())
    assert (process.returncode, open_solution(out).summary.iterations < 10**6) == (130, True)
    assert not list(home.glob("preflop-cache/*"))
