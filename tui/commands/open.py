"""`pokertui open`."""

import click

from pokertui.core.inspector.links import VIEWS, Link
from pokertui.tui.app.launch import run_app
from pokertui.tui.console.completion import either_named, solutions_named


@click.command("open")
@click.argument("file", shell_complete=either_named)
@click.option("--line", default="", help="Actions and cards, such as check,bet:50,call,Ah. Default: the root.")
@click.option("--combo", default="", metavar="HAND", help="The hand (AKs) or combo (AhKh) under the cursor.")
@click.option("--view", type=click.Choice(VIEWS, False), help="A view of the grid, or a page. Default: strategy.")
@click.option("--player", type=click.Choice(["oop", "ip"], False), help="Whose range. Default: the player to act.")
@click.option(
    "--compare",
    default="",
    metavar="FILE",
    shell_complete=solutions_named,
    help="A second solution, to show beside it.",
)
@click.option("--only", default="", metavar="NAMES", help="Show only these categories, such as top_pair,flush_draw.")
@click.option("--suits", default="", metavar="NAME", help="Show only some suits, such as any_heart or offsuit.")
def open_command(
    file: str, line: str, combo: str, view: str | None, player: str | None, compare: str, only: str, suits: str
) -> None:
    """Open the app on a solution, a spot, a report or a table.

    FILE may be a PioSOLVER or TexasSolver file or a HoldemResources export, or the name of a solution in the library,
    of a sample, or of a preflop table that ships.

    \b
    Examples:
      pokertui open my.solution --line check,bet:33 --combo AhKh --view combos
      pokertui open my-spot.toml
    """
    run_app(Link(file, line, combo, view or "", player or "", compare, only, suits))
