"""Grades, held to what the solvers say on their own pages and to costs that need no solver."""

import os
import sqlite3
from collections import Counter
from pathlib import Path

import pytest

from pokertui.core.history.importing.importer import import_hands
from pokertui.core.history.store.scope import OWN, Scope
from pokertui.core.review import decision_store
from pokertui.core.review.decision_store import grades_of
from pokertui.core.review.one_hand import save_street, solve_hand
from pokertui.core.review.reviewing import Reviewer, is_due
from pokertui.core.review.solving import tasks
from pokertui.core.review.stored_hands import HandReader, waiting_after_flop
from tests.dealer import cash_hand, dealt, tournament_hand
from tests.played import played
from tests.program import pokertui, pokertui_json
from tests.self_play import TABLE, postflop_hands, preflop_hands

DEEP = [100] * 6
FOUR_BET = "2.5 f f f f 11 24 c"  # UTG and the big blind, in a pot that is quick to solve


@pytest.fixture
def reviewed(tmp_path):
    def review(*texts, is_preflop_only=False):
        (path := tmp_path / f"{len(list(tmp_path.glob('*.txt')))}.txt").write_text("".join(texts))
        assert not import_hands([path]).skipped
        assert Reviewer(Scope(), is_preflop_only=is_preflop_only).run()
        found = pokertui_json("review", *["--preflop-only"] * is_preflop_only)
        assert found["graded"] + sum(found["not_graded"].values()) == found["decisions"]
        assert (len(found["grades"]), found["failed"]) == (found["graded"], [])
        assert sum(each["ev_lost_bb"] for each in found["grades"]) == pytest.approx(found["ev_lost_bb"], abs=0.01)
        return found

    return review


def table_evs(line, hand):
    return pokertui_json("preflop", TABLE, "--line", line)["nodes"][0]["action_evs"][hand]


def test_a_preflop_loss_is_the_tables_own_at_any_number_of_seats(reviewed):
    found = reviewed(
        dealt(1, DEEP, 3, "f f f f", {3: "AhAd"}),
        dealt(2, [100] * 4, 1, "f f", {1: "AhAd"}),
        dealt(3, [97, 60, 100, 250, 100, 104, 99, 100, 102], 6, "f f f f f f f", {6: "AhAd"}),
        dealt(4, DEEP, 5, "2.5 f f f f c", {5: "7h2d"}),
        is_preflop_only=True,
    )
    aces, trash = max(table_evs("f,f,f", "AA")), -table_evs("r,f,f,f,f", "72o")[1]
    assert [each["ev_lost_bb"] for each in found["grades"]] == pytest.approx([aces, aces, aces, trash], abs=0.01)
    assert [(each["action"], each["best"]) for each in found["grades"][2:]] == [("fold", "raise:2.5"), ("call", "fold")]
    top, second = found["findings"]
    assert (top["name"], top["spots"], top["played"]["fold"], top["solution"]["raise"]) == (
        *("BTN, first in: folds too much", 3, 1, 1),
    )
    assert (second["name"], second["bb_per_100"]) == (
        "BB, facing an open: calls too much",
        pytest.approx(25 * trash, 0.01),
    )


def test_a_larger_open_is_priced_at_its_real_odds(reviewed):
    """K9o calls 2.5, so the table alone would blame a fold to 4."""
    call = table_evs("f,f,f,r,f", "K9o")[1]
    hands = (dealt(size, DEEP, 5, f"f f f {size / 10} f f", {5: "Kh9d"}) for size in (25, 40))
    usual, large = reviewed(*hands, is_preflop_only=True)["grades"]
    assert usual["ev_lost_bb"] == pytest.approx(call, abs=0.01) != 0
    assert large["evs"][1] == pytest.approx((call + 1.5) / 5.5 * 8.5 - 3, abs=0.01)
    assert (large["ev_lost_bb"], large["less_sure"]) == (0, True)
    assert any("loose" in note for note in large["notes"])


def test_limps_crowds_and_odd_lines_are_all_graded(reviewed):
    found = reviewed(
        dealt(1, DEEP, 0, "c f f f f x", {0: "7h2d"}),
        dealt(2, DEEP, 3, "c c c f", {3: "AhAd"}),
        dealt(3, DEEP, 5, "2.5 c c c c f", {5: "AhAd"}),
        dealt(4, DEEP, 3, "2.5 7.5 f c", {3: "7h2d"}),
        dealt(5, DEEP, 4, "f f f f a", {4: "7h2d"}),
        is_preflop_only=True,
    )
    assert [each["grade"] for each in found["grades"]] == ["Blunder"] * 5
    assert [each["best"] == "fold" for each in found["grades"]] == [True, False, False, True, True]
    sources = [each["notes"][0] for each in found["grades"]]
    assert ["own stacks" in each for each in sources] == [False, False, False, True, True]


@pytest.mark.parametrize(
    ("stacks", "hero", "script", "hole", "best"),
    [
        ([100, 100, 100, 100, 10, 10], 2, "f f a f f f", "Ah7d", "raise"),
        ([100, 100, 100, 10, 100, 100], 4, "f f f a a f", "Ah9d", "call"),
        ([100, 100, 100, 100, 10, 100], 5, "f f f 2.5 a f f", "AsQd", "call"),
    ],
)
def test_all_ins_of_very_different_sizes_are_not_taken_for_equal(reviewed, stacks, hero, script, hole, best):
    (grade,) = reviewed(dealt(1, stacks, hero, script, {hero: hole}))["grades"]
    assert (grade["grade"], "own stacks" in grade["notes"][0]) == ("Blunder", True)
    assert any(action.startswith(best) for action in grade["actions"])


def test_a_grade_is_not_kept_for_a_hand_that_has_another_hero_by_then(tmp_path):
    (tmp_path / "a.txt").write_text(dealt(1, DEEP, 0, "f"))
    import_hands([tmp_path / "a.txt"])
    (matched,) = tasks.plan_hand(HandReader(Scope()).read([1])[0]).matched
    grades = tasks.carry_out(tasks.TableTask(matched.match.table, (matched,)))
    import_hands([tmp_path / "a.txt"], "Player 1")
    decision_store.save_grades(OWN, grades)
    assert (len(grades), grades_of(Scope(), 1)) == (1, {})


def test_a_short_stack_keeps_its_push_fold_grade(reviewed):
    (grade,) = reviewed(played(1, [8, 12, 9, 15], 1, "ff", "AhKh"), is_preflop_only=True)["grades"]
    assert (grade["model"], grade["best"]) == ("pushfold", "allin")
    assert grade["ev_lost_bb"] == pytest.approx(pokertui_json("leaks")["ev_lost_bb"], abs=1e-3)


def test_payouts_are_priced_and_changing_them_drops_the_grades(reviewed):
    """Two of three are paid alike and one is nearly out, so even aces fold to the big stack's shove."""
    text = dealt(1, [1, 60, 30], 2, "f a c", {2: "AhAd"}, tournament=7)
    assert reviewed(text)["grades"][0]["ev_lost_bb"] == 0
    pokertui("payouts", 7, "50,50", "--single-table")
    assert is_due(Scope(), is_preflop_only=True)
    (grade,) = reviewed(text)["grades"]
    assert (grade["best"], grade["grade"], grade["payoff_unit"]) == ("fold", "Blunder", "cste")


def test_folding_the_nuts_on_the_river_loses_the_pot_and_the_bet(reviewed):
    text = dealt(1, DEEP, 5, f"{FOUR_BET} / x x / x x / x 20 f", {5: "AhKh"}, "Qh Jh Th 2c 3d")
    grades = reviewed(text)["grades"]
    assert [each["street"] for each in grades] == ["preflop", "preflop", "flop", "turn", "river", "river"]
    assert grades[-1]["evs"][:2] == pytest.approx([0, 48.5 + 20], abs=0.01)
    assert 68.5 <= grades[-1]["ev_lost_bb"] <= 68.5 + 56
    assert all(each["exploitability_bb"] <= 0.015 * 48.5 for each in grades)
    path, line = save_street(Scope(), 1, max(grades_of(Scope(), 1)), None)
    node = pokertui_json("show", path, "--line", line)
    assert (line.split(":")[0], node["pot"]) == ("check,bet", 68.5)


def test_the_rake_of_a_stake_comes_off_the_pot(reviewed):
    """Five percent, and a pot of 200 shows the cap of 3."""
    others = [
        dealt(at, DEEP, 1, script, rake=0.05) for at, script in enumerate(["2.5 f f f f c"] * 3 + ["a f f f f c"])
    ]
    nuts = dealt(9, DEEP, 5, f"{FOUR_BET} / x x / x x / x 20 f", {5: "AhKh"}, "Qh Jh Th 2c 3d", rake=0.05)
    assert reviewed(*others, nuts)["grades"][-1]["evs"][1] == pytest.approx(68.5 - 3, abs=0.01)
    assert HandReader(Scope()).read([1])[0].rake == (5, 3)


def test_a_hand_outside_the_range_and_a_rare_bet_are_graded_and_marked(reviewed):
    outside = dealt(1, DEEP, 5, f"{FOUR_BET} / x 12 f", {5: "7h2d"}, "7c 7d 2s")
    rare = dealt(2, DEEP, 0, f"{FOUR_BET} / a f", {0: "AhAd"}, "Ac Kd 2s")
    grades = reviewed(outside, rare)["grades"]
    full_house, aces = grades[3], grades[-1]
    assert full_house["ev_lost_bb"] > 0.9 * 60.5
    assert any("outside" in note for note in full_house["notes"])
    assert (aces["less_sure"], aces["grade"], aces["ev_lost_bb"] > 0.9 * 124.5) == (True, "Blunder", True)
    assert any("lose least" in note for note in aces["notes"])


def test_every_other_decision_is_counted_under_its_reason(reviewed):
    found = reviewed(
        dealt(1, DEEP, 5, "2.5 c f f f c"),
        played(2, [40] * 4, 0, "t"),
        dealt(3, DEEP, 0, "f", {0: "AhKd"}).replace("[Ah Kd]", "[?? ??]"),
        played(4, [9] * 4, 1, "af", bounties=[5] * 4, tournament=8),
    )
    assert found["not_graded"] == {"multiway": 3, "away": 1, "bounty": 1} | {"unknown_cards": 1}


def test_a_hand_that_fails_is_listed_stops_nothing_and_is_tried_again(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text(dealt(1, DEEP, 4, "f f f f a") + dealt(2, DEEP, 0, "f") + dealt(3, DEEP, 0, "f"))
    import_hands([tmp_path / "a.txt"])
    with OWN.opened(writing=True) as database:
        database.execute("UPDATE texts SET zstd = x'00' WHERE id = 3")
    with monkeypatch.context() as patch:
        patch.setattr(tasks, "own_table", lambda *_, **__: 1 / 0)
        assert Reviewer(Scope()).run()
    details = [grade.detail for hand in (1, 2, 3) for grade in grades_of(Scope(), hand).values()]
    assert details == [
        "a fault in pokertui: ZeroDivisionError('division by zero')",
        None,
        "its stored text is damaged.",
    ]
    found = pokertui_json("review")
    assert (found["graded"], found["not_graded"]) == (2, {"failed": 1})
    assert found["failed"] == [{"site": "pokerstars", "hand_id": "10003", "reason": "its stored text is damaged."}]


def test_grades_are_kept_until_the_revision_changes(reviewed, monkeypatch):
    reviewed(dealt(1, DEEP, 0, "f"))
    assert not is_due(Scope(), is_preflop_only=False)
    monkeypatch.setattr(decision_store, "revision", lambda: 1)
    assert is_due(Scope(), is_preflop_only=False)
    with sqlite3.connect(OWN.path) as database:
        assert database.execute("SELECT count(*) FROM nodes").fetchone() == (0,)


def test_the_biggest_pots_come_first_but_new_hands_before_them(tmp_path):
    scripts = ["2.5 f f f f c", "2.5 f f f f c / x 20 c", "2.5 f f f f c / x 5 c", "2 f f f f c"]
    (tmp_path / "a.txt").write_text("".join(dealt(at, DEEP, 5, script) for at, script in enumerate(scripts)))
    import_hands([tmp_path / "a.txt"])
    assert [hand for hand, _ in waiting_after_flop(Scope(), 4)] == [4, 2, 3, 1]


def test_one_hand_is_solved_at_its_exact_stacks(reviewed):
    reviewed(dealt(1, [33, 47, 28], 2, "2.7 f f", {2: "AhAd"}))
    solve_hand(Scope(), 1, None)
    ((_, grade),) = grades_of(Scope(), 1).items()
    assert (grade.node.place["values"]["stacks"], grade.node.place["line"]) == ([33, 47, 28], "raise:2.7,fold")


def test_preflop_self_play_loses_nothing_and_a_planted_leak_is_the_top_finding(reviewed, tmp_path, monkeypatch):
    clean = reviewed(preflop_hands(900)[0], is_preflop_only=True)
    assert (clean["graded"], clean["findings"]) == (clean["decisions"], [])
    assert clean["ev_lost_bb"] / clean["hands"] < 0.003  # the table's own target

    def never_calls_an_open(solution, node, action):
        is_leak = solution.tree.actor[node] == 5 and solution.tree.raises[node] == 1
        return solution.tree.children(node)[0] if is_leak and solution.tree.label(action) == "call" else action

    monkeypatch.setenv("POKERTUI_HOME", str(tmp_path / "leaky"))
    text, cost = preflop_hands(900, never_calls_an_open)
    findings = reviewed(text, is_preflop_only=True)["findings"]
    assert findings[0]["name"] == "BB, facing an open: folds too much"
    assert sum(each["ev_lost_bb"] for each in findings) == pytest.approx(cost, rel=0.1)


@pytest.mark.slow
def test_postflop_self_play_loses_less_than_the_solves_error(reviewed):
    hands = [postflop_hands("2.5 f f f f c", "Ks 8d 3h", 12, side, start=20 * side)[0] for side in (0, 1)]
    found = reviewed(*hands)
    after = [each for each in found["grades"] if each["street"] != "preflop"]
    assert found["graded"] == found["decisions"]
    assert not any(each["grade"] == "Blunder" for each in after)
    assert sum(each["ev_lost_bb"] for each in after) < sum(each["exploitability_bb"] for each in after)


@pytest.mark.slow
def test_a_big_blind_who_folds_every_second_call_is_the_top_finding_at_its_cost(reviewed):
    calls = Counter()

    def folds_too_much(view, action):
        if len(view.board) == 3 and view.actions[action].verb == "call" and len(view.line.steps) == 2:
            calls["seen"] += 1
            return 0 if calls["seen"] % 2 else action
        return action

    text, cost = postflop_hands("2.5 f f f f c", "Ks 8d 3h", 40, 0, folds_too_much)
    top = reviewed(text)["findings"][0]
    assert top["name"] == "BB, single-raised pot, facing a flop bet: folds too much"
    assert top["ev_lost_bb"] == pytest.approx(cost, rel=0.25)
    assert top["played"]["fold"] > top["solution"]["fold"]


@pytest.mark.parametrize("hand", [cash_hand, tournament_hand])
def test_every_decision_of_any_hand_is_planned_once(tmp_path, hand):
    (tmp_path / "a.txt").write_text("".join(map(hand, range(300))))
    assert import_hands([tmp_path / "a.txt"]).imported == 300
    for stored in HandReader(Scope()).read(range(1, 301)):
        plan, lines = tasks.plan_hand(stored), stored.text.split("*** HOLE")[1].splitlines()
        moves = [each.played.move for each in (*plan.ungraded, *plan.matched)]
        moves += [each.move for task in (plan.own, plan.postflop) if task for each in task.decisions]
        assert len(set(moves)) == len(moves) == sum(line.startswith("Hero: ") and "shows" not in line for line in lines)


@pytest.mark.slow
@pytest.mark.skipif("POKERTUI_CORPUS" not in os.environ, reason="POKERTUI_CORPUS names a folder of real hands")
def test_nearly_all_decisions_of_real_hands_can_be_graded():
    count = import_hands([Path(os.environ["POKERTUI_CORPUS"])]).imported
    plans = [tasks.plan_hand(stored) for stored in HandReader(Scope()).read(range(1, count + 1))]
    left_out = Counter(
        bool(each.played.street) for plan in plans for each in plan.ungraded if each.reason != "multiway"
    )
    before = sum(len(plan.matched) + len(plan.own.decisions if plan.own else ()) for plan in plans)
    after = sum(len(plan.postflop.decisions) for plan in plans if plan.postflop)
    assert before >= 0.95 * (before + left_out[False])
    assert after >= 0.9 * (after + left_out[True])


def test_a_shove_over_an_all_in_counts_as_the_call_that_it_is(reviewed):
    (finding,) = reviewed(played(1, [8, 10, 10, 12], 3, "affa", "7h2d"))["findings"]
    assert finding["name"] == "BB, facing an all-in: calls too much"
    assert finding["played"] == {"fold": 0, "call": 1, "raise": 0}
