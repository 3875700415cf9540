import random
import tomllib
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from phevaluator import evaluate_cards

from pokertui.core.cards import COMBO_OF, combo_name, parse_cards
from pokertui.core.editor.draft import Draft
from pokertui.core.grading.verdict import verdict_on
from pokertui.core.history.hand import heads_up
from pokertui.core.history.pushfold_spots import spot_of, table_of
from pokertui.core.history.sites.readers import parse_hand
from pokertui.core.history.store.hands import every_hand, load_hand
from pokertui.core.history.store.scope import DEMO, Scope
from pokertui.core.postflop.game.lines import follow
from pokertui.core.postflop.game.tree import build_tree
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.preflop.solving import solved
from pokertui.core.pushfold.charts import chart_for
from pokertui.core.pushfold.model import CHEN, MODELS, NASH
from pokertui.core.pushfold.showdowns import DEALT
from pokertui.core.pushfold.table import Table
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF
from pokertui.core.review.played_spot import played_spot, table_before_flop
from pokertui.core.training import drills
from pokertui.core.training.drills import INTERVALS, Drills, edge_chances, schedule
from pokertui.core.training.filters import Filters
from tests.played import DECK, played
from tests.program import pokertui, pokertui_json

HERE = Path(__file__).parent
CASH = (HERE / "cash.txt").read_text("utf-8")


@pytest.fixture
def leaks(tmp_path):
    def run(hands, *flags):
        (tmp_path / "hands.txt").write_text("".join(hands), "utf-8")
        assert not pokertui_json("import", tmp_path / "hands.txt")["skipped"]
        return pokertui_json("leaks", *flags)

    return run


def gain(stacks, situation, hand, **table):
    """At the whole table, as the push/fold page solves it."""
    return chart_for(Table(stacks, **table), NASH, ()).advice[situation].gain[CELL_NAMES.index(hand)]


PLANTED = [
    *(played(number, [8] * 4, 1, "ff", "AhKh") for number in range(9)),
    *(played(number, [12] * 4, 3, "faf" + "a", "7h2d") for number in (20, 21)),
    played(30, [4] * 4, 2, "fff", "Td9d", days=40),
    played(31, [18] * 4, 0, "a", "8h2d", days=40),
    played(32, [8] * 4, 1, "fa", "AhKh", days=40),
]


def test_planted_leaks_are_found_in_order_at_their_cost(leaks):
    found = leaks(PLANTED)
    costs = {
        ("BTN", "5-10", "missed shove", 9, 10, False): 9 * gain((8,) * 4, (1, ()), "AKs"),
        ("BB", "10-15", "loose call", 2, 2, True): -2 * gain((12,) * 4, (3, (1,)), "72o"),
        ("CO", "15-20", "over-shove", 1, 1, True): -gain((18,) * 4, (0, ()), "82o"),
        ("SB", "0-5", "missed shove", 1, 1, True): gain((4,) * 4, (2, ()), "T9s"),
    }
    keys = ("position", "stack_band", "kind", "mistakes", "spots", "tentative")
    assert [tuple(each[key] for key in keys) for each in found["findings"]] == sorted(
        costs, key=costs.get, reverse=True
    )
    assert [each["ev_lost_bb"] for each in found["findings"]] == pytest.approx(sorted(costs.values())[::-1], rel=0.01)
    assert (found["graded"], found["ev_lost_bb"]) == (14, pytest.approx(sum(costs.values()), rel=0.01))
    assert [(each["month"], each["spots"], each["mistakes"]) for each in found["months"]] == [
        ("2024-01", 11, 11),
        ("2024-02", 3, 2),
    ]
    assert pokertui_json("leaks", "--since", "2024-02")["graded"] == 3
    assert "good players also raise small" in pokertui("leaks").stdout


def test_a_heads_up_cost_agrees_with_algebra(leaks):
    """With one big blind each, the big blind is all-in: calling half a blind wins the pot of 2 by AA's equity."""
    assert leaks([played(0, [1, 1], 0, "f", "AhAd")])["ev_lost_bb"] == pytest.approx(2 * 0.852037 - 0.5, abs=1e-5)


@pytest.mark.parametrize("model", ["nash", "chen"])
def test_following_the_model_leaks_nothing(leaks, model):
    chance, hands = random.Random(1), []
    for number in range(120):
        stacks = chance.choice([(7, 12, 5, 19), (15, 3, 9, 6), (10, 10)])
        chart = chart_for(Table(stacks, 0.125), MODELS[model], ())
        (seat, all_in), advice = chance.choice(list(chart.advice.items()))
        plays = chance.random() < advice.frequency[CELL_OF[combo := chance.randrange(1326)]]
        acts = ["a" if each in all_in or (each == seat and plays) else "f" for each in range(len(stacks))]
        hands.append(played(number, stacks, seat, acts, combo_name(combo), ante=25))
    found = leaks(hands, "--model", model)
    assert (found["findings"], found["ev_lost_bb"]) == ([], 0 if model == "nash" else None)
    assert found["graded"] > 100


def test_the_chart_ranks_by_count_and_grades_no_calls(leaks):
    found = leaks(PLANTED, "--model", "chen")
    assert [(each["position"], each["mistakes"]) for each in found["findings"]] == [("BTN", 9), ("CO", 1), ("SB", 1)]
    assert (found["graded"], found["not_graded"]["unusual"], found["findings"][0]["ev_lost_bb"]) == (12, 2, None)


@pytest.mark.parametrize(
    ("stacks", "hero", "acts", "spot"),
    [
        ([50, 20, 9], 0, "f", ("first in", 20, "fold")),
        ([50, 20.5, 9], 0, "f", None),
        ([50, 60, 9], 1, "ff", ("first in", 9, "fold")),
        ([10, 30, 9], 0, [5], ("first in", 10, "all-in")),
        ([10, 30, 9], 0, [4.9], ("first in", 10, "small raise")),
        ([10, 30, 9], 0, [1], ("first in", 10, "limp")),
        ([0.8, 30, 9], 0, "a", ("first in", 0.8, "all-in")),
        ([10, 30, 9], 0, "t", ("first in", 10, "away")),
        ([10, 30, 40], 1, ["a", 10], ("calling", 10, "flat call")),
        ([1, 100, 100], 1, ["a", 1], ("calling", 1, "flat call")),
        ([10, 30, 10], 1, ["a", 10], ("calling", 10, "all-in")),
        ([10, 30, 40], 2, ["a", "f", 10], ("calling", 10, "all-in")),
        ([2, 6, 40], 2, ["a", "a", 6], ("calling", 6, "all-in")),
        ([2, 50, 40], 2, "aaf", None),
        ([5, 18, 40], 1, "aa", ("calling", 18, "all-in")),
        ([5, 18, 40], 1, "af", ("calling", 18, "fold")),
        ([2, 18, 40], 1, ["a", 4], ("calling", 18, "small raise")),
        ([5, 30, 40], 1, "aa", ("calling", 30, "too deep")),
        ([5, 40, 8, 40], 2, ["a", 5, "a"], ("calling", 5, "flat call")),
        ([10, 30, 40], 1, [2, "a"], None),
        ([10, 30, 40], 2, [1, "a", "f"], None),
        ([25, 30, 40], 1, "af", None),
        ([9, 9, 9, 9], 3, "aaaf", ("calling", 9, "fold")),
        ([9, 9, 9], 2, "ff", None),
    ],
)
def test_what_counts_as_a_spot(stacks, hero, acts, spot):
    found = spot_of(parse_hand("pokerstars", played(0, stacks, hero, acts)))
    assert (found and found[:3]) == spot


def test_a_flat_call_is_counted_and_costs_nothing(leaks):
    found = leaks([played(0, [1, 100, 100], 1, ["a", 1], "9h7h")])
    assert (found["graded"], found["findings"], found["not_graded"]["flat_call"]) == (0, [], 1)


def test_a_call_is_filed_under_the_stack_that_it_risks(leaks):
    (finding,) = leaks([played(0, [2, 6, 40], 2, ["a", "a", 6], "7h2d")])["findings"]
    assert (finding["kind"], finding["stack_band"]) == ("loose call", "5-10")


def test_a_seat_that_the_ante_put_all_in_is_not_left_out():
    hand = parse_hand(
        "pokerstars", played(0, [0.25, 9, 9, 9], 1, "af", ante=50).replace("Player 0: checks and is all-in\n", "")
    )
    table, situation = table_of(hand, spot_of(hand), None)
    assert (table.seats, situation) == (4, (1, (0,)))


def test_the_seats_that_folded_stay_at_the_table_since_their_cards_count():
    hand = parse_hand("pokerstars", played(0, [9, 14, 6, 11, 8], 3, "ffaf", ante=50))
    assert table_of(hand, spot_of(hand), None) == (Table((9, 14, 6, 11, 8), 0.25), (3, (2,)))


def test_ungraded_choices_are_counted_and_never_cost_anything(leaks):
    found = leaks([played(at, [10] * 3, 0, acts, "AhAd") for at, acts in enumerate([[1], [2], "t"])])
    assert (found["graded"], found["findings"], found["counts"]["first_in_short"]) == (0, [], 3)
    assert found["not_graded"] == {"limp": 1, "small_raise": 1, "away": 1} | dict.fromkeys(
        ["unusual", "flat_call", "too_deep", "bounty", "crowded"], 0
    )


def test_payouts_apply_from_the_final_table_and_are_cut_to_its_seats(leaks):
    hands = [played(at, [10] * 3, 2, "faa", "7h2d", table=1 + (at > 0)) for at in range(3)]
    before = leaks(hands)
    assert "2 tables" in pokertui("payouts", 7, "50,30,15,5", "--single-table", status=2).stderr
    assert "ICM 50,30,15,5 from hand 1001" in pokertui("payouts", 7, "50,30,15,5", "--from-hand", 1001).stdout
    found = pokertui_json("leaks")
    assert {each["payoff_unit"]: each["mistakes"] for each in found["findings"]} == {"chips": 1, "cste": 2}
    assert found["ev_lost_cste_bb"] == pytest.approx(-2 * gain((10,) * 3, (2, (1,)), "72o", payouts=(50, 30, 15)))
    assert found["ev_lost_bb"] == pytest.approx(before["ev_lost_bb"] / 3)
    pokertui("payouts", 7, "--remove")
    assert pokertui_json("leaks") == before


def test_one_bounty_marks_its_whole_tournament(leaks):
    won = played(1, [50] * 3, 1, "ff").replace("*** SUMM", "Hero wins the $1 bounty for eliminating X\n*** SUMM")
    found = leaks([played(0, [8] * 3, 0, "f", "AhAd"), won, played(2, [8] * 3, 0, "f", "AhAd", tournament=8)])
    assert (found["findings"][0]["mistakes"], found["not_graded"]["bounty"]) == (1, 1)
    assert [each["bounty"] for each in pokertui_json("hands")] == [True, True, False]


def test_grades_are_kept(leaks, monkeypatch):
    before = leaks(PLANTED[-3:])
    monkeypatch.setattr("pokertui.core.review.grader.chart_for", None)
    assert pokertui_json("leaks") == before


def test_rates_count_their_chances(leaks):
    plays = [(1, ["f", 2.5]), (1, ["f", 1]), (1, "ff"), (3, ["f", 2.5, "f", "f"]), (3, [2.5, "f", "f", 9]), (3, "fff")]
    rates = leaks([*(played(at, [50] * 4, hero, acts) for at, (hero, acts) in enumerate(plays)), CASH])["rates"]
    found = {name: (each["value"], each["sample"]) for name, each in rates["tournament"]["all"].items()}
    assert list(found.values())[:7] == [
        (3 / 6, 6), (2 / 6, 6), (1 / 3, 3), (1 / 2, 2), (1 / 3, 3), (1 / 2, 2), (1 / 6, 6),
    ]  # fmt: skip
    assert rates["tournament"]["UTG"]["vpip"] == {"value": None, "sample": 0}
    assert rates["cash"]["BTN"]["net_bb_per_100"] == {"value": pytest.approx(1800), "sample": 1}


def test_all_in_adjusted_results_agree_with_an_enumeration(leaks):
    rate = leaks([(HERE / "hands/pokerstars.txt").read_text()])["rates"]["tournament"]["all"]["adjusted_bb_per_100"]
    holes, flop, won = [("Ah", "Ad"), ("Qc", "Qd"), ("Kh", "Kd")], ("Ks", "7d", "2c"), []
    for cards in combinations(set(DECK) - {*flop, *sum(holes, ())}, 2):
        hero, *others = (evaluate_cards(*hole, *flop, *cards) for hole in holes)
        won.append(3125 * (hero < min(others)) + 3000 * (hero < others[0]))
    assert rate["value"] == pytest.approx(100 * (np.mean(won) - 2500) / 200)


def test_a_preflop_all_in_is_adjusted_by_its_exact_equity(leaks):
    text = played(0, [10, 10], 0, "aa", "AhAd")
    theirs = text.partition("Player 1: shows [")[2][:5]
    equity = pokertui_json("equity", "AhAd", theirs.replace(" ", ""))["equity"][0]
    assert leaks([text])["rates"]["tournament"]["all"]["adjusted_bb_per_100"]["value"] == pytest.approx(
        2000 * equity - 1000
    )


def test_demo_hands_are_labelled_and_kept_apart():
    assert "generated" in pokertui("hands", "--demo").stderr
    assert (len(pokertui_json("hands", "--demo")), pokertui_json("hands")) == (480, [])
    assert pokertui_json("leaks", "--demo", "--model", "chen")["findings"][0]["position"] in ("BTN", "SB")
    assert pokertui_json("leaks")["hands"] == 0


def flop_of(hand, **changes):
    solution = solved(replace(table_before_flop(hand), **changes))
    return spot_from(Draft(played_spot(hand, solution), "").document.values)


def test_a_flop_becomes_a_spot_whose_tree_holds_the_line_that_was_played():
    spot = flop_of(hand := parse_hand("pokerstars", CASH))
    solution = solved(table_before_flop(hand))
    node = solution.tree.find("fold," * (len(hand.players) - 3) + "raise:2.5,fold,call")
    assert (solution.spot.table.stacks[0], spot.ranges[0]) == (80, solution.range_at(node, len(hand.players) - 1))
    assert (spot.pot, spot.stack, spot.table.positions, spot.board) == (550, 7750, ("BB", "BTN"), parse_cards("Ks7d2c"))
    assert spot.table.preflop_action == "BTN opens 2.5, BB calls"
    assert spot.ranges[1].weights[COMBO_OF[parse_cards("7h2d")]] == 1
    steps = [step for _, step in follow(spot, build_tree(spot), f"{spot.table.line},allin").steps]
    assert [getattr(step, "total", step) for step in steps] == [0, 200, 700, 700, parse_cards("Th")[0], 1000, 7050]


def test_every_demo_flop_becomes_a_spot():
    pokertui("hands", "--demo")
    entries = [each for each in every_hand(Scope(is_demo=True)) if each.facts.is_heads_up_flop]
    assert len(entries) >= 20
    for hand, text in (load_hand(DEMO, each) for each in entries):
        values, spot = tomllib.loads(text), flop_of(hand, max_iterations=1)
        blinds = sum(values["antes"]) + 100 + 2 * 440  # the small blind folds to a raise to 440, which is called
        assert spot.pot == pytest.approx(100 * blinds / 200, abs=0.5)
        after_flop = values["actions"][next(at for at, each in enumerate(values["actions"]) if "db" in each) :]
        assert spot.board == parse_cards(after_flop[0].split()[-1])
        hero = f"p{values['players'].index('Demo hero') + 1} "
        last = max(at for at, each in enumerate(after_flop) if each.startswith(hero))
        steps = [step for _, step in follow(spot, build_tree(spot), spot.table.line).steps]
        assert len(steps) == last - 1
        for step, action in zip(steps, after_flop[1:], strict=False):
            if "db" in action:
                assert (step,) == parse_cards(action.split()[-1])
            elif "cbr" in action:
                assert (step.verb, step.total) == ("bet", pytest.approx(100 * int(action.split()[-1]) / 200, abs=1))
            else:
                assert step.verb in ("check", "call")
    assert not heads_up(parse_hand("pokerstars", (HERE / "hands/pokerstars.txt").read_text()))


def test_seven_drills_in_ten_come_from_leaks_by_their_cost(leaks):
    found = leaks(PLANTED)["findings"]
    dealer, chance = Drills(Filters(trainer="leaks"), NASH), np.random.default_rng(0)
    deals = [dealer.deal(chance) for _ in range(1000)]
    origins, total = Counter(each.origin for each in deals), sum(each["ev_lost_bb"] for each in found)
    assert origins[""] == pytest.approx(300, abs=45)
    for each in found:
        origin = f"From your leak: {each['position']} {each['stack_band']}bb {each['kind']}."
        assert origins[origin] == pytest.approx(700 * each["ev_lost_bb"] / total, abs=45)
    assert {each.decision.spot for each in deals if "BTN" in each.origin} == {"BTN first in, 8bb, 4-max"}


def test_with_no_leaks_every_deal_is_plain():
    dealer, chance = Drills(Filters(trainer="leaks"), CHEN), np.random.default_rng(0)
    assert {dealer.deal(chance).origin for _ in range(30)} == {""}


def test_drills_favour_the_edge_of_the_range():
    advice = chart_for(Table((10, 10)), NASH, ()).advice[1, (0,)]
    close = np.abs(advice.gain) < 0.5
    assert edge_chances(advice)[close].sum() > 2 * DEALT[close].sum()


def test_a_miss_returns_at_growing_intervals(monkeypatch):
    now, chance = [0.0], np.random.default_rng(0)
    monkeypatch.setattr(drills.time, "time", lambda: now[0])

    def deal():
        return Drills(Filters(trainer="leaks"), CHEN).deal(chance)

    decision = deal().decision
    schedule(Scope(CHEN), verdict_on(decision, 1 - decision.best))
    for interval in INTERVALS:
        now[0] += interval - 1
        assert not deal().origin
        now[0] += 1
        again = deal()
        assert again.decision.place == decision.place
        schedule(Scope(CHEN), verdict_on(again.decision, decision.best))
    now[0] += 1e9
    assert (deal().origin, list(INTERVALS)) == ("", sorted(set(INTERVALS)))
