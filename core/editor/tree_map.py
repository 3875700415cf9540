"""A spot's tree before it is solved: every branch, with the share of the memory that it takes."""

from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.errors import PokerError
from pokertui.core.postflop.engine.footprint import Footprint, stored_hands
from pokertui.core.postflop.game.edits import Totals
from pokertui.core.postflop.game.lines import Action, actions_at
from pokertui.core.postflop.game.runouts import distinct_runouts
from pokertui.core.postflop.game.spot import PLAYERS, Spot
from pokertui.core.postflop.game.tree import CHANCE, build_tree, round_after

_MAX_NODES = 1_000_000  # on one runout. A tree of this many is far too large to solve


class Branch(NamedTuple):
    """A node. Where a card is dealt, it is the node after that card."""

    street: int
    node: int
    words: tuple[str, ...] = ()  # its line, with `*` for each card
    totals: Totals = ()
    action: Action | None = None  # the last on its line
    parent: "Branch | None" = None


class TreeMap:
    def __init__(self, spot: Spot, footprint: Footprint) -> None:
        if sum(street.nodes for street in footprint.census.streets.values()) > _MAX_NODES:
            raise PokerError("This tree is too large to walk, or to solve. Use fewer sizes first.")
        self.spot, self.footprint, self._tree = spot, footprint, build_tree(spot)
        self.root = Branch(len(spot.board), 0)
        self._edited = {edit.totals for edit in spot.edits}
        self._values: dict[int, Doubles] = {}  # [street][node]: those stored at and below it, on all boards
        runouts = distinct_runouts(spot.board, spot.symmetry)
        for number, street in reversed(self._tree.items()):
            values = np.zeros(len(street.kind))
            for player in PLAYERS:
                choices = street.choices(player)
                values[choices] = (2 * street.child_count[choices] - 1) * stored_hands(spot, player, runouts[number])
            if following := self._tree.get(number + 1):
                values[street.exits] = self._values[number + 1][following.starts[:-1]]
            self._values[number] = _with_descendants(values, street.parent)

    def actions(self, branch: Branch) -> list[Action]:
        return actions_at(self.spot, self._tree[branch.street], branch.node)

    def children(self, branch: Branch) -> list[Branch]:
        children = []
        for action in self.actions(branch):
            street, node, words = branch.street, action.node, (*branch.words, action.label)
            total = int(self._tree[street].invested[node, self.player(branch)])
            while self._tree[street].kind[node] == CHANCE:
                street, node, words = street + 1, round_after(self._tree, street, node), (*words, "*")
            children.append(Branch(street, node, words, (*branch.totals, total), action, branch))
        return children

    def player(self, branch: Branch) -> int:
        return int(self._tree[branch.street].player[branch.node])

    def pot(self, branch: Branch) -> int:
        """Cents, with this street's bets."""
        return self.spot.pot + int(self._tree[branch.street].invested[branch.node].sum())

    def behind(self, branch: Branch) -> int:
        """The cents that the shorter stack has left."""
        return self.spot.stack - int(self._tree[branch.street].invested[branch.node].max())

    def share(self, branch: Branch) -> float:
        """Of the solver's storage: what lies at and below this node."""
        return float(self._values[branch.street][branch.node] / (self._values[self.root.street][0] or 1))

    def is_edited(self, branch: Branch) -> bool:
        return branch.totals in self._edited


def _with_descendants(values: Doubles, parent: Ints) -> Doubles:
    """Children come after their parents."""
    totals = values.tolist()
    for node, above in reversed(list(enumerate(parent.tolist()))):
        if above >= 0:
            totals[above] += totals[node]
    return np.array(totals)
