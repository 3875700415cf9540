"""`pokertui train`."""

import click

from pokertui.tui.app.launch import run_app


@click.command()
@click.argument("trainer", required=False, type=click.Choice(["preflop", "pushfold", "postflop", "leaks"], False))
def train(trainer: str | None) -> None:
    """Open the app on a trainer. Default: the last one used.

    \b
    Example:
      pokertui train pushfold
    """
    run_app(None, trainer or "")
