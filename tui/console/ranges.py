"""The ranges, dead cards and filters that several commands take."""

from typing import TYPE_CHECKING

import click

from pokertui.core.errors import errors_at
from pokertui.tui.console.output import tell

if TYPE_CHECKING:
    from pokertui.core.cards import Cards
    from pokertui.core.ranges import Range

keep_option = click.option(
    "--keep", default="", metavar="FILTER", help='Part of the range, such as "set,gutshot:50%,-AhKh".'
)
dead_option = click.option("--dead", default="", metavar="CARDS", help="Cards that nobody holds, and that cannot fall.")


def dead_cards(text: str) -> "Cards":
    from pokertui.core.cards import parse_cards

    with errors_at("--dead"):
        return parse_cards(text)


def typed_range(text: str, place: str) -> "Range":
    from pokertui.core.ranges import parse_range

    with errors_at(place):
        hands = parse_range(text)
    for note in hands.notes:
        tell(f"note: {place}: {note}")
    return hands
