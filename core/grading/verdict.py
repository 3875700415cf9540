"""A decision, whichever trainer dealt it, and the verdict on an answer."""

from dataclasses import dataclass
from typing import Any, NamedTuple

GRADES = BEST, CORRECT, INACCURACY, WRONG, BLUNDER = "Best", "Correct", "Inaccuracy", "Wrong", "Blunder"
_USUAL = 0.65  # an action that is played this often is best, whatever its EV
_MIXED = 0.1  # at equilibrium, one that is played this often loses nothing, so what it seems to lose is error


class Scale(NamedTuple):
    """The losses under which an answer is correct, an inaccuracy and wrong; and the lead under which it is close."""

    correct: float
    inaccuracy: float
    wrong: float
    close: float


PUSH_FOLD = Scale(0.03, 0.1, 0.3, 0.15)  # big blinds


def preflop_scale(pot: float) -> Scale:
    """As for push/fold, or as after the flop once the pot is large enough for that to allow more."""
    return Scale(*map(max, PUSH_FOLD, postflop_scale(pot)))


def postflop_scale(pot: float) -> Scale:
    return Scale(0.005 * pot, 0.02 * pot, 0.05 * pot, 0.01 * pot)


class Setting(NamedTuple):
    """What the trainer's progress is counted by."""

    position: str = ""
    depth: float | None = None  # the effective stack before the hand, in big blinds
    street: str = ""
    situation: str = ""


@dataclass(frozen=True)
class Decision:
    trainer: str  # preflop, pushfold, postflop, or review for a decision of a played hand
    model: str
    spot: str  # in a few words
    hand: str
    actions: list[str]
    frequencies: list[float]
    evs: list[float] | None  # None under a chart, which has a margin instead
    unit: str
    scale: Scale
    place: dict[str, Any]  # what it takes to open it again
    margin: float = 0.0  # the chart's score, less its threshold
    error: float | None = None  # of the solve, in the unit of the EVs. A smaller loss then counts as none
    setting: Setting = Setting()  # noqa: RUF009 (immutable)

    @property
    def is_mixed(self) -> bool:
        return sum(share >= _MIXED for share in self.frequencies) > 1

    @property
    def is_close(self) -> bool:
        if self.evs is None:
            return abs(self.margin) <= 1
        second, first = sorted(self.evs)[-2:]
        return first - second < self.scale.close

    @property
    def best(self) -> int:
        values = self.evs or self.frequencies
        return values.index(max(values))


@dataclass(frozen=True)
class Verdict:
    decision: Decision
    chosen: int
    grade: str
    loss: float | None

    @property
    def is_right(self) -> bool:
        return self.grade in (BEST, CORRECT)

    @property
    def reason(self) -> str:
        """Why it has its grade, in a sentence. Nothing under a chart, which gives its own."""
        decision, share = self.decision, self.decision.frequencies[self.chosen]
        if decision.evs is None:
            return ""
        if not self.is_right:
            return f"{decision.actions[decision.best]} is better."
        if share >= _MIXED:
            return "The solver always does this." if share > 0.995 else f"The solver does this {share:.0%} of the time."
        if self.grade == BEST:
            return "It has the highest EV."
        return "It costs almost nothing." if self.loss else "The gap in EV is within the solve's own error."


def verdict_on(decision: Decision, chosen: int) -> Verdict:
    if decision.evs is None:
        return Verdict(decision, chosen, CORRECT if chosen == decision.best else WRONG, None)
    loss = max(decision.evs) - decision.evs[chosen]
    frequency, error = decision.frequencies[chosen], decision.error
    if loss == 0 or frequency >= _USUAL:
        return Verdict(decision, chosen, BEST, loss if error is None else 0.0)
    if frequency >= _MIXED or (error is not None and loss <= error):
        return Verdict(decision, chosen, CORRECT, 0.0)
    limits = zip((CORRECT, INACCURACY, WRONG), decision.scale, strict=False)
    return Verdict(decision, chosen, next((grade for grade, limit in limits if loss < limit), BLUNDER), loss)


def score_of(verdicts: list[Verdict]) -> tuple[float, dict[str, float]]:
    """The share that is best or correct, and the EV lost in each unit."""
    lost: dict[str, float] = {}
    for each in verdicts:
        if each.loss is not None:
            lost[each.decision.unit] = lost.get(each.decision.unit, 0) + each.loss
    return sum(each.is_right for each in verdicts) / max(len(verdicts), 1), lost
