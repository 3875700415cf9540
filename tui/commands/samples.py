"""`pokertui samples`."""

import click

from pokertui.tui.console.completion import samples_named


@click.command()
@click.argument("name", required=False, shell_complete=samples_named)
def samples(name: str | None) -> None:
    """List the sample spots and payout ladders, or print a spot.

    \b
    Example:
      pokertui samples flop-btn-vs-bb > my-spot.toml
    """
    from pokertui.core.cards import card_names
    from pokertui.core.errors import PokerError, nearest
    from pokertui.core.postflop.spotfile.keys import read_spot
    from pokertui.core.system.samples import sample_spots
    from pokertui.core.tournament.payouts import sample_ladders

    paths = sample_spots()
    if name is None:
        for key, path in paths.items():
            spot = read_spot(path)
            click.echo(f"{key:22}{card_names(spot.board):16}{spot.name}")
        click.echo("\nPayout ladders, for `icm --payouts` and a tournament's `payouts`:")
        for key, ladder in sample_ladders().items():
            click.echo(f"{key:22}{', '.join(f'{prize:g}' for prize in ladder)}")
    elif name in paths:
        click.echo(paths[name].read_text("utf-8"), nl=False)
    else:
        raise PokerError(f"{name}: no sample of that name. {nearest(name, paths)}")
