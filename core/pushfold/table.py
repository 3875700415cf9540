"""A table before the cards are dealt. Amounts are big blinds, and seats are in the order that they act."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import PokerError, errors_at
from pokertui.core.table.positions import position_names
from pokertui.core.table.pots import side_pots
from pokertui.core.tournament.icm import check_ladder

MAX_SEATS = 10
MAX_ALL_IN = 3
_LIMITS = 0.01, 1e6  # of a stack

Situation = tuple[int, tuple[int, ...]]  # a seat, and the seats that are all-in before it


@dataclass(frozen=True)
class Table:
    stacks: tuple[float, ...]  # before posting. The last two seats are the blinds
    ante: float = 0.0  # from every seat
    bb_ante: float = 0.0  # from the big blind, for the whole table
    payouts: tuple[float, ...] = ()  # none means chips
    small_blind: float = 0.5  # 0 if its seat is empty
    folded: int = 0  # earlier seats that are left out. In chips, only their antes matter

    def __post_init__(self) -> None:
        object.__setattr__(self, "stacks", tuple(map(float, self.stacks)))
        if not 2 <= self.seats <= MAX_SEATS:
            raise PokerError(f"a table has 2 to {MAX_SEATS} players, not {self.seats}. Give one stack for each.")
        for name, stack in zip(self.names, self.stacks, strict=True):
            if not _LIMITS[0] <= stack <= _LIMITS[1]:
                cure = "Leave out a seat that has no chips." if stack == 0 else "Give it in big blinds."
                raise PokerError(f"{name}'s stack is {stack:g}, and must be from 0.01 to 1,000,000. {cure}")
        most_folded = 0 if self.payouts else MAX_SEATS - self.seats
        if not 0 <= self.folded <= most_folded or not 0 <= self.small_blind <= 1:
            raise PokerError("the small blind, or the number of seats that have folded, is impossible.")
        if self.ante and self.bb_ante:
            raise PokerError("a table has an ante from everyone, or a big-blind ante. Give one of them.")
        if (short := int((self.behind == 0).sum())) >= MAX_ALL_IN < self.seats:
            raise PokerError(
                f"posting puts {short} players all-in, and the model holds {MAX_ALL_IN} in all. Add chips."
            )
        if self.payouts:
            with errors_at("the payouts"):
                check_ladder(self.payouts, self.seats)

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @property
    def all_names(self) -> tuple[str, ...]:
        """With the seats that have folded."""
        return position_names(self.folded + self.seats, has_small_blind=bool(self.small_blind))

    @property
    def names(self) -> tuple[str, ...]:
        return self.all_names[self.folded :]

    @property
    def payoff_unit(self) -> str:
        return "cste" if self.payouts else "chips"

    @property
    def unit_name(self) -> str:
        return "cste bb" if self.payouts else "bb"

    def situation_name(self, situation: Situation) -> str:
        seat, all_in = situation
        return (
            f"{self.names[seat]} {'v ' + ' and '.join(self.names[each] for each in all_in) if all_in else 'first in'}"
        )

    @cached_property
    def posted(self) -> Doubles:
        """[seat]: its ante and its blind, which others have to match. It leaves out the big-blind ante."""
        posted: Doubles = np.minimum(self.stacks, self.ante + np.array([0] * (self.seats - 2) + [self.small_blind, 1]))
        return posted

    @cached_property
    def dead(self) -> Doubles:
        """[seat]: the big-blind ante. A short big blind posts its blind first."""
        dead = np.zeros(self.seats)
        dead[-1] = min(self.stacks[-1] - self.posted[-1], self.bb_ante)
        return dead

    @cached_property
    def behind(self) -> Doubles:
        behind: Doubles = (np.array(self.stacks) - self.posted - self.dead).round(9)
        return behind

    def has_to_play(self, seat: int, all_in: tuple[int, ...]) -> bool:
        """It has no chips left, or nothing to call and nobody left to raise."""
        others = [*all_in, *range(seat + 1, self.seats)]
        is_covered = all(self.posted[other] + self.behind[other] <= self.posted[seat] for other in others)
        return bool(self.behind[seat] == 0 or is_covered)

    def may_play(self, seat: int, all_in: tuple[int, ...]) -> bool:
        """Places among the three are held for later seats that posting has put all-in."""
        return len(all_in) + int((self.behind[seat + 1 :] == 0).sum()) < MAX_ALL_IN

    def stacks_after(self, ranking: tuple[tuple[int, ...], ...]) -> Doubles:
        """[seat] stacks after the hand. `ranking` has the seats that are all-in, best first, with ties together."""
        put, playing = self.posted.tolist(), [seat for place in ranking for seat in place]
        for seat in playing:
            put[seat] += self.behind[seat]
        after = np.array(self.stacks) - put - self.dead
        for pot, rivals in side_pots(put, playing, float(self.dead.sum()) + self.folded * self.ante):
            winners = next(found for place in ranking if (found := [seat for seat in place if seat in rivals]))
            after[winners] += pot / len(winners)
        unmatched = np.subtract(put, max(put[seat] for seat in playing)).clip(0)  # of a blind that has folded
        after += unmatched
        return np.array(after.round(9).clip(0), np.float64)


@lru_cache(32)
def situations_at(table: Table) -> tuple[Situation, ...]:
    """Each one that can arise and that leaves its seat a choice: shoves, then calls, then overcalls."""
    found, paths = [], [tuple[int, ...]()]
    for seat in range(table.seats):
        later = []
        for all_in in paths:
            may, must = table.may_play(seat, all_in), table.has_to_play(seat, all_in)
            if not (may and must):
                later.append(all_in)
            if may:
                later.append((*all_in, seat))
            if may and not must:
                found.append((seat, all_in))
        paths = later
    return tuple(sorted(found, key=lambda each: (len(each[1]), each[1], each[0])))
