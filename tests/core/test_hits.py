"""Filters on a range, its hits over all flops, and its balance of value and bluffs."""

import csv
from collections import Counter
from contextlib import suppress
from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.cards import combo_name, parse_cards
from pokertui.core.categories.card_groups import groups_of
from pokertui.core.categories.filters import HandFilter, Term, parse_filter
from pokertui.core.categories.ladder import EVERY_CATEGORY, FINE_DRAWS, FINE_RUNGS, classes_on
from pokertui.core.categories.suit_patterns import SUIT_PATTERNS
from pokertui.core.errors import PokerError
from pokertui.core.lab.hits import FlopHits
from pokertui.core.ranges import parse_range
from pokertui.core.reports.textures import fits, texture_names
from pokertui.screens.text.categories import filter_text
from tests import categories as slow
from tests.program import pokertui, pokertui_json

FLOPS = comb(50, 3)


def test_the_chances_that_can_be_counted_by_hand():
    pair, suited = pokertui_json("hits", "77"), pokertui_json("hits", "AKs")
    assert pair["made"]["set"] == pytest.approx(2 * (comb(48, 2) - 12 * 6) / FLOPS)
    assert pair["made"]["quads"] == pytest.approx(48 / FLOPS)
    assert suited["made"]["flush"] == pytest.approx((comb(11, 3) - 1) / FLOPS)
    assert suited["draws"]["flush_draw"] + suited["draws"]["combo_draw"] == pytest.approx(
        (comb(11, 2) * 39 - 9) / FLOPS
    )
    assert suited["finer"]["other_flush_draw"] == 0
    assert (sum(suited["made"].values()), suited["flops"]) == (pytest.approx(1), 22_100)
    assert suited["equity"] == pytest.approx(0.6704, abs=5e-5)  # as every table of starting hands gives it


def test_exact_suits_weights_textures_and_dead_cards_against_every_flop():
    hands, dead, textures = {"AhKh": 1, "8h7d": 0.4}, parse_cards("Qh 6c"), ("two-tone", "Q-high", "T-high", "paired")
    counts, total = Counter(), 0
    for name, weight in hands.items():
        hole = parse_cards(name)
        for flop in combinations([card for card in range(52) if card not in hole + dead], 3):
            ranks, suits = {card // 4 for card in flop}, {card % 4 for card in flop}
            if len(suits) == 2 and len(ranks) == 2 and max(ranks) in (8, 10):
                counts.update({slow.fine_rung(hole, flop): weight, slow.fine_draw(hole, flop): weight})
                total += weight
    found = FlopHits(parse_range("AhKh,8h7d:0.4"), textures, dead).shares(FINE_RUNGS + FINE_DRAWS)
    assert found == pytest.approx({name: counts[name] / total for name in found})


def test_hits_take_a_filter_and_write_a_table(tmp_path):
    found = pokertui_json(
        "hits", "AKo,55", "--texture", "Ace high", "--keep", "set, top pair:50%", "--csv", tmp_path / "a.csv"
    )
    assert found["kept"] == pytest.approx(found["made"]["set"] + found["made"]["top_pair"] / 2)
    with (tmp_path / "a.csv").open() as table:
        shares = {row["category"]: float(row["share"]) for row in csv.DictReader(table)}
    assert shares == pytest.approx(found["made"] | found["draws"] | found["finer"])
    assert "Did you mean 'monotone'" in pokertui("hits", "AA", "--texture", "monotoon", status=2).stderr
    assert "can be dealt" in pokertui("hits", "AA", "--texture", "A-high,trips", status=2).stderr


def kept(text, board="Kh 7h 2c", hands="AhKd,KsQs,Ah5h,Kc5c,77"):
    weights = parse_filter(text).weights(classes_on(parse_cards(board))) * parse_range(hands).weights
    return {combo_name(combo): weights[combo] for combo in np.flatnonzero(weights)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("top pair + backdoor-flush-draw", {"AhKd": 1, "Kc5c": 1}),
        ("Top_Pair and not backdoor flush draw; nut flush draw: 25%", {"KsQs": 1, "Ah5h": 0.25}),
        ("top_pair:0.5,top_pair_top_kicker,-KQs", {"AhKd": 1, "Kc5c": 0.5}),
        ("set+no_spade, -7c7s", {"7d7c": 1}),
        ("-top_pair,-set", {"Ah5h": 1}),
    ],
)
def test_a_filter_combines_takes_parts_and_drops(text, expected):
    assert kept(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("top par", "top_pair"),
        ("22+", "each side"),
        ("set:50", "50%"),
        ("set:0,5", "decimal comma"),
        ("-set:1", "Choose one"),
    ],
)
def test_a_bad_filter_names_its_cause(text, cause):
    with pytest.raises(PokerError, match=cause):
        parse_filter(text)


TRAITS = st.sampled_from([*EVERY_CATEGORY, *SUIT_PATTERNS, "AKs", "77", "AhKh", "not_set", "not_AKs"])
TERMS = st.builds(Term, st.lists(TRAITS, min_size=1, max_size=3, unique=True).map(tuple), st.sampled_from([0, 0.25, 1]))


@given(
    st.lists(TERMS, max_size=5, unique_by=lambda term: frozenset(term.traits)),
    st.text("ask7h+-:%, 5.n_ot&", max_size=12),
)
def test_a_filter_reads_back_and_no_text_breaks_it(terms, noise):
    chosen = HandFilter(tuple(terms))
    assert parse_filter(str(chosen)) == parse_filter(filter_text(chosen)) == chosen
    with suppress(PokerError):
        assert parse_filter(noise).weights(classes_on((0, 5, 10))).max() <= 1


def test_textures_of_one_kind_add_and_those_of_different_kinds_narrow():
    wanted = texture_names("ace-high, K high; Rainbow")
    assert [fits(parse_cards(flop), wanted) for flop in ("As7d2c", "Ks7d2c", "Qs7d2c", "As7s2c")] == [
        True,
        True,
        False,
        False,
    ]
    assert texture_names("semi connected 10-high 2 tone") == ("semi-connected", "T-high", "two-tone")


@given(st.lists(st.integers(0, 51), min_size=4, max_size=5, unique=True))
def test_a_straight_card_gives_some_new_hand_a_straight(cards):
    ranks, hands = [card // 4 for card in cards], [(high, low) for high in range(13) for low in range(13)]
    adds = any(slow.straight([*ranks, *hand]) and not slow.straight([*ranks[:-1], *hand]) for hand in hands)
    assert ("straight" in groups_of(tuple(cards[:-1]), cards[-1])) == adds


def test_the_balance_of_a_polar_river_bet():
    words = (
        "range",
        "Ks7d2c8h3d",
        "KK,A5s,QJs",
        "--value",
        "set",
        "--bluff",
        "A5s:37.5%",
        "--bet",
        100,
        "--against",
        "TT",
    )
    assert pokertui_json(*words) == pytest.approx(
        {"value": 3, "bluff": 1.5, "fold": 6.5, "bet": 1, "bluff_share": 1 / 3, "pot_odds": 1 / 3}
        | {"fold_equity_needed": 0.5, "bluff_equity": 0, "fold_equity_needed_with_equity": 0.5}
    )
    # 9 outs of 44 win a pot of 3 for a bet of 1, and the folds must pay for the rest.
    draw = pokertui_json("range", "Kh7h2c3d", "6h5c,9h8h", "--bluff", "flush_draw", "--bet", 100, "--against", "AsAc")
    loss = 1 - 3 * 9 / 44
    assert draw["fold_equity_needed_with_equity"] == pytest.approx(loss / (1 + loss))


def test_the_ladder_keeps_its_names_unless_the_fine_ones_are_asked_for():
    words = "range", "Ks7d2c", "AK,KQ,K5s,33"
    coarse, fine = pokertui_json(*words, "--ladder"), pokertui_json(*words, "--fine")
    assert {name: fine[name] for name in coarse} == coarse
    assert [fine[f"top_pair_{each}_kicker"]["combos"] for each in ("top", "good", "weak")] == [12, 12, 3]
    assert (len(coarse), fine["small_pocket_pair"]["group"]) == (21, "weak_pair")
