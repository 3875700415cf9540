from collections import Counter

import numpy as np
import pytest

from pokertui.core.cards import parse_cards
from pokertui.core.equity.exact import showdown
from pokertui.core.errors import PokerError
from pokertui.core.ranges import parse_range
from pokertui.core.reports.plan import listed_flops
from pokertui.core.reports.subsets import subset
from pokertui.core.reports.textures import texture_of
from pokertui.core.suits import flop_classes


@pytest.mark.parametrize("size", [1, 2, 25, 184, 1754])
def test_a_subset_has_its_size_and_all_the_weight(size):
    chosen = subset(size)
    assert (len(chosen), sum(chosen.values()), chosen.keys() <= flop_classes().keys()) == (size, 22_100, True)


def test_a_subset_is_near_the_equity_over_all_flops():
    """That is the equity before the flop."""
    ranges = parse_range("22+,A2s+,KTs+,ATo+,76s"), parse_range("99-22,AJs-A2s,QTs+,KJo+,65s")
    found = {flop: showdown(*ranges, flop) for flop in subset(49)}
    chances = [weight * found[flop].weight[0].sum() for flop, weight in subset(49).items()]
    mean = np.average([each.equity[0] for each in found.values()], weights=chances)
    assert mean == pytest.approx(showdown(*ranges, ()).equity[0], abs=0.004)


def test_textures_have_the_counts_of_algebra():
    counts = Counter()
    for flop, weight in flop_classes().items():
        counts.update(dict.fromkeys(texture_of(flop).values(), weight))
    assert [counts[each] for each in ("rainbow", "monotone", "trips", "paired")] == [
        4 * 13**3,
        4 * 286,
        52,
        13 * 6 * 48,
    ]
    assert (counts["A-high"], counts["connected"]) == (22_100 - 17_296, 64 * 64)  # 64 sets of ranks make a straight


@pytest.mark.parametrize(
    ("flop", "kind"),
    [("As5d3c", "connected"), ("Ks8d5c", "semi-connected"), ("AsKd7c", "disconnected"), ("Ks7d2c", "disconnected")],
)
def test_connectedness(flop, kind):
    assert texture_of(parse_cards(flop))["connectedness"] == kind


def test_a_list_is_read_however_it_is_written():
    assert listed_flops('# mine\n2c kd AS\n\n "10♥ 9♥ 8♥": 2.5  # wet\n') == {"AsKd2c": 1, "Th9h8h": 2.5}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("AsKd", "not three cards"),
        ("AsKd2c\n2cAsKd", "line 2: AsKd2c is listed twice"),
        ("AsKd2c:0,5", "line 1"),
        ("AsKd2c:nan", "line 1"),
        ("", "no flops"),
    ],
)
def test_a_bad_list_says_where(text, words):
    with pytest.raises(PokerError, match=words):
        listed_flops(text)
