"""`pokertui open`, and starting the app."""

import gc
import os
import sys
from dataclasses import replace

import click

from pokertui.core.errors import PokerError
from pokertui.core.inspector.links import VIEWS, Link
from pokertui.tui.completion import either_named, solutions_named
from pokertui.tui.output import tell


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
def open_command(
    file: str, line: str, combo: str, view: str | None, player: str | None, compare: str, only: str
) -> None:
    """Open the app on a solution, a spot or a flop report.

    FILE may be a PioSOLVER or TexasSolver file, or the name of a solution in the library, or of a sample.

    \b
    Examples:
      pokertui open my.solution --line check,bet:33 --combo AhKh --view combos
      pokertui open my-spot.toml
    """
    run_app(Link(file, line, combo, view or "", player or "", compare, only))


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)) and os.environ.get("TERM") != "dumb"


def run_app(link: Link | None, trainer: str | None = None) -> None:
    gc.set_threshold(100_000)  # drawing makes many short-lived objects, and looking through them delays a key
    from pokertui.core.inspector.opening import opening_for

    opening = replace(opening_for(link), trainer=trainer)
    if not has_terminal():
        raise PokerError("the app needs a terminal. Over SSH, use `ssh -t`. In a script, use `pokertui show`.")
    os.environ.setdefault("TEXTUAL_FPS", "120")  # a key waits for the next frame, and idle frames send nothing
    os.environ.setdefault("ESCDELAY", "15")  # milliseconds to wait for the rest of an escape sequence
    from pokertui.tui.app.workbench import Workbench

    app = Workbench(opening)
    app.run()
    if app.failure:
        raise app.failure
    if active := app.jobs.active:
        tell(f"Job {active[0].job.id} is still solving. Run pokertui again to watch it, or: pokertui jobs")
    sys.exit(app.return_code)
