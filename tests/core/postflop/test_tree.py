import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.postflop.engine.footprint import check_fits, footprint_of
from pokertui.core.postflop.engine.game import Game
from pokertui.core.postflop.game.census import take_census
from pokertui.core.postflop.game.lines import actions_at, find_action, follow
from pokertui.core.postflop.game.tree import DECISION, KIND_NAMES, build_tree
from tests import oracle
from tests.games import KNOWN, every_street, known, small


def actions(line, **keys):
    spot = small(**{"starting_pot": 10, "effective_stack": 100} | keys)
    tree = build_tree(spot)
    end = follow(spot, tree, line).end
    return {each.label: each.total / 100 for each in actions_at(spot, tree[len(spot.board + end.dealt)], end.node)}


@pytest.mark.parametrize("name", [name for name in KNOWN if "nodes" in KNOWN[name]])
def test_node_counts_match_another_solvers(name):
    assert take_census(known(name)).nodes == KNOWN[name]["nodes"]


def test_sizes_ascend_and_equal_ones_merge():
    found = actions("", sizings=every_street(bet="a, 5c, 75, 50, 2000"))
    assert list(found.items()) == [("check", 0), ("bet:50", 5), ("bet:75", 7.5), ("allin", 100)]


def test_a_raise_is_a_share_of_the_pot_after_calling_and_at_least_the_minimum():
    found = actions("bet", sizings=every_street(bet="50", raise_="1%, 3x, 100"))
    assert found == {"fold": 0, "call": 5, "raise:25": 10, "raise:50": 15, "raise:100": 25}


def test_halves_round_up():
    assert actions("", starting_pot=5.5, sizings=every_street(bet="33, 75")) == {
        "check": 0,
        "bet:33": 1.82,
        "bet:75": 4.13,
    }


def test_geometric_bets_get_all_in_over_the_remaining_streets():
    # (1 + 2 * 40 / 10) ** (1 / 2) = 3, so the pot triples on each of two streets.
    assert actions("", effective_stack=40, sizings=every_street(bet="e")) == {"check": 0, "bet:100": 10}
    assert actions("bet,call,2c", effective_stack=40, sizings=every_street(bet="e")) == {"check": 0, "allin": 30}


def test_a_size_at_the_threshold_becomes_all_in():
    assert actions("", sizings=every_street(bet="66.99c, 67c")) == {"check": 0, "bet:669.9": 66.99, "allin": 100}


def test_a_short_all_in_raise_is_legal_and_cannot_be_raised():
    keys = {"effective_stack": 8, "allin_threshold": 100, "sizings": every_street(bet="50", raise_="50")}
    assert actions("bet", **keys) == {"fold": 0, "call": 5, "allin": 8}
    assert actions("bet,allin", **keys) == {"fold": 5, "call": 8}


def test_only_fold_and_call_remain_at_the_raise_cap():
    assert list(actions("bet,raise", raise_cap=1, sizings=every_street(bet="20", raise_="2x"))) == ["fold", "call"]


def test_the_donk_table_applies_only_straight_after_calling_the_player_in_position():
    keys = {"board": "Qs Jh 2h", "sizings": every_street(bet="50", donk="10")}
    assert list(actions("check,bet,call,2c", **keys)) == ["check", "bet:10"]
    assert list(actions("bet,call,2c", **keys)) == ["check", "bet:50"]
    assert list(actions("check,bet,call,2c,check,check,3c", **keys)) == ["check", "bet:50"]
    assert list(actions("check,bet,call,2c", sizings=every_street(bet="50"))) == ["check"]


sizes = st.lists(st.sampled_from(["10", "33.3", "75", "150", "4c", "12.5c", "e", "2e", "a"]), max_size=2)
tables = st.fixed_dictionaries({"bet": sizes, "donk": sizes, "raise": sizes | st.just(["2.5x", "50"])})
spots = st.builds(
    small,
    board=st.sampled_from(["Qs Jh 2h", "Qs Jh 2h 8c", "Qs Jh 2h 8c 3d"]),
    starting_pot=st.integers(1, 2000).map(lambda cents: cents / 100),
    effective_stack=st.integers(0, 6000).map(lambda cents: cents / 100),
    allin_threshold=st.sampled_from([30, 67, 100]),
    raise_cap=st.integers(0, 2),
    sizings=st.fixed_dictionaries(
        {seat: st.fixed_dictionaries(dict.fromkeys(["flop", "turn", "river"], tables)) for seat in ("oop", "ip")}
    ),
)


@settings(max_examples=60)
@given(spots)
def test_the_tree_and_its_census_follow_the_written_rules(spot):
    tree = build_tree(spot)

    def compare(state, node):
        street = tree[state.street]
        assert (KIND_NAMES[street.kind[node]], tuple(street.invested[node])) == (state.kind, state.put)
        if state.kind == "chance":
            root = tree[state.street + 1].starts[street.exits.tolist().index(node)]
            compare(oracle.next_street(spot, state), root)
        elif state.kind == "decision":
            assert street.player[node] == state.player
            for child, after in zip(street.children(node), oracle.children(spot, state), strict=True):
                compare(after, child)

    compare(oracle.opening(spot, len(spot.board)), 0)
    assert take_census(spot).nodes == oracle.node_counts(spot)


@settings(max_examples=30)
@given(spots)
def test_every_label_names_its_own_action(spot):
    street = build_tree(spot)[5]
    for node in (street.kind == DECISION).nonzero()[0][:200]:
        found = actions_at(spot, street, node)
        assert [find_action(found, action.label, "OOP").node for action in found] == list(street.children(node))


@settings(max_examples=15)
@given(spots)
def test_the_storage_estimate_is_what_the_solver_allocates(spot):
    game = Game(spot)
    assert footprint_of(spot, 2).storage_bytes == 4 * (game.regrets + game.average)


@pytest.mark.slow
def test_a_tree_of_billions_is_counted_exactly_and_refused_with_what_to_trim():
    sizings = every_street(bet="25, 33, 50, 75, 100, 150, a", raise_="40, 60, 100, a", donk="33, 75")
    spot = small(board="Qs Jh 2h", starting_pot=5.5, effective_stack=200, raise_cap=4, sizings=sizings)
    footprint = footprint_of(spot, 2)
    assert (footprint.census.exact, footprint.census.nodes) == (True, oracle.node_counts(spot))
    with pytest.raises(PokerError, match=r"needs about [\d.]+ GB.* 1 GB is available.*river sizes.*raise_cap"):
        check_fits(spot, footprint, 10**9)
    rough = take_census(spot, budget=0)
    assert not rough.exact
    assert rough.nodes == pytest.approx(footprint.census.nodes, rel=0.25)


def test_a_street_of_too_many_nodes_is_refused_whatever_the_memory():
    sizes = "10, 20, 30, 40, 50, 60, 80, 100"
    spot = small(board="Qs Jh 2h", effective_stack=1000, raise_cap=2, sizings=every_street(bet=sizes, raise_=sizes))
    with pytest.raises(PokerError, match=r"each river has [\d,]+ nodes, and 5,000,000 are allowed"):
        check_fits(spot, footprint_of(spot, 2), 10**18)


@pytest.mark.parametrize(
    "text", ["check,bet:50,call,Ah,check", "x bet:5c c ah x", "root > Check > bet:50.9% > call > A♥ > check"]
)
def test_a_line_can_be_written_several_ways(text):
    spot = small(sizings=every_street(bet="50, 100"))
    assert str(follow(spot, build_tree(spot), text)) == "check,bet:50,call,Ah,check"


def test_an_action_answers_to_every_size_that_was_configured_for_it():
    spot = small(sizings=every_street(bet="50, 250, 280", raise_="2x"))
    found = [str(follow(spot, build_tree(spot), text)) for text in ("bet:250", "bet:280", "bet:50,raise:2x")]
    assert found == ["allin", "allin", "bet:50,raise:25"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("check,bet:52", "step 2, 'bet:52', after check: IP has no such action. Legal: check, bet:50, bet:100"),
        ("bet", "step 1, 'bet', at the root: it fits more than one"),
        ("check,check,check", "step 3.*the river is dealt here"),
        ("check,check,Qs", "Qs is already on the board"),
        ("bet:50,fold,check", "step 3.*the hand is over"),
        ("Ah", "Legal: check"),
    ],
)
def test_a_bad_line_names_the_step_and_what_is_legal(text, message):
    spot = small(sizings=every_street(bet="50, 100"))
    with pytest.raises(PokerError, match=message):
        follow(spot, build_tree(spot), text)
