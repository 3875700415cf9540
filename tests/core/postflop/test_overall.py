"""Overall frequencies, locks by category, and player profiles."""

import numpy as np
import pytest

from pokertui.core.categories.ladder import categories_on
from pokertui.core.errors import PokerError
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.measurement import LOCK_TOLERANCE
from pokertui.core.postflop.game.profiles import Profile
from pokertui.core.postflop.solution.figures import node_figures
from pokertui.core.postflop.solution.files import open_solution, save_solution
from pokertui.core.postflop.solution.subgame import subgame
from pokertui.core.postflop.solving.checkpoint import Checkpoint, read_checkpoint, write_checkpoint
from pokertui.core.postflop.solving.task import Settings
from pokertui.core.postflop.spotfile.keys import Override, spot_from, spot_values, spot_with
from pokertui.core.postflop.spotfile.profiles import profile_named, save_profile, shipped_profiles
from tests.games import at, every_street, known, small, solved
from tests.linear import SequenceForm
from tests.oracle import PAIRS, Oracle

CLOSE = {"target_exploitability": 0.05, "max_iterations": 20_000}
RIVER = {"board": "Ks 9d 5c 3h 2s", "sizings": {"river": {"bet": "50,100", "raise": "a"}}, **CLOSE}
APART = RIVER | {"oop_range": "99,AJs:0.5,88,64s", "ip_range": "KQs,TT,55:0.6,Q7s"}  # no card is in both
SHARING = RIVER | {"oop_range": "99,AKs,A5s,QJs,T8s:0.5,K9s", "ip_range": "KQs,AKo:0.3,JJ,A4s,QTs,98s"}


def frequencies(solution, line, chosen=None):
    figures = node_figures(at(solution, line), chosen)
    return dict(zip(figures.actions, figures.frequencies, strict=True))


def at_path(path, *quotas):
    return lambda decision: [(*each, 1) for each in quotas] if decision.path == path else []


@pytest.mark.parametrize("ranges", [APART, SHARING], ids=["apart", "sharing"])
@pytest.mark.parametrize(
    ("line", "overall", "player", "quotas"),
    [
        ("check,bet:50", {"fold": 0.6}, 0, at_path((0, 1), ([0], 0.6))),
        ("check,bet:100", {"fold": "10%", "raise": 0.3}, 0, at_path((0, 2), ([0], 0.1), ([2], 0.3))),
        ("check,bet:50", {"raise": 0}, 0, at_path((0, 1), ([2], 0))),
        ("", {"bet": 0.8}, 0, at_path((), ([1, 2], 0.8))),
        ("check", {"bet:100": 0.7, "check": 0.3}, 1, at_path((0,), ([2], 0.7), ([0], 0.3))),
        ("bet:50", {"fold": 0.75}, 1, at_path((1,), ([0], 0.75))),
    ],
)
def test_a_river_has_the_value_that_a_linear_program_gives(ranges, line, overall, player, quotas):
    solution = solved(small(**ranges, locks=[{"line": line, "overall": overall}]))
    game, measured = SequenceForm(solution), solution.measurement
    assert solution.converged
    assert measured.ev[player] == pytest.approx(game.value(player, quotas), abs=measured.exploitability + 1e-4)
    assert game.best_response(player, quotas) - measured.ev[player] <= measured.gain[player] + 1e-4
    free = game.best_response(1 - player, lambda _: []) - measured.ev[1 - player]
    assert free == pytest.approx(measured.gain[1 - player], abs=2e-4)


@pytest.mark.parametrize("iterations", [3, 10, 40])
def test_the_gain_is_an_upper_bound_long_before_it_converges(iterations):
    locks = [{"line": "check,bet:50", "overall": {"fold": 0.6}}]
    solution = solved(small(**SHARING | {"max_iterations": iterations}, locks=locks))
    best = SequenceForm(solution).best_response(0, at_path((0, 1), ([0], 0.6)))
    assert best - solution.measurement.ev[0] <= solution.measurement.gain[0] + 1e-4
    assert not solution.converged


@pytest.mark.parametrize("storage", ["f32", "i16"])
def test_against_too_many_folds_all_air_bluffs(storage):
    # 3 nuts and 8 air bet the pot of 10. The nuts win 10 or 20, and a bluff wins 10 or loses 10.
    spot = known("river-polar", **CLOSE, locks=[{"line": "bet", "overall": {"fold": 0.7, "raise": 0}}])
    solution = solved(spot, storage=storage)
    assert frequencies(solution, "bet") == pytest.approx({"fold": 0.7, "call": 0.3, "allin": 0}, abs=LOCK_TOLERANCE)
    assert solution.measurement.pot_share[0] == pytest.approx((3 * 13 + 8 * 4) / 11, abs=0.02)


def test_a_lock_on_every_runout_holds_on_each_and_bounds_the_gain():
    keys = {"board": "Qs Js 2h 8h", "oop_range": "QQ,AKs,T9s,A2s,76s", "ip_range": "JJ,AQs,KTs,54s"}
    keys |= {"sizings": {"river": {"bet": "50"}}, "target_exploitability": 0.1, "max_iterations": 5000}
    solution = solved(small(**keys, locks=[{"line": "check,check,*", "overall": {"bet": 0.65}}]))
    assert solution.converged
    assert len(solution.spot.symmetry) == 2
    for card in ("As", "2c", "2d", "Th"):
        assert frequencies(solution, f"check,check,{card}")["bet:50"] == pytest.approx(0.65, abs=0.005)
    best = SequenceForm(solution).best_response(0, at_path((0, 0), ([1], 0.65)))
    assert best - solution.measurement.ev[0] <= solution.measurement.gain[0] + 1e-4


def test_a_frequency_is_kept_on_a_line_that_the_opponent_never_takes():
    locks = [{"line": "", "freqs": {"check": 1}}, {"line": "bet:50", "overall": {"fold": 0.35}}]
    solution = solved(small(**APART, locks=locks))
    assert frequencies(solution, "bet:50")["fold"] == pytest.approx(0.35, abs=LOCK_TOLERANCE)


def test_a_frequency_may_be_of_one_category_beside_fixed_hands():
    locks = [
        {"line": "", "overall": {"bet": 0.5}, "categories": "top pair"},
        {"line": "", "overall": {"bet:100": 0}},
        {"line": "", "hands": "99", "freqs": {"bet:100": 1}},
    ]
    solution = solved(small(**SHARING, locks=locks))
    by_category = categories_on(solution.spot.board)
    assert solution.converged
    assert list(frequencies(solution, "", by_category["top_pair"]).values()) == pytest.approx([0.5, 0.5, 0], abs=0.002)
    assert frequencies(solution, "", by_category["set"])["bet:100"] == pytest.approx(1, abs=1e-4)
    assert frequencies(solution, "", ~by_category["set"])["bet:100"] == pytest.approx(0, abs=1e-4)


def test_a_frequency_that_fixed_hands_rule_out_is_never_called_converged():
    locks = [{"line": "", "overall": {"bet": 0.05}}, {"line": "", "hands": "99,AKs,K9s", "freqs": {"bet:50": 1}}]
    solution = solved(small(**SHARING | {"max_iterations": 300}, locks=locks))
    missed = 0.95 - frequencies(solution, "")["check"]
    assert not solution.converged
    assert solution.measurement.lock_miss == pytest.approx(missed, abs=1e-3)


def test_a_category_is_locked_as_it_is_on_each_runout(tmp_path):
    lock = {"line": "check,check,*", "categories": "flush,straight", "freqs": {"check": 1}}
    save_solution(solved(spot := small(locks=[lock])), tmp_path / "locked.solution")

    def is_locked(state, dealt, hand):
        here = categories_on(spot.board + dealt)
        is_there = (state.street, state.player, state.put) == (5, 0, (0, 0))
        return is_there and (here["flush"] | here["straight"])[PAIRS.index(hand)]

    with open_solution(tmp_path / "locked.solution") as solution:
        evs, gains = Oracle(spot, is_locked).measure(solution, Line())
        assert [*evs, *gains] == pytest.approx([*solution.measurement.ev, *solution.measurement.gain], abs=2e-3)
        assert len(at(solution, "check,check,3h").locked_combos) == 6  # four straights, AhKh and 5h4h
        assert len(at(solution, "check,check,3c").locked_combos) == 4


PROFILE = {
    "aggressor": "ip",
    "turn": {"donk": 0.2, "cbet": 0.9, "fold_to_bet": 0.5, "fold_to_small_bet": 0.1, "check_raise": 0},
    "river": {"cbet": 0.7, "donk": 0.1, "stab": 0.4, "fold_to_bet": 0.3, "fold_to_raise": 0.25},
}
WIDE = {"oop_range": "22+,A2s+,K9s+,T9s,76s,AJo+", "ip_range": "55+,A8s+,KTs+,98s,65s,KQo"}


def test_a_profile_holds_wherever_its_situation_comes_up():
    keys = WIDE | {"sizings": every_street(bet="30,70", raise_="a", donk="30"), "effective_stack": 60}
    solution = solved(small(**keys, profiles={"oop": PROFILE}, target_exploitability=0.3, max_iterations=5000))
    assert solution.converged
    assert 1 - frequencies(solution, "")["check"] == pytest.approx(0.2, abs=0.005)
    expected = {
        "check": {},
        "check,bet:30": {"fold": 0.1, "raise": 0},
        "check,bet:70": {"fold": 0.5, "raise": 0},
        "bet:30,allin": {},
        "check,check,2c": {"bet": 0.4},
        "bet:30,call,2c": {"bet": 0.7},
        "check,bet:30,call,2c": {"bet": 0.1},
        "check,check,2c,check,bet:70": {"fold": 0.3},
        "check,check,2c,bet:30,allin": {"fold": 0.25},
    }
    misses, weights = [], []
    for line, shares in expected.items():
        locks = solution.overall_locks(at(solution, line).line.end)
        assert {quota.name: quota.share for lock in locks for quota in lock.overall} == shares
        for card in ("2c", "Ad", "9h", "5s") if "2c" in line else ("",):
            view = at(solution, line.replace("2c", card))
            taken = list(zip(view.actions, node_figures(view).frequencies, strict=True))
            misses += [
                abs(sum(each for action, each in taken if action.verb == verb) - shares[verb]) for verb in shares
            ]
            weights += [view.ranges[0].weight.sum() / (44 if card else 1)] * len(shares)
    assert np.average(misses, weights=weights) <= LOCK_TOLERANCE
    free = solved(small(**keys, target_exploitability=0.3, max_iterations=5000)).measurement
    assert solution.measurement.ev[1] > free.ev[1] + free.exploitability
    assert subgame(at(solution, "bet:30,call,2c")).profiles[0].aggressor == 0


def test_a_lock_takes_the_place_of_a_profile_at_its_node():
    locks = [{"line": "check,check,2c", "overall": {"bet": 0.9}}]
    spot = small(
        **WIDE, profiles={"oop": {"river": {"stab": 0.2}}}, locks=locks, sizings={"river": {"bet": "50"}}, **CLOSE
    )
    solution = solved(spot)
    found = [frequencies(solution, f"check,check,{card}")["bet:50"] for card in ("2c", "2d")]
    assert found == pytest.approx([0.9, 0.2], abs=0.005)


def test_locks_and_a_profile_on_one_node_each_keep_what_the_later_ones_leave():
    locks = [
        {"line": "bet:50", "overall": {"fold": 0.3}},
        {"line": "bet:50", "overall": {"raise": 0.1}},
        {"line": "bet:100", "overall": {"raise": 0}},
        {"line": "bet:100", "categories": "flush", "freqs": {"call": 1}},
    ]
    solution = solved(small(**APART, locks=locks, profiles={"ip": {"river": {"fold_to_bet": 0.8, "raise": 0.05}}}))
    assert list(frequencies(solution, "bet:50").values()) == pytest.approx([0.3, 0.6, 0.1], abs=0.005)
    assert list(frequencies(solution, "bet:100").values()) == pytest.approx([0.8, 0.2, 0], abs=0.005)
    with pytest.raises(PokerError, match="lock 2 fixes all of these"):
        small(**APART, locks=[locks[0], {"line": "bet:50", "freqs": {"call": 1}}])


def test_a_saved_lock_of_a_category_moves_to_another_board():
    spot = small(
        board="As Kd 2c", locks=[{"line": "", "categories": "top_pair", "freqs": {"check": 1}}], max_iterations=1
    )
    moved = spot_from(spot_values(spot) | {"board": "Ah 7d 3c 3s 8h"})
    assert len(at(solved(moved), "").locked_combos) == 3 + 9  # AKs and A2o, with the three aces that are left


def test_a_flag_changes_one_seat_and_a_profile_can_start_from_another():
    values = spot_values(small(profiles={"oop": {"base": "nit", "river": {"fold_to_bet": 0.9}}}))
    oop, ip = spot_with(values, {"profiles": Override({"IP": "maniac"}, str)}, str).profiles
    assert (oop.name, ip.name) == ("nit, changed", "maniac")
    assert (oop.tendencies[5, "fold_to_bet"], oop.tendencies[4, "fold_to_large_bet"]) == (0.9, 0.7)
    assert (5, "fold_to_large_bet") not in oop.tendencies
    with pytest.raises(PokerError, match="write base"):
        small(profiles={"oop": {"name": "nit", "river": {"fold_to_bet": 0.9}}})


def test_the_bits_are_the_same_on_any_threads_and_after_a_checkpoint(tmp_path):
    spot = small(**WIDE, profiles={"oop": "nit", "ip": "Calling-Station"})
    whole, first, second = Solver(spot, 1), Solver(spot, 3), Solver(spot, 2)
    whole.iterate(20)
    first.iterate(8)
    first.measure()
    write_checkpoint(tmp_path / "state", Checkpoint({}, Settings("", "f32", 5), layout=first.layout), first.arrays)
    read_checkpoint(tmp_path / "state", second.layout, second.arrays)
    second.iterations = 8
    second.iterate(12)
    assert all(np.array_equal(*each) for each in zip(whole.arrays, second.arrays, strict=True))
    assert whole.measure() == second.measure()


def test_they_are_written_as_they_are_read():
    locks = [
        {"line": "check,bet", "overall": {"Fold": "60%", "all-in": 0.1}, "hands": "AKs,QQ"},
        {"line": "check,check,*", "categories": ["Top pair+not flush", "set"], "freqs": [0.5, 0.5]},
    ]
    spot = small(locks=locks, profiles={"ip": "maniac"})
    again = spot_from(spot_values(spot))
    assert (again.locks, again.profiles) == (spot.locks, spot.profiles)
    assert "profiles" not in spot_values(small())


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"overall": {"fold": 60}}, 'write 0.6 or "60%"'),
        ({"overall": {"fold": 0.7, "call": 0.6}}, "sum to 1.3"),
        ({"overall": {"fold": 0.2, "call": 0.2, "raise": 0.2}}, "Every action is named"),
        ({"overall": {"raise": 0.2, "allin": 0.1}}, "named already"),
        ({"overall": {"check": 0.2}}, "no such action"),
        ({"overall": [0.2]}, "a table of actions"),
        ({"overall": {"fold": 0.2}, "freqs": [1, 0, 0]}, "either"),
        ({"overall": {"fold": 0.2}, "categories": "top par"}, "Did you mean 'top_pair'"),
        ({"overall": {"fold": 0.2}, "categories": "set:50%"}, "Leave the shares out"),
        ({"overall": {"fold": 0.2}, "categories": "AKs"}, "under hands"),
    ],
)
def test_a_bad_lock_names_its_cause(keys, cause):
    with pytest.raises(PokerError, match=cause):
        small(locks=[{"line": "check,bet", **keys}])


@pytest.mark.parametrize(
    ("story", "aggressor"),
    [("BTN opens 2.5, SB 3-bets to 11, BTN calls", 0), ("BTN opens 2.5, SB calls", 1), ("BTN limps, SB calls", None)],
)
def test_the_aggressor_comes_from_the_story_of_the_pot(story, aggressor):
    table = {"positions": ["SB", "BTN"], "preflop_action": story}
    assert small(board="Qs Jh 2h", table=table, profiles={"oop": "nit"}).profiles[0].aggressor == aggressor


def test_a_saved_profile_is_found_by_name_and_a_spot_keeps_its_own_copy():
    mine = Profile('My "reg"', {(3, "fold_to_bet"): 0.55}, None, {(3, "fold_to_bet"): 120})
    save_profile(mine.name, mine)
    assert (found := profile_named('my "REG"')) == mine
    assert found.samples == mine.samples
    stored = spot_values(small(profiles={"oop": mine.name}))
    save_profile(mine.name, None)
    assert spot_from(stored).profiles[0].tendencies == mine.tendencies
    with pytest.raises(PokerError, match="no profile called"):
        profile_named(mine.name)
    assert list(shipped_profiles()) == ["calling station", "nit", "maniac"]
