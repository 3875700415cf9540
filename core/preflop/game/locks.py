"""A spot's locks, placed in its tree."""

from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Floats, Ints
from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.preflop.game.spot import REST, PreflopSpot
from pokertui.core.preflop.game.tree import Tree
from pokertui.core.ranges.classes import CELL_NAMES

_CELLS = {name: cell for cell, name in enumerate(CELL_NAMES)}


class Locks(NamedTuple):
    row_of: Ints  # [node]: -1 for a decision with no lock. A locked one's row is followed by one for each action
    rows: Floats  # [row, hand]: 1 where the hand is free; and then each action's frequency where it is not


def locks_in(spot: PreflopSpot, tree: Tree) -> Locks:
    row_of, rows = np.full(len(tree), -1), [np.zeros(169)]
    for line, mixes in spot.locks.items():
        with errors_at(f"The lock at {quoted(line or 'the root')}"):
            if not tree.child_count[node := tree.find(line)]:
                raise PokerError("the round is over there, so nobody has a choice to lock.")
            if row_of[node] < 0:
                row_of[node] = len(rows)
                rows += [np.ones(169), *np.zeros((tree.child_count[node], 169))]
            is_free, *actions = rows[row_of[node] :][: tree.child_count[node] + 1]
            for hand, mix in mixes.items():
                for row in (is_free, *actions):
                    row[_CELLS[hand]] = 0
                for word, share in mix.items():
                    place = 0 if word == REST else tree.child(node, word) - tree.first_child[node]
                    actions[place][_CELLS[hand]] += share
    return Locks(row_of, np.array(rows, np.float32))
