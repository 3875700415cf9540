"""From a solution and a --line to the node, for the commands that read solutions."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import click

from pokertui.core.errors import PokerError, errors_at
from pokertui.tui.console.output import tell

if TYPE_CHECKING:
    from pokertui.core.postflop.solution.model import Solution
    from pokertui.core.postflop.solution.nodes import NodeView

F = TypeVar("F", bound=Callable[..., None])


def resolve_option(command: F) -> F:
    return click.option("--resolve", is_flag=True, help="Solve again a street that a small save left out.")(command)


def node_at(solution: "Solution", name: str, text: str, *, resolve: bool) -> "NodeView":
    from pokertui.core.postflop.game.lines import follow
    from pokertui.core.postflop.game.spot import STREET_NAMES
    from pokertui.core.postflop.solution.nodes import view_at

    with errors_at(f"{name}, --line"):
        line = follow(solution.spot, solution.tree, text)
        stored = line.through(solution.header.kept + 1 - len(solution.spot.board))
        if not solution.holds(line.end.dealt) and not resolve:
            raise PokerError(
                f"this small save stops after the {STREET_NAMES[solution.header.kept]}. Add --resolve to solve "
                "the rest of this line again, from the stored ranges."
            )
    if solution.holds(line.end.dealt):
        return view_at(solution, line)
    start = view_at(solution, stored)
    again = _solve_again(start)
    return view_at(again, follow(again.spot, again.tree, ",".join(line.words[len(stored.steps) :])), origin=start)


def _solve_again(start: "NodeView") -> "Solution":
    from pokertui.core.postflop.solution.subgame import subgame
    from pokertui.core.postflop.solving.session import Session
    from pokertui.tui.console.progress import ProgressDisplay

    session = Session(subgame(start), place=f"the re-solve after {start.line}").start(tell)
    with ProgressDisplay(session.spot, lines="none") as display:
        return session.run(display.update).solution()
