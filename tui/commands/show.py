"""`pokertui show`."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.tui.console.completion import solutions_named
from pokertui.tui.console.output import json_option, one_of, print_json
from pokertui.tui.console.reading import node_at, resolve_option

if TYPE_CHECKING:
    from pokertui.core.arrays import Bools
    from pokertui.core.postflop.solution.nodes import NodeView


@click.command()
@click.argument("file", required=False, shell_complete=solutions_named)
@click.option("--solution", "solution_file", metavar="FILE", shell_complete=solutions_named, help="The same as FILE.")
@click.option("--line", default="", help="Actions and cards, such as check,bet:50,call,Ah. Default: the root.")
@click.option("--combo", metavar="HAND", help="One combo (AhKh) or a class (AKs), instead of the grid.")
@resolve_option
@json_option
def show(
    file: str | None, solution_file: str | None, line: str, combo: str | None, resolve: bool, as_json: bool
) -> None:
    """Print the strategy at one node of a solution. It never solves, unless you add --resolve.

    FILE is a solution, or the name of a spot whose solution is in the library.

    \b
    Examples:
      pokertui show turn-btn-vs-bb --line check
      pokertui show my.solution --line check,bet:33,call,Ah --combo AsKs
    """
    from pokertui.core.postflop.solution.files import find_solution, open_solution
    from pokertui.core.ranges.choosing import chosen_hands

    name = one_of(file, solution_file, "--solution")
    if not name:
        raise PokerError("no solution was given. Name one, as in: pokertui show my.solution")
    with errors_at("--combo"):
        chosen = chosen_hands(combo) if combo is not None else None
    with open_solution(find_solution(name)) as solution:
        view = node_at(solution, name, line, resolve=resolve)
        if as_json:
            print_json(_node_json(view, chosen))
        else:
            _print_page(view, chosen, combo)


def _print_page(view: "NodeView", chosen: "Bools | None", typed: str | None) -> None:
    from rich.console import Console, Group

    from pokertui.core.postflop.solution.figures import absence
    from pokertui.screens.text.printed.node_page import absence_page, node_page

    console = Console(highlight=False, markup=False, emoji=False)
    if chosen is not None and (reason := absence(view, chosen)):
        console.print(Group(*absence_page(view, f"{quoted(typed)} is absent: {reason}.")))
    else:
        console.print(Group(*node_page(view, chosen, console)))


def _node_json(view: "NodeView", chosen: "Bools | None") -> dict[str, object]:
    from pokertui.core.cards import card_names, combo_name
    from pokertui.core.postflop.game.tree import KIND_NAMES
    from pokertui.core.postflop.solution.figures import combo_figures, node_figures, runout_figures

    figures, measured = node_figures(view), view.solution.measurement
    value: dict[str, object] = {
        "line": view.whole_line,
        "board": card_names(view.board),
        "pot": view.pot / 100,
        "kind": KIND_NAMES[view.kind],
        "player": view.player,
        "actions": figures.actions,
        "frequencies": figures.frequencies,
        "ev": figures.ev,
        "equity": figures.equity,
        "exploitability": {"chips": measured.exploitability, "pct_of_pot": measured.percent_of_pot},
        "payoff_unit": view.spot.payoff_unit,
        "re_solved": {"from": str(view.origin.line), "iterations": measured.iterations} if view.origin else None,
        "rare": view.is_rare,
        "locked": [combo_name(combo) for combo in view.locked_combos[::-1]],
        "combos": combo_figures(view, chosen),
    }
    if view.has_runouts:
        value["runouts"] = {
            card: {
                key: each for key, each in asdict(after).items() if key in ("ev", "equity", "actions", "frequencies")
            }
            for card, after in runout_figures(view, chosen).items()
        }
    return value
