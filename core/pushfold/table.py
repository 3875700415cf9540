"""A table before the cards are dealt. Amounts are big blinds, and seats are in the order that they act."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import PokerError, errors_at
from pokertui.core.table.positions import position_names
from pokertui.core.tournament.field import Field
from pokertui.core.tournament.payouts import check_ladder
from pokertui.core.tournament.tournament import Bounties, Tournament

MAX_SEATS = 10
MAX_ALL_IN = 3  # not counting tiny stacks
TINY_STACK = 3.0  # big blinds, or fewer
_LIMITS = 0.01, 1e6  # of a stack

Situation = tuple[int, tuple[int, ...]]  # a seat, and the seats that are all-in before it


@dataclass(frozen=True)
class Table:
    stacks: tuple[float, ...]  # before posting. The last two seats are the blinds
    ante: float = 0.0  # from every seat
    bb_ante: float = 0.0  # from the big blind, for the whole table
    payouts: tuple[float, ...] = ()  # none means chips
    small_blind: float = 0.5  # 0 if its seat is empty
    field: Field | None = None
    bounties: Bounties | None = None
    big_blind: float | None = None  # in chips, if the table was given in chips. It changes no result

    def __post_init__(self) -> None:
        object.__setattr__(self, "stacks", tuple(map(float, self.stacks)))
        if not 2 <= self.seats <= MAX_SEATS:
            raise PokerError(f"a table has 2 to {MAX_SEATS} players, not {self.seats}. Give one stack for each.")
        for name, stack in zip(self.names, self.stacks, strict=True):
            if not _LIMITS[0] <= stack <= _LIMITS[1]:
                cure = " Leave out a seat that has no chips." if stack == 0 else ""
                raise PokerError(f"{name}'s stack is {stack:g} big blinds, and must be from 0.01 to 1,000,000.{cure}")
        if not 0 <= self.small_blind <= 1:
            raise PokerError("the small blind cannot be larger than the big one.")
        if self.ante and self.bb_ante:
            raise PokerError("a table has an ante from everyone, or a big-blind ante. Give one of them.")
        if self.bounties and len(self.bounties.heads) != self.seats:
            raise PokerError(f"there are {len(self.bounties.heads)} bounties for {self.seats} seats.")
        if self.payouts:
            with errors_at("the payouts"):
                check_ladder(self.payouts, self.seats + (self.field.players if self.field else 0))

    @property
    def tournament(self) -> Tournament | None:
        """None if only chips count."""
        return Tournament(self.payouts, self.field, self.bounties) if self.payouts or self.bounties else None

    def within(self, tournament: Tournament | None) -> "Table":
        """The same seats in this tournament, whose amounts are in big blinds, or else for chips."""
        found = tournament or Tournament(())
        return replace(self, payouts=found.payouts, field=found.field, bounties=found.bounties)

    def seating(self, seats: int) -> "Table":
        """Seats come and go at the front, and a new one is like the first."""

        def padded(values: tuple[float, ...]) -> tuple[float, ...]:
            return (values[:1] * MAX_SEATS + values)[-seats:]

        bounties = self.bounties and replace(self.bounties, heads=padded(self.bounties.heads))
        return replace(self, stacks=padded(self.stacks), bounties=bounties)

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @property
    def has_stakes(self) -> bool:
        """It has none if every player left is paid the same, and there are no bounties."""
        players = self.seats + (self.field.players if self.field else 0)
        return bool(self.bounties) or len(self.payouts) < players or self.payouts[0] != self.payouts[players - 1]

    @property
    def bounty_worths(self) -> Doubles:
        """[seat]: the cash for knocking it out, in big blinds."""
        return self.tournament.bounties_in_chips(np.array(self.stacks)) if self.tournament else np.zeros(self.seats)

    @property
    def names(self) -> tuple[str, ...]:
        return position_names(self.seats, has_small_blind=bool(self.small_blind))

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
        others, posted = (*all_in, *range(seat + 1, self.seats)), self.posted[seat]
        return not self.behind[seat] or all(self.posted[other] + self.behind[other] <= posted for other in others)

    def may_play(self, seat: int, all_in: tuple[int, ...], cap: int = MAX_ALL_IN) -> bool:
        """The cap holds back a seat once that many are all-in. Tiny stacks are neither counted nor held back."""
        counted = sum(self.stacks[each] > TINY_STACK for each in all_in)
        return counted < cap or self.stacks[seat] <= TINY_STACK or self.has_to_play(seat, all_in)
