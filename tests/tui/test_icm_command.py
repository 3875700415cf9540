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


def test_thousands_separators_give_three_seats_and_not_six():
    found = pokertui_json("icm", "--stacks", "12,500, 8,200, 30,100", "--payouts", "$1,000")
    assert found["equity"] == pytest.approx([1000 * stack / 50_800 for stack in (12_500, 8200, 30_100)])


def test_a_field_with_bounties_names_its_approximations_and_shows_each_bounty_in_big_blinds():
    flags = "--stacks 10k,30k --blinds 500/1k --payouts 600 --bounties 40,60 --other-players 6 --other-chips 160k"
    found = pokertui_json("icm", *flags.split())
    # With one prize, equity follows the chips: 600 and 8 bounties of 50, over 200 big blinds, is 5 for each.
    assert (found["equity"], found["bounties_bb"]) == (pytest.approx([50, 150]), pytest.approx([4, 6]))
    assert found["risk_premiums"][1][0] < 0 == pytest.approx(found["risk_premiums"][0][1], abs=1e-9)
    assert len(found["approximations"]) == 3
    assert "log-normally" in pokertui("icm", *flags.split()).stdout


def test_a_saved_table_serves_every_command_and_is_not_replaced_by_accident(tmp_path):
    first = pokertui_json(
        "icm", "--stacks", "9k,4k,6k", "--blinds", "250/500", "--payouts", "1-2: 530", "--save", "Sunday"
    )
    assert pokertui_json("icm", "--tournament", "sunday") == first
    assert pokertui_json("pushfold", "--tournament", "Sunday") == pokertui_json(
        "pushfold", "--stacks", "18,8,12", "--payouts", "Sunday"
    )
    assert "saved already" in pokertui("icm", "--stacks", "1,2", "--payouts", 5, "--save", "SUNDAY", status=2).stderr
    assert (
        "would replace"
        in pokertui("icm", "--tournament", "Sunday", "--payouts", "Sunday", "--save", "Sunday", status=2).stderr
    )
    pokertui("icm", "--tournament", "Sunday", "--stacks", "1k,1k,1k", "--save", "Sunday")
    assert pokertui_json("icm", "--tournament", "Sunday")["equity"] == pytest.approx([1060 / 3] * 3)
    (tmp_path / "t.toml").write_text('Stacks = "1k, 1k, 1k"\npayouts = "Sunday"\nbounties = [1, 2]\n')
    assert "t.toml, line 3, bounties: 2 given" in pokertui("icm", "--tournament", tmp_path / "t.toml", status=2).stderr
