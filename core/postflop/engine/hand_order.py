"""The order of one player's hands on each board: live ones only, twins merged, and strongest first on the river."""

import numpy as np

from pokertui.core.arrays import Array, Ints
from pokertui.core.cards import COMBO_COUNT, HOLDS
from pokertui.core.evaluator.strengths import showdown_strengths
from pokertui.core.postflop.game.runouts import Runout
from pokertui.core.postflop.game.spot import RIVER, Spot
from pokertui.core.suits import lowest_twins

BLOCKED = np.iinfo(np.int16).max  # a strength that sorts blocked combos to the end


class HandOrder:
    """One player's combos sorted on some boards. The lowest of each set of twins leads it, and holds their slot."""

    def __init__(self, spot: Spot, player: int, runouts: list[Runout]) -> None:
        self.combos = combos = spot.combos[player]
        boards = np.array([spot.board + runout.dealt for runout in runouts])
        self.street = boards.shape[1]
        live = ~HOLDS[:, combos][boards].any(axis=1)
        place = np.zeros(COMBO_COUNT, np.int64)
        place[combos] = np.arange(len(combos))
        leader = np.array([place[lowest_twins(runout.symmetry)[combos]] for runout in runouts])
        leads = live & (leader == np.arange(len(combos)))
        # Negated, so that the strongest sort first.
        strength = -showdown_strengths(boards, combos) if self.street == RIVER else np.zeros(live.shape, np.int16)

        # Equals are scrambled: neighbours that share no card let the sweep's per-card sums overlap in the processor.
        spread = np.argsort(combos**3 * 2654435761 % 65521, kind="stable")
        self.everyone, self.strengths = _sorted(np.where(live, strength, BLOCKED), spread)  # [board, place]
        self.leaders, self.slot_strengths = _sorted(np.where(leads, strength, BLOCKED), spread)  # [board, slot]
        self.live_count, self.slot_count = live.sum(axis=1), leads.sum(axis=1)
        slots = np.empty_like(self.leaders)
        np.put_along_axis(slots, self.leaders, np.arange(len(combos)), axis=1)
        self.slot_of = np.where(live, np.take_along_axis(slots, leader, axis=1), -1)


def _sorted(strengths: Array, tie_order: Ints) -> tuple[Ints, Array]:
    order = tie_order[np.argsort(strengths[:, tie_order], axis=1, kind="stable")]
    return order, np.take_along_axis(strengths, order, axis=1)
