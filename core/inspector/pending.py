"""Locks and profiles that have been set in the inspector, and not yet solved."""

from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.locks import Lock
from pokertui.core.postflop.game.profiles import Profile
from pokertui.core.postflop.game.spot import PLAYERS, Spot
from pokertui.core.postflop.solution.files import open_solution
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.spotfile.comparing import differing_keys
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.postflop.spotfile.locks import lock_values
from pokertui.core.postflop.spotfile.profiles import profile_values, seated_values, with_profile
from pokertui.core.postflop.spotfile.sizings import SEATS
from pokertui.core.system.saved_state import SavedState


class Pending(SavedState):
    """Changes to the locks of one solution's spot."""

    FILE: ClassVar[str] = "locks.json"

    source: str = ""  # the solution that they were made on
    spot: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    added: list[dict[str, Any]] = []  # noqa: RUF012
    dropped: list[int] = []  # noqa: RUF012 (places among the spot's own locks)
    profiles: dict[str, dict[str, Any]] = {}  # noqa: RUF012 (by seat. An empty one takes the spot's own away)

    def __len__(self) -> int:
        return len(self.added) + len(self.dropped) + len(self.profiles)

    def check(self) -> None:
        self.added_locks()
        self.new_profiles()

    def conflict(self, solution: Solution) -> str | None:
        """A message that says why these changes cannot be applied to this solution's spot, or None if they can."""
        if not self or not (keys := differing_keys(self.spot, solution.header.spot)):
            return None
        return (
            f"The pending locks were made on another spot ({Path(self.source).name}): this one differs in "
            f"{', '.join(keys)}. Go back to that solution, or discard them."
        )

    def add(self, solution: Solution, values: dict[str, Any], line: Line) -> None:
        """Adds a [[locks]] table that was made while viewing `line`.

        It replaces any pending lock on the table's line or on `line`, and drops the spot's own locks on the table's
        line. The two lines differ if the lock is for every runout. A lock of part of the range replaces only one of
        the same part.
        """
        self._set_source(solution)
        lines = values["line"], str(line)
        self.added = [
            *(each for each in self.added if each["line"] not in lines or not _replaces(values, each)),
            values,
        ]
        own = [(at, lock_values(lock)) for at, lock in enumerate(solution.spot.locks) if lock.line == values["line"]]
        self.dropped = sorted({*self.dropped, *(at for at, each in own if _replaces(values, each))})

    def set_profile(self, solution: Solution, player: int, profile: Profile | None) -> None:
        """None takes a pending profile back, or else takes the spot's own away."""
        self._set_source(solution)
        seat, others = SEATS[player], {key: each for key, each in self.profiles.items() if key != SEATS[player]}
        if profile:
            seated = with_profile(solution.spot, player, profile).profiles[player]
            assert seated
            self.profiles = others | {seat: seated_values(seated) | profile_values(seated)}
        else:
            self.profiles = others if seat in self.profiles else others | {seat: {}}

    def new_profiles(self) -> dict[int, Profile | None]:
        """By player, for those whose profile is to change."""
        if not self.profiles:
            return {}
        found = spot_from(
            self.spot | {"locks": [], "profiles": {seat: each for seat, each in self.profiles.items() if each}}
        )
        return {SEATS.index(seat): found.profiles[SEATS.index(seat)] for seat in self.profiles}

    def toggle_own(self, solution: Solution, index: int) -> None:
        """Marks one of the spot's own locks to be dropped, or takes that mark off."""
        self._set_source(solution)
        self.dropped = sorted({*self.dropped} ^ {index})

    def remove(self, index: int) -> None:
        self.added = [each for at, each in enumerate(self.added) if at != index]

    def clear(self) -> None:
        self.added, self.dropped, self.profiles = [], [], {}

    def added_locks(self) -> tuple[Lock, ...]:
        return spot_from(self.spot | {"locks": self.added}).locks if self.added else ()

    def lock_at(self, line: Line) -> Lock | None:
        """The newest pending lock of single hands that applies at the end of this line, or None."""
        for lock in reversed(self.added_locks()):
            is_here = len(lock.words) == len(line.steps) and lock.passes_through(line.words)
            if is_here and not lock.overall and not lock.categories:
                return lock
        return None

    def next_spot(self, solution: Solution) -> Spot:
        """The solution's spot with these changes applied.

        It is an error if nothing is pending, or if the open solution, or its file as it is now, has another spot than
        the one that the changes were made on.
        """
        if not self:
            raise PokerError("No locks are pending. Lock a node in the inspector first.")
        self._set_source(solution)
        if solution.path and solution.path.exists():
            with open_solution(solution.path) as now:
                if keys := differing_keys(self.spot, now.header.spot):
                    raise PokerError(
                        f"{solution.path.name} has been solved again since these locks were made, and differs in "
                        f"{', '.join(keys)}. Discard them, or open it again and lock it afresh."
                    )
        own = [lock for at, lock in enumerate(solution.spot.locks) if at not in self.dropped]
        oop, ip = (self.new_profiles().get(player, solution.spot.profiles[player]) for player in PLAYERS)
        return replace(solution.spot, locks=(*own, *self.added_locks()), profiles=(oop, ip))

    def _set_source(self, solution: Solution) -> None:
        if reason := self.conflict(solution):
            raise PokerError(reason)
        self.source, self.spot = str(solution.path and solution.path.absolute()), solution.header.spot


def _replaces(new: dict[str, Any], old: dict[str, Any]) -> bool:
    """Of two [[locks]] tables on one line. Overall frequencies of different actions stand side by side."""
    if any(new.get(key) != old.get(key) for key in ("categories", "hands")):
        return False
    return "overall" not in new or old.get("overall", {}).keys() <= new["overall"].keys()
