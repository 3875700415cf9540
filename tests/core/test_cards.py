from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.cards import COMBO_OF, card_names, combo_name, parse_board, parse_cards, parse_combo
from pokertui.core.errors import PokerError
from pokertui.core.suits import flop_classes


@pytest.mark.parametrize("text", ["Qs Th 2h", "qs,th,2h", "QsTh2h", "Q♠ 10♥ 2♡", " [QS 10H 2H]\n", "Q♠️T♥️2♥️"])
def test_boards_are_read_however_they_are_spelled(text):
    assert parse_board(text) == (43, 34, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Qs Jh", "has 2"), ("Qs Jh Qs", "Qs appears twice"), ("Qs Jx 2h", "'Jx' .card 2"), ("2c3c4c5c6c7c", "has 6")],
)
def test_a_bad_board_is_refused_with_its_cause(text, cause):
    with pytest.raises(PokerError, match=cause):
        parse_board(text)


@given(st.lists(st.integers(0, 51), unique=True, max_size=7))
def test_cards_survive_their_text(cards):
    assert parse_cards(card_names(cards)) == tuple(cards)


def test_combos_are_numbered_as_piosolver_numbers_them():
    for low, high in combinations(range(52), 2):
        assert COMBO_OF[low, high] == parse_combo(combo_name(COMBO_OF[high, low])) == high * (high - 1) // 2 + low


def test_all_22100_flops_map_to_their_class():
    def suit_blind(flop):
        return sorted(sorted(card >> 2 for card in flop if card & 3 == suit) for suit in range(4))

    classes = flop_classes()
    assert (len(classes), sum(classes.values())) == (1755, 22100)
    assert len({str(suit_blind(flop)) for flop in classes}) == 1755
    counted = Counter(str(suit_blind(flop)) for flop in combinations(range(52), 3))
    assert counted == {str(suit_blind(flop)): count for flop, count in classes.items()}
