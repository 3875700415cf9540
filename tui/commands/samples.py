"""`pokertui samples`."""

from textwrap import shorten

import click

from pokertui.core.errors import printable
from pokertui.tui.console.completion import samples_named


@click.command()
@click.argument("name", required=False, shell_complete=samples_named)
def samples(name: str | None) -> None:
    """List the sample spots and structures, or print a spot.

    \b
    Example:
      pokertui samples flop-btn-vs-bb > my-spot.toml
    """
    from pokertui.core.cards import card_names
    from pokertui.core.errors import PokerError, nearest
    from pokertui.core.postflop.spotfile.keys import read_spot
    from pokertui.core.system.samples import sample_spots
    from pokertui.core.tournament.saved import known_tournaments
    from pokertui.screens.text.icm import description_text

    paths = sample_spots()
    if name is None:
        for key, path in paths.items():
            spot = read_spot(path)
            click.echo(f"{key:22}{card_names(spot.board):16}{spot.name}")
        click.echo("\nStructures and tables, for --payouts, --tournament and a spot's `payouts`:")
        for key, values in known_tournaments().items():
            click.echo(printable(f"{key:21} {shorten(description_text(values), 58, placeholder=' …')}"))
    elif name in paths:
        click.echo(paths[name].read_text("utf-8"), nl=False)
    else:
        raise PokerError(f"{name}: no sample of that name. {nearest(name, paths)}")
