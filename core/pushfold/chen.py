"""The Chen model: a study chart for first-in shoves, from a score for each hand. It is not solver output."""

import math

import numpy as np

from pokertui.core.cards import RANKS
from pokertui.core.pushfold.chart import Advice, Chart
from pokertui.core.pushfold.model import CHEN
from pokertui.core.pushfold.table import Situation, Table
from pokertui.core.ranges.classes import CELL_NAMES

_STACKS = (1, 2, 3, 5, 7, 10, 12, 15, 17, 20)
_PERCENTS = {
    "SB": (100, 96, 90, 80, 70, 58, 50, 41, 35, 30),
    "BTN": (99, 88, 78, 66, 56, 45, 38, 31, 26, 22),
    "CO": (97, 78, 67, 53, 43, 33, 28, 22, 18, 15),
    "HJ": (95, 71, 59, 45, 35, 26, 22, 17, 14, 11),
    "MP": (93, 66, 53, 39, 30, 22, 18, 14, 11, 9),
    "UTG": (90, 60, 47, 33, 25, 18, 15, 11, 9, 7),
}
_ROWS = ("SB", "BTN", "CO", "HJ", "MP", "MP", "UTG", "UTG", "UTG")  # by the players left to act, from one


def chen_score(hand: str) -> int:
    high, low = (RANKS.index(rank) + 2 for rank in hand[:2])
    score = {14: 10, 13: 8, 12: 7, 11: 6}.get(high, high / 2)
    if high == low:
        return math.ceil(max(2 * score, 5))
    between = high - low - 1
    score -= (0, 1, 2, 4, 5)[min(between, 4)]
    if hand.endswith("s"):
        score += 2
    if between <= 1 and high < 12:
        score += 1
    return math.ceil(score)


SCORES = np.array([chen_score(hand) for hand in CELL_NAMES], np.float64)


def shove_percent(left_to_act: int, stack: float) -> float:
    """The percent of the 169 hands that the chart shoves, with a stack in big blinds."""
    return float(np.interp(stack, _STACKS, _PERCENTS[_ROWS[left_to_act - 1]]))


def threshold_for(percent: float) -> int:
    """The lowest Chen score among this percent of the 169 hands."""
    return int(np.sort(SCORES)[-max(math.floor(169 * percent / 100 + 0.5 + 1e-9), 1)])


def chen_chart(table: Table) -> Chart:
    """Each seat goes by its effective stack: the smaller of its own and the largest behind it."""
    percents = {
        seat: shove_percent(table.seats - 1 - seat, min(table.stacks[seat], max(table.stacks[seat + 1 :])))
        for seat in range(table.seats - 1)
        if not table.has_to_play(seat, ())
    }
    margins = {seat: SCORES - threshold_for(percent) for seat, percent in percents.items()}

    def reason(situation: Situation, hand: int) -> str:
        percent = percents[situation[0]]
        score = f"{CELL_NAMES[hand]} has a Chen score of {SCORES[hand]:.0f}"
        return f"{score}, and the top {percent:.3g}% of the 169 shove from {threshold_for(percent)}."

    advice: dict[Situation, Advice] = {
        (seat, ()): Advice((margin >= 0).astype(np.float64), margin=margin) for seat, margin in margins.items()
    }
    caveats = ("a study chart, not solver output", "first in only", "it ignores antes and payouts")
    return Chart(CHEN, table, advice, caveats, reason)
