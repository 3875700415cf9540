"""`pokertui range` and `pokertui equity`."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from pokertui.core.errors import PokerError, errors_at
from pokertui.tui.console.output import json_option, print_json, print_lines
from pokertui.tui.console.ranges import dead_cards, dead_option, keep_option, typed_range

if TYPE_CHECKING:
    from rich.text import Text

    from pokertui.core.cards import Cards
    from pokertui.core.categories.report import Hit
    from pokertui.core.ranges import Range


@click.command("range")
@click.argument("board")
@click.argument("words", metavar="RANGE", nargs=-1, required=True)
@click.option("--ladder", is_flag=True, help="Only the ladder and the draws. With --json, these instead of the tags.")
@click.option("--fine", is_flag=True, help="As --ladder, with the finer categories too.")
@keep_option
@click.option("--value", default="", metavar="FILTER", help="The hands that bet for value. It prints their balance.")
@click.option("--bluff", default="", metavar="FILTER", help="The hands that bluff. The rest fold.")
@click.option("--bet", metavar="PCT", help="With those: the bet, in percent of the pot. Default: 75.")
@click.option("--against", metavar="RANGE", help="With those: the opponent's range, for the bluffs' equity.")
@dead_option
@json_option
def range_command(
    board: str, words: tuple[str, ...], ladder: bool, fine: bool, keep: str, dead: str, as_json: bool, **betting: str
) -> None:
    """How a range hits a board: ladder, draws and tags.

    \b
    Examples:
      pokertui range "4s 5s 7c" "AA-JJ,87-4s,AK-Ts,KQ-J"
      pokertui range Ks7d2c 22% --dead AhKh --ladder --json
      pokertui range Ks7d2c 22% --value "set,two_pair,top_pair" --bluff gutshot --bet 66
    """
    from pokertui.core.cards import parse_board
    from pokertui.core.categories.filters import parse_filter
    from pokertui.core.categories.ladder import EVERY_DRAW, EVERY_RUNG, classes_on
    from pokertui.core.categories.report import ladder_hits, tag_hits
    from pokertui.core.ranges import Range
    from pokertui.core.ranges.boards import check_dead, live_range

    with errors_at("the board"):
        cards = parse_board(board)
    check_dead(cards, gone := dead_cards(dead))
    live = live_range(typed_range(" ".join(words), "the range"), cards, gone)
    with errors_at("--keep"):
        live = Range(live.weights * parse_filter(keep).weights(classes_on(cards)))
        if not live.weights.any():
            raise PokerError("it keeps no hand of this range on this board.")
    if any(betting.values()):
        _print_balance(live, cards, gone, betting, as_json=as_json)
        return
    hits, ladder = ladder_hits(live, cards, fine=fine), ladder or fine
    if as_json:
        print_json({name: hit_json(hit) for name, hit in (hits if ladder else tag_hits(live, cards)).items()})
        return

    def lines(width: int | None) -> Iterable["Text"]:
        from pokertui.screens.text.printed.range_page import cards_line, hit_lines

        yield cards_line(cards, gone, f"{round(live.weights.sum(), 2):g} combos")
        for title, names in [("Ladder", EVERY_RUNG), ("Draws", EVERY_DRAW)][: 1 if len(cards) == 5 else 2]:
            members = {name: hit for name, hit in hits.items() if name in names}
            yield from hit_lines(title, members, cards + gone, width, tags=False)
        if not ladder:
            yield from hit_lines("Tags, which overlap", tag_hits(live, cards), cards + gone, width, tags=True)

    _print(lines)


@click.command()
@click.argument("texts", metavar="RANGE RANGE...", nargs=-1, required=True)
@click.option("--board", default="", metavar="CARDS", help="3 to 5 cards. Default: before the flop.")
@dead_option
@click.option("--samples", type=click.IntRange(100), default=1_000_000, metavar="N", help="Deals, if it is sampled.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Another seed gives other deals.")
@json_option
def equity(texts: tuple[str, ...], board: str, dead: str, samples: int, seed: int, as_json: bool) -> None:
    """The all-in equity of two to ten ranges. It is exact for two, and sampled for more.

    \b
    Examples:
      pokertui equity AKs QQ
      pokertui equity AhKh "22+,AJs+" --board "Qh Jh 2c"
      pokertui equity A2o 88 QJs
    """
    from pokertui.core.cards import parse_board
    from pokertui.core.equity.table import equities_of
    from pokertui.tui.console.progress import work_bar

    with errors_at("--board"):
        cards = parse_board(board) if board.strip() else ()
    ranges, gone = [typed_range(text, f"range {number}") for number, text in enumerate(texts, 1)], dead_cards(dead)
    with work_bar("dealing") as show:
        found = equities_of(ranges, cards, gone, samples, seed, lambda share: show(share, f"of {samples:,} deals"))
    if as_json:
        print_json(asdict(found))
        return

    def lines(width: int | None) -> Iterable["Text"]:
        from pokertui.screens.text.printed.range_page import cards_line, equity_lines, method_text

        return [cards_line(cards, gone, method_text(found)), *equity_lines(ranges, found, cards + gone, width)]

    _print(lines)


def _print_balance(live: "Range", board: "Cards", dead: "Cards", flags: dict[str, str], *, as_json: bool) -> None:
    from pokertui.core.categories.filters import parse_filter
    from pokertui.core.categories.ladder import classes_on
    from pokertui.core.equity.exact import showdown
    from pokertui.core.lab.balance import BLUFF, USUAL_BET, balance_of, filtered_roles, typed_bet
    from pokertui.core.lab.versus import equity_of
    from pokertui.screens.text.balance import balance_lines

    if not (flags["value"] or flags["bluff"]):
        raise PokerError("--bet and --against go with --value and --bluff.")
    with errors_at("--value"):
        value = parse_filter(flags["value"])
    with errors_at("--bluff"):
        bluff = parse_filter(flags["bluff"])
    with errors_at("--bet"):
        bet = typed_bet(flags["bet"]) if flags["bet"] else USUAL_BET
    weights, equity = filtered_roles(value, bluff, classes_on(board)) * live.weights, float("nan")
    if flags["against"]:
        equity = equity_of(showdown(live, typed_range(flags["against"], "--against"), board, dead), 0, weights[BLUFF])
    found = balance_of(weights, bet, equity)
    print_json(found._asdict()) if as_json else print_lines(balance_lines(found))


def hit_json(hit: "Hit") -> dict[str, object]:
    from pokertui.core.ranges.formatting import format_range, rank_first_names

    return {
        "percent": hit.share,
        "percent_of_group": hit.share_of_group,
        "group": hit.group,
        "combos": int(hit.combos) if hit.combos.is_integer() else hit.combos,
        "hands": rank_first_names(hit.hands),
        "handRange": format_range(hit.hands),
    }


def _print(lines: Callable[[int | None], Iterable["Text"]]) -> None:
    from rich.console import Console

    console = Console(highlight=False, markup=False, emoji=False)
    for line in lines(console.width if console.is_terminal else None):
        console.print(line, soft_wrap=not console.is_terminal)
