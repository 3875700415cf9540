"""Solving after the flop and reading the result, for the public interface."""

import logging
import os
import warnings
from pathlib import Path
from typing import Self

from pokertui.core.api.arguments import as_text, thread_count
from pokertui.core.api.ranges import Range
from pokertui.core.cards import card_names
from pokertui.core.errors import PokerError
from pokertui.core.inputs.tomlfile import plain_key
from pokertui.core.postflop.game.lines import find_action, follow
from pokertui.core.postflop.game.spot import STREET_NAMES
from pokertui.core.postflop.solution import files, model
from pokertui.core.postflop.solution.figures import ComboFigures, combo_figures, node_figures
from pokertui.core.postflop.solution.nodes import NodeView, range_at, view_at
from pokertui.core.postflop.spotfile.keys import Override, read_spot
from pokertui.core.system.machine import available_cores
from pokertui.core.system.samples import find_spot
from pokertui.core.system.signals import deferring_interrupt


class Node:
    """One point of a solved tree, with the figures of `pokertui show`."""

    def __init__(self, view: NodeView) -> None:
        self._view, figures = view, node_figures(view)
        self.line, self.board, self.pot, self.player = (
            view.whole_line,
            card_names(view.board),
            view.pot / 100,
            view.player,
        )
        self.actions, self.frequencies = figures.actions, figures.frequencies
        self.ev, self.equity, self.rare = tuple(figures.ev), tuple(figures.equity), bool(view.is_rare)
        self.combos: dict[str, ComboFigures] = combo_figures(view)

    def __repr__(self) -> str:
        return f"<Node {self.line or 'root'} on {self.board}>"

    def range(self, player: int, action: str | None = None) -> Range:
        """The hands that arrive, or those of them that take an action."""
        view = self._view
        if player not in (0, 1):
            raise PokerError(f"a player is 0 (OOP) or 1 (IP), not {player!r}.")
        if action is None:
            return Range._of(range_at(view, player))
        if player != view.player:
            raise PokerError(f"player {player} is not to act here, so has no action. Leave it out.")
        taken = find_action(view.actions, as_text(action, "an action"), view.spot.player_names[player])
        return Range._of(range_at(view, player, view.actions.index(taken)))


class Solution:
    """A solved spot. Use it in a `with` block to close its file promptly."""

    def __init__(self, solved: model.Solution) -> None:
        self._solved, self._is_closed, measured = solved, False, solved.measurement
        self.exploitability_pct, self.iterations, self.converged = (
            measured.percent_of_pot,
            measured.iterations,
            solved.converged,
        )
        self.ev, self.payoff_unit = measured.pot_share, solved.spot.payoff_unit

    def __repr__(self) -> str:
        return (
            f"<Solution of {card_names(self._solved.spot.board)}: {self.exploitability_pct:.3g}% of the pot, measured>"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed = True
        self._solved.__exit__()

    @property
    def _open(self) -> model.Solution:
        if self._is_closed:
            raise PokerError("this solution was closed at the end of its `with` block. Open it again.")
        return self._solved

    def node(self, line: str = "") -> Node:
        solved, line = self._open, as_text(line, "a line")
        if not solved.holds((found := follow(solved.spot, solved.tree, line)).end.dealt):
            kept = STREET_NAMES[solved.header.kept]
            raise PokerError(
                f"this small save stops after the {kept}. `pokertui show --resolve` solves the rest again."
            )
        return Node(view_at(solved, found))

    def save(self, path: str | os.PathLike[str]) -> None:
        """As JSON if the name ends in .json."""
        files.check_solution_name(out := Path(path).expanduser())
        files.save_solution(self._open, out, available_cores())


def solve(spot: str | os.PathLike[str] | None = None, /, *, threads: int | None = None, **keys: object) -> Solution:
    """A spot file or a sample's name, with any of its keys replaced; or the keys alone. It solves in this process."""
    given = {
        plain_key(key): Override(str(value) if isinstance(value, Range) else value, str) for key, value in keys.items()
    }
    found = read_spot(None if spot is None else find_spot(os.fspath(spot)), given)
    from pokertui.core.postflop.solving.session import Session  # the engine, which reading a solution does without

    session = Session(found, thread_count(threads), place="this spot")
    for note in found.notes:
        warnings.warn(note, stacklevel=2)
    session.start(logging.getLogger("pokertui").warning)
    with deferring_interrupt(session.stop) as was_interrupted:
        session.run()
        if was_interrupted():
            session.save(path := files.library_path(found, Path(spot or "").stem))
            raise KeyboardInterrupt(f"What was solved is saved as {path}")
    return Solution(session.solution())


def open_solution(name: str | os.PathLike[str]) -> Solution:
    """A file, or the name of a solution in the library."""
    return Solution(files.open_solution(files.find_solution(os.fspath(name))))
