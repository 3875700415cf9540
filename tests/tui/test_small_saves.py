import pytest

from tests.games import SPOTS
from tests.program import pokertui, pokertui_json

RIVER = "check,bet,call,3c,check"


@pytest.fixture
def saved(tmp_path):
    found = pokertui_json("solve", SPOTS / "turn-small.toml", "--keep", "turn", "--out", tmp_path / "a.solution")
    assert (found["state"], list(tmp_path.iterdir())) == (None, [tmp_path / "a.solution"])
    return tmp_path / "a.solution"


def test_a_missing_street_is_solved_only_on_request(saved):
    assert "Add --resolve" in pokertui("show", saved, "--line", RIVER, status=2).stderr
    assert "does not hold the runouts" in pokertui("show", saved, "--line", "check,check").stdout
    assert pokertui_json("show", saved, "--line", "check", "--resolve")["re_solved"] is None


def test_a_re_solve_is_always_labelled_and_has_its_own_exploitability(saved, tmp_path):
    before, words = saved.read_bytes(), [saved, "--line", RIVER, "--resolve"]
    node = pokertui_json("show", *words)
    assert (node["line"], node["re_solved"]["from"], node["pot"]) == (
        "check,bet:75,call,3c,check",
        "check,bet:75,call,3c",
        15,
    )
    assert node["exploitability"]["chips"] == pytest.approx(node["exploitability"]["pct_of_pot"] / 100 * 15)
    for more in ([], ["--combo", "JJ"], ["--combo", "72o"]):
        assert "RE-SOLVED" in pokertui("show", *words, *more).stdout
    pokertui("export", *words, "--out", tmp_path / "a.csv")
    assert "re-solved" in (tmp_path / "a.csv").read_text()
    assert saved.read_bytes() == before


def test_keeping_a_street_before_the_first_is_refused():
    assert "--keep turn" in pokertui("solve", SPOTS / "turn-small.toml", "--keep", "flop", status=2).stderr
