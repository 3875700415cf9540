"""Making a range fold or call too much, and ranking its bluffs."""

import numpy as np
import pytest

from pokertui.core.inspector.locking import LockEdit
from pokertui.core.inspector.overlays import bluff_gains
from pokertui.core.postflop.game.lines import follow
from pokertui.core.postflop.solution.nodes import view_at
from pokertui.core.postflop.spotfile.keys import spot_from, spot_values
from pokertui.core.ranges.choosing import chosen_hands
from tests.games import known, solved
from tests.seat import seated

EVERY = chosen_hands("random")


def edit_at(solution, text):
    line = follow(solution.spot, solution.tree, text)
    return LockEdit(solution.spot, line, view_at(solution, line))


@pytest.fixture(scope="module")
def river():
    """IP's pairs only catch bluffs, and its 54s beats nothing."""
    return solved(known("river-polar", ip_range="77,JJ,TT,54s", oop_range="88,A5s,A4s", target_exploitability=0.01))


@pytest.mark.parametrize("by", [0.1, -0.1])
def test_a_range_moves_by_the_points_asked_and_its_marginal_hands_move_first(river, by):
    edit = edit_at(river, "bet:100")
    fold = edit.frequencies()[0]
    edit.lean(EVERY, 0, by)
    assert edit.frequencies()[0] == pytest.approx(fold + by)
    assert edit.frequencies(chosen_hands("54s"))[0] == pytest.approx(1, abs=0.01)
    assert edit.strategy.sum(axis=0) == pytest.approx(1)
    assert edit.strategy.min() >= 0


def test_a_range_stops_at_always_and_at_never(river):
    edit = edit_at(river, "bet:100")
    for by, fold in [(2, 1), (-2, 0)]:
        edit.lean(EVERY, 0, by)
        assert edit.frequencies()[0] == pytest.approx(fold)


def test_an_over_folder_keeps_its_sets_and_the_spots_symmetry():
    solution = solved(known("turn-wide", board="Ks 7s 2h 3h", target_exploitability=2))
    edit = edit_at(solution, edit_at(solution, "").view.actions[1].label)
    edit.lean(EVERY, 0, 0.2)
    assert edit.frequencies(chosen_hands("77"))[0] == pytest.approx(0, abs=0.01)
    locked = spot_from(spot_values(solution.spot) | {"locks": [edit.values()]})
    assert len(locked.symmetry) == len(solution.spot.symmetry) == 2


def test_a_bluff_gains_the_pot_against_a_player_who_always_folds():
    locks = [{"line": "bet:100", "freqs": {"fold": 1}}]
    solution = solved(known("river-polar", locks=locks))
    gains = bluff_gains(view_at(solution, follow(solution.spot, solution.tree, "")))
    is_set = chosen_hands("KK")[solution.spot.combos[0]]
    assert np.isnan(gains[is_set]).all()
    assert gains[~is_set] == pytest.approx(10, abs=0.1)


async def test_the_combos_page_lists_bluffs_alone_with_the_best_first():
    async with seated(size=(80, 24)) as seat:
        await seat.press("1", "enter", "v", *"bluff", "enter")
        rows = [line.strip(" ▸▐").split() for line in seat.pane("list")[2:]]
        gains = [float(row[-1]) for row in rows]
        assert gains == sorted(gains, reverse=True)
        assert max(float(row[2].rstrip("%")) for row in rows) < 40
