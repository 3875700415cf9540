"""The tree that a client has built or loaded: its strategies, its locks, and the solver that works on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import combo_name, unblocked
from pokertui.core.errors import PokerError
from pokertui.core.postflop.engine.footprint import check_fits, footprint_within, memory_for_solving
from pokertui.core.postflop.game.lines import Action, Line, follow
from pokertui.core.postflop.game.locks import Lock
from pokertui.core.postflop.game.spot import IP, OOP, Spot
from pokertui.core.postflop.game.tree import build_tree
from pokertui.core.postflop.solution.files import save_solution
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import NodeView, view_at
from pokertui.core.postflop.solution.subgame import subgame
from pokertui.core.postflop.spotfile.comparing import differing_keys
from pokertui.core.postflop.spotfile.keys import spot_values
from pokertui.core.postflop.spotfile.locks import MAX_LOCKS
from pokertui.core.upi.figures import all_combos
from pokertui.core.upi.node_ids import NodeIds

if TYPE_CHECKING:
    from pokertui.core.postflop.solving.session import Session

_SLACK = 0.01  # how far from 1 a hand's frequencies may sum
_UNSOLVED = "a strategy or the rake has changed since the tree was solved, so its EVs are out of date. Run go first."


class HeldTree:
    def __init__(self, spot: Spot, threads: int, loaded: Solution | None = None) -> None:
        """A tree that is only built allocates nothing until it is solved or read."""
        if not loaded:
            memory = memory_for_solving()
            check_fits(spot, footprint_within(memory, spot, threads, None), memory)
        self.spot, self.threads, self._loaded = spot, threads, loaded  # the spot has the locks of the next solve
        self.tree = loaded.tree if loaded else build_tree(spot)
        self.ids = NodeIds(spot, self.tree)
        self._session: Session | None = None
        self._snapshot: Solution | None = None
        self._set_strategies: dict[Line, Doubles] = {}  # [action, combo of the 1,326], until the next solve
        self._re_solved: Callable[[Line], Solution] = lru_cache(4)(self._solve_again)

    def close(self) -> None:
        for solution in filter(None, (self._snapshot, self._loaded)):
            solution.__exit__()
        self._snapshot = self._loaded = self._session = None

    def session(self) -> "Session":
        """The solver for the present locks and rake. It starts afresh if they have changed, or the tree was loaded."""
        from pokertui.core.postflop.solving.session import Session

        if not self._session or (self._session.spot.locks, self._session.spot.rake) != (
            self.spot.locks,
            self.spot.rake,
        ):
            # It is sized once the last solver's memory is free. A loaded file is kept until then, in case of a refusal.
            self._forget_strategies()
            self._session = None
            session = Session(self.spot, self.threads).start()
            self.close()
            self._session, self._re_solved = session, lru_cache(4)(self._solve_again)
        self._set_strategies.clear()
        return self._session

    def _forget_strategies(self) -> None:
        if self._snapshot:
            self._snapshot.__exit__()
        self._snapshot = None

    @property
    def solution(self) -> Solution:
        """A tree that was never solved is given one iteration, so that it has strategies to read."""
        if self._loaded:
            return self._loaded
        session = self._session or self.session()
        if not session.solver.iterations:
            session.solver.iterate()
        if not self._snapshot or self._snapshot.measurement.iterations != session.solver.iterations:
            self._forget_strategies()
            self._snapshot = session.solution()
        return self._snapshot

    def solved_solution(self) -> Solution:
        """For figures that depend on the whole tree."""
        if self._set_strategies or self.solution.spot.rake != self.spot.rake:
            raise PokerError(_UNSOLVED)
        return self.solution

    def meets(self, target: float) -> bool:
        """Whether it was loaded, is unchanged, and is as exact as this many percent of the pot."""
        loaded = self._loaded
        is_same = loaded and not differing_keys(spot_values(loaded.spot), spot_values(self.spot))
        return bool(loaded and is_same and not self._set_strategies and loaded.measurement.percent_of_pot <= target)

    def flags(self, line: Line) -> list[str]:
        is_locked = any(
            len(lock.words) == len(line.steps) and lock.passes_through(line.words) for lock in self.spot.locks
        )
        is_missing = self._loaded and not self._loaded.holds(line.end.dealt)
        return ["LOCKED"] * is_locked + ["RE_SOLVED"] * bool(is_missing)

    def view(self, line: Line) -> NodeView:
        """With any strategies that have been set. A street that a small save left out is solved again."""
        solution = self.solution
        if not solution.holds(line.end.dealt):
            if self._set_strategies:
                raise PokerError(_UNSOLVED)
            start = line.through(solution.header.kept + 1 - len(self.spot.board))
            again = self._re_solved(start)
            rest = follow(again.spot, again.tree, ",".join(line.words[len(start.steps) :]))
            return view_at(again, rest, view_at(solution, start))
        view = view_at(solution, Line())
        for _, step in [*line.steps, (None, None)]:
            if view.player is not None and view.line in self._set_strategies:
                view.strategy = self._set_strategies[view.line][:, self.spot.combos[view.player]]
            if step is not None:
                view = view.playing(step) if isinstance(step, Action) else view.dealing(step)
        return view

    def _solve_again(self, start: Line) -> Solution:
        from pokertui.core.postflop.solving.session import Session

        spot = subgame(view_at(self.solution, start))
        target = max(spot.target_exploitability, self.solution.measurement.percent_of_pot)
        spot = replace(spot, target_exploitability=target, max_iterations=Spot.max_iterations)
        return Session(spot, self.threads).start().run().solution()

    def strategy(self, line: Line) -> tuple[int, Doubles]:
        """Who acts, and the [action, combo of the 1,326] frequencies. A hand that cannot be held has zeros."""
        if (view := self.view(line)).player is None:
            raise PokerError("nobody acts at this node.")
        return view.player, all_combos(view, view.player, view.strategy, 0) * unblocked(view.board)

    def set_strategy(self, line: Line, mixes: Doubles) -> None:
        """A hand that is given only zeros keeps its strategy."""
        _, before = self.strategy(line)
        if not self.solution.holds(line.end.dealt):
            raise PokerError("this street was left out of the save, so its strategy cannot be set. Run go first.")
        totals = mixes.sum(axis=0)
        given = (totals > 0) & before.any(axis=0)
        if len(wrong := np.flatnonzero(given & (np.abs(totals - 1) > _SLACK))):
            raise PokerError(f"the frequencies of {combo_name(wrong[0])} sum to {totals[wrong[0]]:.4g}, and not to 1.")
        self._set_strategies[line] = np.where(given, mixes / np.where(given, totals, 1), before)
        if "LOCKED" in self.flags(line):
            self.lock(line)

    def lock(self, line: Line) -> None:
        player, mixes = self.strategy(line)
        if len(others := self._locks_but(line)) >= MAX_LOCKS:
            raise PokerError(f"this is more than the {MAX_LOCKS} locks allowed.")
        street_of = self.solution.street
        path = tuple(
            street_of(place.dealt).children(place.node).index(step.node) if isinstance(step, Action) else None
            for place, step in line.steps
        )
        self.spot = replace(self.spot, locks=(*others, Lock(tuple(line.words), path, line.end.dealt, player, mixes)))

    def unlock(self, line: Line) -> None:
        """A loaded lock that holds on every runout goes from all of them."""
        kept = (
            each
            for each in self.spot.locks
            if len(each.words) != len(line.steps) or not each.passes_through(line.words)
        )
        self.spot = replace(self.spot, locks=tuple(kept))

    def _locks_but(self, line: Line) -> list[Lock]:
        return [lock for lock in self.spot.locks if lock.words != tuple(line.words)]

    def invested(self, line: Line) -> tuple[int, int]:
        totals = self.tree[len(self.spot.board + line.end.dealt)].invested[line.end.node].tolist()
        return totals[OOP], totals[IP]

    def save(self, path: Path, keep: int, info: list[str]) -> None:
        solution = self.solved_solution()
        if solution.spot.locks != self.spot.locks:
            raise PokerError("the locks have changed since the tree was solved, and would be lost. Run go first.")
        values = spot_values(replace(solution.spot, table=replace(solution.spot.table, tree_info=tuple(info) or None)))
        kept = min(max(keep, len(self.spot.board)), solution.header.kept)
        save_solution(solution.with_header(spot=values, kept=kept), path, self.threads)
