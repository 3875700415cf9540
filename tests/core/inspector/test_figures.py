"""The inspector's figures, against sums done one combo at a time."""

import numpy as np
import pytest

from pokertui.core.cards import COMBO_CARDS, parse_cards
from pokertui.core.inspector.blockers import blockings
from pokertui.core.inspector.hotness import card_figures, sibling_views
from pokertui.core.inspector.overlays import cells_of, equity_buckets, equity_curve, strategy_by_equity
from pokertui.core.postflop.game.lines import follow
from pokertui.core.postflop.solution.figures import combo_figures
from pokertui.core.ranges import parse_range
from pokertui.core.ranges.classes import CELL_NAMES
from tests.games import at, known, small, solved


@pytest.fixture(scope="module")
def turn():
    return solved(small())


@pytest.fixture(scope="module")
def polar():
    return solved(known("river-polar", target_exploitability=0.001, max_iterations=20_000))


def test_a_blocker_score_is_the_frequency_without_my_cards_less_the_whole(turn):
    def frequency(view, action, avoiding=()):
        combos = [each for name, each in combo_figures(view).items() if not set(parse_cards(name)) & set(avoiding)]
        return sum(each.weight * each.strategy[action] for each in combos) / sum(each.weight for each in combos)

    found = blockings(at(turn, "check"), 1, at(turn))
    named = [(each.after and each.after.label, each.action.label) for each in found]
    assert named == [("bet:50", "fold"), ("bet:50", "call"), ("bet:50", "allin"), (None, "check")]
    for each, line, action in zip(found, [*["check,bet"] * 3, ""], [0, 1, 2, 0], strict=True):
        view = at(turn, line)
        expected = [
            frequency(view, action, COMBO_CARDS[combo]) - frequency(view, action) for combo in turn.spot.combos[1]
        ]
        assert each.scores == pytest.approx(expected, abs=1e-5)


def test_the_polar_rivers_cells_are_those_of_the_algebra(polar):
    cells, kings, air = cells_of(at(polar), 0), CELL_NAMES.index("KK"), CELL_NAMES.index("A5s")
    # Betting the nuts wins the pot and half a bet; checking wins the pot. Air gets nothing either way.
    assert (cells.ev[kings], cells.equity[kings], cells.realisation[kings]) == pytest.approx((15, 1, 1.5), abs=0.01)
    assert cells.best[kings] == 1
    assert cells.regret[kings] == pytest.approx(cells.lead[kings])
    assert (cells.regret[air], cells.weight[air]) == pytest.approx((0, 1), abs=0.01)
    assert np.isnan(cells.realisation[air])


def test_the_polar_rivers_equity_is_all_at_the_ends(polar):
    hands = at(polar).ranges[0]
    assert equity_buckets(hands) == pytest.approx([8 / 11, 0, 0, 3 / 11])
    assert equity_curve(hands.equity, hands.weight).tolist() == [0] * 73 + [1] * 28
    (weak, bluffs), (strong, value) = strategy_by_equity(at(polar), 2)
    assert (weak, bluffs[1], strong, value[1]) == pytest.approx((8 / 11, 3 / 16, 3 / 11, 1), abs=0.002)


def test_hotness_is_one_combos_ev_on_each_card_less_its_mean(turn):
    line = follow(turn.spot, turn.tree, "check,check,3d")
    found = card_figures(dict(sibling_views(turn, line, 0)), 0, parse_range("5h4h").weights > 0)
    names = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    cards = [card for card in range(52) if names[card] not in "Qs Jh 2h 8c 5h 4h"]
    evs = {card: combo_figures(at(turn, f"check,check,{names[card]}"))["5h4h"].ev for card in cards}
    expected = {card: ev - np.mean(list(evs.values())) for card, ev in evs.items()}
    assert {card: each.hotness for card, each in found.items()} == pytest.approx(expected)
