"""The first iterations, in which one river stands in for the others of its family."""

from statistics import geometric_mean

import numpy as np
import pytest

from pokertui.core.cards import card_names, parse_cards
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.evaluator.strengths import showdown_strengths
from pokertui.core.postflop.engine.game import Game
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.spot import PLAYERS, RIVER
from pokertui.core.postflop.solution.files import open_solution
from pokertui.core.postflop.solving.session import Session
from tests import oracle
from tests.games import SPOTS, known, small, solved
from tests.program import pokertui

RANGES = {"oop_range": "88+,AJs+,65s:0.4,KQo", "ip_range": "77-JJ,AJs:0.3,AQo,T9s"}


def families_of(spot):
    game = Game(spot)
    leaders, cards = game.families[:, 0], [river.dealt[-1] for river in game.runouts[RIVER]]
    return {frozenset(np.array(cards)[leaders == leader].tolist()) for leader in leaders}


@pytest.mark.parametrize(
    ("board", "count", "fives"),
    [
        ("Ks 7h 2d 9c", 13, ["5c 5d 5h 5s"]),
        ("Ks 7h 2h 9c", 24, ["5h", "5c 5d 5s"]),
        ("Ks 7s 2h 9h", 35, ["5s", "5h", "5c"]),
    ],
)
def test_a_family_is_the_rivers_of_one_rank_that_add_no_flush(board, count, fives):
    found = families_of(small(board=board, **RANGES))
    assert len(found) == count
    assert {each for each in found if card_names([min(each)])[0] == "5"} == {
        frozenset(parse_cards(each)) for each in fives
    }


@pytest.mark.parametrize(
    "keys",
    [
        {"gamma": 4},
        {"warm_up": 0},
        {"oop_range": "AA,KK"},
        {"locks": [{"line": "check,check,5c", "freqs": [1, 0]}], "sizings": {"river": {"bet": "50"}}},
    ],
    ids=["a named schedule", "turned off", "a narrow range", "a lock on a river"],
)
def test_every_river_is_played_from_the_start(keys):
    assert len(families_of(small(board="Ks 7h 2d 9c", **RANGES | keys))) == 48


@pytest.mark.parametrize("board", ["Ks 7h 2d", "Qs Jh 2h", "8s 8d 3c", "Jh Th 4h 4c"])
def test_a_hand_and_its_stand_in_are_as_strong(board):
    game = Game(spot := small(board=board, oop_range="22+,A2s+,K9o+,76s,Ah3d,5c4d", ip_range="55%"))
    boards, leaders = np.array([spot.board + river.dealt for river in game.runouts[RIVER]]), game.families[:, 0]
    for player in PLAYERS:
        layout, strengths = game.layouts[RIVER][player], showdown_strengths(boards, spot.combos[player])
        board_of, combo = np.nonzero(layout.slot_of >= 0)
        slots, by_slot = layout.slot_of[board_of, combo], np.zeros_like(strengths)
        by_slot[board_of, slots] = strengths[board_of, combo]
        stand_ins = layout.hands.stand_ins[board_of, slots] // WIDTH
        assert (stand_ins < layout.hands.sizes[leaders[board_of], 0]).all()
        # The leader's card may block the only combos of some strength.
        differ = by_slot[leaders[board_of], stand_ins] != strengths[board_of, combo]
        for at in np.flatnonzero(differ):
            assert strengths[board_of[at], combo[at]] not in strengths[leaders[board_of[at]]]


@pytest.mark.parametrize("iterations", [5, 8, 9])
def test_what_is_reported_is_exact_during_it_and_after(iterations):
    solution = solved(small(board="Ks 7h 2d 9c", **RANGES, warm_up=8, max_iterations=iterations))
    ev, gain = oracle.Oracle(solution.spot).measure(solution, Line())
    assert (*solution.measurement.ev, *solution.measurement.gain) == pytest.approx((*ev, *gain), abs=1e-4)


@pytest.mark.parametrize("storage", ["f32", "i16"])
def test_the_bits_depend_on_no_measurement_thread_or_break(storage):
    spot = known("flop-small", warm_up=5)
    whole, broken = Solver(spot, 1, storage), Solver(spot, 7, storage)
    whole.iterate(8)
    assert whole.warm_up.iterations == 5
    for count in (2, 3, 1, 2):
        broken.iterate(count)
        broken.measure()
        before, broken = broken, Solver(spot, 1 + count, storage)
        broken.iterations, broken.regrets[:], broken.average[:] = before.iterations, *before.arrays
    assert [each.tobytes() for each in broken.arrays] == [each.tobytes() for each in whole.arrays]


@pytest.mark.parametrize("card", ["Ac", "Ad", "As", "Kc"])
def test_a_river_that_blocks_a_whole_range_leads_no_family(card):
    others = set(range(52)) - set(parse_cards(f"{card} Qs Jh 2h 8c"))
    spot = small(oop_range="22+,A2s+,KTo+", ip_range=",".join(card + card_names([each]) for each in others))
    families = families_of(spot)
    assert frozenset(parse_cards(card)) in families
    assert len(families) < 48


def test_it_learns_nearly_as_much_as_playing_every_river():
    """Rounding alone moves a single early measurement by a tenth, so this takes the mean of many."""

    def mean_curve(warm_up):
        keys = {"warm_up": warm_up, "max_iterations": 40, "target_exploitability": 0}
        solutions = [solved(known(name, **keys), report_every=4) for name in ("turn-wide", "turn-small", "flop-small")]
        return geometric_mean(
            each.percent_of_pot for solution in solutions for each in solution.header.measurements[4:]
        )

    warmed, plain = mean_curve(40), mean_curve(0)
    assert warmed != plain
    assert warmed < 1.15 * plain


@pytest.mark.parametrize("target", [100, 5, 2])
def test_a_solve_reaches_its_target_on_every_river(target):
    session = Session(known("turn-wide", target_exploitability=target), 2).start().run()
    assert session.measure().percent_of_pot <= target
    assert 0 < session.solver.warm_up.iterations <= session.solver.iterations - 4 < 80


@pytest.mark.parametrize("before_the_end", [20, 4, 2])
def test_a_solve_that_is_resumed_around_its_end_is_the_same_solve(tmp_path, before_the_end):
    spot, out = known("turn-wide", target_exploitability=2), tmp_path / "a.solution"
    whole = solved(spot, report_every=1).measurement
    solve = "solve", SPOTS / "turn-wide.toml", "--target-exploitability", 2, "--report-every", 1, "--out", out
    pokertui(*solve, "--max-iterations", whole.iterations - before_the_end)
    pokertui("solve", "--resume", out, "--max-iterations", 1000)
    with open_solution(out) as resumed:
        assert resumed.measurement == whole
