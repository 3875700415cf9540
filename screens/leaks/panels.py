"""The push/fold leaks' heat map and trend."""

from collections.abc import Iterator

from rich.text import Text

from pokertui.core.history.player_stats import POSITIONS
from pokertui.core.review.leaks import BANDS, Report
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.leaks import per_hundred, short_count
from pokertui.screens.text.palette import Ink, Palette, writing_on
from pokertui.screens.text.words import chips, counted


def heat_lines(palette: Palette, report: Report, chosen: tuple[str, int] | None, width: int) -> Iterator[Text]:
    """Big blinds lost, or under a chart mistakes, by position and stack band. `chosen` is the cell to mark."""
    wide, is_chart = (width - 4) // len(BANDS), not report.scope.model.has_evs
    amounts = {place: each.mistakes if is_chart else each.cost for place, each in report.cells.items()}
    most = max(amounts.values(), default=0) or 1
    yield Text(" " * 4 + "".join(f"{band + 'bb':>{wide - 1}} " for band in BANDS), palette.faint)
    for position in POSITIONS:
        line = Text(f"{position:4}")
        for place in ((position, band) for band in range(len(BANDS))):
            if place not in amounts:
                line.append(f"{'·':>{wide - 1}} ", palette.rule)
                continue
            amount, spots = amounts[place], f" /{short_count(report.cells[place].spots):3}" if wide >= 13 else ""
            ink = palette.heat(0.499 * (1 - amount / most)) if amount else Ink(palette.empty, " ")
            mark = (
                "▸" if place == chosen else " " if palette.coloured or not amount else "░▒▓█"[int(3.99 * amount / most)]
            )
            figure = f"{amount:.0f}" if is_chart else chips(amount, 4)
            style = writing_on(ink.colour) if palette.coloured and amount else "" if amount else palette.faint
            line.append(f"{mark}{figure + spots:>{wide - 2}}", style).append(" ")
        yield line


def trend_lines(palette: Palette, report: Report, width: int, height: int) -> Iterator[Text]:
    """Big blinds lost, or under a chart mistakes, in 100 spots, for as many of the latest months as fit."""
    months = sorted(report.months.items())[-height:]
    rates = [per_hundred(total, report.scope.model) for _, total in months]
    for (month, total), rate in zip(months, rates, strict=True):
        bar = ink_bar(palette, rate / (max(rates) or 1), Ink(palette.bets[2], "█"), width - 27)
        yield Text.assemble(
            f"{month or 'no date':7}{rate:6.1f} ", bar, (f" {counted(total.spots, 'spot')}", palette.faint)
        )
