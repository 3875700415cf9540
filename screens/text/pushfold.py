"""A push/fold table and its chart in words."""

from typing import TYPE_CHECKING

from pokertui.core.pushfold.chart import Chart
from pokertui.core.pushfold.table import Situation, Table
from pokertui.screens.text.icm import prizes_text

if TYPE_CHECKING:
    from pokertui.core.pushfold.sheet import Sheet

LARGEST_KEY = "Each figure is the largest stack, in bb. + is the deepest that was solved, and * has a gap below it."


def stakes_text(table: Table) -> str:
    """The table in words, such as `6 players, BB ante 1, chips`. Amounts are in big blinds."""
    ante = f", ante {table.ante:.3g}" if table.ante else ""
    bb_ante = f", BB ante {table.bb_ante:.3g}" if table.bb_ante else ""
    small = "" if table.small_blind == 0.5 else f", SB {table.small_blind:.2g}" if table.small_blind else ", no SB"
    payoff = prizes_text(table.tournament, table.seats) if table.tournament else "chips"
    return f"{table.seats} players{small}{ante}{bb_ante}, {payoff}"


def accuracy_text(chart: "Chart | Sheet") -> str:
    """The model's name with its measured NashConv, or with a warning that it is not solver output."""
    if chart.nashconv is None:
        return f"{chart.model}: not solver output"
    warning = "" if chart.converged else " NOT converged"
    return f"{chart.model}: NashConv {chart.nashconv:.5f} {chart.table.unit_name} [measured]{warning}"


def caveats_text(chart: "Chart | Sheet") -> str:
    """A sentence on what the chart approximates, or that nothing is approximated."""
    label = "Approximate" if chart.model.has_evs else chart.model.name.title()
    return f"{label}: {'; '.join(chart.caveats)}." if chart.caveats else "Equities and card removal are exact."


def sheet_text(sheet: "Sheet") -> str:
    edge = f", gaining {sheet.min_edge:.3g} {sheet.table.unit_name} or more" if sheet.min_edge else ""
    return stakes_text(sheet.table) + edge


def largest_texts(sheet: "Sheet", situation: Situation) -> list[str]:
    """[hand]: the largest stack at which it is played, marked as `LARGEST_KEY` says, or nothing."""
    return [
        f"{largest}{'*' if has_gaps else '+' if largest == max(sheet.advice) else ''}" if largest else ""
        for largest, has_gaps in zip(*sheet.largest_stacks(situation), strict=True)
    ]
