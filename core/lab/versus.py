"""The lab's two ranges against each other."""

from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, ratio
from pokertui.core.cards import COMBO_COUNT, Cards
from pokertui.core.equity.exact import Showdown, can_be_exact, showdown
from pokertui.core.errors import PokerError
from pokertui.core.lab.lab import Lab
from pokertui.core.ranges import Range
from pokertui.core.ranges.classes import CELL_OF

ANY_HAND = Range(np.ones(COMBO_COUNT))


def holds_any_hand(lab: Lab, player: int) -> bool:
    """Before the flop, an opponent who has no range holds any two cards."""
    return player != lab.player and not lab.board and not lab.canvases[player].weights.any()


class Matchup(NamedTuple):
    """Everything that the equities depend on. It does not change, so a thread can work on it."""

    ranges: tuple[Range, Range]
    board: Cards
    dead: Cards

    @classmethod
    def of(cls, lab: Lab) -> "Matchup":
        first, second = (ANY_HAND if holds_any_hand(lab, player) else lab.kept(player) for player in (0, 1))
        return cls((first, second), lab.board, lab.dead)

    def solve(self) -> Showdown | str:
        """The equities, or a message that says why there are none."""
        if not all(each.weights.any() for each in self.ranges):
            return "equity needs hands left in both ranges"
        if not can_be_exact(2, self.board, self.dead):
            return "with dead cards, equity needs a board"
        try:
            return showdown(*self.ranges, self.board, self.dead, every_hand=True)
        except PokerError:
            return "the two ranges block each other"


def equity_of(found: Showdown, player: int, weights: Doubles) -> float:
    """The equity, from 0 to 1, of these [combo] weights against the other player's range. NaN if none can be dealt."""
    weight = found.met[player] * weights
    return float(ratio(np.nan_to_num(found.by_combo[player]) @ weight, np.array(weight.sum())))


def cell_equities(found: Showdown, player: int) -> Doubles:
    """[cell]: the equity, from 0 to 1, of the player's hands in each of the 169 cells. NaN where there are none."""
    weight = found.weight[player]
    return ratio(
        np.bincount(CELL_OF, np.nan_to_num(found.by_combo[player]) * weight, 169), np.bincount(CELL_OF, weight, 169)
    )


def next_cards(found: Showdown, player: int) -> dict[int, float]:
    """The player's equity, from 0 to 1, by each card that can come next, best first."""
    by_card = found.by_card if player == 0 else 1 - found.by_card
    equities = {card: each for card, each in enumerate(by_card.tolist()) if not np.isnan(each)}
    return dict(sorted(equities.items(), key=lambda item: (-round(item[1], 9), -item[0])))
