import pytest

from tests.games import SPOTS
from tests.program import pokertui, pokertui_json

BUBBLE = "payouts = [500, 300, 200]\nstacks = [20, 32, 45, 12, 8, 15]\nseats = [0, 1]\n"


def test_the_calculator_gives_equities_and_the_whole_matrix():
    found = pokertui_json("icm", "--stacks", "50,30,20", "--payouts", "70,30")
    assert found["equity"] == pytest.approx([45.1786, 32.25, 22.5714], abs=1e-4)
    # Seat 2 holds 158/7; doubling through seat 0 makes that 268/7, and losing leaves nothing.
    assert found["bubble_factors"][2][0] == pytest.approx(158 / 110)
    assert "45.1786" in pokertui("icm", "--stacks", "50 30 20", "--payouts", "70%/30%").stdout


@pytest.mark.parametrize(
    ("stacks", "payouts", "message"),
    [
        ("50", "1", "--stacks"),
        ("50,0", "1", "no chips"),
        ("12,000,9", "1", "thousands"),
        ("5,nan", "1", "number"),
        ("5,3", "1,2", "--payouts"),
    ],
)
def test_a_mistake_exits_with_2(stacks, payouts, message):
    assert message in pokertui("icm", "--stacks", stacks, "--payouts", payouts, status=2).stderr


@pytest.mark.parametrize("heading", ["[tournament]\n", ""])
def test_a_tournament_file_turns_a_solve_into_an_icm_one(tmp_path, heading):
    (tmp_path / "t.toml").write_text(heading + BUBBLE)
    words = ["solve", SPOTS / "river-polar.toml", "--tournament", tmp_path / "t.toml"]
    found, text = pokertui_json(*words), pokertui(*words).stdout
    assert (found["payoff_unit"], len(found["bubble_factors"]), round(found["bubble_factors"][0][1], 4)) == (
        "cste",
        6,
        1.6165,
    )
    assert [
        word for word in ("NashConv", "cste chips", "stack 32", "1.3996", "58.33%", "certify") if word not in text
    ] == []
    assert "cste" in pokertui("show", "river-polar").stdout
    assert "t.toml, line" in pokertui(*words, "--stack", 19, status=2).stderr
