"""A table as it is typed and remembered, with its locks and the situation in view."""

from dataclasses import replace
from typing import ClassVar

import msgspec

from pokertui.core.errors import PokerError, errors_at
from pokertui.core.inputs.values import number
from pokertui.core.pushfold.charts import Locks
from pokertui.core.pushfold.table import MAX_ALL_IN, Situation, Table, situations_at
from pokertui.core.ranges import parse_range
from pokertui.core.system.saved_state import SavedState
from pokertui.core.tournament.payouts import amounts, prizes


def typed_table(stacks: str, ante: str, bb_ante: str, payouts: str, places: tuple[str, str, str, str]) -> Table:
    """`places` name the four in messages."""
    with errors_at(places[0]):
        chips = amounts(stacks)
    with errors_at(places[1]):
        each = number(0, 1e6)(ante.strip() or 0)
    with errors_at(places[2]):
        big = number(0, 1e6)(bb_ante.strip() or 0)
    with errors_at(places[3]):
        ladder = prizes(payouts) if payouts.strip() else ()
    return Table(chips, each, big, ladder)


class Setup(SavedState):
    FILE: ClassVar[str] = "pushfold.json"

    table: Table = Table((10.0,) * 6)
    locks: Locks = ()
    situation: Situation = (0, ())
    hand: int = 0

    def check(self) -> None:
        seat, all_in = self.situation
        if not (0 <= self.hand < 169 and all(0 <= each < self.table.seats for each in (seat, *all_in))):
            raise ValueError("out of range")
        for _, text in self.locks:
            parse_range(text)

    def at_table(self, table: Table) -> "Setup":
        """Locks stay while their situations do. The seat in view keeps its distance from the blinds."""
        choices, shift = situations_at(table), table.seats - self.table.seats
        locks = tuple(lock for lock in self.locks if lock[0] in choices and not shift)
        wanted = (max(self.situation[0] + shift, 0), ()) if shift else self.situation
        return Setup(table=table, locks=locks, situation=wanted, hand=self.hand)

    def restacked(self, by: float, *, everyone: bool) -> "Setup":
        stacks = [
            round(stack + by, 6) if (everyone or seat == self.situation[0]) and stack + by >= 1 else stack
            for seat, stack in enumerate(self.table.stacks)
        ]
        return self.at_table(replace(self.table, stacks=tuple(stacks)))

    def after(self, *, plays: bool) -> "Setup":
        """The next seat that has a choice, once this one has played or folded."""
        choices, (seat, all_in) = situations_at(self.table), self.situation
        if plays:
            all_in += (seat,)
        for later in range(seat + 1, self.table.seats):
            if (later, all_in) in choices:
                return msgspec.structs.replace(self, situation=(later, all_in))
            if self.table.may_play(later, all_in) and self.table.has_to_play(later, all_in):
                all_in += (later,)
        cause = f"{MAX_ALL_IN} players are all-in" if len(all_in) == MAX_ALL_IN else "the hand is over"
        raise PokerError(f"Nobody has a choice after that: {cause}.")

    def before(self) -> "Setup":
        choices, (seat, all_in) = situations_at(self.table), self.situation
        earlier = ((each, tuple(other for other in all_in if other < each)) for each in reversed(range(seat)))
        return msgspec.structs.replace(
            self, situation=next((each for each in earlier if each in choices), self.situation)
        )

    def locking(self, text: str | None) -> "Setup":
        """None frees the situation in view."""
        others = [lock for lock in self.locks if lock[0] != self.situation]
        return msgspec.structs.replace(
            self, locks=tuple(sorted(others + ([] if text is None else [(self.situation, text)])))
        )
