"""Figures for each turn or river card that could come: who it is good for, and how it is played."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.inspector.overlays import hand_figures
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.solution.figures import node_figures
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import NodeView, view_at


@dataclass(frozen=True)
class CardFigures:
    ev: float  # in chips
    hotness: float  # the EV, less its mean over the cards
    equity: float  # from 0 to 1
    frequencies: list[float]  # [action]: the chosen hands' if the player is to act, or else the opponent's range's


def sibling_views(solution: Solution, line: Line, index: int) -> Iterator[tuple[int, NodeView]]:
    """(card, node) for each card that could replace the line's dealt card number `index`, highest card first."""
    for card in range(51, -1, -1):
        if card not in solution.spot.board + line.end.dealt or card == line.end.dealt[index]:
            yield card, view_at(solution, line.swapping(index, card)).worked_out()


def card_figures(views: dict[int, NodeView], player: int, chosen: Bools | None) -> dict[int, CardFigures]:
    """The player's figures by card, for the [combo] mask `chosen`, or for the whole range if that is None.

    A card on which none of those hands has an EV is left out.
    """
    found = {card: hand_figures(view, player, chosen) for card, view in views.items()}
    found = {card: each for card, each in found.items() if not np.isnan(each.ev)}
    mean = sum(each.ev for each in found.values()) / max(len(found), 1)
    return {
        card: CardFigures(
            each.ev, each.ev - mean, each.equity, each.frequencies or node_figures(views[card]).frequencies
        )
        for card, each in found.items()
    }
