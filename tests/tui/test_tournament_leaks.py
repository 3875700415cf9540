"""Imported hands are graded in their tournaments: with bounties, in a field, or not at all."""

import pytest

from pokertui.core.history.store.scope import OWN
from tests.played import played
from tests.program import pokertui, pokertui_json

KNOCKOUT = {"buy_in": "$10+$10+$2"}
STACKS = "--stacks", "30,6,14"


def imported(tmp_path, *hands):
    (tmp_path / "hands.txt").write_text("".join(hands))
    assert pokertui_json("import", tmp_path / "hands.txt")["imported"] == len(hands)


def first_hand(**more):
    """Everyone has the starting stack of 10,000."""
    return played(0, [50] * 3, 0, "f", "7c2d", **more)


def folded_call(**more):
    return played(1, [30, 6, 14], 2, "faf", "Qc9c", **more)


def gain(*flags):
    nodes = pokertui_json("pushfold", *STACKS, *flags)["nodes"]
    return next(node for node in nodes if (node["seat"], node["all_in"]) == (2, [1]))["gain"]["Q9s"]


def test_a_bounty_that_cannot_be_priced_gets_no_grade_until_the_payouts_are_attached(tmp_path):
    imported(tmp_path, folded_call(**KNOCKOUT, bounties=[10, 40, 10]))
    report = pokertui_json("leaks")
    assert (report["graded"], report["not_graded"]["bounty"]) == (0, 1)
    pokertui("payouts", 7, "50,30,20", "--single-table")  # percentages, of a pool that nothing shows
    assert pokertui_json("leaks")["not_graded"]["bounty"] == 1
    pokertui("payouts", 7, "$60, $30", "--single-table")
    wanted = gain("--payouts", "60,30", "--bounties", "10,40,10")
    assert pokertui_json("leaks")["ev_lost_cste_bb"] == pytest.approx(wanted, abs=1e-4)
    assert wanted > gain("--payouts", "60,30") + 0.5
    assert pokertui_json("leaks", "--model", "chen")["graded"] == 0


@pytest.mark.parametrize("shown", [1, 0.5], ids=["the whole bounty is shown", "its cash half is shown"])
def test_the_buy_in_and_the_first_hand_price_bounties_in_chips(tmp_path, shown):
    heads = [shown * each for each in (10, 40, 10)]
    imported(tmp_path, first_hand(**KNOCKOUT, bounties=[10 * shown] * 3), folded_call(**KNOCKOUT, bounties=heads))
    wanted = gain("--bounties", "10,40,10", "--buy-in", "10+10", "--starting-stack", 50)
    assert pokertui_json("leaks")["ev_lost_bb"] == pytest.approx(wanted, abs=1e-4)
    assert pokertui_json("leaks")["findings"][0]["in_bounty_tournaments"] == 1
    assert wanted > gain() + 0.5


def test_a_plain_knockout_is_known_by_a_bounty_that_was_paid_whole(tmp_path):
    first = first_hand(**KNOCKOUT).replace("*** SUMMARY", "Player 2 wins the $10 bounty for eliminating X\n*** SUMMARY")
    imported(tmp_path, first, folded_call(**KNOCKOUT))
    wanted = gain("--buy-in", "10+10", "--starting-stack", 50, "--bounty-cash", 1)
    assert pokertui_json("leaks")["ev_lost_bb"] == pytest.approx(wanted, abs=1e-4)


def test_one_structure_goes_onto_many_tournaments_and_supplies_their_fields(tmp_path):
    others = [played(2, [50] * 3, 0, "f", tournament=8), played(3, [45, 55], 0, "f", tournament=9, buy_in="$3+$1")]
    imported(tmp_path, first_hand(), folded_call(table=2), *others)
    assert "starting stack" in pokertui("payouts", "7,8,9", "--structure", "sng-18", status=2).stderr
    assert "ICM" not in pokertui("payouts").stdout
    listed = pokertui("payouts", "--title", "$10+", "--structure", "sng-18").stdout
    assert listed.count("ICM sng-18 throughout") == 2
    # 18 entrants began with 900 bb. The 850 that are elsewhere would make 51 average stacks, but only 15 can be left.
    wanted = gain("--payouts", "sng-18", "--other-players", 15, "--other-chips", 850)
    assert pokertui_json("leaks")["ev_lost_cste_bb"] == pytest.approx(wanted, abs=1e-4)
    pokertui("payouts", "7,8", "--remove")
    assert pokertui_json("leaks")["ev_lost_bb"] == pytest.approx(gain(), abs=1e-4)


def test_a_spot_that_the_cap_on_all_ins_rules_out_or_distorts_gets_no_grade(tmp_path):
    fourth, third = played(1, [6] * 6, 3, "aaaa", "AcKc"), played(2, [4] * 6, 2, "aaa", "9c8c")
    imported(tmp_path, fourth, third, played(3, [1.5, 2, 2.5, 9], 3, "aaaf", "AcKc"))
    report = pokertui_json("leaks")
    assert (report["not_graded"]["crowded"], report["graded"], report["findings"][0]["kind"]) == (2, 1, "missed call")


@pytest.mark.parametrize(
    ("prizes", "money"), [("65,35", "19.5,10.5"), ("$65, $35", "65,35"), ("66,35", "66,35"), ("0.65,0.35", None)]
)
def test_prizes_beside_bounties_are_money_or_else_shares_of_what_was_paid_in(tmp_path, prizes, money):
    last = played(1, [30, 6, 14], 2, "faf", "Qc9c", **KNOCKOUT, bounties=[10, 40, 10])
    imported(tmp_path, played(0, [50 / 3] * 3, 0, "f", "7c2d", **KNOCKOUT, bounties=[10] * 3), last)
    with OWN.opened(writing=True) as database:  # these stacks are not round, so no hand shows it
        database.execute("UPDATE hands SET starting_stack = 333300")
    pokertui("payouts", 7, prizes, "--single-table")
    report = pokertui_json("leaks")
    wanted = gain("--payouts", money, "--bounties", "10,40,10") if money else 0
    assert (report["ev_lost_cste_bb"], report["not_graded"]["bounty"] > 0) == (
        pytest.approx(wanted, abs=1e-4),
        not money,
    )


def test_a_ladder_from_before_bounties_were_priced_is_not_taken_for_money(tmp_path):
    imported(tmp_path, folded_call(**KNOCKOUT, bounties=[10, 40, 10]))
    with OWN.opened(writing=True) as database:
        database.execute("INSERT INTO payouts VALUES ('pokerstars', '7', '160,110,80', '', '', '')")
    assert pokertui_json("leaks")["not_graded"]["bounty"] == 1


def test_a_structure_that_cannot_be_the_events_is_refused_and_equal_prizes_give_no_grade(tmp_path):
    imported(tmp_path, played(0, [10] * 4, 0, "f", "AhAd"))
    assert "3 entrants" in pokertui("payouts", 7, "--structure", "spin-and-go", status=2).stderr
    assert "Add its entrants" in pokertui("payouts", 7, "--structure", "satellite-10", status=2).stderr
    pokertui("payouts", 7, "satellite-10", "--single-table")
    assert pokertui_json("leaks")["graded"] == 0
