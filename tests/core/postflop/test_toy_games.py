"""Games with a closed form, played as hold'em spots through the real kernels.

Three exact pairs in both ranges block only themselves, which is how a three-card deck deals.
"""

import pytest

from pokertui.core.postflop.solution.figures import combo_figures
from tests.games import at, every_street, known, small, solved

ACE, KING, QUEEN = "AsAh", "KsKh", "QsQh"


def three_cards(pot, bet, bettors, **keys):
    hands = f"{ACE},{KING},{QUEEN}"
    sizings = {seat: {"river": {"bet": "a"}} for seat in bettors}
    game = {"oop_range": hands, "ip_range": hands, "starting_pot": pot, "effective_stack": bet, "sizings": sizings}
    return solved(small(board="2c 3d 7c 8d Tc", max_iterations=4000, **game, **keys))


def aggression(solution, line):
    """How often each combo takes the last action: a bet, or a call."""
    return {name: combo.strategy[-1] for name, combo in combo_figures(at(solution, line)).items()}


@pytest.mark.parametrize(
    "schedule", [{}, {"alpha": 1.5, "beta": 0, "gamma": 2, "blend": 0}, {"regret_floor": True, "blend": 0}]
)
def test_kuhn_poker_is_worth_minus_one_eighteenth(schedule):
    solution = three_cards(2, 1, ["oop", "ip"], **schedule)
    assert solution.measurement.ev == pytest.approx((-1 / 18, 1 / 18), abs=2e-5)
    assert solution.measurement.exploitability < 5e-4
    opening = aggression(solution, "")
    assert (opening[ACE], opening[KING]) == pytest.approx((3 * opening[QUEEN], 0), abs=0.01)
    assert aggression(solution, "check") == pytest.approx({ACE: 1, KING: 0, QUEEN: 1 / 3}, abs=0.01)
    assert aggression(solution, "bet") == pytest.approx({ACE: 1, KING: 1 / 3, QUEEN: 0}, abs=0.01)


@pytest.mark.parametrize("bet", [1, 2.5, 4.14, 8])
def test_the_akq_game_matches_its_closed_form(bet):
    solution, s = three_cards(10, bet, ["ip"]), bet / 10
    # The bluffs make the king indifferent; the calls, with the ace's, make the queen indifferent.
    bluff, call = s / (1 + s), (1 - s) / (1 + s)
    assert aggression(solution, "check") == pytest.approx({ACE: 1, KING: 0, QUEEN: bluff}, abs=0.005)
    assert aggression(solution, "check,bet") == pytest.approx({ACE: 1, KING: call, QUEEN: 0}, abs=0.005)
    assert solution.measurement.ev[1] == pytest.approx(bet * call / 6, abs=2e-4)


@pytest.mark.parametrize("bet", [10, 15])
def test_the_akq_game_is_worth_nothing_once_the_bet_reaches_the_pot(bet):
    solution = three_cards(10, bet, ["ip"])
    assert solution.measurement.ev[1] == pytest.approx(0, abs=2e-4)
    assert aggression(solution, "check,bet")[KING] == pytest.approx(0, abs=0.005)
    # At exactly the pot a bluff breaks even, and any rate that leaves the king folding will do.
    assert aggression(solution, "check")[QUEEN] <= (0.505 if bet == 10 else 0.005)


def test_the_polar_river_matches_hand_algebra():
    solution = solved(known("river-polar", target_exploitability=0.005, max_iterations=20_000))
    bets, calls = aggression(solution, ""), aggression(solution, "bet")
    # A pot-size bet carries one bluff for two value hands: 1.5 of the 8 combos of air beside 3 sets.
    assert [share for name, share in bets.items() if name[0] == "K"] == pytest.approx([1] * 3, abs=0.005)
    assert sum(share for name, share in bets.items() if name[0] == "A") == pytest.approx(1.5, abs=0.01)
    folds = at(solution, "bet").strategy[0]
    assert (len(calls), folds.mean()) == pytest.approx((12, 0.5), abs=0.005)
    # Each set wins the pot and half a bet, and air wins nothing.
    assert solution.measurement.pot_share[0] == pytest.approx(3 * 15 / 11, abs=1e-3)


@pytest.mark.parametrize("board", ["Qs Js Ts", "Qs Js Ts 2d", "Qs Js Ts 2d 2c"])
@pytest.mark.parametrize("seat", [0, 1])
def test_an_unbeatable_hand_is_worth_exactly_the_pot(board, seat):
    ranges = dict(zip(("oop_range", "ip_range")[:: 1 - 2 * seat], ("AsKs", "99-77,AhKh"), strict=True))
    checked = solved(small(board=board, sizings={}, max_iterations=1, **ranges))
    assert checked.measurement.pot_share[seat] == pytest.approx(10, abs=1e-5)
    played = solved(small(board=board, sizings=every_street(bet="50"), max_iterations=100, **ranges))
    assert played.measurement.pot_share[seat] == pytest.approx(10, abs=1e-4)
    assert played.header.equity[seat] == pytest.approx(1)
