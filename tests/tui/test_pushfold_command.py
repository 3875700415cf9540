import pytest

from tests.program import pokertui, pokertui_json


def test_json_has_every_situation():
    found = pokertui_json("pushfold", "--stacks", "10,10,10")
    assert (found["model"], found["payoff_unit"], found["converged"]) == ("nash", "chips", True)
    assert [(node["seat"], node["all_in"]) for node in found["nodes"]] == [
        (0, []), (1, []), (1, [0]), (2, [0]), (2, [1]), (2, [0, 1])
    ]  # fmt: skip
    assert found["nodes"][1]["width"] == pytest.approx(0.5828, abs=0.01)  # the blinds alone are the heads-up game
    assert found["nodes"][0]["frequency"]["AA"] == 1
    assert found["nodes"][0]["gain"]["72o"] < 0
    assert sum(found["ev"]) == pytest.approx(0, abs=1e-5)


def test_under_icm_the_evs_are_prize_equities():
    found = pokertui_json("pushfold", "--stacks", "10,5,20", "--bb-ante", 1, "--payouts", "65,35")
    assert (found["payoff_unit"], sum(found["ev"])) == ("cste", pytest.approx(100))


def test_each_model_is_labelled_and_the_setting_chooses(home):
    assert "[measured]" in (text := pokertui("pushfold", "--stacks", "10,10,10,10").stdout)
    assert "folded cards are not removed" in text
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
        ("--stacks 10,10 --ante 0.1 --bb-ante 1", "Give one of them"),
    ],
)
def test_an_impossible_table_is_refused_with_the_reason(flags, reason):
    assert reason in pokertui("pushfold", *flags.split(), status=2).stderr
