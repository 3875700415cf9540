"""`pokertui range` and `pokertui equity`."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from pokertui.core.errors import errors_at
from pokertui.tui.console.output import json_option, print_json, tell

if TYPE_CHECKING:
    from rich.text import Text

    from pokertui.core.cards import Cards
    from pokertui.core.categories.report import Hit
    from pokertui.core.ranges import Range

_dead_option = click.option(
    "--dead", default="", metavar="CARDS", help="Cards that nobody holds, and that cannot fall."
)


@click.command("range")
@click.argument("board")
@click.argument("words", metavar="RANGE", nargs=-1, required=True)
@click.option("--ladder", is_flag=True, help="Only the ladder and the draws. With --json, these instead of the tags.")
@_dead_option
@json_option
def range_command(board: str, words: tuple[str, ...], ladder: bool, dead: str, as_json: bool) -> None:
    """How a range hits a board: ladder, draws and tags.

    \b
    Examples:
      pokertui range "4s 5s 7c" "AA-JJ,87-4s,AK-Ts,KQ-J"
      pokertui range Ks7d2c 22% --dead AhKh --ladder --json
    """
    from pokertui.core.cards import parse_board
    from pokertui.core.categories.report import ladder_hits, tag_hits
    from pokertui.core.ranges.boards import check_dead, live_range

    with errors_at("the board"):
        cards = parse_board(board)
    check_dead(cards, gone := _dead(dead))
    live = live_range(_range(" ".join(words), "the range"), cards, gone)
    if as_json:
        print_json({name: hit_json(hit) for name, hit in (ladder_hits if ladder else tag_hits)(live, cards).items()})
        return

    def lines(width: int | None) -> Iterable["Text"]:
        from pokertui.screens.text.printed.range_page import cards_line, hit_lines

        yield cards_line(cards, gone, f"{round(live.weights.sum(), 2):g} combos")
        hits = ladder_hits(live, cards)
        for group in ("ladder", "draws")[: 1 if len(cards) == 5 else 2]:
            members = {name: hit for name, hit in hits.items() if hit.group == group}
            yield from hit_lines(group.title(), members, cards + gone, width, tags=False)
        if not ladder:
            yield from hit_lines("Tags, which overlap", tag_hits(live, cards), cards + gone, width, tags=True)

    _print(lines)


@click.command()
@click.argument("texts", metavar="RANGE RANGE...", nargs=-1, required=True)
@click.option("--board", default="", metavar="CARDS", help="3 to 5 cards. Default: before the flop.")
@_dead_option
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

    with errors_at("--board"):
        cards = parse_board(board) if board.strip() else ()
    ranges, gone = [_range(text, f"range {number}") for number, text in enumerate(texts, 1)], _dead(dead)
    found = equities_of(ranges, cards, gone, samples, seed)
    if as_json:
        print_json(asdict(found))
        return

    def lines(width: int | None) -> Iterable["Text"]:
        from pokertui.screens.text.printed.range_page import cards_line, equity_lines, method_text

        return [cards_line(cards, gone, method_text(found)), *equity_lines(ranges, found, cards + gone, width)]

    _print(lines)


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


def _dead(text: str) -> "Cards":
    from pokertui.core.cards import parse_cards

    with errors_at("--dead"):
        return parse_cards(text)


def _range(text: str, place: str) -> "Range":
    from pokertui.core.ranges import parse_range

    with errors_at(place):
        hands = parse_range(text)
    for note in hands.notes:
        tell(f"note: {place}: {note}")
    return hands


def _print(lines: Callable[[int | None], Iterable["Text"]]) -> None:
    from rich.console import Console

    console = Console(highlight=False, markup=False, emoji=False)
    for line in lines(console.width if console.is_terminal else None):
        console.print(line, soft_wrap=not console.is_terminal)
