"""Solving before the flop and reading the result, for the public interface."""

import logging
import os
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from pokertui.core.api.arguments import as_text, thread_count
from pokertui.core.api.ranges import Range
from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.inputs.values import whole
from pokertui.core.preflop.game.lines import plain_word
from pokertui.core.preflop.opening import Source, read_table, source_of
from pokertui.core.preflop.solution import figures, files, model
from pokertui.core.preflop.solution.flop_spots import flop_values, usual_tree
from pokertui.core.preflop.solving import solved
from pokertui.core.ranges import Range as Weights
from pokertui.core.ranges.classes import CELL_OF


class PreflopNode:
    """One point of a solved table, with the figures of `pokertui preflop --json`."""

    def __init__(self, solution: model.PreflopSolution, node: int) -> None:
        self._solution, self._node, found = solution, node, figures.node_figures(solution, node)
        self.line, self.seat, self.reach, self.pot = found["line"], found["seat"], found["reach"], found["pot"]
        self.actions, self.frequencies, self.rare = found["actions"], found["frequencies"], found["rare"]
        self.strategy, self.action_evs, self.has_flop = found["strategy"], found["action_evs"], found["has_flop"]

    def __repr__(self) -> str:
        return f"<PreflopNode {self.line or 'root'}>"

    def range(self, seat: int | str, action: str | None = None) -> Range:
        """The hands that arrive, or those of them that take an action. A seat is its number or its position."""
        solution, names = self._solution, self._solution.tree.names
        if (
            number := names.index(seat.upper()) if isinstance(seat, str) and seat.upper() in names else seat
        ) not in range(len(names)):
            raise PokerError(f"a seat is a number from 0, or one of {', '.join(names)}, and not {quoted(seat)}.")
        if action is None:
            return Range._of(solution.range_at(self._node, int(number)))
        if number != self.seat:
            raise PokerError(f"{names[int(number)]} is not to act here, so has no action. Leave it out.")
        shares = solution.strategy[solution.tree.child(self._node, plain_word(as_text(action, "an action")))]
        return Range._of(Weights((solution.weights(self._node, self.seat) * shares).round(3)[CELL_OF]))

    def flop_spot(self) -> dict[str, Any]:
        """Where the line ends heads-up: the keys that `solve` needs, all but the board, with one size a street."""
        return flop_values(self._solution, self._node) | usual_tree()


class PreflopSolution:
    """A table, solved over a model of the flop."""

    def __init__(self, solution: model.PreflopSolution) -> None:
        self._solution, found = solution, figures.table_figures(solution)
        self.positions, self.ev, self.rake = found["positions"], found["ev"], found["rake"]
        self.nashconv, self.converged, self.payoff_unit = found["nashconv"], found["converged"], found["payoff_unit"]
        self.stacks, self.equity, self.approximations = found["stacks"], found["equity"], found["approximations"]

    def __repr__(self) -> str:
        return f"<PreflopSolution of {len(self.positions)} seats: NashConv {self.nashconv:.3g}, measured>"

    def node(self, line: str = "") -> PreflopNode:
        return PreflopNode(self._solution, self._solution.tree.find(as_text(line, "a line")))

    def save(self, path: str | os.PathLike[str]) -> None:
        files.check_name(out := Path(path).expanduser())
        files.save_solution(self._solution, out)

    def check_flops(self, count: int, threads: int | None = None) -> list[dict[str, Any]]:
        """The flop model's error in the most played pots, each solved on this many flops."""
        from pokertui.core.preflop.fitting.checking import MAX_FLOPS, check_flops

        with errors_at("count"):
            count = whole(1, MAX_FLOPS)(count)
        return [each._asdict() for each in check_flops(self._solution, count, thread_count(threads))]


def solve_preflop(
    table: str | os.PathLike[str] | None = None, /, *, threads: int | None = None, **keys: object
) -> PreflopSolution:
    """Whatever `pokertui preflop` takes as its FILE, with any of its keys replaced; or the keys alone."""
    given = source_of(
        {key: value.tolist() if isinstance(value, np.ndarray) else value for key, value in keys.items()}, str
    )
    source = (
        Source({}) if table is None else read_table(os.fspath(table), has_stakes="payouts" in given.values)
    ).under(given)
    for note in source.notes:
        warnings.warn(note, stacklevel=2)
    return PreflopSolution(
        source.solution or solved(source.spot, thread_count(threads), say=logging.getLogger("pokertui").warning)
    )
