import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.tournament.icm import bubble_factors, check_ladder, equities
from pokertui.core.tournament.payouts import prizes, sample_ladders
from tests import oracle


def equity(stacks, payouts, before=None):
    return equities(np.array([stacks], float), payouts, np.array(before or stacks, float))[0]


@pytest.mark.parametrize(
    ("stacks", "payouts", "published", "digits"),
    [
        ([50, 30, 20], [70, 30], [45.1786, 32.25, 22.5714], 4),
        ([150000, 98750, 45500, 13250], [425, 280, 130, 75], [323.2, 278.12, 195.79, 112.89], 2),
    ],
)
def test_equities_match_published_examples(stacks, payouts, published, digits):
    assert equity(stacks, payouts).round(digits).tolist() == published


@given(st.lists(st.integers(1, 10**6), min_size=2, max_size=6), st.lists(st.integers(1, 999), min_size=1, max_size=6))
def test_equities_match_the_sum_over_every_finishing_order(stacks, payouts):
    payouts = sorted(payouts, reverse=True)[: len(stacks)]
    assert equity(stacks, payouts) == pytest.approx(oracle.icm(stacks, payouts), rel=1e-11)


@pytest.mark.parametrize(("seats", "places"), [(9, 9), (18, 6), (32, 4)])
def test_large_tables_pay_out_everything_and_equal_stacks_equally(seats, places):
    payouts = list(range(places, 0, -1))
    assert equity(list(range(1, seats + 1)), payouts).sum() == pytest.approx(sum(payouts))
    assert equity([7] * seats, payouts) == pytest.approx([sum(payouts) / seats] * seats)


def test_a_seat_that_busts_in_the_money_keeps_the_prize_of_its_place():
    assert equity([80, 0, 20], [50, 30, 20], [50, 30, 20]) == pytest.approx([46, 20, 34])
    assert equity([80, 0, 20], [70, 30], [50, 30, 20])[1] == 0


def test_two_that_bust_together_rank_by_starting_stack_and_equals_share():
    assert equity([100, 0, 0], [50, 30, 20], [50, 20, 30]).tolist() == [50, 20, 30]
    assert equity([100, 0, 0], [50, 30, 20], [50, 25, 25]).tolist() == [50, 25, 25]


def test_bubble_factors_follow_their_definition():
    assert bubble_factors(np.array([50.0, 30, 20]), [100]) == pytest.approx(np.ones((3, 3)))
    # Three equal stacks for two equal prizes: each holds 2/3 of one, and stands to gain 1/3 or lose 2/3.
    assert bubble_factors(np.ones(3), [1, 1]) == pytest.approx(2 - np.eye(3))
    assert np.isnan(bubble_factors(np.ones(2), [1, 1])[0, 1])


@pytest.mark.parametrize(
    ("payouts", "seats", "message"),
    [
        ([30, 50], 3, "place 2 pays 50"),
        ([3, 2, 1], 2, "3 places are paid, but 2 seats"),
        ([0], 2, "nothing is paid"),
        ([1] * 16, 32, r"too costly.* 1,846,943,453 sets.* up to 6 places"),
    ],
)
def test_a_bad_ladder_is_refused_with_its_cause(payouts, seats, message):
    with pytest.raises(PokerError, match=message):
        check_ladder(payouts, seats)


@pytest.mark.parametrize("name", sample_ladders())
def test_a_sample_ladder_is_usable_by_name_and_pays_100_percent(name):
    check_ladder(prizes(name), 10)
    assert sum(prizes(name)) == 100
