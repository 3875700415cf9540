import pytest

from pokertui.core.pushfold.charts import chart_for
from pokertui.core.pushfold.chen import chen_score, shove_percent, threshold_for
from pokertui.core.pushfold.model import CHEN
from pokertui.core.pushfold.table import Table


def test_scores_worked_by_hand():
    scores = {"AA": 20, "22": 5, "55": 5, "66": 6, "AKs": 12, "AKo": 10, "TT": 10, "75s": 6, "72o": -1, "JTs": 9}
    scores |= {"QJs": 9, "A2o": 5, "32o": 3, "K9s": 6, "T7o": 3}
    assert {hand: chen_score(hand) for hand in scores} == scores


@pytest.mark.parametrize(
    ("left", "stack", "percent"),
    [(1, 10, 58), (2, 4, 72), (3, 0.5, 97), (4, 99, 11), (5, 11, 20), (6, 10, 22), (7, 10, 18)],
)
def test_the_row_follows_the_players_left_and_the_stack_is_interpolated(left, stack, percent):
    assert shove_percent(left, stack) == pytest.approx(percent)


def test_middle_position_at_ten_shoves_236_combos():
    chart = chart_for(Table((10,) * 6), CHEN, ())
    assert (threshold_for(22), round(1326 * chart.advice[0, ()].width)) == (7, 236)
    assert chart.reason((0, ()), 0) == "AA has a Chen score of 20, and the top 22% of the 169 shove from 7."
    assert list(chart.advice) == [(seat, ()) for seat in range(5)]
    assert (chart.ev, chart.nashconv, chart.advice[0, ()].gain) == (None, None, None)


def test_the_ends_of_the_threshold():
    assert (threshold_for(0), threshold_for(100)) == (20, -1)
