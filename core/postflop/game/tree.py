"""The betting tree: one flat table per street, which every board of that street shares.

A round is one street's betting after one line of earlier betting. The chance nodes of a street, in order,
lead to the rounds of the next. Nodes are ordered by round and then breadth first, so siblings are neighbours.
"""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pokertui.core.arrays import Array, Ints
from pokertui.core.postflop.game.betting import Decisions, expand, first_decision, opening
from pokertui.core.postflop.game.locks import Lock
from pokertui.core.postflop.game.spot import RIVER, Spot

DECISION, FOLD, CHANCE, SHOWDOWN = range(4)
KIND_NAMES = ("decision", "fold", "chance", "showdown")


@dataclass(frozen=True)
class Street:
    starts: Ints  # [round + 1]: each round's first node, which is its root
    kind: Ints  # [node]
    player: Ints  # [node]: who acts, or who has folded
    invested: Ints  # [node, player]: cents put in since the root
    parent: Ints  # [node]: -1 at a root
    asked: Ints  # [node]: the configured sizes of the bet that leads here, as `Expansion.asked`
    uncalled_before: int = 0  # how many `uncalled_folds` the street before has

    @cached_property
    def child_count(self) -> Ints:
        return np.bincount(self.parent[self.parent >= 0], minlength=len(self.kind))

    @cached_property
    def first_child(self) -> Ints:
        first = np.zeros(len(self.kind), np.int64)
        children = np.flatnonzero((self.parent >= 0) & (np.diff(self.parent, prepend=-1) != 0))
        first[self.parent[children]] = children
        return first

    @cached_property
    def exits(self) -> Ints:
        """[round of the next street] -> the chance node that leads to it."""
        return np.flatnonzero(self.kind == CHANCE)

    @cached_property
    def uncalled_folds(self) -> Ints:
        """The folds at decisions whose call has been removed."""
        folds = np.flatnonzero(self.kind == FOLD)
        uncalled: Ints = folds[self.kind[folds + 1] == DECISION]
        return uncalled

    @property
    def rounds(self) -> int:
        return len(self.starts) - 1

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.child_count[node])

    def round_of(self, node: int) -> int:
        """The number of the betting round that a node is in."""
        return int(np.searchsorted(self.starts, node, side="right")) - 1

    def choices(self, player: int) -> Ints:
        """The nodes at which this player has more than one action."""
        return np.flatnonzero((self.player == player) & (self.child_count > 1))


Tree = dict[int, Street]


def build_tree(spot: Spot) -> Tree:
    """Each street's table of nodes, by its number of board cards."""
    tree, openings = Tree(), first_decision(spot)
    for street in spot.streets:
        table, openings = _build_street(spot, street, openings)
        tree[street] = replace(table, uncalled_before=len(tree[street - 1].uncalled_folds)) if tree else table
    return tree


def locks_by_node(spot: Spot, tree: Tree, street: int) -> dict[int, list[Lock]]:
    """One street's locks, in their order. A lock on a forced action changes nothing, and is left out."""
    found: dict[int, list[Lock]] = {}
    for lock in spot.locks:
        at, node = len(spot.board), 0
        for step in lock.path:
            at, node = (at + 1, round_after(tree, at, node)) if step is None else (at, tree[at].children(node)[step])
        if at == street and tree[at].child_count[node] > 1:
            found.setdefault(node, []).append(lock)
    return found


def round_after(tree: Tree, street: int, chance: int) -> int:
    """The node of the next street that a chance node leads to."""
    return int(tree[street + 1].starts[np.searchsorted(tree[street].exits, chance)])


def structure_digest(tree: Tree) -> str:
    """Differs between any two trees that differ in a node, its place or its amounts."""
    digest = hashlib.sha256()
    for street in tree.values():
        acting = np.where(street.kind <= FOLD, street.player, -1)
        digest.update(np.column_stack([street.kind, acting, street.invested, street.parent]).astype("<i8").tobytes())
    return digest.hexdigest()


class _Nodes:
    """Nodes in the order they are made, in batches of like kind."""

    def __init__(self) -> None:
        self.count = 0
        self._batches: list[dict[str, Array]] = []

    def add(self, parent: Ints, **columns: Array | float) -> Ints:
        columns = {"parent": parent, "player": 0, "asked": 0, "lead": 0, "mark": 0, **columns}
        self._batches.append({name: np.broadcast_to(column, parent.shape) for name, column in columns.items()})
        self.count += len(parent)
        return np.arange(self.count - len(parent), self.count)

    def __getitem__(self, name: str) -> Array:
        return np.concatenate([batch[name] for batch in self._batches])


def _build_street(spot: Spot, street: int, openings: Decisions) -> tuple[Street, Decisions]:
    """Also gives the openings of the next street."""
    nodes, end, invested = _Nodes(), SHOWDOWN if street == RIVER else CHANCE, openings.mine
    playing, rounds = invested < spot.stack, np.arange(len(invested))
    kinds = np.where(playing, DECISION, end)
    ids = nodes.add(np.full(len(rounds), -1), round=rounds, depth=0, kind=kinds, oop=invested, ip=invested)[playing]
    decisions, rounds, depth = openings.pick(playing), rounds[playing], 0
    while len(ids):
        after, player = expand(spot, street, depth, decisions), depth % 2
        actor, other = ("oop", "ip") if player == 0 else ("ip", "oop")
        depth += 1

        folds, closes, parents = after.folds, after.closes, after.parents
        stakes = {actor: decisions.mine[folds], other: decisions.theirs[folds]}
        nodes.add(ids[folds], round=rounds[folds], depth=depth, kind=FOLD, player=player, **stakes)
        stakes = dict.fromkeys((actor, other), decisions.theirs[closes])
        lead, mark = (column[closes] for column in after.passed_on)
        nodes.add(ids[closes], round=rounds[closes], depth=depth, kind=end, lead=lead, mark=mark, **stakes)
        decisions, rounds = after.following, rounds[parents]
        stakes = {actor: decisions.theirs, other: decisions.mine}
        ids = nodes.add(
            ids[parents], round=rounds, depth=depth, kind=DECISION, player=1 - player, asked=after.asked, **stakes
        )

    # The sort is stable, so siblings stay as they were made: fold, then check or call, then sizes ascending.
    order = np.lexsort((nodes["parent"], nodes["depth"], nodes["round"]))
    renumbered = np.append(np.argsort(order), -1)
    parent = renumbered[nodes["parent"][order]]
    table = Street(
        starts=np.append(np.flatnonzero(parent < 0), len(order)),
        kind=nodes["kind"][order],
        player=nodes["player"][order],
        invested=np.column_stack([nodes["oop"], nodes["ip"]])[order],
        parent=parent,
        asked=nodes["asked"][order],
    )
    exits = order[table.exits]
    return table, opening(nodes["oop"][exits], nodes["lead"][exits], nodes["mark"][exits])
