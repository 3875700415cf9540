import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokertui.core.cards import card_names, unblocked
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.postflop.engine.footprint import padded
from pokertui.core.postflop.engine.kernels.tables import ACTION, AVERAGE, COUNT, CUMULATIVE, REGRETS, SLOTS
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.game.census import take_census
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.spot import RIVER, TURN
from pokertui.core.postflop.game.tree import build_tree, round_after
from pokertui.core.postflop.solving.snapshot import snapshot
from pokertui.core.suits import lowest_runout, renamed_combos
from tests import oracle
from tests.dcfr import SlowSolver
from tests.games import every_street, known, small, solved


def trained(spot, iterations, threads=2, **options):
    solver = Solver(spot, threads, **options)
    solver.iterate(iterations)
    return solver


def unfold(merged, plain):
    """Copy a strategy that was solved with suits merged into a solver that keeps them apart."""

    def places(game, street, board, player, combos):
        stage, slots = game.stages[street][player], game.layouts[street][player].slot_of[board, combos].astype(int)
        counts = stage.plan.own[:, COUNT] - 1
        count, first = np.repeat(counts, counts)[:, None], np.repeat(np.cumsum(counts) - counts, counts)[:, None]
        width, action = padded(stage.own.sizes[board, SLOTS]), np.arange(len(count))[:, None] - first
        return (
            stage.own.sizes[board, AVERAGE] + first * width + (slots & -WIDTH) * count + WIDTH * action + slots % WIDTH
        )

    for street, runouts in plain.game.runouts.items():
        stored = {runout.dealt: board for board, runout in enumerate(merged.game.runouts[street])}
        for board, runout in enumerate(runouts):
            dealt, renaming = lowest_runout(merged.game.symmetry, runout.dealt)
            for player, combos in enumerate(plain.game.spot.combos):
                live = np.flatnonzero(unblocked(runout.dealt)[combos])
                twins = np.searchsorted(combos, renamed_combos(renaming)[combos[live]])
                source = places(merged.game, street, stored[dealt], player, twins)
                plain.average[places(plain.game, street, board, player, live)] = merged.average[source]


def stored_by_path(solver, me, street=None, board=0, node=0, path=()):
    """Each choice of this player: its path, which combos are live, and their regrets in chips and their average."""
    game, street = solver.game, street or len(solver.game.spot.board)
    betting, stage = game.tree[street], game.stages[street][me]
    if node in betting.exits:
        for after, runout in enumerate(game.runouts[street + 1]):
            root = round_after(game.tree, street, node)
            yield from stored_by_path(solver, me, street + 1, after, root, (*path, runout.dealt[-1]))
    for place, child in enumerate(betting.children(node)):
        yield from stored_by_path(solver, me, street, board, child, (*path, place))
    if node in betting.choices(me):
        row, sizes = stage.plan.own[betting.choices(me).searchsorted(node)], stage.own.sizes[board]
        slots, width = game.layouts[street][me].slot_of[board], padded(sizes[SLOTS])
        regrets, average = (
            array[start : start + count * width].reshape(-1, count, WIDTH).transpose(1, 0, 2).reshape(count, -1)
            for array, start, count in [
                (solver.regrets, sizes[REGRETS] + row[ACTION] * width, row[COUNT]),
                (solver.average, sizes[AVERAGE] + row[CUMULATIVE] * width, row[COUNT] - 1),
            ]
        )
        yield path, slots >= 0, regrets[:, slots] * game.spot.pot / 100, average[:, slots] / 2**30


def check_sweeps(board, oop_range, ip_range):
    """Every hand's value and gain on a river, under a random strategy, against a matrix product at each terminal."""
    sizings = every_street(bet="30, 100", raise_="60")
    spot = small(board=board, oop_range=oop_range, ip_range=ip_range, sizings=sizings, rake={"percent": 5, "cap": 2})
    solver, slow = Solver(spot, merge_suits=False), oracle.Oracle(spot)
    solver.average[:] = np.random.default_rng(0).integers(0, 65536, solver.average.size) * 2**30 // 65535
    solution = snapshot(solver, take_census(solver.game.spot), [solver.measure()], 0, RIVER)
    for me in (0, 1):
        reach = slow.weights[1 - me]
        played, best = slow.values(solution, Line(), oracle.opening(spot, RIVER), me, reach)
        slots = solver.game.layouts[RIVER][me].slot_of[0].astype(int)
        value, gain = 10 * reach.max() * solver.measuring.routes[me].into_river.value[0, 0][:, WIDTH * slots]
        baseline = slow.terminal(
            oracle.opening(spot, RIVER)._replace(kind="fold", player=1 - me), spot.board, me, reach
        )
        assert value + baseline == pytest.approx(played, abs=2e-6 * 35 * reach.sum())
        assert gain == pytest.approx(best - played, abs=2e-6 * 35 * reach.sum())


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
    assert (merged.game.regrets < plain.game.regrets) == (renamings > 1)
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
        assert other.measure() == one.measure()
        assert other.regrets.tobytes() == one.regrets.tobytes()
        assert other.average.tobytes() == one.average.tobytes()


@pytest.mark.parametrize(
    "keys",
    [
        {"board": "Qs Jh 2h 8c 8d", "sizings": every_street(bet="30, 100", raise_="a"), "rake": {"percent": 5}},
        {"alpha": 1.5, "beta": 0, "gamma": 2, "blend": 0},
        {"regret_floor": True, "gamma": 1},
    ],
    ids=["river", "turn, as published", "turn, with a floor"],
)
def test_regrets_and_averages_are_those_of_a_slow_solver_that_keeps_every_sum(keys):
    """Rounding soon steers two solvers apart, so the slow one takes over the other's regrets after each pass."""
    spot = small(**keys, optimism=0)
    solver, slow = Solver(spot, merge_suits=False), SlowSolver(spot)
    for slow.done in range(5):
        solver.iterate()
        for me in (0, 1):
            slow.update(me)
            for path, live, regrets, _ in stored_by_path(solver, me):
                assert np.abs(regrets - slow.regrets[path])[:, live].max() < 2e-3
                slow.regrets[path] = regrets
    for path, live, _, average in [*stored_by_path(solver, 0), *stored_by_path(solver, 1)]:
        sums = slow.sums[path].cumsum(axis=0)
        assert np.abs(average * sums[-1] - sums[:-1])[:, live].max() < 1e-5


def regrets_and_forecasts(solver, me):
    """By path: the live combos, and the two parts of what is stored."""
    stored = solver.regrets
    solver.regrets = (stored.view(np.uint32) << 22).view(np.float32)
    forecasts = {path: values for path, _, values, _ in stored_by_path(solver, me)}
    solver.regrets = stored
    return {
        path: (live, values - forecasts[path], forecasts[path]) for path, live, values, _ in stored_by_path(solver, me)
    }


def is_on_the_river(spot, path):
    turn, node = build_tree(spot)[TURN], 0
    for step in path:
        if node in turn.exits:
            return True
        node = turn.children(node)[step]
    return False


def test_optimism_forecasts_the_last_advantage_and_leaves_the_regrets_whole():
    spot = small()
    solver, slow = Solver(spot, merge_suits=False), SlowSolver(spot)
    for slow.done in range(5):
        solver.iterate()
        for me in (0, 1):
            found = regrets_and_forecasts(solver, me)
            slow.next_forecasts = {path: forecasts for path, (_, _, forecasts) in found.items()}
            slow.update(me)
            for path, (live, regrets, forecasts) in found.items():
                # A forecast has one bit of mantissa, and what is stored has thirteen.
                optimism = 0.4 if is_on_the_river(spot, path) else 0.16
                assert forecasts[:, live] == pytest.approx(
                    optimism * slow.advantages[path][:, live], rel=0.25, abs=2e-3
                )
                rounding = 2**-13 * np.abs(regrets + forecasts)
                assert (np.abs(regrets - slow.regrets[path]) - rounding)[:, live].max() < 2e-3
                slow.regrets[path] = regrets


def test_optimism_takes_fewer_iterations_and_still_reaches_a_tight_target():
    plain, usual = (solved(known("turn-small", target_exploitability=0.2, optimism=each)) for each in (0, 0.4))
    assert usual.measurement.iterations < 0.9 * plain.measurement.iterations
    assert trained(known("river-polar"), 4000).measure().percent_of_pot < 0.001


def test_the_bits_do_not_depend_on_how_iterations_are_grouped():
    spot = known("river-polar")
    whole, parts = trained(spot, 2100), Solver(spot)
    for count in (1, 1022, 3, 1074):
        parts.iterate(count)
    assert [each.tobytes() for each in parts.arrays] == [each.tobytes() for each in whole.arrays]


def test_measuring_does_not_disturb_the_solve():
    often, once = (solved(small(), report_every=every) for every in (1, 1000))
    assert (len(often.header.measurements), len(once.header.measurements)) == (30, 1)
    assert often.measurement == once.measurement


def test_a_stop_keeps_and_measures_the_iterations_done():
    seen = []
    stopped = solved(small(), on_progress=seen.append, should_stop=lambda: len(seen) == 2)
    assert stopped.measurement == solved(small(max_iterations=seen[-1].iterations)).measurement
    assert seen[-2].iterations < seen[-1].iterations < 30
    assert seen[-1].finished


def test_the_size_of_a_chip_and_the_scale_of_a_range_do_not_matter():
    usual = solved(small(oop_range="QQ,AKs", ip_range="JJ,KTs")).measurement
    scaled = small(oop_range="QQ:1e-40,AKs:1e-40", ip_range="JJ,KTs", starting_pot=1e8, effective_stack=3e8)
    assert solved(scaled).measurement.percent_of_pot == pytest.approx(usual.percent_of_pot, rel=1e-3)


def test_a_card_that_blocks_a_whole_range_is_harmless():
    solution = solved(small(oop_range="AhKh", ip_range="AsKs,QQ"))
    assert solution.measurement.ev == pytest.approx(oracle.Oracle(solution.spot).measure(solution, Line())[0], abs=1e-4)
