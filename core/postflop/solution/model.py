"""A solved spot, whichever file or solver holds its boards."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import islice, permutations
from pathlib import Path
from typing import Any, Protocol, Self

import msgspec
import numpy as np

from pokertui.core.arrays import Array, Bools, Doubles, Ints
from pokertui.core.cards import Cards, card_names, unblocked
from pokertui.core.errors import errors_at
from pokertui.core.postflop.game.census import take_census
from pokertui.core.postflop.game.lines import Place
from pokertui.core.postflop.game.locks import Lock, locked_mixes, overall_in_force
from pokertui.core.postflop.game.measurement import Measurement
from pokertui.core.postflop.game.profiling import profile_lock
from pokertui.core.postflop.game.runouts import distinct_runouts
from pokertui.core.postflop.game.spot import IP, OOP, PLAYERS
from pokertui.core.postflop.game.tree import Street, build_tree, locks_by_node, structure_digest
from pokertui.core.postflop.solution.header import Header, damaged
from pokertui.core.postflop.solution.matchups import Matchups
from pokertui.core.postflop.solution.records import FULL, Record, RecordShape, frequencies
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.suits import lowest_runout, renamed_combos


class Records(Protocol):
    def read(self, solution: "Solution", dealt: Cards) -> Record: ...
    def close(self) -> None: ...


class Solution:
    """Arrays by combo follow `spot.combos`, with zeros where a dealt card blocks the combo."""

    def __init__(self, header: Header, records: Records, path: Path | None = None) -> None:
        self.header, self.path, self._records = header, path, records
        self.spot = spot_from(header.spot, lambda key: f"its spot, {key}")
        self.tree = build_tree(self.spot) if take_census(self.spot).nodes == header.nodes else {}
        if structure_digest(self.tree) != header.structure or not set(header.symmetry) <= set(self.spot.symmetry):
            raise damaged("its strategies belong to a different tree than its spot builds")
        self.matchups = Matchups(self.spot)
        self._recent: Callable[[Cards], Record] = lru_cache(8)(self.record)
        self._columns = lru_cache(8)(self._find_columns)
        self._locks = {number: locks_by_node(self.spot, self.tree, number) for number in self.tree}
        self._first_row = {number: _first_rows(street) for number, street in self.tree.items()}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._records.close()

    @property
    def measurement(self) -> Measurement:
        return self.header.measurements[-1]

    @property
    def converged(self) -> bool:
        return self.measurement.meets(self.spot.target_exploitability)

    @cached_property
    def stored_runouts(self) -> list[Cards]:
        """The cards dealt on each board that has a record. Interchangeable runouts share one."""
        streets = distinct_runouts(self.spot.board, self.header.symmetry)
        return [runout.dealt for runouts in streets.values() for runout in runouts if self.holds(runout.dealt)]

    @property
    def player_bubble_factors(self) -> list[float]:
        """OOP's against IP, and IP's against OOP. NaN where there is none."""
        factors, tournament = self.header.bubble_factors, self.spot.tournament
        found = (
            [factors[hero][villain] for hero, villain in permutations(tournament.seats)]
            if factors and tournament
            else []
        )
        return [math.nan if factor is None else factor for factor in found]

    def with_header(self, **changes: Any) -> "Solution":
        """The same strategies under other labels, or with fewer streets kept. Only this one needs closing."""
        return Solution(msgspec.structs.replace(self.header, **changes), _Borrowed(self), self.path)

    def holds(self, dealt: Cards) -> bool:
        """False on the streets that a small save leaves out."""
        return len(self.spot.board + dealt) <= self.header.kept

    def locked_mixes(self, place: Place) -> Doubles | None:
        """[action, combo of the 1,326] that locks fix here, or None if there are none."""
        return locked_mixes(self._locks_at(place), self.spot.board, place.dealt)

    def overall_locks(self, place: Place) -> list[Lock]:
        """The overall frequencies that hold at a decision, from its locks and from a profile."""
        of_profile = profile_lock(self.spot, self.tree, len(self.spot.board + place.dealt), place.node)
        held = (self.spot.weights[self.street(place.dealt).player[place.node]] > 0) & unblocked(place.dealt)
        return overall_in_force([*filter(None, [of_profile]), *self._locks_at(place)], held)

    def _locks_at(self, place: Place) -> list[Lock]:
        locks = self._locks[len(self.spot.board + place.dealt)].get(place.node, ())
        return [lock for lock in locks if lock.applies_to(place.dealt)]

    def check_locks(self) -> None:
        """Read a board of each lock now. Any others are held to their locks when they are read."""
        for lock in self.spot.locks:
            boards = (
                dealt for dealt in self.stored_runouts if len(dealt) == len(lock.cards) and lock.applies_to(dealt)
            )
            for dealt in islice(boards, 1):
                self._recent(dealt)

    def board_name(self, dealt: Cards) -> str:
        return card_names(self.spot.board + dealt)

    def street(self, dealt: Cards) -> Street:
        return self.tree[len(self.spot.board) + len(dealt)]

    def live_combos(self, dealt: Cards, player: int) -> Ints:
        """The player's starting combos that hold none of the dealt cards, in ascending order."""
        combos = self.spot.combos[player]
        return combos[unblocked(dealt)[combos]]

    def record_shape(self, dealt: Cards) -> RecordShape:
        street = self.street(dealt)
        oop, ip = (int((street.child_count[street.choices(player)] - 1).sum()) for player in PLAYERS)
        return RecordShape(
            (oop, ip), len(street.exits), (len(self.live_combos(dealt, OOP)), len(self.live_combos(dealt, IP)))
        )

    def record(self, dealt: Cards) -> Record:
        """Of one of the stored runouts."""
        with errors_at(self.path):
            record = self._records.read(self, dealt)
            for node, locks in self._locks[len(self.spot.board + dealt)].items():
                if (mixes := locked_mixes(locks, self.spot.board, dealt)) is not None:
                    mixes = mixes[:, self.live_combos(dealt, locks[0].player)]
                    stored = self._frequencies(record, Place(dealt, node))
                    if (np.abs(stored - mixes)[:, mixes.any(axis=0)] > 2 / FULL).any():
                        raise damaged(f"on {self.board_name(dealt)}, the strategy breaks the lock at '{locks[0].line}'")
            return record

    def strategy(self, place: Place) -> Doubles:
        """[action, combo] at a decision."""
        player = int(self.street(place.dealt).player[place.node])
        return self._on_board(place.dealt, player, lambda record: self._frequencies(record, place))

    def _frequencies(self, record: Record, place: Place) -> Doubles:
        street, first = self.street(place.dealt), self._first_row[len(self.spot.board + place.dealt)][place.node]
        return frequencies(
            record.cumulative[street.player[place.node]][first : first + street.child_count[place.node] - 1]
        )

    def exit_evs(self, place: Place, player: int) -> Doubles:
        """[combo] zero-sum EV at a chance node."""
        row = int(np.searchsorted(self.street(place.dealt).exits, place.node))
        return self._on_board(place.dealt, player, lambda record: record.exit_evs[player][row])

    def _on_board(self, dealt: Cards, player: int, pick: Callable[[Record], Array]) -> Doubles:
        """Columns of the stored twin of this runout, moved to the combos that they stand for here."""
        stored, live, sources = self._columns(dealt, player)
        columns = pick(self._recent(stored))
        result = np.zeros((*columns.shape[:-1], len(live)))
        result[..., live] = columns[..., sources]
        return result

    def _find_columns(self, dealt: Cards, player: int) -> tuple[Cards, Bools, Ints]:
        """The stored runout, which starting combos are live here, and the column of each one's twin there."""
        stored, renaming = lowest_runout(self.header.symmetry, dealt)
        combos = self.spot.combos[player]
        live = unblocked(dealt)[combos]
        return stored, live, np.searchsorted(self.live_combos(stored, player), renamed_combos(renaming)[combos[live]])


class _Borrowed:
    def __init__(self, lender: Solution) -> None:
        self._lender = lender

    def read(self, solution: Solution, dealt: Cards) -> Record:
        return self._lender.record(dealt)

    def close(self) -> None:
        """The lender is its owner's to close."""


def _first_rows(street: Street) -> Ints:
    """[node] -> its first row in its player's cumulative frequencies."""
    first = np.zeros(len(street.kind), np.int64)
    for player in PLAYERS:
        rows = street.child_count[street.choices(player)] - 1
        first[street.choices(player)] = np.cumsum(rows) - rows
    return first
