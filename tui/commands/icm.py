"""`pokertui icm`."""

import click

from pokertui.core.errors import PokerError, errors_at
from pokertui.tui.console.output import json_option, print_json


@click.command()
@click.option("--stacks", required=True, help="Every seat's chips, such as 50,30,20.")
@click.option("--payouts", required=True, help="The prizes still to be won, or a ladder from `pokertui samples`.")
@json_option
def icm(stacks: str, payouts: str, as_json: bool) -> None:
    """Exact ICM equities and bubble factors.

    \b
    Examples:
      pokertui icm --stacks 50,30,20 --payouts 70,30
      pokertui icm --stacks 4500,3000,4000,2000 --payouts sng-9max
    """
    import numpy as np

    from pokertui.core.tournament.icm import bubble_factors, check_ladder, check_seats, equities
    from pokertui.core.tournament.payouts import amounts, prizes
    from pokertui.screens.text.icm import icm_lines

    with errors_at("--stacks"):
        check_seats(given := amounts(stacks))
        if not all(given):
            raise PokerError(f"seat {given.index(0)} has no chips. Leave it out, and its prize too if it won one.")
    with errors_at("--payouts"):
        check_ladder(ladder := prizes(payouts), len(given))
    chips = np.array(given)
    equity, factors = equities(chips[None], ladder, chips)[0].tolist(), bubble_factors(chips, ladder).tolist()
    if as_json:
        print_json({"equity": equity, "bubble_factors": factors})
    else:
        click.echo("\n".join(icm_lines(given, equity, factors)))
