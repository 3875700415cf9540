import csv
import os

import pytest

from pokertui.core.postflop.solution.files import save_solution
from pokertui.core.postflop.solution.formats import jsonfile
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.tui.commands import export
from tests.games import SPOTS, small, solved
from tests.program import pokertui, pokertui_json, start


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "my spot?.solution"
    save_solution(solved(small(name="[bold]Mine[/50]", table={"positions": ["[BB]", "BTN"]}, max_iterations=300)), path)
    return path


def test_json_describes_the_node_and_each_combo(saved):
    node = pokertui_json("show", "--solution", saved, "--line", "x,bet")
    assert (node["line"], node["board"], node["pot"], node["player"]) == ("check,bet:50", "Qs Jh 2h 8c", 15, 0)
    assert (node["actions"], sum(node["frequencies"])) == (["fold", "call", "allin"], pytest.approx(1))
    assert set(node["combos"]["AsKs"]) == {"weight", "equity", "ev", "strategy", "action_evs"}
    assert pokertui_json("show", saved, "--line", "x,bet", "--combo", "ks as")["combos"] == {
        "AsKs": node["combos"]["AsKs"]
    }


def test_the_grid_has_every_class_in_place_and_fits_80_columns(saved):
    lines = pokertui("show", saved).stdout.splitlines()
    assert lines[0].strip() == "[bold]Mine[/50]"
    assert ("NOT converged" in lines[-1], "[BB] to act" in lines[2]) == (True, True)
    assert [name for line in lines[3:29:2] for name in line.split()] == list(CELL_NAMES)
    assert max(map(len, lines)) <= 80


def test_a_terminal_gets_colour(saved):
    env = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "COLORTERM")}
    page = start(
        "show", saved, "--line", "bet", env=env | {"FORCE_COLOR": "1", "TERM": "xterm-256color"}
    ).communicate()[0]
    assert "48;5;29m" in page  # the green of a call


def test_one_combo_shows_the_figures_of_the_json(saved):
    combo = pokertui_json("show", saved, "--line", "check,check,Ad")["combos"]["5h4h"]
    page = pokertui("show", saved, "--line", "check,check,Ad", "--combo", "5h4h").stdout
    assert [share for share in combo["strategy"] if f"{share:.1%}" not in page] == []
    assert f"EV {combo['ev']:z.2f}" in page


def test_an_absent_combo_says_why(saved):
    assert "blocks it" in pokertui("show", saved, "--combo", "QsQh").stdout
    assert pokertui_json("show", saved, "--combo", "QsQh")["combos"] == {}


def test_a_line_that_ends_at_a_chance_node_shows_the_runouts(saved):
    node = pokertui_json("show", saved, "--line", "check,check")
    assert (node["player"], len(node["runouts"])) == (None, 48)
    assert node["runouts"]["Ah"]["ev"] == pokertui_json("show", saved, "--line", "check,check,Ah")["ev"]
    assert f"{node['runouts']['Ah']['ev'][0]:.2f}" in pokertui("show", saved, "--line", "check,check").stdout


@pytest.mark.parametrize("line", ["bet,fold", "bet,allin,call", "bet,allin,call,3c", "bet,call,3c,bet,allin,fold"])
def test_terminals_all_ins_and_rare_lines_can_be_shown(saved, line):
    assert pokertui_json("show", saved, "--line", line)["actions"] == []
    assert "root ›" in pokertui("show", saved, "--line", line).stdout


def test_a_line_that_is_hardly_ever_taken_is_labelled(tmp_path):
    pokertui(
        "solve",
        "river-polar",
        "--oop-range",
        "KK",
        "--out",
        path := tmp_path / "a.solution",
        "--target-exploitability",
        0,
    )
    assert (
        "RARE" in pokertui("show", path).stdout,
        "RARE" in pokertui("show", path, "--line", "bet,allin").stdout,
    ) == (False, True)


def test_exported_json_shows_the_same(saved, tmp_path):
    assert "will be huge" not in pokertui("export", saved, "--out", tmp_path / "a.json").stderr
    for line in ("", "check,check,Ad,bet"):
        assert pokertui_json("show", tmp_path / "a.json", "--line", line) == pokertui_json(
            "show", saved, "--line", line
        )


def test_a_huge_export_says_so_before_writing(saved, tmp_path, monkeypatch):
    said = []
    monkeypatch.setattr(jsonfile, "HUGE", 1000)
    monkeypatch.setattr(export, "tell", lambda text: said.append(("will be huge" in text, list(tmp_path.iterdir()))))
    pokertui("export", saved, "--out", tmp_path / "a.json")
    assert said == [(True, []), (False, [tmp_path / "a.json"])]


def test_a_csv_holds_a_row_for_each_combo_or_card(saved, tmp_path):
    def rows(line):
        pokertui("export", saved, "--line", line, "--out", tmp_path / "a.csv")
        return list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))

    combos = pokertui_json("show", saved, "--line", "check")["combos"]
    found = {row["combo"]: (float(row["bet:50"]), float(row["ev check"])) for row in rows("check")}
    assert found == {name: pytest.approx((each["strategy"][1], each["action_evs"][0])) for name, each in combos.items()}
    assert len(rows("check,check")) == 48


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["show"], "no solution was given"),
        (["show", "nothing"], "no such file"),
        (["show", SPOTS / "turn-small.toml"], "Solve it first"),
        (["show", None, "--line", "check,raise"], ".solution, --line: step 2"),
        (["show", None, "--combo", "AhKx"], "--combo"),
        (["export", None, "--out", "a.txt"], ".csv"),
        (["export", None, "--out", "a.json", "--line", "check"], "whole solution"),
        (["export", None, "--out", "a.csv", "--line", "bet,fold"], "hand is over"),
    ],
)
def test_a_mistake_exits_with_2_and_names_its_cause(saved, words, message):
    assert message in pokertui(*(word or saved for word in words), status=2).stderr
