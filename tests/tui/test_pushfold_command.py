import csv

import pytest

from tests.program import pokertui, pokertui_json


def test_json_has_every_situation():
    found = pokertui_json("pushfold", "--stacks", "10,10,10")
    assert (found["model"], found["payoff_unit"], found["converged"]) == ("nash", "chips", True)
    assert [(node["seat"], node["all_in"]) for node in found["nodes"]] == [
        (0, []), (1, []), (1, [0]), (2, [0]), (2, [1]), (2, [0, 1])
    ]  # fmt: skip
    assert 0.55 < found["nodes"][1]["width"] < 0.5828  # heads-up it is 58.28%, but the button has folded low cards
    assert found["nodes"][0]["frequency"]["AA"] == 1
    assert found["nodes"][0]["gain"]["72o"] < 0
    assert sum(found["ev"]) == pytest.approx(0, abs=1e-5)


def test_under_icm_the_evs_are_prize_equities():
    found = pokertui_json("pushfold", "--stacks", "10,5,20", "--bb-ante", 1, "--payouts", "65,35")
    assert (found["payoff_unit"], sum(found["ev"])) == ("cste", pytest.approx(100))


def test_each_model_is_labelled_and_the_setting_chooses(home):
    assert "[measured]" in (text := pokertui("pushfold", "--stacks", "10,10,10,10").stdout)
    assert "folded cards are removed to first order" in text
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('model = "chen"')
    assert "not solver output" in pokertui("pushfold", "--stacks", "10,10").stdout
    assert pokertui_json("pushfold", "--stacks", "10,10")["ev"] is None
    assert pokertui_json("pushfold", "--stacks", "10,10", "--model", "nash")["model"] == "nash"


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--stacks 10", "2 to 10 players, not 1"),
        ("--stacks " + ",".join("9" * 11), "not 11"),
        ("--stacks 10,0", "BB's stack is 0"),
        ("--stacks 10,ten", "--stacks"),
        ("--stacks 10,nan", "--stacks"),
        ("--stacks 10,10 --payouts 50,30,20", "3 places are paid, but 2 seats"),
        ("--stacks 10,10 --ante -1", "--ante"),
        ("--stacks 4500,3000,4000 --bb-ante 400", "Add --blinds 400/800"),
        ("--ante 0.1", "--stacks: missing"),
        ("--stacks 10,10 --ante 0.1 --bb-ante 1", "Give one of them"),
    ],
)
def test_an_impossible_table_is_refused_with_the_reason(flags, reason):
    assert reason in pokertui("pushfold", *flags.split(), status=2).stderr


def test_chips_with_blinds_give_the_chart_of_the_same_big_blinds():
    chips = pokertui_json("pushfold", "--stacks", "4500,3000,4000", "--blinds", "200/400", "--bb-ante", 400)
    assert chips == pokertui_json("pushfold", "--stacks", "11.25,7.5,10", "--bb-ante", 1)


def test_a_gain_converts_to_money_and_to_the_prize_pool():
    units = pokertui_json("pushfold", "--stacks", "10,5,25", "--payouts", "$650, $350")["gain_units"]
    assert units == pytest.approx({"bb": 1, "money": 25, "percent": 2.5})


def test_the_sheet_has_each_depths_range_and_an_edge_drops_the_thin_hands(tmp_path):
    flags = "charts", "--players", 3, "--depths", "9-10"
    pokertui(*flags, "--out", tmp_path / "sheet.csv")
    rows = list(csv.DictReader((tmp_path / "sheet.csv").read_text().splitlines()))
    assert [(row["position"], row["against"]) for row in rows[::2]] == [
        ("BTN", ""), ("SB", ""), ("SB", "BTN"), ("BB", "BTN"), ("BB", "SB")
    ]  # fmt: skip
    button = pokertui_json("pushfold", "--stacks", "10,10,10")["nodes"][0]
    assert (rows[1]["stack_bb"], float(rows[1]["width"])) == ("10", pytest.approx(button["width"], abs=1e-4))
    by_hand = pokertui_json(*flags, "--by-hand", "--min-edge", "0.25")["rows"][:169]
    assert {row["hand"] for row in by_hand if row["largest_stack_bb"] == 10} == {
        hand for hand, gain in button["gain"].items() if gain >= 0.25
    }
    assert "played for chips" in pokertui(*flags, "--min-edge", "$2", status=2).stderr


def test_heads_up_the_largest_stacks_are_those_of_the_published_chart():
    rows = pokertui_json("charts", "--players", 2, "--by-hand")["rows"]
    largest = {(row["position"], row["hand"]): row["largest_stack_bb"] for row in rows}
    # HoldemResources has 20+, 11.6 and 4.6 for these shoves, and 15.8 and 10.6 for these calls.
    assert [largest["SB", hand] for hand in ("A2o", "K2o", "J2o")] == [20, 11, 4]
    assert [largest["BB", hand] for hand in ("A2o", "K2s")] == [15, 10]
    assert "20+" in pokertui("charts", "--players", 2, "--by-hand").stdout
