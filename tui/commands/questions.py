"""`pokertui runouts` and `pokertui categories`: reports on one line of a solution."""

import math
from pathlib import Path

import click

from pokertui.core.errors import errors_at
from pokertui.tui.console.completion import solutions_named
from pokertui.tui.console.flags import chosen_player, player_option
from pokertui.tui.console.output import check_table, csv_option, json_option, print_json, print_lines
from pokertui.tui.console.reading import node_at, resolve_option

_ORDERS = ("card", "bet", "ev", "equity", "realisation")


@click.command()
@click.argument("file", shell_complete=solutions_named)
@click.option("--line", required=True, help="With * for the card, such as check,bet:33,call,*,check.")
@click.option(
    "--sort", "order", type=click.Choice(_ORDERS, False), default="card", help="Highest first. Default: card."
)
@player_option
@resolve_option
@csv_option
@json_option
def runouts(
    file: str, line: str, order: str, player: str | None, resolve: bool, table: Path | None, as_json: bool
) -> None:
    """One line on every turn or river card.

    It gives each card's frequencies, EV, equity and realisation where the line ends, with groups and an average.

    \b
    Examples:
      pokertui runouts turn-40bb --line "check,bet:33,call,*,check" --sort bet
      pokertui runouts my.solution --line "check,check,*" --csv turns.csv
    """
    from pokertui.core.inspector.runout_report import HEADING, RunoutReport, starred_card
    from pokertui.core.postflop.game.lines import Action, follow_on_any_cards
    from pokertui.core.postflop.solution.files import find_solution, open_solution
    from pokertui.screens.text.printed.tables import runout_lines

    check_table(table, HEADING)
    with open_solution(find_solution(file)) as solution:
        with errors_at(f"{file}, --line"):
            star, found = starred_card(line), follow_on_any_cards(solution.spot, solution.tree, line)
            from_end = sum(not isinstance(step, Action) for _, step in found.steps[star:])
            RunoutReport.check_held(solution, found, from_end)
        report = RunoutReport(node_at(solution, file, str(found), resolve=resolve), from_end)
    whose, text = (
        chosen_player(player, report.view.player),
        ",".join([*found.words[:star], "*", *found.words[star + 1 :]]),
    )

    def rank(card: int) -> float:
        each = report.cards[card]
        figure = card if order == "card" else each.aggression if order == "bet" else getattr(each, order)[whose]
        return math.inf if math.isnan(figure) else -figure

    report.cards = {card: report.cards[card] for card in sorted(report.cards, key=rank)}
    if table:
        report.save(table)
    print_json({"line": text} | report.values()) if as_json else print_lines(
        runout_lines(report, text, list(report.cards), whose)
    )


@click.command()
@click.argument("file", shell_complete=solutions_named)
@click.option("--line", default="", help="Actions and cards, such as check,bet:33. Default: the root.")
@click.option("--suits", default="", metavar="NAME", help="Only some hands, such as any_heart, two_spades or offsuit.")
@player_option
@resolve_option
@csv_option
@json_option
def categories(
    file: str, line: str, suits: str, player: str | None, resolve: bool, table: Path | None, as_json: bool
) -> None:
    """What a range, and each action, is made of.

    For each category, it gives how often that takes each action, and its share of the hands that take each action.

    \b
    Examples:
      pokertui categories turn-40bb --line check,bet:33
      pokertui categories my.solution --line check --suits any_heart --json
    """
    from pokertui.core.categories.suit_patterns import suit_pattern
    from pokertui.core.errors import PokerError
    from pokertui.core.inspector.make_up import HEADING, MakeUp
    from pokertui.core.postflop.solution.files import find_solution, open_solution
    from pokertui.screens.text.printed.tables import make_up_lines

    check_table(table, HEADING)
    with errors_at("--suits"):
        pattern = suit_pattern(suits)
    with open_solution(find_solution(file)) as solution:
        view = node_at(solution, file, line, resolve=resolve)
        found = MakeUp(view, chosen_player(player, view.player), pattern)
        if not found.categories:
            raise PokerError(
                f"no {'such ' if suits else ''}hand of {view.spot.player_names[found.player]}'s gets here."
            )
        if table:
            found.save(table)
        print_json(found.values()) if as_json else print_lines(make_up_lines(found))
