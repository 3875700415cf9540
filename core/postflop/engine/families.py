"""Rivers that play nearly alike: those of one rank, after one turn, whose suits make no flush possible.

While a solve warms up, the leader of each such family is played in place of them all.
"""

import numpy as np

from pokertui.core.arrays import Ints
from pokertui.core.postflop.game.runouts import Runout
from pokertui.core.postflop.game.spot import RIVER, Spot

_FEWEST_COMBOS = 40  # in a range. With fewer, the cards that each river blocks matter too much


def alone(boards: int) -> Ints:
    """`Stage.families` in which every board is played."""
    return np.column_stack([np.arange(boards), np.full(boards, -1)])


def river_families(spot: Spot, rivers: list[Runout]) -> Ints:
    """`Stage.families` for the warm-up. The river with the most symmetry leads, since it has the fewest slots."""
    has_river_lock = any(len(spot.board + lock.cards) == RIVER for lock in spot.locks)
    if not spot.schedule.warm_up or has_river_lock or min(map(len, spot.combos)) < _FEWEST_COMBOS:
        return alone(len(rivers))
    members: dict[tuple[int, int], list[int]] = {}
    for board, river in enumerate(rivers):
        *earlier, card = spot.board + river.dealt
        if sum(each & 3 == card & 3 for each in earlier) < 2:
            members.setdefault((river.parent, card >> 2), []).append(board)
    families = alone(len(rivers))
    for family in members.values():
        family.sort(key=lambda board: -len(rivers[board].symmetry))
        families[family] = [(family[0], following) for following in [*family[1:], -1]]
    return families
