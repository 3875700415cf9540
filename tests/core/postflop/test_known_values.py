"""Whole solves against figures from other solvers."""

import pytest

from pokertui.core.postflop.solution.figures import node_figures
from tests.games import KNOWN, at, known, solved

SLOW = {"flop-3bet", "flop-3bet-raked", "flop-single-raised", "flop-830k"}


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in KNOWN])
def test_evs_and_equities_match_other_solvers(name):
    expected = KNOWN[name]
    solution = solved(known(name, target_exploitability=expected["solve_to"], max_iterations=5000))
    measured = solution.measurement
    assert solution.converged
    assert measured.pot_share == pytest.approx(expected["pot_share"], abs=expected["within"] / 100 * measured.pot)
    if "equity" in expected:
        assert solution.header.equity == pytest.approx(expected["equity"], abs=1e-5)
    if "root_bet" in expected:
        assert node_figures(at(solution)).frequencies[1] == pytest.approx(expected["root_bet"], abs=0.01)


def test_the_papers_schedule_converges_at_the_pace_of_another_implementation():
    solution = solved(known("turn-small-paper", target_exploitability=0, max_iterations=200), report_every=100)
    at_100, at_200 = (each.percent_of_pot for each in solution.header.measurements)
    assert at_100 == pytest.approx(0.40, abs=0.05)
    assert 0.11 < at_200 < 0.16


@pytest.mark.slow
def test_exploitability_falls_tenfold_on_830k_nodes_while_the_evs_sum_to_zero():
    measurements = solved(known("flop-830k"), report_every=10).header.measurements
    assert measurements[-1].exploitability < measurements[0].exploitability / 10
    assert [sum(each.ev) for each in measurements] == pytest.approx([0] * len(measurements), abs=1e-5)
