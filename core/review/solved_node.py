"""One solved decision, for every hand that may be there. It is all that the review keeps of a solve."""

from typing import Any, Literal

import msgspec
import numpy as np
import zstandard

from pokertui.core.arrays import Array, Bools, Doubles
from pokertui.core.cards import COMBO_COUNT, combo_name
from pokertui.core.errors import PokerError
from pokertui.core.grading.verdict import PUSH_FOLD, Decision, postflop_scale, preflop_scale
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.review.situations import action_name

TRACE = 0.003  # of a range's heaviest hand. One that arrives less often is outside the range
UNTRAINED = 0.05  # one that arrives less often than this has a mix that the solver has barely trained
LEAST_ERROR = 0.001  # big blinds: EVs are kept to three decimals
OUTSIDE = "Your hand is outside the solution's range here."


class SolvedNode(msgspec.Struct, kw_only=True):
    """A column is one of the 169 hands, or after the flop one of `combos`. Amounts are (cste) big blinds."""

    model: Literal["preflop", "pushfold", "postflop"]
    actions: list[str]  # as `situations.action_at` writes them
    combos: list[int] = []
    weights: list[float]  # [column]: how often it arrives
    strategy: list[list[float]]  # [action][column]
    evs: list[list[float]]  # [action][column], counted from folding
    pot: float
    is_icm: bool
    exploitability: float  # as it was measured
    error: float  # at least that, and more for a loose match or an unsure range. A smaller loss counts as none
    is_unsure: bool = False
    notes: list[str] = []
    place: dict[str, Any] = {}  # what it takes to open a preflop or a push/fold decision on its own page

    @property
    def unit(self) -> str:
        return "cste bb" if self.is_icm else "bb"

    def column(self, combo: int) -> int:
        return self.combos.index(combo) if self.combos else int(CELL_OF[combo])

    def by_combo(self, values: Array) -> Doubles:
        """[..., column] -> [..., combo], with 0 for a combo that has no column."""
        if not self.combos:
            return np.asarray(values, np.float64)[..., CELL_OF]
        found = np.zeros((*values.shape[:-1], COMBO_COUNT))
        found[..., self.combos] = values
        return found

    def notes_for(self, combo: int) -> list[str]:
        return [*self.notes, *([OUTSIDE] if self.weights[self.column(combo)] <= TRACE else [])]

    def decision(self, combo: int, spot: str = "", place: dict[str, Any] | None = None) -> Decision:
        column, is_push_fold = self.column(combo), self.model == "pushfold"
        return Decision(
            trainer="review",
            model="solver",
            spot=spot,
            hand=combo_name(combo),
            actions=list(map(action_name, self.actions)),
            frequencies=[each[column] for each in self.strategy],
            evs=[each[column] for each in self.evs],
            unit=self.unit,
            scale=PUSH_FOLD if is_push_fold else (postflop_scale if self.combos else preflop_scale)(self.pot),
            place=place or {},
            error=None if is_push_fold else self.error,
        )

    def packed(self) -> bytes:
        return zstandard.compress(msgspec.json.encode(self))


def unpacked(data: bytes) -> SolvedNode:
    try:
        return msgspec.json.decode(zstandard.decompress(data), type=SolvedNode)
    except (zstandard.ZstdError, msgspec.MsgspecError):
        raise PokerError("the stored grade of this hand is damaged. `pokertui import --again` clears it.") from None


def mix_losses(strategy: Doubles, evs: Doubles) -> Doubles:
    """[column]: what the solution's own mix loses against the best action."""
    return np.asarray(evs.max(axis=0) - (evs * strategy).sum(axis=0))


def mean_loss(strategy: Doubles, evs: Doubles, weights: Doubles) -> float:
    """The same over the range. Deep in a tree, it can be more than the solve's exploitability."""
    return float(mix_losses(strategy, evs) @ weights / (weights.sum() or 1))


def settled(strategy: Doubles, evs: Doubles, is_stale: Bools) -> Doubles:
    """These columns, whose mixes are not to be trusted, play their best action instead."""
    return np.where(is_stale, np.eye(len(evs))[:, evs.argmax(axis=0)], strategy)


def rounded(values: Array, digits: int = 3) -> Any:
    """As lists, for a node."""
    return (np.asarray(values, np.float64).round(digits) + 0.0).tolist()
