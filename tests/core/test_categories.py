"""How hands hit a board."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pokertui.core.cards import COMBO_CARDS, combo_name, parse_cards, parse_combo, unblocked
from pokertui.core.categories.ladder import DRAWS, FINE_DRAWS, FINE_RUNGS, RUNGS, categories_on
from pokertui.core.categories.report import ladder_hits, tag_hits
from pokertui.core.categories.tags import tags_on
from pokertui.core.ranges import Range, format_range, parse_range
from pokertui.core.ranges.formatting import format_on_board
from tests import categories as slow


def boards(cards):
    return st.lists(cards, min_size=3, max_size=5, unique=True).map(tuple)


# Any cards; a few ranks, which pair and connect; and one or two suits.
BOARDS = st.one_of(map(boards, [st.integers(0, 51), st.integers(8, 27), st.integers(0, 25).map(lambda half: 2 * half)]))
AWKWARD = [
    *("Ks Kd 7c", "Ks Kd 7c 2h", "Ks 7d 2c 2h", "7s 7d 7c", "7s 7d 7c Kh Kd", "7s 7d 7c 7h", "7s 7d 7c 7h 9d"),
    *("Ks Kd 7c 7h 2d", "9h 8h 7h", "Ah 9h 6h 2h", "Ah 9h 6h 3h 2h", "5h 6h 7h 8h 9h", "5h 6h 7h 8h 9c"),
    *("5h 6d 7c 8s", "5h 6d 7c 8s 9s", "As 2d 3c 4h", "Js Qd Kc Ah", "5s 7d 8c 9h", "Ts Jd Qc Kh Ad"),
]


def check(board, combos):
    named, tagged, fine = categories_on(board), tags_on(board), categories_on(board, FINE_RUNGS + FINE_DRAWS)
    for combo in combos:
        hole = tuple(COMBO_CARDS[combo].tolist())
        expected = {slow.rung(hole, board), slow.draw(hole, board)} - {None}
        assert {name for name, hands in named.items() if hands[combo]} == expected, combo_name(combo)
        finer = {slow.fine_rung(hole, board), slow.fine_draw(hole, board)}
        assert {name for name, hands in fine.items() if hands[combo]} == finer, combo_name(combo)
        assert {name for name, hands in tagged.items() if hands[combo]} == slow.tags(hole, board), combo_name(combo)


@pytest.mark.parametrize("text", AWKWARD)
def test_every_hand_on_an_awkward_board_agrees_with_the_definitions(text):
    check(board := parse_cards(text), np.flatnonzero(unblocked(board)))


@settings(max_examples=60)
@given(BOARDS, st.integers(0, 10))
def test_hands_on_any_board_agree_with_the_definitions(board, first):
    check(board, np.flatnonzero(unblocked(board))[first::11])


@pytest.mark.parametrize(
    ("hand", "board", "names"),
    [
        ("Th6h", "9h 8h 7h", "straight_flush"),
        ("Tc2h", "9h 8h 7h 6h", "flush"),  # a straight and a flush, of different cards
        ("7h2d", "Ks Kd 7c 2h", "second_pair"),  # the deuces do not play
        ("Ks7h", "Kh 7d 2c 2h", "two_pair"),
        ("2c2d", "5h 6d 7c 8s 9s", "plays_the_board"),
        ("Tc2d", "5h 6d 7c 8s", "nothing gutshot"),
        ("Ac2d", "5h 6d 7c 8s", "ace_high"),
        ("Ac2d", "9h 8h 3h Kh", "ace_high"),
        ("Jc9d", "Kh Tc 7s", "nothing open_ended"),
        ("Ah2d", "7s 7d 7c 7h 9d", "ace_high"),
    ],
)
def test_hands_that_a_player_would_check(hand, board, names):
    found = categories_on(parse_cards(board))
    assert [name for name, hands in found.items() if hands[parse_combo(hand)]] == names.split()


@settings(max_examples=30)
@given(BOARDS, st.integers(0, 2**32))
@example((0, 1, 2, 3, 4), 0)
def test_the_rungs_sum_to_the_range_and_each_category_parses_back(board, seed):
    random = np.random.default_rng(seed)
    weights = np.where(parse_range("20%").weights, 1, random.choice([0, 0, 0.25, 1], 1326))
    live = Range(weights).without(board)
    hits = ladder_hits(live, board)
    assert (sum(hits[name].hands.weights for name in RUNGS) == live.weights).all()
    assert sum(hits[name].share for name in RUNGS) == pytest.approx(1)
    assert (sum(hits[name].hands.weights for name in DRAWS) <= live.weights).all()
    for hit in (*hits.values(), *tag_hits(live, board).values()):
        assert parse_range(format_range(hit.hands)) == hit.hands
        assert parse_range(format_on_board(hit.hands, board)).without(board) == hit.hands
