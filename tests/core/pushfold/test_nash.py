import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.cards import parse_cards
from pokertui.core.errors import PokerError
from pokertui.core.pushfold import prices
from pokertui.core.pushfold.charts import chart_for
from pokertui.core.pushfold.dealing import deal_orders, two_way_chances
from pokertui.core.pushfold.equilibrium import measured
from pokertui.core.pushfold.model import NASH
from pokertui.core.pushfold.prices import ORDERS
from pokertui.core.pushfold.showdowns import three_way, three_way_path, two_way
from pokertui.core.pushfold.table import Table
from pokertui.core.pushfold.values import Game
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.core.system.samples import sample_folder
from pokertui.core.tournament.tournament import Bounties
from tests.simulation import chart_evs, settled, simulated_evs, simulated_gain

PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text())
FIVE = Table((10, 20, 30, 23, 12), 0.25, payouts=(37.5, 25, 18.75, 12.5, 6.25))
cell = CELL_NAMES.index


def nash(table, *locks):
    return chart_for(table, NASH, locks)


@pytest.mark.parametrize(
    ("first", "second", "equity"), [("AA", "KK", 0.819461), ("AKs", "AKo", 0.524921), ("AKo", "22", 0.473508)]
)
def test_two_way_equities_are_those_of_girvings_enumeration(first, second, equity):
    wins, ties, loses = two_way()[:, cell(first), cell(second)]
    assert (wins + ties / 2) / (wins + ties + loses) == pytest.approx(equity, abs=1e-6)


@pytest.mark.parametrize(
    ("hands", "equities"), [("A2o 88 QJs", [0.24514, 0.369, 0.38586]), ("AA QQ 93o", [0.70739, 0.18304, 0.10957])]
)
def test_three_way_equities_are_near_candypokers_enumeration(hands, equities):
    (basis, core), cells = three_way(), [cell(hand) for hand in hands.split()]
    orders = np.array([np.einsum("pqr,p,q,r", core, *(basis[cells[at]] for at in order)) for order in ORDERS])
    assert orders.reshape(3, 2).sum(axis=1) / orders.sum() == pytest.approx(equities, abs=0.005)


@pytest.mark.slow
def test_the_three_way_table_is_what_its_generator_deals():
    """Over all 169^3 orders, against boards that the shipped table was not made from."""
    with np.load(three_way_path()) as stored:
        basis, core = stored["basis"], stored["core"]
    shipped = np.einsum("pqr,ip,jq,kr->ijk", core, basis, basis, basis, optimize=True)
    # The noise of two separate samples cancels in their product, which leaves the shipped table's own error.
    first, second = (deal_orders(3200, seed) - shipped for seed in (1, 2))
    assert np.sqrt(np.mean(first * second)) < 0.05 * shipped.mean()


def test_the_two_way_table_is_what_its_generator_gives():
    assert np.array([two_way().sum(axis=0), two_way()[0]]) == pytest.approx(np.array(two_way_chances()), abs=1e-15)


def test_the_shipped_tables_are_small():
    assert 0 < sum(path.stat().st_size for path in (sample_folder() / "tables").iterdir()) < 10e6


@pytest.mark.parametrize(
    ("stack", "value", "push", "call"),
    [
        (2, 0.009549, 0.8944, 1.0),
        (5, 0.056201, 0.7148, 0.6207),
        (10, -0.045371, 0.5828, 0.3738),
        (15, -0.127227, 0.4565, 0.2855),
        (20, -0.18319, 0.4024, 0.2173),
    ],
)
def test_heads_up_values_are_those_solved_from_girvings_equities(stack, value, push, call):
    chart = nash(Table((stack, stack)))
    assert chart.ev == pytest.approx((value, -value), abs=1e-4)
    assert [each.width for each in chart.advice.values()] == pytest.approx([push, call], abs=0.01)
    assert chart.converged


def test_wherever_the_published_heads_up_chart_differs_it_costs_under_a_hundredth():
    for stack in np.arange(2, 20.1, 0.5):
        for advice, side in zip(nash(Table((stack, stack))).advice.values(), ("push", "call"), strict=True):
            plays = np.ravel(PUBLISHED[side]) >= stack
            for hand, (low, high) in PUBLISHED["gaps"].items() if side == "push" else ():
                plays[cell(hand)] &= not low < stack < high
            assert np.abs(advice.gain[plays != (advice.gain > 0)]).max(initial=0) < 0.01, (stack, side)


def test_the_five_handed_icm_table_is_near_a_published_one():
    chart = nash(FIVE)
    assert chart.ev == pytest.approx([15.52, 21.2, 24.83, 22.23, 16.22], abs=0.05)
    assert [100 * chart.advice[seat, ()].width for seat in range(4)] == pytest.approx([19.8, 24, 87.3, 100], abs=5)


@pytest.mark.parametrize(
    "table",
    [
        Table((7, 12), bb_ante=1),
        Table((10, 4, 14)),
        Table((3, 9, 0.3, 6), ante=0.125),
        Table((8, 2, 12, 0.7), bb_ante=1),
        Table((6, 6, 15, 3), payouts=(50, 30, 20)),
        FIVE,
        Table((5, 12, 8, 8), bb_ante=1, payouts=(50, 30), bounties=Bounties((40, 10, 10, 25))),
        Table((9, 4, 9), payouts=(100,), bounties=Bounties((20, 20, 20), cash=1)),
    ],
    ids=str,
)
def test_real_cards_give_each_seat_its_ev(table):
    chart = nash(table)
    means, errors = simulated_evs(chart, 300_000)
    assert (np.abs(means - chart_evs(chart)) < 4 * errors + 0.01).all()
    assert chart_evs(chart).sum() == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize("situation", [(0, ()), (1, (0,)), (2, (0,)), (2, (0, 1))])
def test_real_cards_give_each_choice_its_gain(situation):
    real, error, model = simulated_gain(nash(Table((7, 3, 10), ante=0.2)), situation, 300_000)
    assert abs(model - real) < 4 * error + 0.01


@pytest.mark.parametrize(
    "table",
    [
        Table((12, 7, 20, 9, 15, 5, 11), 0.125),
        Table((9, 14, 6, 20, 11, 8, 17, 12, 10), bb_ante=1, payouts=(50, 30, 20)),
    ],
    ids=["seven seats", "nine seats under ICM"],
)
def test_real_cards_give_a_full_table_its_evs_and_its_first_seats_their_gains(table):
    chart = nash(table)
    means, errors = simulated_evs(chart, 100_000)
    assert chart.converged
    assert (np.abs(means - chart_evs(chart)) < 4 * errors + 0.02).all()
    for situation in [(0, ()), (1, (0,))]:  # nobody has folded before these
        real, error, model = simulated_gain(chart, situation, 100_000)
        assert abs(model - real) < 4 * error + 0.02


def test_nashconv_is_what_best_responses_gain():
    """Each seat in turn plays its best response to a rough strategy, and the change in its EV is added up."""
    chart = nash(table := Table((9, 5, 12, 7), payouts=(65, 35)))
    game, total = Game(table), 0
    strategy = np.array([0.9 * chart.advice[each].frequency + 0.02 for each in game.situations])
    now = measured(game, strategy, np.ones((len(strategy), 1), bool))
    for seat in range(4):
        response = np.where(game.actors[:, None] == seat, now.values.gain > 0, strategy)
        total += game.values(response).ev[seat] - now.values.ev[seat]
    assert 0 < total == pytest.approx(now.nashconv, rel=0.02)
    solved = np.array([chart.advice[each].frequency for each in game.situations])
    assert chart.nashconv == pytest.approx(measured(game, solved, np.ones((len(solved), 1), bool)).nashconv)


@pytest.mark.parametrize(
    "table",
    [
        Table((30, 25, 18, 12, 4, 15)),
        Table((30, 25, 18, 12, 4, 15), payouts=(1, 1, 1, 1, 1)),
        Table((30, 25, 18, 12, 4, 15), bb_ante=1, payouts=(25, 25, 25, 25)),
        Table((2,) * 7, ante=0.125),
        Table((20,) * 9),
        Table((23.6, 18.5), 0.125, payouts=(50, 30)),
    ],
    ids=lambda table: f"{table.stacks} {table.payouts}",
)
def test_a_hand_with_a_clear_gain_or_loss_is_played_one_way(table):
    chart = nash(table)
    assert chart.converged
    for advice in chart.advice.values():
        assert (advice.frequency[advice.gain > 0.02] == 1).all()
        assert (advice.frequency[advice.gain < -0.02] == 0).all()


@pytest.mark.parametrize("situation", [(6, ()), (7, ())])
def test_after_many_folds_real_cards_give_a_late_seat_its_gain(situation):
    """Ignoring the folded cards puts these out by 0.25 bb or more."""
    real, error, model = simulated_gain(nash(Table((14, 11, 17, 12, 15, 13, 16, 14, 15), 0.125)), situation, 700_000)
    assert error < 0.03
    assert abs(model - real) < 0.08


def test_tiny_stacks_do_not_shut_out_the_players_behind():
    table = Table((3.7, 0.24, 2.5, 0.1, 5.1, 7.5, 7.4, 4.1), 0.1)
    chart, situation = nash(table), (2, (1,))
    assert (7, (1, 2, 3)) in chart.advice
    real, error, _ = simulated_gain(chart, situation, 100_000, hand=parse_cards("3c2d"))
    gain = chart.advice[situation].gain[cell("32o")]
    assert gain < 0
    assert abs(gain - real) < 4 * error + 0.05


def test_the_cap_distorts_an_overcall_with_short_stacks_behind_and_never_a_table_that_it_cannot_bind():
    crowded = nash(Table((4, 4, 4, 4, 4, 4), bb_ante=1))
    assert crowded.distorted((2, (0, 1))).mean() > 0.5
    assert not crowded.distorted((4, ())).any()
    assert not any(nash(Table((4, 4, 4))).distorted(each).any() for each in nash(Table((4, 4, 4))).advice)


def test_a_bounty_widens_the_calls_of_a_seat_that_covers_it():
    plain = Table((30, 8, 14), payouts=(100,))
    wanted = nash(replace(plain, bounties=Bounties((10, 60, 10))))
    assert wanted.advice[2, (1,)].width > nash(plain).advice[2, (1,)].width + 0.2


def test_a_leaning_scales_every_range_of_one_seat_and_the_others_exploit_it():
    table = Table((10, 10, 10, 10))
    free, leaned = nash(table), chart_for(table, NASH, (), ((3, 0.5),))
    for situation in [each for each in free.advice if each[0] == 3]:
        assert leaned.advice[situation].width == pytest.approx(free.advice[situation].width / 2)
        assert leaned.advice[situation].frequency[cell("AA")] == 1
    assert leaned.advice[2, ()].width > free.advice[2, ()].width + 0.2
    assert leaned.ev[3] < free.ev[3]


def test_against_a_locked_range_the_best_response_is_the_algebras():
    table, hand = Table((10, 10)), cell("72o")
    chart = nash(table, ((1, (0,)), "AA"))
    called = 6 / 1225
    assert chart.advice[0, ()].gain[hand] == pytest.approx(
        1.5 * (1 - called) + called * (20 * 0.118004 - 9.5), abs=1e-4
    )
    assert (chart.advice[0, ()].width, chart.advice[1, (0,)].width) == pytest.approx((1, 6 / 1326))
    with pytest.raises(PokerError, match="no choice"):
        nash(table, ((1, ()), "AA"))


def all_in(table, playing, places):
    put = table.posted + table.behind * np.isin(range(table.seats), playing)
    return [each[0] for each in prices.settled(table, put[None], np.array([playing]), places)]


def test_a_side_pot_a_tie_and_their_knockouts_by_hand():
    table = Table((10, 4, 20, 15), bb_ante=1, payouts=(100,), bounties=Bounties((8, 6, 1, 1)))
    after, taken = all_in(table, (0, 1, 2), np.array([[2, 3, 1], [2, 2, 1], [1, 3, 2], [2, 1, 2]]))
    assert after.tolist() == [[12, 14, 10, 13], [19, 7, 10, 13], [0, 14, 22, 13], [13, 0, 23, 13]]
    # The best hand is not in the pot that holds the first seat's last chips, so the second best takes its bounty.
    assert taken.tolist() == [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 8, 0], [3, 0, 3, 0]]


STACKS = st.lists(st.sampled_from([0.1, 0.4, 0.8, 1, 1.5, 3, 3, 8, 20]), min_size=2, max_size=6)


@given(STACKS, st.sampled_from([(0, 0), (0.125, 0), (0, 1)]), st.randoms())
def test_every_pot_goes_where_the_slow_settlement_sends_it(stacks, antes, random):
    heads = tuple(random.randint(1, 99) for _ in stacks)
    table = Table(tuple(stacks), *antes, payouts=(1,), bounties=Bounties(heads))
    posted_all = {seat for seat in range(table.seats) if not table.behind[seat]}
    playing = sorted(posted_all | set(random.sample(range(table.seats), random.randint(1, table.seats))))
    places = [random.randint(1, 3) if seat in playing else 0 for seat in range(table.seats)]
    found = all_in(table, playing, np.array([[places[seat] for seat in playing]]))
    assert np.vstack(found) == pytest.approx(np.array(settled(table, places)), abs=1e-6)
