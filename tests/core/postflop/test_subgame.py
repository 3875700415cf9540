"""Small saves, and solving their missing streets again."""

import pytest

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import node_lines
from pokertui.core.postflop.game.spot import FLOP, TURN
from pokertui.core.postflop.game.tree import build_tree
from pokertui.core.postflop.solution.figures import combo_figures, node_figures
from pokertui.core.postflop.solution.files import open_solution, save_solution
from pokertui.core.postflop.solution.subgame import subgame
from pokertui.core.postflop.spotfile.keys import spot_from, spot_values
from tests.games import at, every_street, small, solved


@pytest.mark.parametrize("name", ["a.solution", "a.json"])
@pytest.mark.parametrize(("keep", "boards", "line"), [(FLOP, 1, "check,bet"), (TURN, 37, "check,check,Ad,bet")])
def test_a_small_save_shows_what_it_keeps_exactly_as_a_whole_one_does(tmp_path, name, keep, boards, line):
    spot = small(board="Qs Jh 2h", oop_range="QQ,AKs,T9s", max_iterations=5)
    save_solution(solved(spot, keep=keep), tmp_path / name)
    with open_solution(tmp_path / name) as opened:
        assert len(opened.stored_runouts) == boards
        assert combo_figures(at(opened, line)) == combo_figures(at(solved(spot), line))


@pytest.mark.parametrize(
    "line", ["check,check", "check,bet,call", "bet,call", "bet,raise,call", "check,bet,raise,call"]
)
def test_a_subgame_has_the_tree_that_lay_below_its_line(line):
    sizings = every_street(bet="40", raise_="2.5x", donk="e, 3c")
    keys = {"effective_stack": 90, "raise_cap": 1, "max_iterations": 1, "optimism": 0}
    whole = solved(small(board="Qs Jh 2h", sizings=sizings, **keys))
    view = at(whole, f"{line},7d")
    start, rest = str(view.line).replace("7d", "*"), subgame(view)
    for street, lines in node_lines(rest, build_tree(rest)).items():
        below = [each for each in node_lines(whole.spot, whole.tree)[street] if each.startswith(start)]
        assert [f"{start},{each}".rstrip(",") for each in lines] == below


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"rake": {"percent": 5, "cap": 1.5}},
        {"tournament": {"payouts": [70, 30], "stacks": [40, 55, 30], "seats": [2, 0]}},
        {"locks": [{"line": "check,bet,call,*,bet", "freqs": {"call": 1}}, {"line": "bet,call,*", "freqs": [1, 0]}]},
    ],
    ids=["chips", "rake", "icm", "locks"],
)
def test_a_re_solve_finds_the_values_of_the_whole_solve(keys):
    wide = {"oop_range": "77+,AT+,KQ,T9s", "ip_range": "88+,AJ+,KTs+,98s"}
    view = at(solved(small(max_iterations=3000, **wide, **keys)), "check,bet,call,3c")
    again = solved(subgame(view))
    assert node_figures(at(again)).ev == pytest.approx(node_figures(view).ev, abs=0.02)
    assert [lock.line for lock in again.spot.locks] == ["bet:30"] * ("locks" in keys)


def test_a_line_that_nobody_takes_cannot_be_re_solved():
    solution = solved(small(locks=[{"line": "", "freqs": {"check": 1}}]))
    with pytest.raises(PokerError, match="nothing to re-solve"):
        subgame(at(solution, "bet,call,3c"))


@pytest.mark.parametrize("rule", ["invested", "invested_with_pot"])
def test_rules_that_count_from_the_root_give_a_subgame_the_same_tree(rule):
    sizes = {"bet": "30, 75, 100, 140, a<=150", "raise": "40, 90", "reraise": ""}
    spot = small(allin_rule=rule, bet_unit=0.5, merge_within=10, sizings={"turn": {"bet": "50"}, "river": sizes})
    start = at(solved(spot), "bet,call,3d")
    rest = spot_from(spot_values(subgame(start)))
    street, rounds = start.solution.tree[5], start.solution.tree[5].starts
    nodes = slice(*rounds[street.round_of(start.line.end.node) :][:2])
    assert (street.invested[nodes] - 500).tolist() == build_tree(rest)[5].invested.tolist()
