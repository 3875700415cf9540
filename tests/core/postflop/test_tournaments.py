import pytest

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import Line, follow
from pokertui.core.postflop.game.payoffs import payoffs
from pokertui.core.postflop.game.tree import build_tree
from pokertui.core.postflop.solution.figures import combo_figures
from pokertui.core.tournament.tournament import required_equity
from tests.games import BUBBLE, at, known, small, solved
from tests.oracle import Oracle

THREE_PAID = {"payouts": [50, 30, 20], "stacks": [40, 55, 30], "seats": [2, 0]}


def strategy_bits(solution):
    return [
        cumulative.tobytes() for dealt in solution.stored_runouts for cumulative in solution.record(dealt).cumulative
    ]


# The figures for the polar river on this bubble are those of ucsandman/postflop.
@pytest.mark.parametrize(
    ("line", "oop_wins", "ip_wins"),
    [
        ("check,check", [3.7425, -3.3721], [-4.0881, 3.166]),
        ("bet,call", [10.4531, -10.9372], [-13.7222, 9.0163]),
        ("bet,allin,call", [16.4213, -20.1316], [-26.545, 14.3842]),
    ],
)
def test_terminals_are_priced_as_another_solver_prices_them(line, oop_wins, ip_wins):
    spot = known("river-polar", tournament=BUBBLE)
    tree = build_tree(spot)
    oop, ip = (payoffs(spot, tree[5], [follow(spot, tree, line).end.node], player)[0] for player in (0, 1))
    assert (*oop, *ip) == pytest.approx((oop_wins[0], 0, ip_wins[0], ip_wins[1], 0, oop_wins[1]), abs=1e-4)


def test_the_polar_river_on_the_bubble_matches_another_solver():
    solution = solved(known("river-polar", tournament=BUBBLE, target_exploitability=0.02, max_iterations=5000))
    assert solution.player_bubble_factors == pytest.approx([1.6165, 1.3996], abs=1e-4)
    assert list(map(required_equity, solution.player_bubble_factors)) == pytest.approx([0.6178, 0.5833], abs=1e-4)
    assert solution.measurement.ev == pytest.approx([-1.133, 0.296], abs=0.03)
    assert solution.measurement.pot_share == pytest.approx([25.412, 35.3722], abs=0.03)


@pytest.mark.parametrize("more", [{}, {"bounties": [9, 20, 31]}, {"bounties": [9, 20, 31], "bounty_cash": 1}], ids=str)
def test_nashconv_matches_the_slow_oracle_with_ties_and_a_bust_in_the_money(more):
    solution = solved(small(tournament=THREE_PAID | more, max_iterations=12))
    ev, gain = Oracle(solution.spot).measure(solution, Line())
    assert (*solution.measurement.ev, *solution.measurement.gain) == pytest.approx((*ev, *gain), abs=1e-4)


def test_other_tables_count_as_more_seats_do_and_are_stored_with_the_solution():
    seated = solved(small(tournament=THREE_PAID | {"stacks": [*THREE_PAID["stacks"], 12, 70]}, max_iterations=12))
    apart = solved(small(tournament=THREE_PAID | {"other_stacks": "12, 70"}, max_iterations=12))
    assert apart.measurement.ev == pytest.approx(seated.measurement.ev, abs=1e-5)
    assert apart.header.spot["tournament"]["other_stacks"] == [12, 70]


def test_a_bust_in_the_money_is_paid():
    table = {"payouts": [50, 30, 20], "stacks": [0, 45, 45], "seats": [0, 1]}
    beaten = small(board="Qs Js Ts 2d 2c", oop_range="77", ip_range="AsKs", effective_stack=0, tournament=table)
    assert solved(beaten).measurement.pot_share[0] == pytest.approx(20, abs=1e-5)  # third prize, with 100 chips in play


def test_only_the_shape_of_a_ladder_matters():
    first, second = (solved(small(tournament=THREE_PAID | {"payouts": p})) for p in ([50, 30, 20], [5000, 3000, 2000]))
    assert strategy_bits(first) == strategy_bits(second) != strategy_bits(solved(small()))


def test_winner_takes_all_gives_the_chip_strategy():
    assert strategy_bits(solved(small(tournament=THREE_PAID | {"payouts": [77]}))) == strategy_bits(solved(small()))


def test_evs_at_a_node_count_from_giving_the_pot_up():
    solution = solved(small(tournament=THREE_PAID))
    slow, view = Oracle(solution.spot), at(solution, "check,check,3c,bet")
    state, reach = slow.state_after(solution, view.line)
    here = view.ranges[1].weight > 0
    evs = slow.values(solution, view.line, state, 1, reach[0])[0][here] / (reach[0] @ slow.apart)[here]
    assert view.ranges[1].ev[here] == pytest.approx(evs + slow.worth(1, 0) - slow.worth(1, -5), abs=1e-4)
    assert [combo.action_evs[0] for combo in combo_figures(view).values()] == pytest.approx([0] * here.sum(), abs=1e-5)


@pytest.mark.parametrize(
    ("table", "keys", "message"),
    [
        ({"payouts": [30, 50]}, {}, "tournament.payouts: place 2"),
        ({"payouts": [4, 3, 2, 1]}, {}, "4 places are paid, but 3 seats"),
        ({"stacks": [40, 0, 30]}, {}, "3 places are paid, but 2 seats"),
        ({"stacks": [40, 55, 31]}, {}, "tournament.stacks: .* has 31, but effective_stack is 30"),
        ({"stacks": [30]}, {}, "2 to 32 seats"),
        ({"stacks": [30] * 33}, {}, "2 to 32 seats"),
        ({"bounties": [1, 2]}, {}, "tournament.bounties: 2 given for 3 seats"),
        ({"other_players": 10_000, "other_chips": 1e6}, {}, "tournament.other_players: .*limit is 10,000"),
        ({"stacks": [40, -1, 30]}, {}, "from 0"),
        ({"seats": [2, 2]}, {}, "two different seats"),
        ({"seats": [2, 3]}, {}, "tournament.seats: expected a number from 0 to 2"),
        ({"payouts": "sng9max"}, {}, "Did you mean 'sng-9max'"),
        ({"prizes": [1]}, {}, "unknown key"),
        ({}, {"rake": {"percent": 5}}, "not raked"),
    ],
)
def test_a_bad_tournament_is_refused_with_its_cause(table, keys, message):
    with pytest.raises(PokerError, match=message):
        small(tournament=THREE_PAID | table, **keys)
