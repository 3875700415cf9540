"""Equity, against published enumerations and against phevaluator on every deal."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from pokertui.core.cards import COMBO_CARDS, parse_cards, parse_combo
from pokertui.core.equity.edges import showdown_edge
from pokertui.core.equity.exact import showdown
from pokertui.core.equity.preflop import enumerate_table, table_path
from pokertui.core.equity.table import equities_of
from pokertui.core.errors import PokerError
from pokertui.core.ranges import Range, parse_range

# Exact enumerations by girving/poker, and by sweeterthancandy/CandyPoker for three hands.
TWO_WAY = {
    "AA KK": 0.819461, "AKs QQ": 0.460485, "AKo QQ": 0.432423, "AKo 22": 0.473508,
    "AKs AKo": 0.524921, "AA 72o": 0.881996, "AA 65s": 0.775012, "KK AKs": 0.658936,
}  # fmt: skip
THREE_WAY = {"A2o 88 QJs": [0.24514, 0.369, 0.38586], "AA QQ 93o": [0.70739, 0.18304, 0.10957]}


def found(texts, board="", dead="", **options):
    return equities_of(list(map(parse_range, texts.split())), parse_cards(board), parse_cards(dead), **options)


def every_deal(ranges, board, dead=()):
    """(weight, combos, runout, each player's share)."""
    for combos in product(*(np.flatnonzero(each.weights) for each in ranges)):
        holes = [COMBO_CARDS[combo].tolist() for combo in combos]
        used = [*board, *dead, *(card for hole in holes for card in hole)]
        if len(set(used)) == len(used):
            weight = np.prod([each.weights[combo] for each, combo in zip(ranges, combos, strict=True)])
            for runout in combinations(set(range(52)) - set(used), 5 - len(board)):
                ranks = [evaluate_cards(*hole, *board, *runout) for hole in holes]
                yield weight, combos, runout, [(rank == min(ranks)) / ranks.count(min(ranks)) for rank in ranks]


def mean(deals, player):
    return sum(deal[0] * deal[3][player] for deal in deals) / sum(deal[0] for deal in deals)


@pytest.mark.parametrize(("hands", "equity"), TWO_WAY.items())
def test_preflop_equities_are_the_published_ones_to_six_places(hands, equity):
    result = found(hands)
    assert result.exact
    assert [round(each, 6) for each in result.equity] == pytest.approx([equity, 1 - equity], abs=1e-12)


@pytest.mark.parametrize(("hands", "equity"), THREE_WAY.items())
def test_three_way_equities_are_within_their_stated_error(hands, equity):
    result = found(hands, samples=200_000)
    assert (result.exact, result.samples) == (False, 200_000)
    assert (np.abs(np.subtract(result.equity, equity)) < 3 * np.array(result.standard_error)).all()


def test_preflop_weights_count_and_blocked_pairs_do_not():
    # AhKh meets 3 aces' worth of AA and all 6 of QQ, here at half weight.
    expected = (found("AhKh AA").equity[0] + found("AhKh QQ").equity[0]) / 2
    assert found("AhKh AA,QQ:0.5").equity[0] == pytest.approx(expected, abs=1e-12)


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.integers(3, 5), st.integers(0, 3))
def test_exact_equity_is_the_mean_over_every_deal(seed, cards, dead_count):
    random = np.random.default_rng(seed)
    deck = random.permutation(np.arange(28, 52)).tolist()  # few ranks, so that hands block and tie
    board, dead, left = tuple(deck[:cards]), tuple(deck[cards : cards + dead_count]), deck[cards + dead_count :][:7]
    pool = np.flatnonzero(np.isin(COMBO_CARDS, left).all(axis=1))
    ranges = [Range(np.isin(np.arange(1326), random.choice(pool, 5)) * random.random(1326)) for _ in range(2)]
    result, deals = showdown(*ranges, board, dead), list(every_deal(ranges, board, dead))
    assert result.equity == pytest.approx((mean(deals, 0), mean(deals, 1)), abs=1e-9)
    for player in (0, 1):
        combo = deals[0][1][player]
        own = [deal for deal in deals if deal[1][player] == combo]
        assert result.by_combo[player, combo] == pytest.approx(mean(own, player), abs=1e-9)
    for card in deals[0][2]:
        assert result.by_card[card] == pytest.approx(mean([deal for deal in deals if card in deal[2]], 0), abs=1e-9)
    assert np.isnan(result.by_card[[*board, *dead]]).all()


def test_nine_equal_tight_ranges_share_the_pot_evenly():
    result = found(" ".join(["TT+"] * 9), samples=50_000)
    assert result.samples == 50_000
    assert all(abs(each - 1 / 9) < 4 * error for each, error in zip(result.equity, result.standard_error, strict=True))


def test_a_hand_outside_the_range_gets_its_equity_on_request():
    board, against, combo = parse_cards("Qs Jh 2h 8c"), parse_range("22+,AJs+"), parse_combo("Th9h")
    result = showdown(parse_range("AA"), against, board, every_hand=True)
    assert result.by_combo[0, combo] == pytest.approx(mean(list(every_deal([parse_range("Th9h"), against], board)), 0))
    assert result.equity == pytest.approx(showdown(parse_range("AA"), against, board).equity)


@pytest.mark.parametrize(
    "texts",
    ["AA,KsQs:0.3 AKs,QQ:0.5 AsQs,KK,JTs", "AA,KsKh:0.2,7s6s:0.05 AA,AKs:0.5 AA,KK:0.05 AKs,3s3h:0.1"],
    ids=["most deals fit", "hardly any do"],
)
def test_sampling_is_unbiased_and_its_error_is_honest_where_ranges_block_each_other(texts):
    board, dead = "Qh Jc 2s 5s", "9s"
    deals = list(every_deal(list(map(parse_range, texts.split())), parse_cards(board), parse_cards(dead)))
    results = [found(texts, board, dead, samples=2000, seed=seed) for seed in range(40)]
    scores = np.array([(each.equity[0] - mean(deals, 0)) / each.standard_error[0] for each in results])
    assert abs(scores.mean()) < 3 / 40**0.5
    assert 0.7 < scores.std() < 1.3


@pytest.mark.parametrize(
    ("texts", "board", "dead", "message"),
    [
        ("AA", "", "", "2 to 10 ranges"),
        ("AhKh AhQh", "", "", "block each other"),
        ("AhKh AhQh", "2c 3c 4d", "", "block each other"),
        ("AA AA AA", "", "", "cannot all be dealt"),
        ("AsKs,AsQs AsJs,AsTs 22+", "", "", "cannot all be dealt"),
        ("KK AA", "As Ah Ad", "", "range 2: the range is left empty.*board As Ah Ad"),
        ("KK AA", "2s 3h 4d", "2s", "both on the board and dead"),
    ],
)
def test_what_cannot_be_dealt_is_refused(texts, board, dead, message):
    with pytest.raises(PokerError, match=message):
        found(texts, board, dead, samples=100)


def test_the_sweep_agrees_with_the_pairwise_count_at_full_width():
    board, random = parse_cards("Qs Jh 2h 8c"), np.random.default_rng(0)
    first, second = (Range(random.random(1326)).without(board) for _ in range(2))
    combos = np.flatnonzero(first.weights)
    apart = ~(COMBO_CARDS[combos][:, None, :, None] == COMBO_CARDS[combos][None, :, None, :]).any(axis=(2, 3))
    met = apart * second.weights[combos]
    expected = 0.5 + 0.5 * (showdown_edge(board, combos, combos) * met).sum(axis=1) / met.sum(axis=1)
    assert showdown(first, second, board).by_combo[0, combos] == pytest.approx(expected, abs=1e-6)


@pytest.mark.slow
def test_the_shipped_preflop_table_is_what_enumeration_gives():
    assert (np.load(table_path()) == enumerate_table()).all()
