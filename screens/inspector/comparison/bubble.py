"""A tournament spot's bubble factors, as a matrix."""

import math
from collections.abc import Iterator

from rich.text import Text

from pokertui.core.errors import PokerError
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.units import chips_text
from pokertui.screens.base.dialogs.notice import Notice
from pokertui.screens.base.page import Page
from pokertui.screens.text.icm import factor_text, required_text
from pokertui.screens.text.palette import Palette, writing_on
from pokertui.screens.text.words import wrapped

_SEVERE = 2.5  # the factor that is drawn hottest


def bubble_lines(palette: Palette, solution: Solution, width: int) -> Iterator[Text]:
    """The bubble factor of each row's seat against each column's. Columns that do not fit follow in another block."""
    tournament, factors = solution.spot.tournament, solution.header.bubble_factors
    assert tournament
    assert factors
    names = [f"seat {seat}" for seat in range(len(factors))]
    for name, seat in zip(solution.spot.player_names, tournament.seats, strict=True):
        names[seat] = name[:7]
    half = solution.spot.pot / 2  # the factors count it as each player's own
    across = max((width - 32) // 8, 1)
    for first in range(0, len(names), across):
        columns = range(len(names))[first : first + across]
        yield Text(
            f"{'':7}{'behind':>8}{'in pot':>8}{'stack':>8} " + "".join(f"{names[seat]:>7} " for seat in columns),
            palette.faint,
        )
        for seat, row in enumerate(factors):
            name_style = "bold" if seat in tournament.seats else ""
            behind, share = tournament.stacks[seat], half * (seat in tournament.seats)
            amounts = (chips_text(behind), chips_text(round(share)) if share else "", chips_text(round(behind + share)))
            line = Text(f"{names[seat]:7}" + "".join(f"{each:>8}" for each in amounts) + " ", name_style)
            for other in columns:
                factor = math.nan if (found := row[other]) is None else found
                heat = (
                    palette.heat(0.5 + 0.5 * (factor - 1) / (_SEVERE - 1), palette.thermal)
                    if factor > 0 and other != seat
                    else None
                )
                style = writing_on(heat.colour) if heat and palette.coloured else ""
                line.append(f"{'·' if other == seat else factor_text(factor):>7} ", style)
            yield line


def players_factors(solution: Solution) -> str:
    """Both players' bubble factors, each with the equity that an even-money all-in needs."""
    pairs = zip(solution.spot.player_names, solution.player_bubble_factors, strict=True)
    return ", ".join(f"{name} {factor_text(factor)} (needs {required_text(factor)})" for name, factor in pairs)


async def show_bubble(page: Page, solution: Solution) -> None:
    if not solution.spot.tournament:
        raise PokerError("This spot is played for chips, so it has no bubble factors.")

    def lines(width: int) -> Iterator[Text]:
        yield from bubble_lines(page.colours, solution, width)
        meaning = "What each row's seat loses in an all-in against each column's, over what it wins. "
        meaning += "The two players in this hand each count half of its starting pot as part of their stack."
        yield from wrapped(f"\n{meaning}\nIn this pot: {players_factors(solution)}.", width, page.colours.faint)

    await page.app.push_screen(
        Notice("Bubble factors", lines, width=max(36 + 8 * len(solution.spot.tournament.stacks), 76))
    )
