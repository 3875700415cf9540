"""Each seat's stack, bounty and equity, beside a coloured matrix of its risk against every other."""

import math
from collections.abc import Callable, Iterator

from rich.text import Text

from pokertui.core.table.positions import position_names
from pokertui.core.tournament.standing import Standing
from pokertui.core.tournament.tournament import risk_premium
from pokertui.screens.text.icm import factor_text, premium_text, required_text
from pokertui.screens.text.palette import Palette, writing_on

# Each words a bubble factor, with this many decimals of a percentage.
VIEWS: dict[str, Callable[[float, int], str]] = {
    "risk premium": premium_text,
    "equity needed to call": lambda factor, digits: required_text(factor, digits).removesuffix("%"),
    "bubble factor": lambda factor, digits: factor_text(factor),
}
_SEVERE = 0.18  # the risk premium that is drawn hottest
_SHORT_NAMES = {"UTG+1": "U+1", "UTG+2": "U+2", "UTG+3": "U+3"}


def seat_names(seats: int) -> list[str]:
    if seats > 10:
        return [str(seat + 1) for seat in range(seats)]
    return [_SHORT_NAMES.get(name, name) for name in position_names(seats)]


def standing_lines(
    palette: Palette, standing: Standing, view: str, corner: tuple[int, int], width: int
) -> Iterator[Text]:
    """`corner` is the first row and the first column to show. Figures give way to the matrix in a narrow terminal."""
    names, figures = seat_names(len(standing.stacks)), _figures(standing)
    for title in ("% chips", "bounty", "% pool", "chips"):
        if sum(len(each[0]) for each in figures.values()) + 5 + 6 * min(len(names), 10) > width:
            figures.pop(title, None)
    room = width - 5 - sum(len(each[0]) for each in figures.values())
    wide = min(max(room // len(names), 5), 8)
    first = max(min(corner[1], len(names) - room // wide), 0)
    columns = range(len(names))[first : first + room // wide]
    titles = "".join(title.rjust(len(texts[0])) for title, texts in figures.items())
    yield Text(f"{'':4}{titles} " + "".join(f"{names[seat]:>{wide - 1}} " for seat in columns), palette.faint)
    for seat in range(corner[0], len(names)):
        line = Text.assemble((f"{names[seat]:4}", "bold"), *(texts[seat] for texts in figures.values()), " ")
        for other in columns:
            factor = float(standing.bubble_factors[seat, other])
            text = "·" if other == seat else VIEWS[view](factor, int(wide > 5))
            line.append(f"{text:>{wide - 1}} "[:wide], "" if other == seat else _heat(palette, factor))
        yield line


def _figures(standing: Standing) -> dict[str, list[str]]:
    """By title, [seat] texts of one width."""
    stacks, tournament, big_blind = standing.stacks, standing.tournament, standing.big_blind
    figures = {"chips" if big_blind else "stack": [f"{stack:,.10g}" for stack in stacks]}
    if big_blind:
        figures["bb"] = [f"{stack / big_blind:.1f}" for stack in stacks]
    figures["% chips"] = [f"{stack / tournament.all_chips(stacks):.1%}"[:-1] for stack in stacks]
    if tournament.bounties:
        figures["bounty"] = [f"{head:,.10g}" for head in tournament.bounties.heads]
        figures["KO bb" if big_blind else "KO pays"] = [f"{worth:,.1f}" for worth in standing.bounty_worths]
    digits = 2 if standing.equities.max() < 10_000 else 0
    figures["equity"] = [f"{equity:,.{digits}f}" for equity in standing.equities]
    figures["% pool"] = [f"{equity / standing.prize_pool:.2%}"[:-1] for equity in standing.equities]
    widths = {title: max(map(len, [title, *texts])) + 2 for title, texts in figures.items()}
    return {title: [text.rjust(widths[title]) for text in texts] for title, texts in figures.items()}


def _heat(palette: Palette, factor: float) -> str:
    """Hot where the seat should avoid the all-in, and cold where a bounty makes it welcome."""
    if math.isnan(factor) or not palette.coloured:
        return ""
    return writing_on(palette.heat(0.5 + 0.5 * risk_premium(factor) / _SEVERE, palette.thermal).colour)
