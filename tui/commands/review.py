"""`pokertui review` and `stats`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from pokertui.core.errors import PokerError, printable, quoted
from pokertui.tui.console.cluster_flags import chosen_cluster, cluster_options
from pokertui.tui.console.hand_filters import chosen_scope, hand_filters
from pokertui.tui.console.jobs import announce, follow, print_review
from pokertui.tui.console.output import json_option, print_json, tell


@click.command()
@hand_filters
@click.option("--preflop-only", is_flag=True, help="Only the decisions before the flop, which is far quicker.")
@click.option("--limit", type=click.IntRange(1, 10**9), metavar="N", help="Only the newest N hands that fit.")
@click.option("--watch", type=click.Path(path_type=Path), metavar="FOLDER", help="Keep importing and reviewing it.")
@click.option("--hero", default="", metavar="NAME", help="With --watch: the player to study, as for import.")
@click.option("--detach", is_flag=True, help="Leave it to the background job, and return at once.")
@click.option("--threads", type=click.IntRange(1, 4096), metavar="N", help="Use this many cores. The default is all.")
@cluster_options
@json_option
def review(preflop_only: bool, limit: int | None, watch: Path | None, as_json: bool, **flags: Any) -> None:
    """Grade every decision in your hands, and rank the mistakes.

    It does everything before the flop first, and then the biggest pots. Ctrl-C stops it and keeps what is graded.

    \b
    Examples:
      pokertui review --since 2024-01
      pokertui review --watch ~/PokerStars/HandHistory --detach
    """
    from pokertui.core.jobs.job import ReviewOrder
    from pokertui.core.jobs.queue import submit_review
    from pokertui.core.review.reviewing import is_due
    from pokertui.screens.text.printed.job_list import trouble_text

    if watch and (flags["demo"] or not watch.is_dir()):
        raise PokerError("--watch takes a folder of your own hand histories. Check the path, and leave out --demo.")
    if flags["hero"] and not watch:
        raise PokerError("--hero is for --watch. For hands that are stored, give it to `pokertui import`.")
    cluster, scope = chosen_cluster(flags), replace(chosen_scope(flags), newest=limit or 0)
    folder = str(watch.absolute()) if watch else ""
    order = ReviewOrder(scope.filters, scope.is_demo, scope.newest, preflop_only, folder, printable(flags["hero"]))
    if watch or flags["detach"] or is_due(scope, is_preflop_only=preflop_only):
        job = submit_review(order, flags["threads"], cluster)
        if flags["detach"]:
            announce(job, as_json)
            return
        if (status := follow(job, stops=True)).error:
            tell(trouble_text(job.id, status))
            sys.exit(1)
    print_review(order, as_json=as_json)


@click.command()
@hand_filters
@click.option("--player", default="", metavar="NAME", help="This player's figures, instead of yours.")
@click.option("--pool", is_flag=True, help="Those of everybody but you.")
@json_option
def stats(player: str, pool: bool, as_json: bool, **flags: Any) -> None:
    """Statistics, winnings, sessions and tournament results.

    \b
    Examples:
      pokertui stats --since 2024-01 --stake NL50
      pokertui stats --player "A. Player"
    """
    from pokertui.core.history.store.results import tournament_results
    from pokertui.core.history.store.scope import CASH, TOURNAMENT
    from pokertui.core.review.selection import select
    from pokertui.core.tracker.figures import rate_values, result_values, winnings_values
    from pokertui.core.tracker.opponents import Seats
    from pokertui.core.tracker.stats import hero_rates
    from pokertui.core.tracker.winnings import Winnings
    from pokertui.screens.text.printed.stats_page import rate_lines, result_lines, winnings_lines

    if player and pool:
        raise PokerError("give --player or --pool, and not both.")
    selection, values, lines = select(scope := chosen_scope(flags)), {}, list[str]()
    for game in (CASH, TOURNAMENT):
        part = selection.of_game(game)
        if player or pool:
            rates = (Seats(part).pool() if pool else Seats(part).named(printable(player))).rates
            values[game] = rate_values(rates)
            lines += rate_lines(game, rates)
        else:
            rates, winnings = hero_rates(part.own), Winnings(part)
            values[game] = rate_values(rates) | winnings_values(winnings)
            lines += [*rate_lines(game, rates), *winnings_lines(winnings)]
    if not (player or pool):
        results = tournament_results(scope) if scope.game != CASH and not scope.stake else []
        values[TOURNAMENT] |= result_values(results)
        lines += result_lines(results)
    if as_json:
        print_json(values)
    elif lines:
        click.echo(printable("\n".join(lines).strip()))
    if not lines:
        nobody = f"No hand has a player called {quoted(player)}. Letter case counts"
        tell(f"{nobody if player else 'No hands. `pokertui import PATH` adds some'}, and filters may be hiding others.")
