"""Locks that have been made in the inspector, and not yet solved."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.cards import COMBO_COUNT, unblocked
from pokertui.core.errors import PokerError
from pokertui.core.postflop.lines import Action, Line
from pokertui.core.postflop.lockfile import lock_values
from pokertui.core.postflop.locks import ANY_CARD, Lock
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.postflop.solution.storage import open_solution
from pokertui.core.postflop.spot import Spot
from pokertui.core.postflop.spotfile import differing_keys, spot_from
from pokertui.core.study.memory import Remembered
from pokertui.core.values import percentage


class LockEdit:
    """A node's strategy while it is being edited. Arrays are over all 1,326 combos."""

    def __init__(self, spot: Spot, line: Line, view: NodeView, earlier: Lock | None = None) -> None:
        assert view.player is not None
        self.view, self.player, self._line = view, view.player, line
        self._spot, self._combos = spot, view.spot.combos[view.player]
        self.every_runout = bool(earlier and ANY_CARD in earlier.cards)
        self.mixes: Doubles = np.zeros((len(view.actions), COMBO_COUNT))
        self.mixes[:, self._combos] = view.strategy
        self._solved = self.mixes
        self.locked: Bools = np.any(self.mixes > 0, axis=0)
        if earlier:
            self.mixes, self.locked = np.where(earlier.hands, earlier.mixes, self.mixes), earlier.hands
        self._history: list[tuple[Doubles, Bools]] = []

    @property
    def strategy(self) -> Doubles:
        """[action, combo of the player's], as a view has it. Free hands keep their solved mixes."""
        return np.where(self.locked, self.mixes, self._solved)[:, self._combos]

    def mix_of(self, combo: int) -> list[float]:
        mix: list[float] = (self.mixes if self.locked[combo] else self._solved)[:, combo].tolist()
        return mix

    def frequencies(self, hands: Bools | None = None) -> list[float]:
        among = None if hands is None else hands[self._combos]
        shares: list[float] = self.view.ranges[self.player].mean(self.strategy, among).tolist()
        return shares

    def typed_mix(self, text: str) -> Doubles:
        """One number for each action, as percentages or as fractions."""
        mix: Doubles = np.array([percentage(0, 100)(word) for word in re.findall(r"[^\s,;/]+", text)])
        if len(mix) != len(self.mixes):
            labels = ", ".join(action.label for action in self.view.actions)
            raise PokerError(f"{len(mix)} numbers for {len(self.mixes)} actions. Give one each for: {labels}.")
        if abs(mix.sum() - 100) > 1.01 and abs(mix.sum() - 1) > 0.0101:
            raise PokerError(f"These sum to {mix.sum():g}. Make them sum to 100.")
        mix /= mix.sum()
        return mix

    def set_mix(self, hands: Bools, mix: Doubles) -> None:
        hands = hands & self.mixes.any(axis=0)
        self._change(np.where(hands, mix[:, None], self.mixes), self.locked | hands)

    def shift(self, hands: Bools, action: int, by: float) -> None:
        """Each hand takes the action this much more, and its other actions give way in proportion."""
        hands = hands & self.mixes.any(axis=0)
        others = np.delete(self.mixes, action, axis=0)
        others[:, ~others.any(axis=0)] = 1
        share = (self.mixes[action] + by).clip(0, 1) if len(others) else np.ones(COMBO_COUNT)
        shifted = np.insert(others / others.sum(axis=0) * (1 - share), action, share, axis=0)
        self._change(np.where(hands, shifted, self.mixes), self.locked | hands)

    def toggle(self, hands: Bools) -> None:
        """Leave these hands to the solver, or if they all are, lock them again."""
        hands = hands & self.mixes.any(axis=0)
        self._change(self.mixes, self.locked & ~hands if (self.locked & hands).any() else self.locked | hands)

    def undo(self) -> None:
        if self._history:
            self.mixes, self.locked = self._history.pop()

    @property
    def is_changed(self) -> bool:
        return bool(self._history)

    def values(self) -> dict[str, object]:
        """As a [[locks]] table."""
        steps = zip(self._line.words, self._line.steps, strict=True)
        words = tuple(word if isinstance(step, Action) or not self.every_runout else "*" for word, (_, step) in steps)
        held = (self._spot.weights[self.player] > 0) & unblocked(() if self.every_runout else self._line.end.dealt)
        if not (self.locked & held).any():
            raise PokerError("Every hand is free, so there is nothing to lock.")
        return lock_values(Lock(words, (), (), self.player, self.mixes.round(5) * (self.locked & held)))

    def _change(self, mixes: Doubles, locked: Bools) -> None:
        self._history.append((self.mixes, self.locked))
        self.mixes, self.locked = mixes, locked


class Pending(Remembered):
    """Changes to the locks of one solution's spot."""

    FILE: ClassVar[str] = "locks.json"

    source: str = ""  # the solution that they were made on
    spot: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    added: list[dict[str, Any]] = []  # noqa: RUF012
    dropped: list[int] = []  # noqa: RUF012 (places among the spot's own locks)

    def __len__(self) -> int:
        return len(self.added) + len(self.dropped)

    def check(self) -> None:
        self.added_locks()

    def conflict(self, solution: Solution) -> str | None:
        """Why these changes cannot be applied to this solution's spot."""
        if not self or not (keys := differing_keys(self.spot, solution.header.spot)):
            return None
        return (
            f"The pending locks were made on another spot ({Path(self.source).name}): this one differs in "
            f"{', '.join(keys)}. Go back to that solution, or discard them."
        )

    def add(self, solution: Solution, values: dict[str, Any], line: Line) -> None:
        """It replaces earlier pending locks on its own line, and on the one that it was made on."""
        self._attach(solution)
        self.added = [*(each for each in self.added if each["line"] not in (values["line"], str(line))), values]
        own = [at for at, lock in enumerate(solution.spot.locks) if lock.line == values["line"]]
        self.dropped = sorted({*self.dropped, *own})

    def toggle_own(self, solution: Solution, index: int) -> None:
        self._attach(solution)
        self.dropped = sorted({*self.dropped} ^ {index})

    def remove(self, index: int) -> None:
        self.added = [each for at, each in enumerate(self.added) if at != index]

    def clear(self) -> None:
        self.added, self.dropped = [], []

    def added_locks(self) -> tuple[Lock, ...]:
        return spot_from(self.spot | {"locks": self.added}).locks if self.added else ()

    def lock_at(self, line: Line) -> Lock | None:
        """The last one that holds there."""
        for lock in reversed(self.added_locks()):
            if len(lock.words) == len(line.steps) and lock.passes_through(line.words):
                return lock
        return None

    def next_spot(self, solution: Solution) -> Spot:
        """Refused if the spot has changed: in the open solution, or in its file since it was opened."""
        if not self:
            raise PokerError("No locks are pending. Lock a node in the inspector first.")
        self._attach(solution)
        if solution.path and solution.path.exists():
            with open_solution(solution.path) as now:
                if keys := differing_keys(self.spot, now.header.spot):
                    raise PokerError(
                        f"{solution.path.name} has been solved again since these locks were made, and differs in "
                        f"{', '.join(keys)}. Discard them, or open it again and lock it afresh."
                    )
        own = [lock for at, lock in enumerate(solution.spot.locks) if at not in self.dropped]
        return replace(solution.spot, locks=(*own, *self.added_locks()))

    def _attach(self, solution: Solution) -> None:
        if reason := self.conflict(solution):
            raise PokerError(reason)
        self.source, self.spot = str(solution.path and solution.path.absolute()), solution.header.spot
