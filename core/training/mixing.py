"""Playing mixed hands: a random number to choose by, and how a run's frequencies compare with the solver's."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pokertui.core.grading.verdict import Decision, Verdict
from pokertui.core.table.actions import KINDS, kind_of

SIDES = 100  # of the die


class Frequencies(NamedTuple):
    """By kind of action, as shares of the answers."""

    yours: list[float]
    solvers: list[float]

    @property
    def match(self) -> float:
        """From 0 to 1: the share that the two have in common."""
        return sum(map(min, self.yours, self.solvers))


def rolls_for(decision: Decision) -> list[range]:
    """[action]: the rolls that choose it. Low rolls are the passive ones."""
    edges = [round(SIDES * each / sum(decision.frequencies)) for each in accumulate(decision.frequencies, initial=0.0)]
    return [range(low + 1, high + 1) for low, high in pairwise(edges)]


def frequencies_of(verdicts: Sequence[Verdict]) -> Frequencies:
    """The solver's are what it would have done with the same hands."""
    yours, solvers = [0.0] * len(KINDS), [0.0] * len(KINDS)
    for each in verdicts:
        yours[kind_of(each.decision.actions[each.chosen])] += 1 / len(verdicts)
        for action, share in zip(each.decision.actions, each.decision.frequencies, strict=True):
            solvers[kind_of(action)] += share / len(verdicts)
    return Frequencies(yours, solvers)
