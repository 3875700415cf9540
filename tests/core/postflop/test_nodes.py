import numpy as np
import pytest

from pokertui.core.cards import parse_combo
from pokertui.core.postflop.solution.figures import absence, combo_figures, node_figures, runout_figures
from tests import oracle
from tests.games import at, every_street, small, solved


@pytest.fixture(scope="module")
def turn():
    return solved(small(rake={"percent": 5}, max_iterations=15))


@pytest.fixture(scope="module")
def flop():
    keys = {"oop_range": "AA,KQs,98s", "ip_range": "JJ,AQo", "sizings": every_street(bet="50"), "max_iterations": 10}
    return solved(small(board="Jh Th 4h", **keys))


def check_node(solution, line):
    slow, view = oracle.Oracle(solution.spot), at(solution, line)
    state, reach = slow.state_after(solution, view.line)
    for me, hands in enumerate(view.ranges):
        met = reach[0] @ slow.apart if me else slow.apart @ reach[1]
        here = (reach[me] > 0) & (met > 0)
        values = slow.values(solution, view.line, state, me, reach[1 - me])[0]
        assert hands.reach == pytest.approx(reach[me])
        # The oracle's reach comes from 16-bit frequencies and the stored EVs from exact ones: rare lines feel that.
        rounding = len(view.line.steps) * 0.5 / 65535 * slow.weights[1 - me].sum() / met[here]
        error = hands.ev[here] - (values[here] / met[here] + 5 + state.put[me] / 100)
        assert (np.abs(error) <= 1e-3 + 35 * rounding).all()
        assert np.isnan(hands.ev[~here]).all()


@pytest.mark.parametrize(
    "line", ["", "check,bet", "bet,allin", "bet,fold", "bet,call", "bet,allin,call,Ah", "check,bet,call,Ts,bet"]
)
def test_evs_at_any_node_match_the_slow_oracle(turn, line):
    check_node(turn, line)


@pytest.mark.parametrize("line", ["bet,call,As", "check,check,Kd,bet", "bet,call,Qs,check,check,Qd,check"])
def test_runouts_that_are_stored_as_a_twin_read_correctly(flop, line):
    check_node(flop, line)


@pytest.mark.parametrize("name", ["turn", "flop"])
def test_the_root_agrees_with_the_final_report(name, request):
    solution = request.getfixturevalue(name)
    figures = node_figures(at(solution))
    assert figures.ev == pytest.approx(solution.measurement.pot_share, abs=1e-3)
    assert figures.equity == pytest.approx(solution.header.equity, abs=1e-6)


def test_folding_is_worth_zero_and_a_hands_ev_is_the_mean_of_its_actions(turn):
    for combo in combo_figures(at(turn, "check,bet")).values():
        assert combo.action_evs[0] == pytest.approx(0, abs=1e-5)
        assert combo.ev == pytest.approx(np.dot(combo.strategy, combo.action_evs), abs=1e-5)


def test_frequencies_weigh_each_combo_by_the_opponents_hands_it_can_meet(turn):
    slow, view = oracle.Oracle(turn.spot), at(turn, "check")
    _, reach = slow.state_after(turn, view.line)
    weight = reach[1] * (reach[0] @ slow.apart)
    assert node_figures(view).frequencies == pytest.approx(view.strategy @ weight / weight.sum(), abs=1e-6)


def test_a_chance_node_is_worth_the_mean_of_its_runouts(flop):
    chosen, view = np.arange(1326) == parse_combo("KsQs"), at(flop, "bet,call")
    place = flop.spot.combos[0].tolist().index(parse_combo("KsQs"))
    after = [each.ranges[0] for _, each in view.runouts() if each.ranges[0].present[place]]
    mean = np.average([each.ev[place] for each in after], weights=[each.weight[place] for each in after])
    assert (len(runout_figures(view, chosen)), len(after)) == (49, 47)
    assert node_figures(view, chosen).ev[0] == pytest.approx(mean, abs=1e-3)


def test_a_blocked_combo_is_absent_rather_than_zero(turn):
    view = at(turn, "check,check,Ah")
    assert "AhKh" not in combo_figures(view)
    assert "blocks" in absence(view, np.arange(1326) == parse_combo("AhKh"))
    assert "not in OOP's range" in absence(view, np.arange(1326) == parse_combo("7c3d"))


@pytest.mark.parametrize("keep", [4, 5])
def test_a_hand_that_blocks_all_but_a_sliver_has_its_own_ev(keep):
    """With no bets, a hand's EV is its equity in the pot. AhAc meets only JhJd, and has 87.5%."""
    ranges = {"oop_range": "AhAc,QhQc", "ip_range": "AhKc,AcTc,JhJd:0.0000001"}
    root = at(solved(small(board="Ks9s4s2s", starting_pot=100, sizings={}, **ranges), keep=keep))
    assert combo_figures(root)["AhAc"].ev == pytest.approx(87.5, abs=1e-3)


@pytest.mark.parametrize("line", ["", "check,check,2s", "check,check,2s,check"])
def test_slivers_of_any_size_are_right_on_every_street_of_a_flop(line):
    ranges = {"oop_range": "AhAc,QhQc,AhJc", "ip_range": "AhKc,AcTc,JhJc:0.00001,7h7d:0.0000000000001"}
    view = at(solved(small(board="Ks9s4s", starting_pot=100, sizings={}, **ranges)), line)
    for hands in view.ranges:
        assert hands.ev == pytest.approx(100 * hands.equity, abs=0.01)


def test_a_sliver_is_right_with_betting_too():
    """Its EV before the river is the mean of those on each river, which are worked out with no subtraction."""
    keys = {"board": "Ks9s4s2s", "oop_range": "AhAc,QhQc", "sizings": {"turn": {"bet": "50"}, "river": {"bet": "100"}}}
    solution = solved(small(ip_range="AhKc,AcTc,JhJd:0.0000001", **keys))
    chance = at(solution, "check,check")
    place = list(solution.spot.combos[0]).index(parse_combo("AhAc"))
    evs = [after.ranges[0].ev[place] for _, after in chance.runouts()]
    assert chance.ranges[0].ev[place] == pytest.approx(np.nanmean(evs), abs=1e-3)
