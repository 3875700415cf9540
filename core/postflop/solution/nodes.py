"""What a solution says at one node: reach, strategy, EV and equity. It reads only the boards on the line.

A hand's EV counts from the node, so folding is 0. NaN stands for a figure that does not exist, because the hand
is blocked, never arrives, or meets no hand of the opponent's.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from pokertui.core.arrays import Bools, Doubles, Floats, Ints, ratio
from pokertui.core.cards import COMBO_COUNT, HOLDS, unblocked
from pokertui.core.postflop.game.lines import Action, Line, Place, actions_at
from pokertui.core.postflop.game.payoffs import LOSE, giving_up, payoffs
from pokertui.core.postflop.game.spot import IP, OOP, PLAYERS
from pokertui.core.postflop.game.tree import CHANCE, DECISION, SHOWDOWN
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.ranges import Range

RARE_LINE = 0.001  # of a range


@dataclass(frozen=True)
class RangeView:
    """One player's hands at a node, in the order of `spot.combos`."""

    reach: Doubles  # [combo]: its weight in the range, times its own frequencies on the line
    weight: Doubles  # [combo]: reach times the opponent's compatible reach; averages use this
    equity: Doubles  # [combo]
    ev: Doubles  # [combo]
    action_evs: Doubles  # [action, combo]

    @property
    def present(self) -> Bools:
        return self.reach > 0

    def mean(self, values: Doubles, among: Bools | None = None) -> Doubles:
        """[..., combo] -> [...]. Where the opponent never arrives, hands count by their own reach."""
        weight, reach = (each if among is None else each * among for each in (self.weight, self.reach))
        weight = weight if weight.any() else reach
        return ratio(values[..., weight > 0] @ weight[weight > 0], np.array(weight.sum()))


class NodeView:
    def __init__(
        self, solution: Solution, line: Line, reach: tuple[Doubles, Doubles], origin: "NodeView | None"
    ) -> None:
        self.origin = origin  # if the solution is a re-solve, the node of the saved one that it starts from
        self.solution, self.spot, self.line, self.reach = solution, solution.spot, line, reach
        self._street, self._node = solution.street(line.end.dealt), line.end.node
        self.board = self.spot.board + line.end.dealt
        self.kind = int(self._street.kind[self._node])
        self.player = int(self._street.player[self._node]) if self.kind == DECISION else None
        self.actions = actions_at(self.spot, self._street, self._node)
        invested = self._street.invested[self._node].tolist()
        self.pot: int = self.spot.pot + sum(invested)  # cents, this street's bets included
        self.stacks: list[int] = [self.spot.stack - each for each in invested]

    @property
    def whole_line(self) -> str:
        return ",".join([*(self.origin.line.words if self.origin else []), *self.line.words])

    @property
    def has_runouts(self) -> bool:
        return self.kind == CHANCE and len(self.board) < self.solution.header.kept

    @property
    def is_rare(self) -> bool:
        """A player hardly ever takes this line, so that the solve has barely tested it, and rounding shows."""
        if self.origin and self.origin.is_rare:
            return True
        starts = (weights * unblocked(self.board) for weights in self.spot.weights)
        return any(reach.sum() < RARE_LINE * start.sum() for reach, start in zip(self.reach, starts, strict=True))

    @cached_property
    def locked_combos(self) -> Ints:
        """Those of the player to act, of the 1,326."""
        mixes = self.solution.locked_mixes(self.line.end)
        if mixes is None or self.player is None:
            return np.zeros(0, np.int64)
        return np.flatnonzero(mixes.any(axis=0) & (self.spot.weights[self.player] > 0) & unblocked(self.board))

    @cached_property
    def strategy(self) -> Doubles:
        """[action, combo] of the player to act."""
        return self.solution.strategy(self.line.end)

    def playing(self, action: Action) -> "NodeView":
        share = self.strategy[self._street.children(self._node).index(action.node)]
        oop, ip = (self.reach[each] * (share if each == self.player else 1) for each in PLAYERS)
        return NodeView(self.solution, self.line.playing(action), (oop, ip), self.origin)

    def dealing(self, card: int) -> "NodeView":
        oop, ip = (self.reach[each] * ~HOLDS[card, self.spot.combos[each]] for each in PLAYERS)
        return NodeView(self.solution, self.line.dealing(card, self.solution.tree), (oop, ip), self.origin)

    def runouts(self) -> Iterator[tuple[int, "NodeView"]]:
        """At a chance node: each card, highest first, and the node after it."""
        return ((card, self.dealing(card)) for card in range(51, -1, -1) if card not in self.board)

    @cached_property
    def ranges(self) -> tuple[RangeView, RangeView]:
        """OOP's and IP's hands here, with their equities and EVs."""
        apart, edge = self.solution.matchups.apart, self.solution.matchups.edge(self.line.end.dealt)
        return self._range(OOP, apart.T, edge.T), self._range(IP, apart, -edge)

    def worked_out(self) -> Self:
        """Does the slow part now, so that a thread can do it."""
        self.ranges  # noqa: B018 (it is cached)
        return self

    def best_play_evs(self) -> Doubles:
        """[action, combo] of the player to act, if it then plays a best response for the rest of the street.

        The solver's own strategy is barely trained where a hand does not go, and would make such an action look worse.
        """
        apart, edge = self.solution.matchups.apart, self.solution.matchups.edge(self.line.end.dealt)
        matrices = (apart.T, edge.T) if self.player == OOP else (apart, -edge)
        return self._range(self.player or OOP, *matrices, responds=True).action_evs

    def _range(self, me: int, apart: Floats, edge: Floats, *, responds: bool = False) -> RangeView:
        """Both matrices are [the opponent's combo, mine]."""
        street, mine = self._street, self.reach[me]
        reach, strategies = self._reach_below(1 - me), self._strategies_below
        nodes = np.array(list(reach))
        theirs = np.array(list(reach.values()), np.float32)
        met = dict(zip(reach, (theirs @ apart).astype(np.float64), strict=True))

        # Counterfactual values: EV times the opponent's compatible reach.
        paid = payoffs(self.spot, street, nodes, me)
        values = {node: row[LOSE] * met[node] for node, row in zip(reach, paid, strict=True)}
        if (showdowns := street.kind[nodes] == SHOWDOWN).any():
            arriving, pay = theirs[showdowns], paid[showdowns, :, None]
            net, decided = arriving @ edge, arriving @ np.abs(edge)
            for node, (win, tie, lose), lead, split in zip(nodes[showdowns], pay, net, decided, strict=True):
                values[node] = tie * met[node] + (win - tie) * (split + lead) / 2 + (lose - tie) * (split - lead) / 2
        for node in reversed(reach):
            below = [values[child] for child in street.children(node)]
            if street.kind[node] == CHANCE:
                values[node] = met[node] * self.solution.exit_evs(Place(self.line.end.dealt, node), me)
            elif below and responds and street.player[node] == me:
                values[node] = np.max(below, axis=0)
            elif below:
                values[node] = (np.array(below) * (strategies[node] if street.player[node] == me else 1)).sum(axis=0)

        given_up = giving_up(self.spot, street, self._node, me)

        def ev(node: int) -> Doubles:
            return ratio(values[node], met[node] * (mine > 0)) - given_up

        equity = 0.5 + 0.5 * ratio(theirs[0] @ edge, met[self._node] * (mine > 0)).clip(-1, 1)
        action_evs = np.array([ev(action.node) for action in self.actions]).reshape(-1, len(mine))
        return RangeView(mine, mine * met[self._node], equity, ev(self._node), action_evs)

    @cached_property
    def _strategies_below(self) -> dict[int, Doubles]:
        """Of each decision from here to the end of the street, parents first."""
        nodes, strategies = [self._node], {}
        for node in nodes:
            if children := self._street.children(node):
                strategies[node] = self.solution.strategy(Place(self.line.end.dealt, node))
                nodes += children
        return strategies

    def _reach_below(self, player: int) -> dict[int, Doubles]:
        """This player's reach at each node from here to the end of the street, parents first."""
        reach = {self._node: self.reach[player] / (self.reach[player].max() or 1)}
        for node, strategy in self._strategies_below.items():
            for child, share in zip(self._street.children(node), strategy, strict=True):
                reach[child] = reach[node] * share if self._street.player[node] == player else reach[node]
        return reach


def view_at(solution: Solution, line: Line, origin: NodeView | None = None) -> NodeView:
    """The node at the end of a line, with each player's reach there."""
    spot = solution.spot
    oop, ip = (weights[combos] for weights, combos in zip(spot.weights, spot.combos, strict=True))
    view = NodeView(solution, Line(), (oop, ip), origin)
    for _, step in line.steps:
        view = view.playing(step) if isinstance(step, Action) else view.dealing(step)
    return view


def range_at(view: NodeView, player: int, action: int | None = None) -> Range:
    """The hands that arrive, or those of them that go on to take an action."""
    weights = np.zeros(COMBO_COUNT)
    weights[view.spot.combos[player]] = view.reach[player] * (1 if action is None else view.strategy[action])
    return Range(weights)
