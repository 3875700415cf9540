"""Finding the actions that a solution almost never takes, over all its runouts."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Floats, Ints, ratio
from pokertui.core.cards import Cards, unblocked
from pokertui.core.postflop.game.editing import MAX_EDITS, further_edited
from pokertui.core.postflop.game.edits import Edit
from pokertui.core.postflop.game.lines import actions_at
from pokertui.core.postflop.game.runouts import Runout, distinct_runouts
from pokertui.core.postflop.game.spot import PLAYERS, Spot
from pokertui.core.postflop.game.tree import CHANCE, Street, locks_by_node, round_after
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.records import FULL

USUAL_LIMIT = 1.0  # percent


class Pruned(NamedTuple):
    spot: Spot
    removed: int  # actions


def pruned(solution: Solution, limit: float = USUAL_LIMIT, on_board: Callable[[], None] = lambda: None) -> Pruned:
    """Without each action but a fold that is taken less than `limit` percent of the time at its node.

    Locked nodes, the lines that lead to them, and streets that a small save left out stay as they are.
    """
    traffic, locked = _Traffic(solution, on_board).by_street, _locked_lines(solution)
    edits = list(_removals(solution, traffic, locked, limit / 100, (len(solution.spot.board), 0), ()))
    edits = sorted(edits, key=lambda edit: len(edit.words))[: MAX_EDITS - len(solution.spot.edits)]
    # Later nodes go first, since a removal can change the names of its neighbours.
    return Pruned(further_edited(solution.spot, edits[::-1]), sum(len(edit.remove) for edit in edits))


def _removals(
    solution: Solution,
    traffic: dict[int, Doubles],
    locked: set[tuple[int, int]],
    limit: float,
    place: tuple[int, int],
    words: tuple[str, ...],
) -> Iterator[Edit]:
    """`place` is a street and a node. `locked` has those of each locked node's actions, and of all above them."""
    number, node = place
    street, below = solution.tree[number], (solution, traffic, locked, limit)
    if street.kind[node] == CHANCE and number + 1 in traffic:
        yield from _removals(*below, (number + 1, round_after(solution.tree, number, node)), (*words, "*"))
    if not (actions := actions_at(solution.spot, street, node)):
        return
    shares = ratio(traffic[number][street.children(node)], traffic[number][[node]])
    choices = {action: share for action, share in zip(actions, shares, strict=True) if action.verb != "fold"}
    least = min(limit, max(choices.values()))  # so that one of them stays
    rare = [action for action, share in choices.items() if share < least and (number, action.node) not in locked]
    if rare:
        yield Edit(words, remove=tuple(action.label for action in rare))
    for action in actions:
        if action not in rare:
            yield from _removals(*below, (number, action.node), (*words, action.label))


def _locked_lines(solution: Solution) -> set[tuple[int, int]]:
    tree, places = solution.tree, set()
    for number, street in tree.items():
        for locked in locks_by_node(solution.spot, tree, number):
            for node in street.children(locked):
                at = number
                while node >= 0:
                    places.add((at, node))
                    if tree[at].parent[node] < 0 and at - 1 in tree:
                        at, node = at - 1, int(tree[at - 1].exits[tree[at].round_of(node)])
                    else:
                        node = int(tree[at].parent[node])
    return places


class _Traffic:
    """[street][node]: the two ranges' weights there, multiplied, and added up over the runouts.

    It leaves out how the two players' hands block each other.
    """

    def __init__(self, solution: Solution, on_board: Callable[[], None]) -> None:
        self._solution, self._on_board, spot = solution, on_board, solution.spot
        held = {number: street for number, street in solution.tree.items() if number <= solution.header.kept}
        self.by_street = {number: np.zeros(len(street.kind)) for number, street in held.items()}
        self._levels = {number: _levels(street) for number, street in held.items()}
        self._rows = {number: [_share_rows(street, player) for player in PLAYERS] for number, street in held.items()}
        self._next: defaultdict[Cards, list[Runout]] = defaultdict(list)
        for number, runouts in distinct_runouts(spot.board, solution.header.symmetry).items():
            for runout in runouts if number in held and number > len(spot.board) else ():
                self._next[runout.dealt[:-1]].append(runout)
        self._visit((), 1, [spot.weights[each][spot.combos[each]][None].astype(np.float32) for each in PLAYERS])

    def _visit(self, dealt: Cards, twins: int, arriving: list[Floats]) -> None:
        """`arriving` is each player's [round, combo] reach, over the combos that are live on this board."""
        self._on_board()
        solution, number = self._solution, len(self._solution.spot.board + dealt)
        street, record, reaches = solution.tree[number], solution.record(dealt), []
        for cumulative, (above, below), roots in zip(record.cumulative, self._rows[number], arriving, strict=True):
            bounds = np.vstack([cumulative, np.array([[FULL], [0]], np.uint16).repeat(roots.shape[1], axis=1)])
            reach = (bounds[above] - bounds[below]) * np.float32(1 / FULL)
            reach[street.starts[:-1]] = roots
            for level in self._levels[number]:
                reach[level] *= reach[street.parent[level]]
            reaches.append(reach)
        self.by_street[number] += twins * reaches[0].sum(axis=1, dtype=np.float64) * reaches[1].sum(axis=1)
        for runout in self._next[dealt]:
            live = [unblocked(runout.dealt)[solution.live_combos(dealt, player)] for player in PLAYERS]
            leaving = [reach[street.exits][:, columns] for reach, columns in zip(reaches, live, strict=True)]
            self._visit(runout.dealt, twins * runout.twins, leaving)


def _levels(street: Street) -> list[Ints]:
    """The nodes one action below a root, then those two below, and so on."""
    levels, nodes = [], street.starts[:-1]
    while len(nodes := np.flatnonzero(np.isin(street.parent, nodes))):
        levels.append(nodes)
    return levels


def _share_rows(street: Street, player: int) -> tuple[Ints, Ints]:
    """[node]: the rows of cumulative frequencies that its action lies between. Row -2 is all ones, and -1 all zeros."""
    above, below = np.full(len(street.kind), -2), np.full(len(street.kind), -1)
    actions = np.flatnonzero(np.isin(street.parent, street.choices(player)))
    not_last = actions[actions + 1 < (street.first_child + street.child_count)[street.parent[actions]]]
    above[not_last] = below[not_last + 1] = np.arange(len(not_last))
    return above, below
