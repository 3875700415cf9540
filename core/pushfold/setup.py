"""A table as it is typed and remembered, with its locks and the situation in view."""

from collections.abc import Mapping
from dataclasses import replace
from statistics import median
from typing import Any, ClassVar

import msgspec

from pokertui.core.errors import PokerError
from pokertui.core.pushfold.charts import MAX_LEANING, Leanings, Locks
from pokertui.core.pushfold.table import MAX_ALL_IN, MAX_SEATS, Situation, Table
from pokertui.core.pushfold.tree import situations_at
from pokertui.core.ranges import parse_range
from pokertui.core.system.saved_state import SavedState


class Setup(SavedState):
    FILE: ClassVar[str] = "pushfold.json"

    version: int = 2
    table: Table = Table((10.0,) * 6)
    locks: Locks = ()
    leanings: Leanings = ()
    situation: Situation = (0, ())
    hand: int = 0

    def check(self) -> None:
        seat, all_in = self.situation
        if not (0 <= self.hand < 169 and all(0 <= each < self.table.seats for each in (seat, *all_in))):
            raise ValueError("out of range")
        for _, text in self.locks:
            parse_range(text)
        if not all(0 <= seat < self.table.seats and 0 <= factor <= MAX_LEANING for seat, factor in self.leanings):
            raise ValueError("no such leaning")

    @classmethod
    def upgraded(cls, values: dict[str, Any], version: int) -> dict[str, Any]:
        """A table of version 1 could leave out seats that had folded. They are given the median stack."""
        try:
            table = dict(values["table"])
            folded = min(table.pop("folded"), MAX_SEATS)
            table["stacks"] = [median(table["stacks"])] * folded + list(table["stacks"])

            def moved(situation: Situation) -> Situation:
                return situation[0] + folded, tuple(seat + folded for seat in situation[1])

            locks = [(moved(situation), text) for situation, text in values.get("locks", ())]
            return values | {"table": table, "locks": locks, "situation": moved(values.get("situation", (0, ())))}
        except (KeyError, IndexError, TypeError):
            return values

    @classmethod
    def at_place(cls, place: Mapping[str, Any]) -> "Setup":
        """From what `place_of` gave, in any release."""
        return msgspec.convert(cls.upgraded(dict(place), 1), cls)

    def at_table(self, table: Table) -> "Setup":
        """Locks stay while their situations do. The seat in view keeps its distance from the blinds."""
        choices, shift = situations_at(table), table.seats - self.table.seats
        locks = tuple(lock for lock in self.locks if lock[0] in choices and not shift)
        wanted = (max(self.situation[0] + shift, 0), ()) if shift else self.situation
        return Setup(
            table=table, locks=locks, leanings=() if shift else self.leanings, situation=wanted, hand=self.hand
        )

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
        cause = (
            f"{MAX_ALL_IN} players are all-in"
            if len(all_in) >= MAX_ALL_IN and seat < self.table.seats - 1
            else "the hand is over"
        )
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

    def leaning(self, factor: float) -> "Setup":
        """The seat in view plays this many times as wide as in the equilibrium. 1 frees it."""
        seat = self.situation[0]
        leanings = [each for each in self.leanings if each[0] != seat] + ([] if factor == 1 else [(seat, factor)])
        return msgspec.structs.replace(self, leanings=tuple(sorted(leanings)))


def place_of(table: Table, situation: Situation, hand: int) -> dict[str, Any]:
    """A decision as plain values, to store."""
    values = {key: value for key, value in msgspec.to_builtins(table).items() if value is not None}
    return {"table": values, "situation": situation, "hand": hand}
