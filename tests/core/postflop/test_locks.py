from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pokertui.core.cards import parse_cards
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import Line, node_lines
from pokertui.core.postflop.game.tree import build_tree, locks_by_node
from pokertui.core.postflop.solution.figures import combo_figures
from pokertui.core.postflop.solution.files import open_solution, save_solution
from pokertui.core.postflop.spotfile.keys import read_spot, spot_from, spot_values
from tests.games import SPOTS, at, every_street, known, small, solved
from tests.oracle import Oracle


def polar(*locks, **options):
    return solved(known("river-polar", locks=list(locks), target_exploitability=0.005, max_iterations=9000), **options)


def mixes(solution, line):
    return {name: combo.strategy for name, combo in combo_figures(at(solution, line)).items()}


def bluffs(solution):
    return [mix[1] for name, mix in mixes(solution, "").items() if name[0] == "A"]


@pytest.mark.parametrize("storage", ["f32", "i16"])
def test_against_a_player_who_always_folds_all_air_bets_and_wins_the_pot(storage):
    solution = polar({"line": "bet:100", "player": 1, "freqs": [1, 0, 0]}, storage=storage)
    assert bluffs(solution) == pytest.approx([1] * 8, abs=1e-3)
    assert solution.measurement.pot_share == pytest.approx((10, 0), abs=1e-3)
    assert solution.converged  # although a free IP would gain a great deal


def test_against_a_player_who_always_calls_the_bluffs_stop():
    solution = polar({"line": "bet", "freqs": {"call": 1.0}})
    assert bluffs(solution) == pytest.approx([0] * 8, abs=1e-3)
    assert solution.measurement.pot_share[0] == pytest.approx(3 * 20 / 11, abs=1e-3)


def test_the_rest_of_a_range_makes_up_for_the_part_that_is_locked():
    # IP must fold half its range. If the tens fold a fifth of the time, the jacks must fold four fifths.
    solution = polar({"line": "bet", "hands": "TT", "freqs": {"fold": 0.2, "call": 0.8}})
    folds = {
        rank: np.mean([mix[0] for name, mix in mixes(solution, "bet").items() if name[0] == rank]) for rank in "TJ"
    }
    assert folds == pytest.approx({"T": 0.2, "J": 0.8}, abs=0.01)
    assert solution.measurement.pot_share[0] == pytest.approx(45 / 11, abs=1e-3)


def test_hands_get_their_own_mixes_and_the_more_exact_name_wins():
    found = mixes(polar({"line": "", "strategy": {"Ah5h": [0.2, 0.8], "A5s": {"check": 1}}}), "")
    assert (*found["Ah5h"], *found["Ad5d"]) == pytest.approx((0.2, 0.8, 1, 0), abs=2e-5)
    assert found["KhKd"][1] > 0.9


def test_a_flat_strategy_runs_action_by_action_over_the_combos_that_miss_the_board():
    bets = [0.1, 0.2, 0.3]  # in the 1,326 order; the river blocks the other three aces
    lock = {"line": "check,check,Ac", "strategy": [1 - bet for bet in bets] + bets}
    found = mixes(solved(small(oop_range="AA", locks=[lock])), "check,check,Ac")
    assert [found[name][1] for name in ("AhAd", "AsAd", "AsAh")] == pytest.approx(bets, abs=2e-5)


def test_a_lock_on_one_turn_of_a_monotone_flop_leaves_its_twins_free():
    def monotone(card):
        lock = {"line": f"check,check,{card}", "freqs": {"bet": 1}}
        return solved(small(board="Jh Th 4h", oop_range="AA,76s", ip_range="JJ,AQo", locks=[lock]))

    one, every = monotone("2s"), monotone("*")
    assert (len(one.spot.symmetry), len(every.spot.symmetry)) == (2, 6)
    for card in ("2s", "2d", "2c", "9h"):
        assert {mix[1] for mix in mixes(every, f"check,check,{card}").values()} == {1}
        assert ({mix[1] for mix in mixes(one, f"check,check,{card}").values()} == {1}) == (card == "2s")


def test_exploitability_is_that_of_the_locked_profile_by_the_slow_oracle():
    locks = [
        {"line": "check", "hands": "AdKd,JJ", "freqs": [0.3, 0.7]},
        {"line": "check,check,*", "freqs": [0.9, 0.1]},
        {"line": "check,check,As", "hands": "QQ", "freqs": [0, 1]},
        {"line": "bet,call,3c,bet", "freqs": {"fold": 0.5, "allin": 0.5}},
    ]

    def is_locked(state, dealt, hand):
        return {
            (4, 1, (0, 0)): hand == parse_cards("Kd Ad") or hand[0] >> 2 == hand[1] >> 2 == 9,
            (5, 0, (0, 0)): True,
            (5, 1, (1500, 500)): dealt == parse_cards("3c"),
        }.get((state.street, state.player, state.put), False)

    solution = solved(small(board="Qs Jh 2h 8h", locks=locks, max_iterations=10))
    ev, gain = Oracle(solution.spot, is_locked).measure(solution, Line())
    assert (*solution.measurement.ev, *solution.measurement.gain) == pytest.approx((*ev, *gain), abs=1e-4)
    assert (
        mixes(solution, "check,check,As")["QhQd"][1],
        mixes(solution, "check,check,Ad")["QhQd"][1],
    ) == pytest.approx((1, 0.1), abs=2e-5)


def test_a_locks_line_leads_to_the_same_node_with_or_without_the_tree():
    keys = {"board": "Qs Jh 2h", "sizings": every_street(bet="50, a", raise_="2x", donk="20"), "raise_cap": 1}
    tree = build_tree(small(**keys))
    for street, lines in node_lines(small(**keys), tree).items():
        for node in np.flatnonzero(tree[street].child_count > 1):
            spot = small(
                locks=[{"line": lines[node], "freqs": [1] + [0] * (tree[street].child_count[node] - 1)}], **keys
            )
            assert list(locks_by_node(spot, tree, street)) == [node]


@pytest.mark.parametrize("name", ["a.solution", "a.json"])
def test_locks_travel_in_the_solution_and_the_strategy_is_held_to_them(tmp_path, name):
    solution = solved(
        small(locks=[{"line": "check,check,*,bet", "strategy": {"JJ": [0, 0.25, 0.75], "AsKs": [1, 0, 0]}}])
    )
    save_solution(solution, tmp_path / name)
    with open_solution(tmp_path / name) as opened:
        assert opened.spot.locks == solution.spot.locks
    # Every checksum is right, but the strategy was never solved under this lock.
    other = solution.header.spot | {"locks": [{"line": "check,check,*,bet", "freqs": [0, 1, 0]}]}
    solution.header = replace(solution.header, spot=other)
    save_solution(solution, tmp_path / name)
    with pytest.raises(PokerError, match=f"{name}: .*breaks the lock at 'check,check,\\*,bet:50'"):
        open_solution(tmp_path / name)


@pytest.mark.parametrize(
    ("lock", "message"),
    [
        ('line = "bet"\nplayer = 0\nfreqs = [1, 0, 0]', r"locks\[2\].player: it is player 1"),
        ('line = "bet"\nfreqs = [0.5, 0.5]', "2 frequencies for 3 actions.*fold, call, allin"),
        ('line = "bet"\nfreqs = [0.5, 0.498, 0]', "sums to 0.998"),
        ('line = "bet"\nfreqs = [2, -1, 0]', "from 0 to 1"),
        ('line = "bet"\nfreqs = { check = 1 }', "Legal: fold, call, allin"),
        ('line = "bet:40"\nfreqs = [1]', r"line 20, locks\[2\].line: step 1"),
        ('line = "bet,call"\nfreqs = [1]', "nobody acts"),
        ('line = "bet,call,*"\nfreqs = [1]', "hand is over"),
        ('line = "bet"', "either freqs"),
        ('line = ""\nfreqs = [1, 0]\nstrategy = [1, 0]', "either freqs"),
        ("freqs = [1, 0]", "line: missing"),
        ('line = ""\nfreqs = [1, 0]\nhands = "QQ"', "OOP cannot hold 'QQ'"),
        ('line = ""\nfreqs = [1, 0]\nhands = "KK:0.5"', "weights"),
        ('line = ""\nstrategy = [1, 0]', "2 actions of 11 combos need 22"),
        (f'line = ""\nstrategy = {[0.4] * 22}', "KdKc: the mix sums to 0.8"),
        ('line = ""\nfreq = [1, 0]', "Did you mean 'freqs'"),
    ],
)
def test_a_bad_lock_is_refused_with_its_place_and_cause(tmp_path, lock, message):
    first = (SPOTS / "river-polar.toml").read_text().splitlines()
    text = "\n".join(
        [*first, *[""] * (15 - len(first)), "[[locks]]", 'line = ""', "freqs = [0.5, 0.5005]", "[[locks]]", lock]
    )
    (tmp_path / "my.toml").write_text(text)
    with pytest.raises(PokerError, match=message):
        read_spot(tmp_path / "my.toml")


words = st.lists(st.sampled_from(["check", "bet", "call", "fold", "allin", "*", "Ah", "Qs"]), max_size=5).map(",".join)
shares = st.lists(st.sampled_from([0, 0.25, 0.75, 1]), min_size=1, max_size=3)


@given(
    words,
    st.sampled_from(["freqs", "strategy"]),
    shares | st.dictionaries(st.sampled_from(["AKs", "call", "x"]), shares | st.just(1)),
)
def test_any_lock_is_a_clear_error_or_survives_its_stored_form(line, key, value):
    with suppress(PokerError):
        spot = small(locks=[{"line": line, key: value}])
        assert spot_from(spot_values(spot)) == spot
