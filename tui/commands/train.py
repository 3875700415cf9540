"""`pokertui train`."""

import click

from pokertui.tui.app.launch import run_app

_TRAINERS = ("preflop", "pushfold", "postflop", "leaks", "hand", "mistakes")


@click.command()
@click.argument("trainer", required=False, type=click.Choice(_TRAINERS, False))
def train(trainer: str | None) -> None:
    """Open the app on a trainer. Default: the last one used.

    hand plays whole hands, leaks drills the findings of your review, and mistakes replays your wrong answers.

    \b
    Example:
      pokertui train pushfold
    """
    run_app(None, trainer or "")
