from collections import Counter

import numpy as np
import pytest

from pokertui.core.errors import PokerError
from pokertui.core.grading.verdict import verdict_on
from pokertui.core.postflop.game.lines import Line, follow
from pokertui.core.postflop.solution.nodes import view_at
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.preflop.solution.library import at_hand, is_at_hand
from pokertui.core.pushfold.charts import chart_for
from pokertui.core.pushfold.model import CHEN, NASH
from pokertui.core.pushfold.table import Table
from pokertui.core.training.filters import THIS_NODE, Filters
from pokertui.core.training.formats import FORMATS
from pokertui.core.training.postflop_deals import deal_postflop
from pokertui.core.training.preflop_deals import PreflopDealer, tables_for
from pokertui.core.training.pushfold_deals import deal_push_fold
from pokertui.core.training.situations import situation_at, steps_of
from pokertui.core.training.worth import worth_asking
from tests.games import known, solved


@pytest.fixture(scope="module")
def turn():
    return solved(known("turn-small", max_iterations=100))


def push_fold(count, model=NASH, **filters):
    random = np.random.default_rng(0)
    return [
        deal_push_fold(Filters(**{"as_dealt": True, "equal_stacks": True} | filters), model, random)
        for _ in range(count)
    ]


def postflop(solution, count, start=None, **filters):
    random = np.random.default_rng(0)
    return [
        deal_postflop(solution, start or Line(), Filters(**{"as_dealt": True} | filters), random) for _ in range(count)
    ]


def follows(drawn, chances):
    """Each count is within four and a half standard deviations."""
    counts, total = Counter(drawn), sum(chances.values())
    expected = {key: len(drawn) * chance / total for key, chance in chances.items()}
    return counts.keys() <= expected.keys() and all(
        abs(counts[key] - mean) <= 4.5 * mean**0.5 + (mean > 0) for key, mean in expected.items()
    )


def test_plain_deals_are_even_over_stacks_seats_and_combos():
    deals = push_fold(3000, CHEN, stacks=(1, 20))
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


def test_each_kind_of_action_gets_an_equal_share_and_near_hands_come_most():
    evs, mixes = np.array([[0, 0, 0], [-3, -0.3, 0.3]]), np.array([[1, 1, 0], [0, 0, 1]])
    weights = worth_asking(np.array([0.8, 0.1, 0.1]), evs, mixes, ["Fold", "Raise 2"], 0.1)
    far, near = 0.8 / 101, 0.1 / 2
    assert weights == pytest.approx([0.5 * far / (far + near), 0.5 * near / (far + near), 0.5])


def folding_scores(deals):
    return np.mean([deal.decision.actions[0] == "Fold" and verdict_on(deal.decision, 0).is_right for deal in deals])


def test_folding_every_hand_no_longer_scores_well():
    def preflop(**filters):
        dealer, random = (
            PreflopDealer(list(map(at_hand, tables_for(Filters()))), Filters(**filters)),
            np.random.default_rng(0),
        )
        return [dealer.deal(random) for _ in range(300)]

    assert folding_scores(preflop(as_dealt=True)) > 0.7 > 0.6 > folding_scores(preflop())
    table = Table((10, 14, 7, 20, 9, 12))
    assert (
        folding_scores(push_fold(300, table=table))
        > 0.7
        > 0.6
        > folding_scores(push_fold(300, table=table, as_dealt=False))
    )


def test_the_hero_has_the_chosen_stack_among_unequal_ones():
    deals = push_fold(5, game="spin", stacks=(8, 8), equal_stacks=False)
    assert {deal.chart.table.stacks[deal.situation[0]] for deal in deals} == {8}
    assert any(len(set(deal.chart.table.stacks)) > 1 for deal in deals)


def test_the_bubble_is_one_place_from_the_money():
    table = FORMATS["bubble"].table((20,) * 8)
    assert table.seats + table.field.players == len(table.payouts) + 1


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_ships_solved(name):
    assert all(map(is_at_hand, tables_for(Filters(format=name))))


@pytest.mark.parametrize(
    ("line", "names", "situation"),
    [
        ("", [], "first to act"),
        ("check", ["check"], "checked to"),
        ("check,bet,raise", ["check", "bet", "check-raise"], "facing a raise"),
        ("check,bet,call,2c", ["check", "bet", "call"], "can donk bet"),
        ("check,bet,call,2c,check", ["check", "bet", "call", "check"], "can barrel"),
        ("check,bet,call,2c,check,bet", ["check", "bet", "call", "check", "barrel"], "facing a barrel"),
        ("check,bet,call,2c,bet", ["check", "bet", "call", "donk bet"], "facing a donk bet"),
        ("check,check,2c,bet", ["check", "check", "bet"], "facing a bet"),
    ],
)
def test_a_line_in_a_players_words(line, names, situation):
    sizes = {"turn": {"bet": "50", "raise": "60"}, "river": {"bet": "50", "donk": "50"}}
    values = {"board": "Ks 7d 3h 9c", "oop_range": "AA", "ip_range": "QQ", "starting_pot": 10, "effective_stack": 200}
    solution = solved(spot_from(values | {"sizings": sizes, "max_iterations": 1}))
    found = follow(solution.spot, solution.tree, line)
    assert ([each.name for each in steps_of(solution, found)], situation_at(solution, found)) == (names, situation)


def test_a_situation_can_be_asked_for_and_a_redealt_hand_still_fits(turn):
    for deal in postflop(turn, 15, facing="facing a barrel", as_dealt=False):
        assert deal.line.words[-1].startswith(("bet", "allin"))
        assert (len(deal.board), deal.decision.actions[0]) == (5, "Fold")
        assert len({*deal.board, *deal.cards(0), *deal.cards(1)}) == 9
        assert deal.view.reach[deal.hero][deal.places[deal.hero]] > 0
