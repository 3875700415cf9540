"""All-ins that are priced from a table, against the same ones played out on every river."""

import numpy as np
import pytest

from pokertui.core.cards import COMBO_OF, parse_cards
from pokertui.core.postflop.engine import footprint
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.game.census import take_census
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.spot import OOP, RIVER, TURN
from pokertui.core.postflop.solution.nodes import view_at
from pokertui.core.postflop.solving.snapshot import snapshot
from tests.games import small, solved

TOURNAMENT = {"payouts": [50, 30, 20], "stacks": [30, 48, 22, 15], "seats": [0, 1]}
RANGES = {"oop_range": "TT+,AQs+,65s:0.4,KQo", "ip_range": "88-JJ,AJs:0.3,AQo,T9s"}


@pytest.mark.parametrize("prize", [{}, {"rake": {"percent": 5, "cap": 2}}, {"tournament": TOURNAMENT}], ids=str)
@pytest.mark.parametrize("board", ["Qs Jh 2d", "Jh Th 4h", "8s 8d 3c", "Qh Jh 2h 8h", "Ks 7h 2d 9c"])
def test_the_table_gives_the_values_of_the_sweeps(monkeypatch, board, prize):
    streets = ("flop", "turn", "river")[len(board.split()) - 3 :]
    sizings = {street: {"bet": "50, a", "raise": "a"} for street in streets}
    spot = small(board=board, **RANGES, **prize, sizings=sizings, effective_stack=30, warm_up=0)
    priced = Solver(spot, 2)
    priced.iterate(6)
    monkeypatch.setattr(footprint, "_MOST_PRICED_PAIRS", 0)
    swept = Solver(spot, 2)
    assert priced.game.stages[TURN][0].all_ins.any()
    assert not swept.game.stages[TURN][0].all_ins.size
    swept.average[:] = priced.average
    slow, slow_evs = measured(swept)
    monkeypatch.undo()
    quick, quick_evs = measured(priced)
    assert (*quick.ev, *quick.gain) == pytest.approx((*slow.ev, *slow.gain), abs=1e-5)
    assert quick_evs == pytest.approx(slow_evs, abs=1e-3, nan_ok=True)


def measured(solver):
    found = solver.measure()
    solution = snapshot(solver, take_census(solver.game.spot), [found], 0, RIVER)
    return found, np.concatenate([hands.ev for hands in view_at(solution, Line()).ranges])


@pytest.mark.parametrize("most_priced", [0, 1000], ids=["swept", "priced"])
def test_a_hand_that_blocks_nearly_all_of_the_other_range_has_its_true_ev_when_all_in(monkeypatch, most_priced):
    """On Qs Jh 2h 8c, JsTs meets only 8d8h. It makes a straight on four of the 44 rivers, and 30 chips are behind."""
    monkeypatch.setattr(footprint, "_MOST_PRICED_PAIRS", most_priced)
    keys = {"oop_range": "JsTs,3c3d,AKs,AQs", "ip_range": "JsJd,8d8h:0.0001", "sizings": {"turn": {"bet": "a"}}}
    solution = solved(small(**keys, max_iterations=1))
    all_ins = solution.street(()).invested[solution.street(()).exits, OOP] == 3000
    combo = solution.spot.combos[OOP].tolist().index(COMBO_OF[parse_cards("Js Ts")])
    assert solution.record(()).exit_evs[OOP][all_ins, combo] == pytest.approx([35 * (4 - 40) / 44] * 2, abs=1e-3)
