from collections import Counter

import numpy as np
import pytest

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.solution.nodes import view_at
from pokertui.core.pushfold.charts import chart_for
from pokertui.core.pushfold.model import CHEN, NASH
from pokertui.core.pushfold.table import Table
from pokertui.core.training.filters import THIS_NODE, Filters
from pokertui.core.training.postflop_deals import deal_postflop
from pokertui.core.training.pushfold_deals import deal_push_fold
from tests.games import known, solved


@pytest.fixture(scope="module")
def turn():
    return solved(known("turn-small", max_iterations=100))


def push_fold(count, model=NASH, **filters):
    random = np.random.default_rng(0)
    return [deal_push_fold(Filters(**filters), model, random) for _ in range(count)]


def postflop(solution, count, start=None, **filters):
    random = np.random.default_rng(0)
    return [deal_postflop(solution, start or Line(), Filters(**filters), random) for _ in range(count)]


def follows(drawn, chances):
    """Each count is within four and a half standard deviations."""
    counts, total = Counter(drawn), sum(chances.values())
    expected = {key: len(drawn) * chance / total for key, chance in chances.items()}
    return counts.keys() <= expected.keys() and all(
        abs(counts[key] - mean) <= 4.5 * mean**0.5 + (mean > 0) for key, mean in expected.items()
    )


def test_plain_deals_are_even_over_stacks_seats_and_combos():
    deals = push_fold(3000, CHEN)
    assert follows([deal.chart.table.stacks[0] for deal in deals], dict.fromkeys(range(1, 21), 1))
    assert follows([deal.situation[0] for deal in deals], dict.fromkeys(range(5), 1))
    assert follows([deal.combo // 102 for deal in deals], dict.fromkeys(range(13), 1))


def test_calling_spots_come_as_often_as_they_arise():
    table = Table((8, 8, 8))
    advice, deals = chart_for(table, NASH, ()).advice, push_fold(2000, table=table, position="BB")
    button, small, calls = advice[0, ()].width, advice[1, ()].width, advice[1, (0,)].width
    chances = {(0,): button * (1 - calls), (1,): (1 - button) * small, (0, 1): button * calls}
    assert follows([deal.situation[1] for deal in deals], chances)


def test_each_push_fold_filter_is_honoured():
    filters = {"players": 3, "position": "SB", "stacks": (6, 7), "antes": "big_blind", "payouts": (65, 35)}
    for kind in ("shoving", "calling"):
        for deal in push_fold(40, kind=kind, close_only=True, **filters):
            assert deal.chart.table in [Table((stack,) * 3, 0, 1, (65, 35)) for stack in (6, 7)]
            assert deal.situation == (1, (0,) if kind == "calling" else ())
            assert abs(deal.decision.evs[1]) < 0.15
    assert all(abs(deal.decision.margin) <= 1 for deal in push_fold(40, CHEN, close_only=True))


@pytest.mark.parametrize(
    ("model", "filters"),
    [
        (NASH, {"position": "BB", "kind": "shoving"}),
        (NASH, {"position": "UTG", "kind": "calling"}),
        (NASH, {"players": 2, "position": "CO"}),
        (NASH, {"players": 2, "position": "BB", "stacks": (1, 1)}),
        (CHEN, {"kind": "calling"}),
    ],
)
def test_a_push_fold_filter_that_nothing_satisfies_says_so(model, filters):
    with pytest.raises(PokerError, match="No decision fits"):
        push_fold(1, model, **filters)


def test_postflop_hands_come_by_reach_with_the_opponents_cards_removed(turn):
    line = Line().playing(view_at(turn, Line()).actions[1])
    view, deals = view_at(turn, line), postflop(turn, 1500, line, street=THIS_NODE)
    pairs = np.outer(*view.reach) * turn.matchups.apart
    assert {(str(deal.line), deal.hero) for deal in deals} == {(str(line), 1)}
    for player in (0, 1):
        assert follows([deal.places[player] for deal in deals], dict(enumerate(pairs.sum(axis=1 - player))))


def test_later_decisions_come_as_often_as_the_solver_gets_there(turn):
    root = view_at(turn, Line())
    weights = (np.outer(*root.reach) * turn.matchups.apart).sum(axis=1)
    firsts = [line for deal in postflop(turn, 900, seat="IP", street="turn") if "," not in (line := str(deal.line))]
    assert follows(
        firsts, {action.label: mix @ weights for action, mix in zip(root.actions, root.strategy, strict=True)}
    )


def test_no_card_is_dealt_twice_to_the_end_of_a_hand(turn):
    random = np.random.default_rng(1)
    for deal in postflop(turn, 120):
        while deal.is_heros_turn:
            deal = deal.playing(int(random.integers(len(deal.view.actions))), random)
        cards = [*deal.outcome(random)[0], *deal.cards(0), *deal.cards(1)]
        assert len(set(cards)) == len(cards) >= 8


def test_each_postflop_filter_is_honoured(turn):
    hand = postflop(turn, 1, seat="IP", street="river")[0].decision.hand
    for deal in postflop(turn, 20, seat="IP", street="river", hand=hand):
        assert (deal.hero, len(deal.board), deal.decision.hand) == (1, 5, hand)
    for deal in postflop(turn, 20, close_only=True):
        second, first = sorted(deal.decision.evs)[-2:]
        assert first - second < 0.01 * deal.view.pot / 100


@pytest.mark.parametrize("filters", [{"street": "flop"}, {"hand": "7d2c"}, {"street": THIS_NODE, "seat": "IP"}])
def test_a_postflop_filter_that_nothing_satisfies_says_so(turn, filters):
    with pytest.raises(PokerError, match="No decision fits"):
        postflop(turn, 1, **filters)
