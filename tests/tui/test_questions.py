"""`runouts` and `categories`, against `show`."""

import csv

import numpy as np
import pytest

from pokertui.core.postflop.solution.files import save_solution
from tests.games import small, solved
from tests.program import pokertui, pokertui_json

LINE = "check,bet:33,call,*,check"


def test_each_runout_is_what_show_gives_and_they_average_to_the_node_before(tmp_path):
    found = pokertui_json("runouts", "turn-40bb", "--line", LINE, "--sort", "bet", "--csv", tmp_path / "a.csv")
    for card in list(found["cards"])[::12]:
        shown, each = pokertui_json("show", "turn-40bb", "--line", LINE.replace("*", card)), found["cards"][card]
        assert each["frequencies"] == pytest.approx(dict(zip(shown["actions"], shown["frequencies"], strict=True)))
        assert [*each["ev"], *each["equity"]] == pytest.approx([*shown["ev"], *shown["equity"]])
        assert each["realisation"][1] == pytest.approx(shown["ev"][1] / shown["equity"][1] / shown["pot"])
    checks = [each["frequencies"]["check"] for each in found["cards"].values()]
    assert (len(checks), checks) == (48, pytest.approx(sorted(checks)))

    dealt, before = (
        pokertui_json("runouts", "turn-40bb", "--line", "check,check,*"),
        pokertui_json("show", "turn-40bb", "--line", "check,check"),
    )
    assert [*dealt["average"]["ev"], *dealt["average"]["equity"]] == pytest.approx(
        [*before["ev"], *before["equity"]], abs=2e-3
    )
    members = [each for each in found["cards"].values() if "pairing" in each["groups"]]
    mean = np.average([each["ev"][0] for each in members], weights=[each["share"] for each in members])
    assert (found["groups"]["pairing"]["cards"], found["groups"]["pairing"]["ev"][0]) == (12, pytest.approx(mean))
    with (tmp_path / "a.csv").open() as table:
        rows = {row["card"]: float(row["check"]) for row in csv.DictReader(table)}
    assert list(rows.values())[:48] == pytest.approx(checks)
    assert rows["average"] == pytest.approx(found["average"]["frequencies"]["check"])


def test_the_turn_can_vary_under_one_river_and_a_small_save_says_what_it_lacks(tmp_path):
    spot = small(board="Qs Jh 2h", max_iterations=3)
    for name, keep in [("whole", 5), ("small", 3)]:
        save_solution(solved(spot, keep=keep), tmp_path / name)
    found = pokertui_json("runouts", tmp_path / "whole", "--line", "check,check,*,check,check,As")
    assert (len(found["cards"]), found["cards"]["Kh"]["groups"]) == (48, ["overcard", "flush", "straight"])
    assert found["cards"]["3c"]["ev"] == pytest.approx(
        pokertui_json("show", tmp_path / "whole", "--line", "check,check,3c,check,check,As")["ev"]
    )
    assert (
        "on every turn"
        in pokertui("runouts", tmp_path / "small", "--line", "check,check,*", "--resolve", status=2).stderr
    )
    again = pokertui_json("runouts", tmp_path / "small", "--line", "check,check,3c,check,check,*", "--resolve")
    assert (again["re_solved"], len(again["cards"])) == (True, 48)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("check,check", "no card varies"), ("*,*", "only one"), ("check,*", "is to act"), ("bet:33,fold,*", "over")],
)
def test_a_line_needs_one_star_where_a_card_falls(line, cause):
    assert cause in pokertui("runouts", "turn-40bb", "--line", line, status=2).stderr


def test_each_action_is_made_of_whole_categories(tmp_path):
    words = "categories", "turn-40bb", "--line", "check,bet:33"
    found, shown = pokertui_json(*words, "--csv", tmp_path / "a.csv"), pokertui_json("show", *words[1:])
    assert list(found["frequencies"].values()) == pytest.approx(shown["frequencies"])
    for action, parts in found["make_up"].items():
        for kind in ("made", "draw"):
            names = [
                name for name, each in found["categories"].items() if (each["kind"], each["part_of"]) == (kind, None)
            ]
            assert sum(parts[name] for name in names) == pytest.approx(1), action
        kickers = [part for name, part in parts.items() if found["categories"][name]["part_of"] == "top_pair"]
        assert sum(kickers) == pytest.approx(parts["top_pair"])
    with (tmp_path / "a.csv").open() as table:
        assert {row["category"]: float(row["part of call"]) for row in csv.DictReader(table)} == pytest.approx(
            found["make_up"]["call"]
        )

    hearts = pokertui_json(*words, "--suits", "Two hearts")["categories"]
    weights = [each["weight"] for name, each in shown["combos"].items() if name[1::2] == "hh"]
    assert sum(
        each["combos"] for each in hearts.values() if (each["kind"], each["part_of"]) == ("made", None)
    ) == pytest.approx(sum(weights))
