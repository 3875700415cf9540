"""Sizes by situation, edits to single nodes, listed lines, pruning, and spots made from nodes."""

import random
import tomllib
from collections import defaultdict

import numpy as np
import pytest

from pokertui.core.editor.tree_map import TreeMap
from pokertui.core.errors import PokerError
from pokertui.core.postflop.engine.footprint import footprint_of
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.game.census import take_census
from pokertui.core.postflop.game.editing import further_edited
from pokertui.core.postflop.game.edits import Edit
from pokertui.core.postflop.game.lines import Line, actions_at, follow, node_lines
from pokertui.core.postflop.game.sizes import Size
from pokertui.core.postflop.game.spot import FLOP
from pokertui.core.postflop.game.totals import longest_lines, totals_text, tree_lines
from pokertui.core.postflop.game.tree import CHANCE, build_tree, structure_digest
from pokertui.core.postflop.game.walking import Node
from pokertui.core.postflop.solution.branching import spot_from_node
from pokertui.core.postflop.solution.figures import node_figures
from pokertui.core.postflop.solution.files import open_solution, save_solution
from pokertui.core.postflop.solution.pruning import pruned
from pokertui.core.postflop.solution.subgame import subgame
from pokertui.core.postflop.spotfile.keys import spot_from, spot_values
from pokertui.core.postflop.spotfile.source import spot_text
from tests.games import BUBBLE, at, every_street, small, solved
from tests.oracle import Oracle, node_counts

SITUATIONS = every_street(bet="50", barrel="25, 75", probe="20", delayed="40", donk="30", raise_="a")
EDITS = [
    {"line": "", "add": "20"},
    {"line": "check", "remove": "check", "add": "100"},
    {"line": "check,bet:50", "sizes": "2.5x"},
    {"line": "bet:20", "remove": "call", "add": "3x"},
    {"line": "check,bet:100", "remove": "call"},
    {"line": "check,bet:50,call,*,bet", "remove": "call"},
    {"line": "bet:50,call,*", "remove": ["check", "bet:25"]},
    {"line": "check,bet:50,call,*,check", "sizes": ""},
]
# The same in cents, worked out for a pot of 10: the totals that lead to each node, and those of its actions.
BY_HAND = (
    ((), (0, 200, 500)),
    ((0,), (500, 1000)),
    ((0, 500), (500, 1250)),
    ((200,), (600, 3000)),
    ((0, 1000), (3000,)),
    ((0, 500, 500, 1100), (3000,)),
    ((500, 500), (2000,)),
    ((0, 500, 500, 500), (500,)),
)
WIDE = {"oop_range": "77+,AT+,KQ,T9s", "ip_range": "88+,AJ+,KTs+,98s"}


def edited(**keys):
    return small(sizings=SITUATIONS, edits=EDITS, **keys)


def labels(spot, line):
    end = follow(spot, tree := build_tree(spot), line).end
    return [action.label for action in actions_at(spot, tree[len(spot.board + end.dealt)], end.node)]


@pytest.mark.parametrize(
    ("line", "bets"),
    [
        ("", [50]),
        ("check", [50]),
        ("bet,call,3c", [25, 75]),
        ("bet,call,3c,check", [50]),
        ("check,bet,call,3c", [30]),
        ("check,bet,call,3c,check", [25, 75]),
        ("check,check,3c", [20]),
        ("check,check,3c,check", [40]),
    ],
)
def test_each_situation_has_its_own_sizes(line, bets):
    assert labels(small(sizings=SITUATIONS), line) == ["check", *(f"bet:{size}" for size in bets)]


def test_a_situation_follows_the_bet_sizes_unless_it_is_given_even_as_empty():
    spot = small(sizings=every_street(bet="50", probe=""))
    assert [labels(spot, line) for line in ("check,check,3c", "bet,call,3c")] == [["check"], ["check", "bet:50"]]


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"board": "Qh Jh 2h 8h", "oop_range": "QQ,AKs,T9s:0.5", "ip_range": "JJ,AKs:0.7,KTs"},
        {"rake": {"percent": 5, "cap": 1.5}},
        {"tournament": BUBBLE, "effective_stack": 20, "edits": EDITS[:2]},
        {"locks": [{"line": "check", "freqs": {"bet:50": 0.3, "bet:100": 0.7}}]},
    ],
    ids=["plain", "symmetric", "rake", "icm", "locks"],
)
def test_an_edited_tree_has_the_values_that_the_slow_reference_finds(keys):
    spot = small(**{"sizings": SITUATIONS, "edits": EDITS} | keys)
    by_hand, solution = BY_HAND[: len(spot.edits)], solved(spot)

    def is_locked(state, dealt, hand):
        return "locks" in keys and (state.street, state.player, state.put) == (4, 1, (0, 0))

    played, gain = Oracle(spot, is_locked, by_hand).measure(solution, Line())
    assert take_census(spot).nodes == node_counts(spot, by_hand)
    assert solution.measurement.ev == pytest.approx(played, abs=2e-3)
    assert solution.measurement.gain == pytest.approx(gain, abs=2e-3)
    assert (len(spot.symmetry) == 6) == ("board" in keys)
    assert (
        solved(
            small(**{"sizings": SITUATIONS, "edits": EDITS} | keys | {"max_iterations": 500})
        ).measurement.percent_of_pot
        < 0.1
    )


def test_calls_that_are_removed_on_every_street_of_a_flop_leave_the_reference_s_values():
    edits = [
        {"line": line, "remove": "call"} for line in ("bet", "check,check,*,check,bet", "check,bet,call,*,check,bet")
    ]
    by_hand = (((500,), (3000,)), ((0, 0, 0, 500), (3000,)), ((0, 500, 500, 500, 1500), (3000,)))
    ranges = {"oop_range": "QQ,AKs,T9s", "ip_range": "JJ,AQs,KTs"}
    spot = small(
        board="Qh Jh 2h", sizings=every_street(bet="50", raise_="a") | {"river": {"bet": ""}}, edits=edits, **ranges
    )
    played, gain = Oracle(spot, edits=by_hand).measure(solution := solved(spot), Line())
    assert (*solution.measurement.ev, *solution.measurement.gain) == pytest.approx((*played, *gain), abs=2e-3)


@pytest.mark.parametrize("board", ["Qh Jh 2h", "Qs Jh 2h 8c"])
def test_a_tree_that_is_always_all_in_before_the_river_has_the_reference_s_values(board):
    ranges = {"oop_range": "QQ,AKs,T9s", "ip_range": "JJ,AQs,KTs"}
    spot = small(board=board, sizings=every_street(bet="a"), edits=[{"line": "", "remove": "check"}], **ranges)
    played, gain = Oracle(spot, edits=(((), (3000,)),)).measure(solution := solved(spot), Line())
    assert (*solution.measurement.ev, *solution.measurement.gain) == pytest.approx((*played, *gain), abs=2e-3)
    assert node_figures(at(solution)).ev == pytest.approx(solution.measurement.pot_share, abs=2e-3)


def random_edits(spot, chance):
    for _ in range(6):
        node, words = Node.root(spot), []
        while chance.random() < 0.75:
            after = node.playing(action := chance.choice(node.actions))
            following = after if after.actions or after.street == 5 else after.dealing()
            if following.actions:
                node, words = following, [*words, action.label, *["*"] * (following is not after)]
        change = {"remove": (chance.choice(node.actions).label,)}
        change = change if chance.random() < 0.6 else {"add": (Size("%", chance.randint(10, 200)),)}
        try:
            spot = further_edited(spot, [Edit(tuple(words), **change)])
        except PokerError:
            continue
    return spot


@pytest.mark.parametrize("seed", range(8))
def test_any_edits_are_counted_sized_and_written_as_they_are_built(seed):
    spot = random_edits(small(board="Qs Jh 2h", sizings=SITUATIONS, effective_stack=60), random.Random(seed))
    tree, footprint, solver = build_tree(spot), footprint_of(spot, 1), Solver(spot)
    assert spot.edits
    assert [count.nodes for count in footprint.census.streets.values()] == [len(each.kind) for each in tree.values()]
    assert footprint.storage_bytes == solver.regrets.nbytes + solver.average.nbytes
    solver.iterate(3)
    assert sum(solver.measure().ev) == pytest.approx(0, abs=1e-3)
    again = spot_from(tomllib.loads(spot_text(spot_values(spot))), is_typed=True)
    assert (again, structure_digest(build_tree(again))) == (spot, structure_digest(tree))


def test_a_tree_listed_as_lines_is_the_tree_that_its_sizes_built():
    tree = build_tree(spot := small(board="Qs Jh 2h", sizings=SITUATIONS, effective_stack=60))
    listed = small(
        board="Qs Jh 2h", sizings={}, effective_stack=60, lines=[*map(totals_text, longest_lines(tree_lines(tree)))]
    )
    assert structure_digest(build_tree(listed)) == structure_digest(tree)
    assert take_census(listed).nodes == node_counts(spot)
    assert spot_from(tomllib.loads(spot_text(spot_values(listed))), is_typed=True) == listed


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"edits": [{"line": "bet:90", "add": "50"}]}, r"edits\[1\].line: step 1.*no such action"),
        ({"edits": [{"line": "", "remove": "bet:90"}]}, r"edits\[1\].remove: OOP has no such action"),
        ({"edits": [{"line": "", "add": "5c"}]}, "5c comes to bet:50, which is there already"),
        ({"edits": [{"line": "", "add": "2x"}]}, "sizes raises only"),
        ({"edits": [{"line": ""}]}, "changes nothing"),
        ({"edits": [{"line": "", "remove": "check, bet"}]}, "no action"),
        ({"edits": [{"line": "bet", "remove": "fold"}]}, "a fold cannot be removed"),
        ({"edits": [{"line": "bet,allin", "remove": "call"}]}, "only a fold"),
        ({"edits": [{"line": "bet,allin", "add": "50"}]}, "faces an all-in"),
        ({"edits": [{"line": "bet,call,Ah", "add": "75"}]}, "cannot name a card"),
        ({"edits": [{"line": "", "remove": "bet"}, {"line": "bet", "add": "3x"}]}, r"edits\[2\].line"),
        ({"lines": ["0 5"]}, "lines: they give the whole tree"),
        ({"sizings": {}, "lines": ["30 30 30"]}, "the hand is over before number 3"),
        ({"sizings": {}, "lines": [str(total / 2) for total in range(1, 35)]}, "34 sizes at the root"),
    ],
)
def test_an_edit_that_matches_nothing_is_refused(keys, message):
    with pytest.raises(PokerError, match=message):
        small(**keys)


@pytest.mark.parametrize("is_listed", [False, True])
@pytest.mark.parametrize("line", ["check,check", "check,bet,call", "bet,call", "bet,raise,call"])
def test_a_small_save_is_solved_again_on_the_same_edited_tree(tmp_path, line, is_listed):
    sizings = every_street(bet="40", barrel="70", probe="20", delayed="30", donk="25", raise_="2.5x")
    keys = {"board": "Qs Jh 2h", "effective_stack": 200, "raise_cap": 1, "max_iterations": 1, "optimism": 0}
    edits = [{"line": f"{line},*", "add": "111"}, {"line": f"{line},*,bet:111,call,*", "remove": "check"}]
    spot = small(sizings=sizings, edits=edits, **keys)
    if is_listed:
        lines = [*map(totals_text, longest_lines(tree_lines(build_tree(spot))))]
        spot = small(sizings={}, lines=lines, edits=edits[1:], **keys)
    mixed = [("", [0.5, 0.5]), ("check", [0.5, 0.5])]
    spot = spot_from(spot_values(spot) | {"locks": [{"line": at, "freqs": mix} for at, mix in mixed]})
    save_solution(solved(spot, keep=FLOP), tmp_path / "a.solution")
    with open_solution(tmp_path / "a.solution") as whole:
        view = at(whole, f"{line},7d")
    start, rest = ",".join(view.line.on_any_cards), spot_from(spot_values(subgame(view)))
    for street, lines in node_lines(rest, build_tree(rest)).items():
        below = [each for each in node_lines(whole.spot, whole.tree)[street] if each.startswith(start)]
        assert [f"{start},{each}".rstrip(",") for each in lines] == below


def test_locks_follow_their_nodes_through_an_edit():
    spot = small(locks=[{"line": "bet", "freqs": {"call": 1}}])
    assert further_edited(spot, [Edit((), add=(Size("%", 20),))]).locks[0].path == (2,)
    assert further_edited(spot, [Edit((), remove=("bet",))]).locks == ()
    with pytest.raises(PokerError, match="is locked"):
        further_edited(spot, [Edit(("bet",), remove=("allin",))])


def test_pruning_removes_just_the_actions_that_a_walk_over_every_card_finds_rare():
    ranges = {"oop_range": "77+,AT+,KQ,T9s", "ip_range": "88+,AJ+,KTs+,98s"}
    solution, traffic = (
        solved(small(board="Qh Jh 2h 8s", sizings=SITUATIONS, max_iterations=300, **ranges)),
        defaultdict(float),
    )

    def walk(view):
        traffic[view.line.on_any_cards] += view.reach[0].sum() * view.reach[1].sum()
        for after in [each for _, each in view.runouts()] if view.kind == CHANCE else map(view.playing, view.actions):
            walk(after)

    walk(at(solution))
    most = defaultdict(float)
    for line, weight in traffic.items():
        most[line[:-1]] = max(most[line[:-1]], weight * bool(line and line[-1] != "fold"))
    rare = {
        line
        for line, weight in traffic.items()
        if line and line[-1] not in ("fold", "*") and weight < min(0.05 * traffic[line[:-1]], most[line[:-1]])
    }
    topmost = {line for line in rare if not any(line[:length] in rare for length in range(len(line)))}
    lean = pruned(solution, 5)
    assert {(*edit.words, label) for edit in lean.spot.edits for label in edit.remove} == topmost
    assert lean.removed == len(topmost) > 3
    assert footprint_of(lean.spot, 1).storage_bytes < footprint_of(solution.spot, 1).storage_bytes


def test_pruning_spares_a_locked_line():
    locks = [{"line": "", "freqs": {"check": 1}}, {"line": "bet,call,*,bet", "freqs": {"call": 1}}]
    assert pruned(solved(small(locks=locks)), 50).spot.locks == small(locks=locks).locks


@pytest.mark.parametrize("line", ["check,bet,call,3c", "check,check,3c,check", "bet,call,3c,bet", "check,bet,raise"])
def test_a_spot_made_from_a_node_has_that_node_s_actions_and_values(line):
    sizings = every_street(bet="50", barrel="75", delayed="40", raise_="2.5x")
    view = at(solved(small(sizings=sizings, effective_stack=60, max_iterations=3000, **WIDE)), line)
    spot = spot_from(tomllib.loads(spot_text(spot_values(spot_from_node(view)))), is_typed=True)
    again = at(solved(spot), spot.table.line or "")
    assert (again.board, again.pot, again.stacks) == (view.board, view.pot, view.stacks)
    assert node_figures(again).actions == node_figures(view).actions
    assert node_figures(again).ev == pytest.approx(node_figures(view).ev, abs=0.05)


def test_a_branch_s_share_is_the_storage_that_removing_it_frees():
    spot = edited()
    tree = TreeMap(spot, footprint_of(spot, 1))
    branch = tree.children(tree.root)[1]
    freed = (
        tree.footprint.storage_bytes
        - footprint_of(further_edited(spot, [Edit((), remove=("bet:20",))]), 1).storage_bytes
    )
    own_row = 2 * 4 * -(-len(spot.combos[0]) // 16) * 16  # the root's regret and average for that action
    assert (branch.words, tree.share(tree.root)) == (("bet:20",), 1)
    assert np.isclose(tree.share(branch) * tree.footprint.storage_bytes, freed, atol=own_row)
