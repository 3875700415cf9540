"""The table that is open on the preflop page: its solution once there is one, and the tables before it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.solution.files import open_solution
from pokertui.core.preflop.solution.library import at_hand, is_at_hand
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solving import Progress
from pokertui.core.preflop.worker import solution_for

_PAUSE = 0.25  # seconds before a solve starts, since a held key asks for many tables


class OpenTable:
    def __init__(self, spot: PreflopSpot, file: str) -> None:
        self.spot, self.file = spot, file  # the saved solution that it came from, if it did
        self.solution: PreflopSolution | None = None  # during a solve, the last one if only the locks have changed
        self.free: PreflopSolution | None = None  # the same without its locks, if that is at hand
        self._earlier: list[tuple[PreflopSpot, str]] = []

    def change(self, spot: PreflopSpot, file: str = "") -> int:
        """Returns how many decisions have lost their sizes or their locks along with the old tree."""
        before = self.spot
        self._earlier += [(before, self.file)] if spot != before else []
        self._become(spot, file)
        return (
            0
            if _same_tree(spot, before)
            else len((before.locks.keys() - spot.locks) | (before.nodes.keys() - spot.nodes))
        )

    def undo(self) -> None:
        if self._earlier:
            self._become(*self._earlier.pop())

    def _become(self, spot: PreflopSpot, file: str) -> None:
        if not _same_tree(spot, self.spot):
            self.solution = self.free = None
        self.spot, self.file = spot, file

    async def solve(self, threads: int, tell: Callable[[str | Progress], None]) -> PreflopSolution:
        if not (solution := await asyncio.to_thread(self._saved)):
            await asyncio.sleep(0 if is_at_hand(self.spot) else _PAUSE)
            solution = await solution_for(self.spot, threads, tell)
        free = await asyncio.to_thread(at_hand, replace(self.spot, locks={})) if self.spot.locks else None
        self.solution, self.free = (
            solution,
            free if free and np.array_equal(free.tree.parent, solution.tree.parent) else None,
        )
        return solution

    def _saved(self) -> PreflopSolution | None:
        """The file that is open, unless it has gone or now holds another table."""
        found = open_solution(Path(self.file)) if self.file and Path(self.file).is_file() else None
        return found if found and found.spot == self.spot else None


def _same_tree(one: PreflopSpot, other: PreflopSpot) -> bool:
    return replace(one, locks={}, name="") == replace(other, locks={}, name="")
