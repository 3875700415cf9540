"""What the review found: the EV lost on each street, and the mistakes grouped as a coach would group them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Bools, Ints
from pokertui.core.history.facts import POT_TYPES
from pokertui.core.history.hand import STREETS
from pokertui.core.history.player_stats import POSITIONS
from pokertui.core.review.decision_store import GRADED
from pokertui.core.review.grades import REASONS, WAITING
from pokertui.core.review.leaks import FIRM_SPOTS
from pokertui.core.review.selection import Selection
from pokertui.core.review.situations import CALLS, FOLDS, KINDS, RAISES, SITUATIONS

_GROUPS = {"is_cash": 2, "is_icm": 2, "street": 4, "pot_type": 5, "position": 7, "situation": len(SITUATIONS)}


class Habit(NamedTuple):
    """One kind of error in one situation. Each field is a place among its names."""

    is_cash: int
    is_icm: int
    street: int
    pot_type: int  # 0 before the flop
    position: int
    situation: int
    kind: int

    @property
    def is_known(self) -> bool:
        return all(0 <= at < count for at, count in zip(self, (*_GROUPS.values(), len(KINDS)), strict=True))

    @property
    def spot(self) -> str:
        """Such as "BB, single-raised pot, facing a flop bet"."""
        situation, street = SITUATIONS[self.situation], STREETS[self.street]
        if not self.street:
            return f"{POSITIONS[self.position]}, {situation}" + (", ICM" if self.is_icm else "")
        situation = situation.replace(" a ", f" a {street} ") if " a " in situation else f"{situation} on the {street}"
        return f"{POSITIONS[self.position]}, {POT_TYPES[self.pot_type]} pot, {situation}" + ", ICM" * self.is_icm

    @property
    def name(self) -> str:
        return f"{self.spot}: {KINDS[self.kind]}"

    @property
    def classes(self) -> tuple[str, str, str]:
        """What folding, calling and raising are called there."""
        is_unbet = SITUATIONS[self.situation] in ("first to act", "checked to")
        return ("fold", "check", "bet") if is_unbet else ("fold", "call", "raise")

    def mistakes_among(self, decisions: Array) -> Bools:
        found: Bools = np.logical_and.reduce([decisions[name] == at for name, at in self._asdict().items()])
        return found


class Finding(NamedTuple):
    habit: Habit
    cost: float  # of its mistakes, in (cste) big blinds
    mistakes: int
    unsure: int  # of those
    spots: int  # graded in that situation, however they were played
    taken: tuple[float, ...]  # the share of them that the hero folded, called and raised
    solved: tuple[float, ...]  # the same for the solution, with the same hands

    @property
    def is_tentative(self) -> bool:
        return self.spots < FIRM_SPOTS


@dataclass(frozen=True)
class Review:
    hands: int  # with a hero
    graded: list[int]  # decisions, by street
    mistakes: list[int]  # by street
    losses: list[float]  # by street, in (cste) big blinds
    by_position: dict[str, float]  # the same for a hundred hands in each position that was played
    not_graded: dict[str, int]  # by reason, leaving out those with none
    findings: list[Finding]  # the costliest first

    @property
    def decisions(self) -> int:
        return sum(self.graded) + sum(self.not_graded.values())

    @property
    def waiting(self) -> int:
        return self.not_graded.get(WAITING, 0)

    def per_hundred(self, loss: float) -> float:
        """In big blinds for a hundred hands."""
        return 100 * loss / max(self.hands, 1)


def review_of(selection: Selection, *, is_preflop_only: bool = False) -> Review:
    """From the grades that there are so far."""
    rows, hands = selection.decisions, selection.own
    total = int(hands["preflop_moves"].sum()) + (0 if is_preflop_only else int(hands["postflop_moves"].sum()))
    rows = rows.compress(rows["street"] == 0) if is_preflop_only else rows
    counts = dict(zip(REASONS, np.bincount(rows["reason"], minlength=GRADED).tolist(), strict=False))
    counts[WAITING] = max(total - len(rows), 0)
    is_graded, streets = rows["reason"] == GRADED, rows["street"].astype(np.int64)
    graded, mistakes, losses = (np.bincount(streets, each, 4) for each in (is_graded, rows["kind"] >= 0, rows["loss"]))
    dealt, lost = (
        np.bincount(each["position"], size, len(POSITIONS)) for each, size in ((hands, None), (rows, rows["loss"]))
    )
    return Review(
        by_position={name: float(100 * lost[at] / dealt[at]) for at, name in enumerate(POSITIONS) if dealt[at]},
        hands=len(hands),
        graded=[round(each) for each in graded],
        mistakes=[round(each) for each in mistakes],
        losses=[float(each) for each in losses],
        not_graded={reason: count for reason, count in counts.items() if count},
        findings=_findings(rows, is_graded),
    )


def _findings(rows: Array, is_graded: Bools) -> list[Finding]:
    shape = tuple(_GROUPS.values())
    groups: Ints = np.zeros(len(rows), np.int64)
    for name, count in _GROUPS.items():
        groups = groups * count + rows[name]
    size = int(np.prod(shape))
    taken = np.bincount(3 * groups + rows["taken"], is_graded, 3 * size).reshape(size, 3)
    solved = np.column_stack([np.bincount(groups, rows[name], size) for name in ("folds", "calls", "raises")])
    wrong = rows.compress(is_mistake := rows["kind"] >= 0)
    habits = groups[is_mistake] * len(KINDS) + wrong["kind"]
    mistakes, costs, unsure = (np.bincount(habits, each) for each in (None, wrong["loss"], wrong["is_unsure"]))
    found = []
    for at in np.flatnonzero(mistakes).tolist():
        habit = Habit._make(map(int, np.unravel_index(at, (*shape, len(KINDS)))))
        spots = round(taken[group := at // len(KINDS)].sum())
        own, solvers = taken[group] / spots, solved[group] / spots
        if SITUATIONS[habit.situation] == "facing an all-in" and not solvers[RAISES]:  # a shove over it is its call
            own = np.array([own[FOLDS], own[CALLS] + own[RAISES], 0])
        shares = tuple(own.tolist()), tuple(solvers.tolist())
        found.append(Finding(habit, float(costs[at]), int(mistakes[at]), round(unsure[at]), spots, *shares))
    return sorted(found, key=lambda each: -each.cost)
