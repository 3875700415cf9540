from itertools import chain, combinations

import numpy as np
import pytest
from phevaluator import evaluate_cards

from pokertui.core.cards import COMBO_CARDS, disjoint, parse_board, unblocked
from pokertui.core.equity.edges import showdown_edge
from pokertui.core.evaluator.strengths import evaluate, showdown_strengths


def outside(hands):
    """phevaluator numbers the same 7,462 classes from the best down."""
    return 7463 - np.array([evaluate_cards(*hand) for hand in hands.tolist()])


def test_every_five_card_hand_agrees_with_phevaluator():
    hands = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.int8).reshape(-1, 5)
    strengths = evaluate(hands)
    assert len(hands) == 2_598_960
    assert np.array_equal(strengths, outside(hands))
    # The textbook counts, from high card up to straight flush.
    edges = np.cumsum([1, 1277, 2860, 858, 858, 10, 1277, 156, 156, 10])
    counts = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]
    assert np.histogram(strengths, edges - 0.5)[0].tolist() == counts


@pytest.mark.parametrize(("cards", "count"), [(6, 100_000), (7, 40_000), (7, 1_000_000)])
def test_random_hands_agree_with_phevaluator(cards, count):
    decks = np.tile(np.arange(52, dtype=np.int8), (count, 1))
    hands = np.random.default_rng(cards).permuted(decks, axis=1)[:, :cards]
    assert np.array_equal(evaluate(hands), outside(hands))


@pytest.mark.parametrize("text", ["Ah Kh Qh Jh Th", "2c 2d 2h 2s 9c", "5s 4s 3s 2d As", "Ks 7d 2c 8h 3d"])
def test_every_combo_on_a_board_is_ranked_and_blocked_ones_are_zero(text):
    board = parse_board(text)
    live = unblocked(board)
    strengths = showdown_strengths(np.array([board]), np.arange(1326))[0]
    assert not strengths[~live].any()
    assert np.array_equal(strengths[live], outside(np.hstack([np.tile(board, (live.sum(), 1)), COMBO_CARDS[live]])))


@pytest.mark.parametrize("text", ["Qs Jh 2h", "8s 8d 3c 9c", "Ks 7d 2c 8h 3d"])
def test_equity_is_the_count_over_every_runout(text):
    board = parse_board(text)
    first, second = np.random.default_rng(1).choice(np.flatnonzero(unblocked(board)), (2, 4))
    edge = showdown_edge(board, first, second)
    for i, j in np.argwhere(disjoint(first, second)):
        ours, theirs = COMBO_CARDS[first[i]].tolist(), COMBO_CARDS[second[j]].tolist()
        runouts = combinations(set(range(52)) - {*board, *ours, *theirs}, 5 - len(board))
        signs = [np.sign(evaluate_cards(*board, *r, *theirs) - evaluate_cards(*board, *r, *ours)) for r in runouts]
        assert edge[i, j] == pytest.approx(np.mean(signs), abs=1e-6)
