import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokertui.core.cards import card_names, unblocked
from pokertui.core.postflop.engine import walk
from pokertui.core.postflop.engine.best_response import Measuring
from pokertui.core.postflop.engine.game import zeros
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.engine.tables import ACTOR, BASE, COUNT, SLOTS
from pokertui.core.postflop.lines import Line
from pokertui.core.postflop.spot import RIVER
from pokertui.core.suits import lowest_runout, renamed_combos
from tests import oracle
from tests.games import every_street, known, small, solved


def trained(spot, iterations, threads=2, **options):
    solver = Solver(spot, threads, **options)
    for _ in range(iterations):
        solver.iterate()
    return solver


def unfold(merged, plain):
    """Copy a strategy that was solved with suits merged into a solver that keeps them apart."""

    def places(game, street, board, player, combos):
        stage, slots = game.stages[street][player], game.seatings[street][player].slot_of[board, combos].astype(int)
        counts = stage.plan.nodes[stage.plan.nodes[:, ACTOR] == player, COUNT]
        count, first = np.repeat(counts, counts)[:, None], np.repeat(np.cumsum(counts) - counts, counts)[:, None]
        width, action = stage.own.sizes[board, SLOTS] + 7 & -8, np.arange(len(count))[:, None] - first
        return stage.own.sizes[board, BASE] + first * width + (slots & -8) * count + 8 * action + slots % 8

    for street, runouts in plain.game.runouts.items():
        stored = {runout.dealt: board for board, runout in enumerate(merged.game.runouts[street])}
        for board, runout in enumerate(runouts):
            dealt, renaming = lowest_runout(merged.game.symmetry, runout.dealt)
            for player, combos in enumerate(plain.game.spot.combos):
                live = np.flatnonzero(unblocked(runout.dealt)[combos])
                twins = np.searchsorted(combos, renamed_combos(renaming)[combos[live]])
                source = places(merged.game, street, stored[dealt], player, twins)
                plain.sums[places(plain.game, street, board, player, live)] = merged.sums[source]


def check_sweeps(board, oop_range, ip_range):
    """Every terminal of a river, under a random strategy, against one matrix product each."""
    sizings = every_street(bet="30, 100", raise_="60")
    spot = small(board=board, oop_range=oop_range, ip_range=ip_range, sizings=sizings, rake={"percent": 5, "cap": 2})
    solver, slow = Solver(spot, merge_suits=False), oracle.Oracle(spot)
    solver.sums[:] = np.random.default_rng(0).random(solver.sums.size)
    game, scratch, street = solver.game, solver.workers.root_scratch, solver.game.tree[RIVER]
    states = [oracle.opening(spot, RIVER)]
    for state in states:
        states += oracle.children(spot, state) if state.kind == "decision" else []
    for me in (0, 1):
        stage, (own, other) = game.stages[RIVER][me], (game.seatings[RIVER][p].slot_of[0] for p in (me, 1 - me))
        arriving = zeros(8 * game.stride)
        arriving[8 * other.astype(int)] = slow.weights[1 - me]
        walk.enter(Measuring(solver.sums), stage, scratch, 0, 0, arriving, zeros(0))
        reach, value = scratch.reach.reshape(-1, game.stride), scratch.value[0].reshape(-1, game.stride)
        rows = {
            row: reach_row
            for row, reach_row in zip(stage.plan.terminal_rows, stage.plan.terminal_reach, strict=True)
            if row
        }
        assert len(rows) == (street.child_count == 0).sum()
        for row, reach_row in rows.items():
            arrived = reach[reach_row, other].astype(float)
            expected = slow.terminal(states[row - 1], spot.board, me, arrived)
            assert value[row, own] * 10 == pytest.approx(expected, abs=2e-6 * 35 * arrived.sum())


@pytest.mark.parametrize("board", ["Ks 7d 2c 8h 3d", "Ah Kh Qh Jh Th", "2c 2d 2h 2s 9c", "9s 8s 7s 6s 6d"])
def test_terminal_sweeps_match_the_naive_sum_at_full_width(board):
    weights = np.random.default_rng(1).uniform(0.01, 1, (2, 1326))
    check_sweeps(board, *(" ".join(map(str, each)) for each in weights))


@settings(max_examples=25)
@given(st.lists(st.integers(0, 51), min_size=5, max_size=5, unique=True), st.integers(5, 30), st.integers(0, 999))
def test_terminal_sweeps_match_on_any_board_with_partly_shared_ranges(board, percent, seed):
    weights = np.random.default_rng(seed).random((2, 1326)) < percent / 100
    check_sweeps(card_names(board), *(" ".join(map(str, each.astype(int))) for each in weights))


@pytest.mark.parametrize(
    "keys",
    [
        {"board": "Qs Jh 2h 8c 8d", "sizings": every_street(bet="30, 60, 100, a", raise_="50, a")},
        {},
        {"rake": {"percent": 10, "cap": 3}},
        {"board": "Qh Jh 2h 8h", "oop_range": "AA,AKo,T9s:0.5", "ip_range": "QQ,AKs,KTo:0.2"},
        {"board": "8s 8d 8h 8c", "oop_range": "KK,A2o", "ip_range": "AA,KQs"},
        {
            "board": "Jh Th 4h",
            "oop_range": "AA,KQs",
            "ip_range": "JJ,AQo",
            "sizings": {"flop": {"bet": "a"}, "river": {"bet": "50"}},
        },
        {"board": "8s 8d 3c", "oop_range": "AA,7s6s", "ip_range": "33,AKs", "sizings": {"turn": {"bet": "50"}}},
    ],
    ids=["river", "turn", "raked", "four-flush", "quads", "monotone flop", "suit-specific flop"],
)
def test_best_response_matches_a_slow_one_that_deals_every_card(keys):
    solution = solved(small(max_iterations=12, **keys))
    ev, gain = oracle.Oracle(solution.spot).measure(solution, Line())
    assert solution.measurement.exploitability > 0.01
    assert solution.measurement.ev == pytest.approx(ev, abs=1e-4)
    assert solution.measurement.gain == pytest.approx(gain, abs=1e-4)


@pytest.mark.parametrize(
    ("board", "extra", "renamings"),
    [
        ("Jh Th 4h", "", 6),
        ("8s 8d 3c", "", 2),
        ("7s 7d 7c", "", 6),
        ("Jh Th 4h", ",As5s:0.5", 2),
        ("8s 8d 3c", ",7s6s", 1),
    ],
)
def test_merging_suits_changes_no_value(board, extra, renamings):
    spot = small(board=board, oop_range="QQ+,AKo,98s:0.5" + extra, ip_range="TT-88,AQs,KJo:0.3")
    assert len(spot.symmetry) == renamings
    merged, plain = (trained(spot, 100, merge_suits=merge) for merge in (True, False))
    assert (merged.game.size < plain.game.size) == (renamings > 1)
    # Rounding steers the two solves apart, but each EV is within its exploitability of the game's one value.
    first, second = merged.measure(), plain.measure()
    assert max(first.percent_of_pot, second.percent_of_pot) < 2
    assert first.ev == pytest.approx(second.ev, abs=max(first.exploitability, second.exploitability))
    # The merged strategy, played out with every card and combo apart, measures the same.
    unfold(merged, plain)
    assert plain.measure().ev == pytest.approx(first.ev, abs=1e-5)
    assert plain.measure().gain == pytest.approx(first.gain, abs=1e-5)


@pytest.mark.parametrize("name", ["flop-small", "turn-wide", "river-wide"])
def test_1_2_and_8_threads_give_the_same_bits(name):
    one, *others = (trained(known(name), 8, threads) for threads in (1, 2, 8))
    for other in others:
        assert other.regrets.tobytes() == one.regrets.tobytes()
        assert other.sums.tobytes() == one.sums.tobytes()
        assert other.measure() == one.measure()


def test_measuring_does_not_disturb_the_solve():
    often, once = (solved(small(), report_every=every) for every in (1, 1000))
    assert (len(often.header.measurements), len(once.header.measurements)) == (30, 1)
    assert often.measurement == once.measurement


def test_a_stop_keeps_and_measures_the_iterations_done():
    seen = []
    stopped = solved(small(), on_progress=seen.append, should_stop=lambda: len(seen) == 6)
    assert stopped.measurement == solved(small(max_iterations=7)).measurement
    assert seen[-1].finished


def test_the_size_of_a_chip_and_the_scale_of_a_range_do_not_matter():
    usual = solved(small(oop_range="QQ,AKs", ip_range="JJ,KTs")).measurement
    scaled = small(oop_range="QQ:1e-40,AKs:1e-40", ip_range="JJ,KTs", starting_pot=1e8, effective_stack=3e8)
    assert solved(scaled).measurement.percent_of_pot == pytest.approx(usual.percent_of_pot, rel=1e-3)


def test_a_card_that_blocks_a_whole_range_is_harmless():
    solution = solved(small(oop_range="AhKh", ip_range="AsKs,QQ"))
    assert solution.measurement.ev == pytest.approx(oracle.Oracle(solution.spot).measure(solution, Line())[0], abs=1e-4)
