"""The flop report's rows and columns."""

from collections.abc import Callable

from rich.text import Text

from pokertui.core.cards import parse_cards
from pokertui.core.categories.ladder import EVERY_DRAW
from pokertui.core.reports.across_flops import AcrossFlops, Row, ev_change
from pokertui.core.reports.browsing import BREAKDOWNS, BY_CATEGORY
from pokertui.screens.text.categories import category_title, listed_title
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.words import fine_chips, percent
from pokertui.screens.widgets.figure_table import Column, Entry, FigureTable, summary_columns, summary_values


def fill_table(
    table: FigureTable, across: AcrossFlops, other: AcrossFlops | None, grouping: str, player: int, *, follows: bool
) -> None:
    """With another report, the two are compared, and the bar is still the first's."""
    palette, rows = table.colours, across.rows(grouping, player)
    columns, values = (
        _compared(palette, across, other, grouping, player) if other else _alone(palette, across, grouping, player)
    )

    def entry(name: str, row: Row) -> Entry:
        if name == "average" or (grouping and grouping != BY_CATEGORY):
            label = Text(name, "bold")
        elif grouping:
            label = Text(category_title(name) if table.column or table.is_ascending else listed_title(name))
        else:
            label = palette.cards(parse_cards(name))
        return Entry(name, label, list(row.summary.frequencies.values()), values(name, row))

    draws = [name for name in rows if grouping == BY_CATEGORY and name in EVERY_DRAW]
    sections = {
        "": [entry(name, row) for name, row in rows.items() if name not in draws],
        "Draws": [entry(name, rows[name]) for name in draws],
    }
    average = (mean := across.average) and entry("average", mean)
    table.show([Column(grouping or "flop"), *columns], across.actions, average, sections, follows=follows)


def _small_percent(share: float) -> str:
    return percent(share, 2 if share < 0.1 else 1)


def _alone(
    palette: Palette, across: AcrossFlops, grouping: str, player: int
) -> tuple[list[Column], Callable[[str, Row], list[float]]]:
    target, faint = across.report.spot.target_exploitability, lambda _: palette.faint
    columns = [
        *summary_columns(across.actions),
        Column("share", _small_percent, faint),
        Column("reach", percent, faint),
    ]
    columns.append(Column("expl", _small_percent, lambda value: palette.bad if 100 * value > target else palette.faint))

    def values(name: str, row: Row) -> list[float]:
        return [*summary_values(row.summary, player), row.summary.share, row.reach, row.exploitability_pct / 100]

    if grouping not in BREAKDOWNS:
        return columns, values
    # How much of the range a row is matters more here than its equity, and every row has the same flops.
    order = [len(columns) - 3, *range(len(columns) - 3)]
    return [columns[at] for at in order], lambda name, row: [values(name, row)[at] for at in order]


def _compared(
    palette: Palette, across: AcrossFlops, other: AcrossFlops, grouping: str, player: int
) -> tuple[list[Column], Callable[[str, Row], list[float]]]:
    theirs = other.rows(grouping, player) | ({"average": other.average} if other.average else {})
    change = Column(
        "B - A", lambda value: fine_chips(value, "+"), lambda value: palette.good if value > 0 else palette.bad
    )
    columns = [Column("A bets"), Column("B bets"), Column("EV in A", fine_chips), Column("EV in B", fine_chips), change]

    def values(name: str, row: Row) -> list[float]:
        if not (second := theirs.get(name)):
            return [
                row.summary.aggression,
                float("nan"),
                row.summary.ev[player],
                float("nan"),
                float("nan"),
                row.summary.share,
            ]
        both = (row.summary, second.summary)
        figures = [*(each.aggression for each in both), *(each.ev[player] for each in both)]
        return [*figures, ev_change(across, other, row, second)[player], row.summary.share]

    return [*columns, Column("share", _small_percent, lambda _: palette.faint)], values
