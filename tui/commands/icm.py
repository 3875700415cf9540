"""`pokertui icm`."""

import click

from pokertui.tui.console.output import json_option, print_json
from pokertui.tui.console.tournament_flags import save_if_asked, tournament_keys, tournament_options


@click.command()
@click.option("--stacks", metavar="S,S,...", help="Every seat's chips, such as 50,30,20 or '12,500, 8.2k'.")
@tournament_options
@json_option
def icm(as_json: bool, **flags: str | None) -> None:
    """Each seat's equity, and its risk against each other.

    \b
    Examples:
      pokertui icm --stacks 50,30,20 --payouts 70,30
      pokertui icm --stacks 4500,3000,4000,2000 --payouts sng-9max
      pokertui icm --stacks 45k,30k,12k --payouts "1: 900, 2: 500, 3-6: 200" --bounties 50,25,75 \\
        --other-players 9 --other-chips 300k
    """
    from pokertui.core.tournament.standing import standing_from
    from pokertui.core.tournament.tournament import risk_premium
    from pokertui.screens.text.icm import icm_lines

    standing = standing_from(keys := tournament_keys(flags))
    save_if_asked(flags, keys)
    if not as_json:
        click.echo("\n".join(icm_lines(standing)))
        return
    factors, tournament = standing.bubble_factors.tolist(), standing.tournament
    print_json(
        {
            "equity": standing.equities.tolist(),
            "bubble_factors": factors,
            "risk_premiums": [list(map(risk_premium, row)) for row in factors],
            "bounties_bb": standing.bounty_worths.tolist() if tournament.bounties and standing.big_blind else None,
            "prize_pool": standing.prize_pool,
            "approximations": tournament.approximations,
        }
    )
