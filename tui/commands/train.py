"""`pokertui train`."""

from typing import TYPE_CHECKING

import click

from pokertui.tui.app.launch import run_app

if TYPE_CHECKING:
    pass


@click.command()
@click.argument("trainer", required=False, type=click.Choice(["pushfold", "postflop", "leaks"], False))
def train(trainer: str | None) -> None:
    """Open the app on a trainer. Default: the last one used.

    \b
    Example:
      pokertui train pushfold
    """
    run_app(None, trainer or "")
