"""The tree: the rules against pokerkit, the templates, and sizes for single decisions."""

import random
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pokerkit import Automation, Mode, NoLimitTexasHoldem

from pokertui.core.errors import PokerError
from pokertui.core.preflop.game.betting import CALL, FOLD, RAISE
from pokertui.core.preflop.game.lines import words_of
from pokertui.core.preflop.game.overrides import with_moves, without_strays
from pokertui.core.preflop.game.sizes import format_sizes, parse_sizes
from pokertui.core.preflop.game.templates import templates
from pokertui.core.preflop.game.tree import build_tree
from pokertui.core.preflop.solution.wording import line_story, pot_type, situation_of
from pokertui.core.preflop.spotfile.keys import spot_from


def tree_of(**keys):
    return build_tree(spot_from(keys))


def labels(line, **keys):
    return (tree := tree_of(**keys)).labels(tree.find(line))


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from([2.5, 3.2, 5, 9, 14.5, 30, 100]), min_size=2, max_size=4),
    st.sampled_from([0, 0.1]),
    st.booleans(),
    st.sampled_from(list(templates())),
)
def test_every_line_is_legal_by_pokerkit_and_ends_where_it_does(stacks, ante, straddles, template):
    straddles &= len(stacks) > 2
    tree = tree_of(stacks=stacks, ante=ante, straddle=2 * straddles, tree={"template": template, "limp": "all"})
    count, chance = len(stacks), random.Random(0)
    seat_of = [1, 0] if count == 2 else [(each - 2) % count for each in range(count)]  # pokerkit starts at the blinds
    automatic = Automation.ANTE_POSTING, Automation.BLIND_OR_STRADDLE_POSTING, Automation.HOLE_DEALING
    for ending in chance.choices(tree.endings.tolist(), k=8):
        chips, blinds = [round(100 * stacks[seat]) for seat in seat_of], (50, 100, 200)[: 2 + straddles]
        state = NoLimitTexasHoldem.create_state(
            (*automatic, Automation.BET_COLLECTION),
            True,
            round(100 * ante),
            blinds,
            blinds[-1],
            chips,
            count,
            mode=Mode.CASH_GAME,
        )
        for step in tree.path(ending):
            assert seat_of[state.actor_index] == tree.mover[step], tree.line(step)
            with warnings.catch_warnings(action="error"):
                if tree.verb[step] == FOLD:
                    state.fold()
                elif tree.verb[step] == CALL:
                    paid = state.check_or_call().amount
                    assert paid <= round(100 * (tree.put[step] - tree.put[tree.parent[step]]).sum())
                else:
                    state.complete_bet_or_raise_to(round(100 * tree.total(step)))
        # pokerkit asks a seat to check even when nobody is left to bet against.
        assert state.actor_index is None or not state.checking_or_calling_amount, tree.line(ending)


def test_sizes_follow_the_situation_and_the_position():
    rules = {"open": 2, "open_btn": "2.25x", "three_bet_ip": "3x", "three_bet_oop": "10bb", "limp": "all"}
    rules |= {"squeeze_oop": "3x+1x", "isolate_ip": "4+1", "four_bet_oop": "100%", "allin_within": 0}
    tree = tree_of(stacks=[100] * 4, tree=rules)
    last = {
        "": "raise:2",
        "fold": "raise:2.25",
        "call": "raise:5",
        "raise:2": "raise:6",
        "raise:2,fold": "raise:10",
        "raise:2,call": "raise:8",
        "raise:2,raise:6,fold,fold": "raise:19.5",  # the pot after a call is 13.5
    }
    assert {line: tree.labels(tree.find(line))[-1] for line in last} == last


def test_a_size_becomes_all_in_at_the_threshold_of_the_effective_stack():
    rules = {"open": 2, "three_bet_oop": "4x", "allin_threshold": 40, "allin_within": 0}
    assert labels("raise", stacks=[20.1, 90], tree=rules) == ["fold", "call", "raise:8"]
    assert labels("raise", stacks=[20, 90], tree=rules) == ["fold", "call", "allin"]


def test_the_usual_sizes_shrink_with_the_depth_and_end_in_all_ins():
    found = [labels("", stacks=[depth] * 4, bb_ante=1) for depth in (100, 34, 15, 8)]
    assert found == [["fold", "raise:2.3"], ["fold", "raise:2"], ["fold", "raise:2", "allin"], ["fold", "allin"]]


def test_a_short_all_in_does_not_reopen_the_betting():
    keys = {"stacks": [100, 100, 3.5], "tree": {"open": 3, "three_bet_oop": "a"}}
    assert labels("raise:3,call,allin", **keys) == ["fold", "call"]


def test_a_straddle_acts_last_and_doubles_the_sizes():
    tree = tree_of(stacks=[100] * 4, straddle=2, tree={"template": "cash", "limp": "all"})
    assert [tree.names[tree.mover[step]] for step in tree.path(tree.find("call,call,fold,check"))] == [
        "BTN",
        "SB",
        "BB",
        "CO",
    ]
    assert tree.labels(0) == ["fold", "call", "raise:4.4"]  # 2.2x, as 50 blinds deep


def test_a_full_pot_still_allows_a_squeeze_and_a_forced_fold_is_a_step():
    assert labels("raise,call,call", stacks=[100] * 5) == ["fold", "raise:16"]
    assert labels("allin,call,call", stacks=[10] * 5, tree="push-fold") == ["fold"]


def test_one_decision_takes_its_own_sizes():
    nodes = [{"line": "Raise 4", "sizes": "12bb, all-in", "call": False}, {"line": "", "sizes": [3, 4]}]
    assert labels("raise:4", stacks=[50, 50], nodes=nodes) == ["fold", "raise:12", "allin"]
    assert "call" in labels("raise:3", stacks=[50, 50], nodes=nodes)
    with pytest.raises(PokerError, match=r"The sizes at 'raise:4'.*Choose from: fold, call, raise:2\.2"):
        tree_of(stacks=[50, 50], nodes=nodes[:1])
    assert without_strays(spot_from({"stacks": [50, 50], "nodes": nodes[:1]})).nodes == {}


def test_lines_that_meet_in_one_state_keep_their_own_sizes():
    nodes = [{"line": "", "sizes": "2, 3"}, *({"line": f"raise:{size}", "sizes": "9bb"} for size in (2, 3))]
    nodes += [{"line": f"raise:{size},raise:9", "sizes": "20bb"} for size in (2, 3)]
    nodes.append({"line": "raise:2,raise:9,raise:20", "sizes": "none"})
    found = [labels(f"raise:{size},raise:9,raise:20", stacks=[100, 100], nodes=nodes) for size in (2, 3)]
    assert found == [["fold", "call"], ["fold", "call", "allin"]]


def test_moves_that_were_played_are_added_to_the_tree():
    moves = [[(CALL, 1), (CALL, 6)], [(RAISE, 6)], [(FOLD, 0)], [], [(FOLD, 0)]]
    spot, line = with_moves(spot_from({"stacks": [100] * 5}), moves)
    tree = build_tree(spot)
    assert line_story(tree, node := tree.find(line)) == "HJ limps, CO raises to 6, HJ calls"
    assert (pot_type(tree, node), situation_of(tree, tree.find("call"))) == ("isolated", "v limp")
    assert np.flatnonzero(tree.live[node]).tolist() == [0, 1]


def test_a_tree_that_is_too_large_is_refused_with_what_to_cut():
    with pytest.raises(PokerError, match=r"about [\d,]+ decisions.*max_players"):
        tree_of(stacks=[200] * 10, tree={"limp": "all", "max_players": 10, "open": "2, 3, 4"})


def test_a_table_with_no_choice_is_refused():
    with pytest.raises(PokerError, match="nobody has a choice"):
        tree_of(stacks=[0.4, 20])


@pytest.mark.parametrize(
    "line", ["fold,raise:2.5,call,allin", "F R2.5 C AI", "folds; Raise to 2.50 bb > Limp › all in"]
)
def test_a_line_is_read_in_any_spelling(line):
    assert words_of(line) == ["fold", "raise:2.5", "call", "allin"]


@pytest.mark.parametrize(
    ("text", "cause"), [("2,5", "decimal comma"), ("3", "two readings"), ("3x+1bb", "two units"), ("1x", "no raise")]
)
def test_a_size_with_two_readings_is_refused(text, cause):
    with pytest.raises(PokerError, match=cause):
        parse_sizes(text, bare_is_total=False)


@given(st.text("0123456789.,+xb% a-;rfc:", max_size=14))
def test_any_text_is_refused_or_reads_back_the_same(text):
    for read, write in [(lambda text: parse_sizes(text, bare_is_total=True), format_sizes), (words_of, ",".join)]:
        try:
            found = read(text)
        except PokerError:
            continue
        assert read(write(found)) == found


def test_positions_follow_their_roles_heads_up_and_under_a_straddle():
    assert labels("", stacks=[100, 100], tree={"open_btn": 3, "limp": "btn"}) == ["fold", "call", "raise:3"]
    assert labels("fold,fold", stacks=[200] * 4, straddle=2) == ["fold", "call", "raise:6"]


def test_a_decision_may_lose_its_call_and_keep_the_templates_sizes():
    assert labels("raise:2.5,3bet", stacks=[100, 100], nodes=[{"line": "r,r", "call": False}])[:2] == [
        "fold",
        "raise:24",
    ]
