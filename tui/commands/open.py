"""`pokertui open`."""

from contextlib import suppress
from pathlib import Path

import click

from pokertui.core.errors import PokerError
from pokertui.core.inspector.links import PAGE_NAMES, VIEWS, Link
from pokertui.tui.app.launch import run_app
from pokertui.tui.console.completion import either_named, solutions_named


@click.command("open")
@click.argument("file", default="", shell_complete=either_named)
@click.option("--page", type=click.Choice(list(PAGE_NAMES), False), metavar="NAME", help="The section to start on.")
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
    file: str,
    page: str | None,
    line: str,
    combo: str,
    view: str | None,
    player: str | None,
    compare: str,
    only: str,
    suits: str,
) -> None:
    """Open the app on a solution, a spot, a report or a section.

    FILE may be a PioSOLVER or TexasSolver file or a HoldemResources export, or the name of a solution in the library,
    of a sample, or of a preflop table that ships. Or it is a section: inspector, editor, solves, ranges, preflop,
    pushfold, icm, trainer, review, flops, settings or tour.

    \b
    Examples:
      pokertui open my.solution --line check,bet:33 --combo AhKh --view combos
      pokertui open my-spot.toml
      pokertui open review
    """
    link = Link(file, line, combo, view or "", player or "", compare, only, suits)
    if not page and file.lower() in PAGE_NAMES and not _is_the_users(file):
        page, link = file.lower(), link._replace(file="")
    if not link.file and (any(link) or not page):
        raise PokerError("name a solution to open, or a section with no other flags, such as `pokertui open preflop`.")
    run_app(link if link.file else None, page=page or "")


def _is_the_users(name: str) -> bool:
    """A report or a solution of their own comes before a section of the same name."""
    from pokertui.core.postflop.solution.files import find_solution
    from pokertui.core.reports.plan import is_report

    with suppress(PokerError):
        return is_report(Path(name)) or find_solution(name).is_file()
    return False
