"""The figures that are shown for a node, as plain values. Text, JSON and CSV all come from these."""

from dataclasses import dataclass

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.cards import card_name, card_names, combo_name, unblocked
from pokertui.core.postflop.game.spot import PLAYERS
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.ranges.classes import CELL_OF


@dataclass(frozen=True)
class ComboFigures:
    weight: float
    equity: float
    ev: float
    strategy: list[float]
    action_evs: list[float]


@dataclass(frozen=True)
class NodeFigures:
    """Averages over each player's range, or over the chosen hands in it. Pairs are [OOP, IP]."""

    player: int | None
    actions: list[str]
    frequencies: list[float]
    action_combos: list[float]  # how many weighted combos take each action
    combo_counts: list[float]
    ev: list[float]
    equity: list[float]


@dataclass(frozen=True)
class CellFigures:
    presence: float  # the share of the class's starting weight that arrives
    frequencies: list[float]


def node_figures(view: NodeView, chosen: Bools | None = None) -> NodeFigures:
    """EVs are chips from this node, and shares run from 0 to 1. `chosen` is [combo], over all 1,326."""
    among = [_among(view, player, chosen) for player in PLAYERS]
    frequencies, action_combos = [], []
    if view.player is not None:
        actor = view.ranges[view.player]
        frequencies = actor.mean(view.strategy, among[view.player]).tolist()
        action_combos = (view.strategy @ (actor.reach * among[view.player])).tolist()
    sides = list(zip(view.ranges, among, strict=True))
    return NodeFigures(
        player=view.player,
        actions=[action.label for action in view.actions],
        frequencies=frequencies,
        action_combos=action_combos,
        combo_counts=[float(hands.reach[mask].sum()) for hands, mask in sides],
        ev=[float(hands.mean(hands.ev, mask)) for hands, mask in sides],
        equity=[float(hands.mean(hands.equity, mask)) for hands, mask in sides],
    )


def combo_figures(view: NodeView, chosen: Bools | None = None) -> dict[str, ComboFigures]:
    """The combos that the player to act arrives with, highest first."""
    if view.player is None:
        return {}
    hands, combos = view.ranges[view.player], view.spot.combos[view.player]
    return {
        combo_name(combos[at]): ComboFigures(
            weight=float(hands.reach[at]),
            equity=float(hands.equity[at]),
            ev=float(hands.ev[at]),
            strategy=view.strategy[:, at].tolist(),
            action_evs=hands.action_evs[:, at].tolist(),
        )
        for at in np.flatnonzero(hands.present & _among(view, view.player, chosen))[::-1]
    }


def cell_figures(view: NodeView, player: int) -> dict[int, CellFigures]:
    """The 13x13 grid's cells that the player to act arrives with."""
    hands, combos = view.ranges[player], view.spot.combos[player]
    start, cells = view.spot.ranges[player].without(view.board).weights[combos], CELL_OF[combos]
    return {
        cell: CellFigures(
            float(hands.reach[cells == cell].sum() / start[cells == cell].sum()),
            hands.mean(view.strategy, cells == cell).tolist(),
        )
        for cell in np.unique(cells[hands.present]).tolist()
    }


def runout_figures(view: NodeView, chosen: Bools | None = None) -> dict[str, NodeFigures]:
    """At a chance node: the figures after each card."""
    return {card_name(card): node_figures(after, chosen) for card, after in view.runouts()}


def absence(view: NodeView, chosen: Bools) -> str | None:
    """Why none of the chosen combos is at this node, if none is."""
    players = PLAYERS if view.player is None else (view.player,)
    whose = "either player's" if view.player is None else f"{view.spot.player_names[view.player]}'s"
    if not (chosen := chosen & unblocked(view.board)).any():
        return f"the board {card_names(view.board)} blocks it"
    if not any(_among(view, player, chosen).any() for player in players):
        return f"it is not in {whose} range"
    if not any((view.ranges[player].present & _among(view, player, chosen)).any() for player in players):
        return "it never takes this line"
    return None


def _among(view: NodeView, player: int, chosen: Bools | None) -> Bools:
    combos = view.spot.combos[player]
    return np.ones(len(combos), bool) if chosen is None else chosen[combos]
