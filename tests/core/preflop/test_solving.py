"""The solver and its model, against push/fold, a slow best response, real deals and HoldemResources."""

import os
from dataclasses import replace

import numpy as np
import pytest

from pokertui.core.cards import COMBO_CARDS
from pokertui.core.preflop.game.betting import FOLD
from pokertui.core.preflop.model.flops import GAIN, MIDDLE_STAKE, PotKind, tables_for
from pokertui.core.preflop.opening import read_table
from pokertui.core.preflop.solving import solve_preflop
from pokertui.core.preflop.spotfile.keys import spot_from
from pokertui.core.pushfold.nash import solve_table
from pokertui.core.pushfold.showdowns import two_way
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF
from tests.preflop import COMBOS, against_export, chips_won, dealt_endings, solved_table
from tests.simulation import harville

ALL_IN_TABLES = [
    {"stacks": [10, 10]},
    {"stacks": [12, 5, 20], "ante": 0.125},
    {"stacks": [15] * 9, "bb_ante": 1},
    {"stacks": [10, 20, 30, 23, 12], "bb_ante": 1, "payouts": [50, 30, 20]},
    {"stacks": [2, 14, 2.5, 9, 20, 0.7], "payouts": [500, 300], "bounties": [80, 40, 40, 120, 60, 40]},
]


@pytest.mark.parametrize("keys", ALL_IN_TABLES, ids=str)
def test_a_tree_of_all_ins_agrees_with_push_fold(keys):
    solution = solved_table(**keys, tree="push-fold")
    chart = solve_table(table := solution.spot.table)
    evs, stacks = np.array(chart.ev), np.array(table.stacks)
    if table.payouts:
        evs = (evs - table.tournament.equities(stacks)) / table.tournament.chip_value(stacks)
    assert solution.summary.ev == pytest.approx(evs, abs=0.01)
    assert np.abs(solution.evs[2] - chart.advice[0, ()].gain) @ COMBOS / 1326 < 0.03
    assert solution.label == "solved with no play after the flop"


TABLES = [
    {"stacks": [100, 100, 100], "rake": {"percent": 5, "cap": 3}},
    {"stacks": [300, 40, 7, 120], "straddle": 2, "ante": 0.2, "rake": {"percent": 4, "without_flop": True}},
    {"stacks": [25, 12, 40, 2], "bb_ante": 1, "payouts": [50, 30, 20]},
    {"stacks": [25, 12, 40], "payouts": [500, 300], "bounties": [100, 50, 200]},
    {"stacks": [30, 20, 25, 14], "blinds": "0/1", "tree": {"max_players": 4}},
    {"stacks": [2, 2]},
]


@pytest.mark.parametrize("keys", TABLES, ids=str)
def test_it_converges_and_the_evs_add_up_to_minus_the_rake(keys):
    solution = solved_table(**keys)
    assert solution.converged
    assert solution.nashconv <= 0.003 * len(keys["stacks"])
    assert sum(solution.summary.ev) == pytest.approx(-solution.summary.rake, abs=1e-4)
    assert (solution.summary.rake > 0) == ("rake" in keys)
    assert np.isfinite(solution.evs).all()
    assert solution.reach[solution.tree.endings].sum() == pytest.approx(1)


def test_a_capped_rake_is_its_cap_on_every_flop_and_nothing_otherwise():
    solution = solved_table(stacks=[60, 60, 60], rake={"percent": 10, "cap": 0.2})
    endings = solution.tree.endings
    flops = solution.reach[endings][solution.tree.live[endings].sum(axis=1) > 1].sum()
    assert sum(solution.summary.ev) == pytest.approx(-0.2 * flops, abs=1e-4)


def slow_values(solution, hero, best):
    """Heads-up and for chips: [node, hand] counterfactual values by plain recursion, and [node, hand] weights met."""
    tree, (wins, ties, loses), values, met = solution.tree, two_way(), {}, {}
    deals = wins + ties + loses

    def walk(node, reach):
        met[node], put = deals @ reach[1 - hero], tree.put[node]
        if tree.child_count[node]:
            actor, children = tree.actor[node], tree.children(node)
            below = [
                walk(
                    each, [r * (solution.strategy[each] + 1e-9) if seat == actor else r for seat, r in enumerate(reach)]
                )
                for each in children
            ]
            mixed = (solution.strategy[children] * below).sum(axis=0)
            values[node] = sum(below) if actor != hero else np.max(below, axis=0) if best else mixed
        elif tree.verb[node] == FOLD:
            values[node] = met[node] * (-put[hero] if tree.mover[node] == hero else put[1 - hero])
        else:
            shares, pot = (wins + ties / 2) / deals, 2 * put.min()
            if behind := min(solution.spot.table.stacks) - put.min():
                kind = PotKind(behind / pot, {1: 0, 0: 1, -1: None}[tree.raiser[node]])
                shares = shares + tables_for(kind, COMBOS * np.array(reach[::-1]))[GAIN]  # the big blind is OOP
            values[node] = (deals * (pot * (shares if hero else 1 - shares.T) - pot / 2)) @ reach[1 - hero]
        return values[node]

    walk(0, [np.ones(169)] * 2)
    return values, met


@pytest.mark.parametrize("limit", [40, 2000])
def test_heads_up_figures_are_those_of_a_slow_best_response(limit):
    solution = solved_table(stacks=[40, 55], max_iterations=limit, tree={"allin_within": 4})
    for hero in (0, 1):
        (played, met), (best, _) = (slow_values(solution, hero, best) for best in (False, True))
        assert solution.summary.ev[hero] == pytest.approx(played[0].sum(), abs=0.002)
        assert solution.summary.gains[hero] == pytest.approx((best[0] - played[0]).sum(), abs=0.001, rel=0.05)
        for node in np.flatnonzero((solution.tree.mover == hero) & (solution.reach[solution.tree.parent] > 0.02)):
            if not solution.is_rare(node):
                evs = played[node] / met[node] + solution.tree.put[solution.tree.parent[node], hero]
                assert np.abs(solution.evs[node] - evs) @ COMBOS / 1326 < 0.03
    assert solution.converged == (limit > 40)


NO_FLOPS = {"open": 2.2, "limp": "none", "cold_call": "none", "allin_threshold": 30}
NO_FLOPS |= dict.fromkeys(["three_bet_ip", "three_bet_oop", "squeeze_ip", "squeeze_oop"], "a")


def test_each_action_is_as_frequent_as_with_real_cards():
    solution, deals = solved_table(stacks=[20] * 6, bb_ante=1), 400_000
    tree, counts = (
        solution.tree,
        np.bincount(dealt_endings(solution, deals)[1], minlength=len(solution.tree)).astype(float),
    )
    for level in reversed(tree.levels):
        np.add.at(counts, tree.parent[level], counts[level])
    nodes = np.flatnonzero(counts[tree.parent] > 5000)[1:]
    shares, seen = solution.frequencies[nodes], counts[tree.parent[nodes]]
    assert len(nodes) > 80
    assert (np.abs(counts[nodes] / seen - shares) < 4 * np.sqrt(shares * (1 - shares) / seen) + 0.002).all()


def test_each_seats_ev_is_that_of_real_showdowns_with_side_pots():
    solution = solved_table(stacks=[9, 9, 4, 9], ante=0.2, tree=NO_FLOPS | {"max_players": 4})
    has_flop = (solution.tree.live & (solution.behind(slice(None)) > 0)).sum(axis=1)[solution.tree.endings] > 1
    assert solution.reach[solution.tree.endings][has_flop].sum() < 0.02
    won = np.array([chips_won(solution, *deal) for deal in zip(*dealt_endings(solution, 60_000), strict=True)])
    assert (np.abs(won.mean(axis=0) - solution.summary.ev) < 3.5 * won.std(axis=0) / len(won) ** 0.5 + 0.005).all()


def test_a_hands_equity_among_four_is_near_that_of_real_showdowns():
    ranges = ["77+,ATs+,AJo+,KQs", "22+,A2s+,ATo+,KTs+,QJs", "TT+,AQs+,AKo"]
    lines = ["", "allin", "allin,call"]
    locks = [{"line": line, "ranges": {"allin": hands}} for line, hands in zip(lines, ranges, strict=True)]
    for hand in ("65s", "KJo", "QQ"):
        last = {"line": "allin,call,call", "freqs": {"call": 1}}
        solution = solved_table(
            stacks=[10] * 4, tree={"template": "push-fold", "max_players": 4}, locks=[*locks, last], max_iterations=1
        )
        node, random = solution.tree.find("allin,call,call,call"), np.random.default_rng(0)
        weights = [solution.range_at(node, seat).weights for seat in range(3)] + [
            1.0 * (np.array(CELL_NAMES)[CELL_OF] == hand)
        ]
        won = []
        for combos in zip(*(random.choice(1326, 9000, p=each / each.sum()) for each in weights), strict=True):
            if len(set(cards := COMBO_CARDS[list(combos)].ravel())) == 8:
                board = random.choice(np.setdiff1d(np.arange(52), cards), 5, replace=False)
                won.append(chips_won(solution, np.concatenate([board, cards]), node)[3])
        assert (solution.evs[node, CELL_NAMES.index(hand)] - 1) / 40 == pytest.approx(np.mean(won) / 40, abs=0.03)


def test_under_icm_a_flop_is_priced_by_the_spread_of_its_stakes():
    stacks, prizes = np.array([30.0, 20, 45]), [50, 30, 20]
    solution = solved_table(stacks=stacks.tolist(), payouts=prizes)
    node = solution.tree.find("raise,fold,call")
    ranges = COMBOS * np.array([solution.weights(node, seat) for seat in (2, 0)])
    gain, middle, all_in = tables_for(PotKind(28 / 4.5, 1), ranges)
    (wins, ties, loses), hand = two_way(), CELL_NAMES.index("KQo")
    met = (wins + ties + loses)[hand] * solution.weights(node, 0)
    share, *chances = (
        (each[hand] @ met) / met.sum() for each in (gain + (wins + ties / 2) / (wins + ties + loses), middle, all_in)
    )
    chances, stakes = np.array([1 - sum(chances), *chances]), 2.25 + 28 * np.array([0, MIDDLE_STAKE, 1])
    winning = 0.5 + (share - 0.5) * 4.5 / (2 * chances @ stakes)

    def worth(net):
        return harville([30.25 + 1e-9 - net, 19.5, 45.25 + net], prizes)[2] * stacks.sum() / 100

    spread = chances @ [winning * worth(stake) + (1 - winning) * worth(-stake) for stake in stakes] - worth(-1.25)
    assert solution.evs[node, hand] == pytest.approx(spread, abs=0.03)
    assert spread < worth((share - 0.5) * 4.5) - worth(-1.25) - 2 * 0.03  # so the spread is what was tested


def test_the_result_is_the_same_on_any_number_of_threads():
    spot = spot_from({"stacks": [40, 25, 60, 33, 18], "bb_ante": 1, "payouts": [50, 30, 20], "max_iterations": 40})
    first, *others = (solve_preflop(spot, threads) for threads in (1, 2, 5))
    for other in others:
        assert np.array_equal(first.strategy, other.strategy)
        assert np.array_equal(first.evs, other.evs)
        assert (first.summary.ev, first.summary.gains) == (other.summary.ev, other.summary.gains)


def test_a_lock_is_kept_and_exploited():
    folding = {"line": "raise", "freqs": {"fold": 1}}
    solution = solved_table(
        stacks=[30, 30], locks=[folding, {"line": "", "hands": "AA", "freqs": {"fold": 0.25, "raise": 0.75}}]
    )
    raised = solution.strategy[node := solution.tree.find("raise")]
    assert (raised[0], raised[CELL_NAMES.index("72o")], solution.frequencies[solution.tree.children(node)[0]]) == (
        0.75,
        1,
        1,
    )
    assert solution.evs[node, CELL_NAMES.index("72o")] == pytest.approx(1.5, abs=0.01)
    assert solution.converged


def test_a_range_lock_folds_the_rest():
    solution = solved_table(stacks=[8, 8], tree="push-fold", locks=[{"line": "", "ranges": {"shove": "AA,KK:0.5"}}])
    assert solution.frequencies[2] == pytest.approx(9 / 1326)
    assert [name for name, share in zip(CELL_NAMES, solution.strategy[4], strict=True) if share] == ["AA"]


def test_a_stopped_solve_is_measured_as_it_stands():
    told = []
    solution = solve_preflop(spot_from({"stacks": [100] * 4}), 1, told.append, lambda: len(told) > 0)
    same = solve_preflop(replace(solution.spot, max_iterations=solution.summary.iterations))
    assert (solution.converged, solution.summary.gains) == (False, same.summary.gains)
    assert 0 < told[0].share < 1


@pytest.fixture(scope="module")
def beside_export():
    if not (path := os.environ.get("POKERTUI_HRC")):
        pytest.skip("it needs an export from HoldemResources")
    return against_export(solve_preflop(read_table(path).spot), path)


def test_the_export_of_six_seats_prices_our_play_as_near_its_own(beside_export):
    losses = beside_export[1]
    assert (np.array([losses[raises] for raises in range(4)]) <= [0.0012, 0.0025, 0.01, 0.1]).all(), losses


TIGHT_BUTTON = pytest.mark.xfail(strict=True, reason="our button opens tighter: see docs/preflop-model.md")


@pytest.mark.parametrize(("seat", "points"), [(0, 2), (1, 2), (2, 2), pytest.param(3, 2, marks=TIGHT_BUTTON), (4, 5)])
def test_our_opens_are_as_wide_as_the_exports(beside_export, seat, points):
    ours, theirs = beside_export[0][seat]
    assert ours == pytest.approx(theirs, abs=points)


def test_a_flop_with_next_to_nothing_behind_is_worth_a_showdown():
    evs = []
    for size in ("a", "19.99bb"):
        keys = {
            "nodes": [{"line": "", "sizes": size, "call": False}],
            "locks": [{"line": "", "ranges": {"allin" if size == "a" else "raise": "random"}}],
        }
        solution = solved_table(stacks=[20, 20], **keys, max_iterations=5)
        evs.append(solution.evs[solution.tree.children(2)[1], 0])
    assert evs == pytest.approx([0.852 * 40 - 19] * 2, abs=0.02)
