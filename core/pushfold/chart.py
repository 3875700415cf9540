"""What a model says about a table. Everything that judges a push or a fold asks this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.pushfold.model import Model
from pokertui.core.pushfold.showdowns import DEALT
from pokertui.core.pushfold.table import Situation, Table
from pokertui.core.ranges import Range
from pokertui.core.ranges.classes import CELL_OF

_MAX_CAP_ERROR = 0.05  # big blinds
_MAX_CAP_SHARE = 0.1  # of a large gain or loss


@dataclass(frozen=True)
class Advice:
    """For one situation. Arrays are [hand]."""

    frequency: Doubles  # of going all-in
    gain: Doubles | None = None  # going all-in, less folding
    margin: Doubles | None = None  # from a chart, instead: its score less its threshold
    reach: Doubles | None = None  # the chance of being in this situation with the hand
    is_locked: bool = False

    @property
    def width(self) -> float:
        """The share of all combos that goes all-in."""
        return float(self.frequency @ DEALT)

    @property
    def strength(self) -> Doubles:
        """[hand]: its gain in big blinds, or under a chart its margin. Above 0 it goes all-in."""
        strength = self.margin if self.gain is None else self.gain
        assert strength is not None
        return strength

    def hands(self, digits: int) -> Range:
        """The range that goes all-in, with weights rounded to this many digits."""
        return Range(self.frequency.round(digits)[CELL_OF])

    def place_text(self, hand: int) -> str:
        top = float(DEALT[self.strength >= self.strength[hand]].sum())
        return f"It is in the top {top:.1%} here, and {self.width:.1%} go all-in."


@dataclass(frozen=True)
class Chart:
    model: Model
    table: Table
    advice: Mapping[Situation, Advice]  # only where the seat has a choice, and the model covers it
    caveats: tuple[str, ...]  # each thing that is approximate
    reason: Callable[[Situation, int], str]  # for one hand, in a line
    ev: tuple[float, ...] | None = None  # [seat]: net big blinds, or under ICM its prize equity after the hand
    nashconv: float | None = None  # what all seats together would gain by best responses, in (cste) big blinds
    iterations: int = 0
    converged: bool = True
    # By situation, [hand]: how far the cap on all-ins moves its gain. It is measured when it is first asked for.
    cap_errors: Callable[[], Mapping[Situation, Doubles]] = dict

    def distorted(self, situation: Situation) -> Bools:
        """[hand]: whether the cap moves its gain too far for an answer to be graded."""
        errors, gain = self.cap_errors().get(situation, np.zeros(169)), self.advice[situation].strength
        return errors > np.maximum(_MAX_CAP_ERROR, _MAX_CAP_SHARE * abs(gain))
