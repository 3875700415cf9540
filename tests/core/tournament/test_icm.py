import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.tournament.field import Field
from pokertui.core.tournament.icm import prize_equities
from pokertui.core.tournament.payouts import check_ladder
from pokertui.core.tournament.saved import sample_structures
from pokertui.core.tournament.structure import structure_of
from pokertui.core.tournament.tournament import Bounties, Tournament
from tests import oracle
from tests.simulation import harville


def equity(stacks, payouts, before=None):
    return prize_equities(np.array([stacks], float), np.array(before or stacks, float), payouts)[0]


def bubble_factors(stacks, payouts):
    return Tournament(tuple(payouts)).bubble_factors(stacks)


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
    assert equity(stacks, payouts) == pytest.approx(oracle.icm(stacks, payouts), rel=1e-9)


@pytest.mark.parametrize(("seats", "places"), [(9, 9), (18, 6), (32, 4)])
def test_large_tables_pay_out_everything_and_equal_stacks_equally(seats, places):
    payouts = list(range(places, 0, -1))
    assert equity(list(range(1, seats + 1)), payouts).sum() == pytest.approx(sum(payouts))
    assert equity([7] * seats, payouts) == pytest.approx([sum(payouts) / seats] * seats)


def test_a_seat_that_busts_in_the_money_keeps_the_prize_of_its_place():
    assert equity([80, 0, 20], [50, 30, 20], [50, 30, 20]) == pytest.approx([46, 20, 34])
    assert equity([80, 0, 20], [70, 30], [50, 30, 20])[1] == 0


def test_two_that_bust_together_rank_by_starting_stack_and_equals_share():
    assert equity([100, 0, 0], [50, 30, 20], [50, 20, 30]) == pytest.approx([50, 20, 30], rel=1e-12)
    assert equity([100, 0, 0], [50, 30, 20], [50, 25, 25]) == pytest.approx([50, 25, 25], rel=1e-12)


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
    ],
)
def test_a_bad_ladder_is_refused_with_its_cause(payouts, seats, message):
    with pytest.raises(PokerError, match=message):
        check_ladder(payouts, seats)


@pytest.mark.parametrize("name", sample_structures())
def test_a_shipped_structure_is_usable_by_name_and_pays_100_percent(name):
    structure = structure_of(name.upper())
    assert (sum(structure.payouts), structure.unit) == (pytest.approx(100), "percent")


@pytest.mark.parametrize("seed", range(6))
def test_a_field_matches_the_exact_method_over_subsets(seed):
    random = np.random.default_rng(seed)
    stacks = np.exp(random.normal(8, [0.3, 1, 3][seed % 3], 13))
    payouts = tuple(np.sort(random.random(random.integers(1, 14)))[::-1])
    found = Tournament(payouts, Field.of_stacks(tuple(stacks[4:]))).equities(stacks[:4])
    assert found == pytest.approx(harville(stacks, payouts)[:4], rel=1e-9)


@pytest.mark.parametrize("players", [200, 2000])
def test_a_linear_ladder_matches_its_closed_form(players):
    """With prizes n, n - 1, ..., 1, a player gets 1, and 1 more for each other that it outlasts."""
    stacks = np.arange(1.0, players + 1)
    table, others = stacks[[0, players // 2, -1]], np.delete(stacks, [0, players // 2, players - 1])
    found = Tournament(tuple(stacks[::-1]), Field.of_stacks(tuple(others))).equities(table)
    assert found == pytest.approx([0.5 + (each / (each + stacks)).sum() for each in table], rel=1e-10)


def test_a_field_of_10_000_that_is_given_by_its_chips_keeps_them_all_and_matches_the_closed_form():
    field, table = Field(9998, 3e8), np.array([4e3, 9e4])
    stacks, counts = field.groups()
    assert (counts.sum(), stacks @ counts) == (9998, pytest.approx(3e8))
    everyone = np.append(np.repeat(stacks, counts), table)
    found = Tournament(tuple(range(10_000, 0, -1)), field).equities(table)
    assert found == pytest.approx([0.5 + (each / (each + everyone)).sum() for each in table], rel=1e-10)


def test_progressive_bounties_match_holdemresources():
    stacks = np.array([160_300, 245_000, 272_600, 66_500, 347_700, 87_500.0])
    event = Tournament((1182, 1182, 896, 679, 514, 390), None, Bounties((50, 250, 400, 252, 442, 496)))
    assert event.equities(stacks) == pytest.approx([1049.27, 1290.18, 1360.26, 704.23, 1536.47, 792.58], abs=0.05)


@pytest.mark.parametrize(("cash", "factor"), [(0.5, 130 / (130 + 15 / 3)), (1, 130 / (130 + 30 / 3))])
def test_a_knockout_pays_its_cash_and_takes_that_much_from_the_pool(cash, factor):
    """Winner takes 300, and three equal stacks carry 30 each. The winner's two thirds of the pool lose the cash."""
    event = Tournament((300,), None, Bounties((30, 30, 30), cash))
    assert event.bubble_factors(np.ones(3))[0, 1] == pytest.approx(factor)


def test_the_other_tables_carry_the_average_bounty_unless_their_total_is_given():
    stacks, field = np.array([10.0, 30]), Field(6, 160)
    plain = Tournament((100,), field).equities(stacks)
    for elsewhere, pool in [(None, 8 * 15), (10, 40)]:
        found = Tournament((100,), field, Bounties((10, 20), elsewhere=elsewhere)).equities(stacks)
        assert found - plain == pytest.approx(stacks / 200 * pool)
