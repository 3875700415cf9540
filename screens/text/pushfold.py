"""A push/fold table and its chart in words."""

from pokertui.core.pushfold.chart import Chart
from pokertui.core.pushfold.table import Table


def stakes_text(table: Table) -> str:
    """The table in words, such as `6 players, BB ante 1, chips`. Amounts are in big blinds."""
    ante = f", ante {table.ante:.3g}" if table.ante else ""
    bb_ante = f", BB ante {table.bb_ante:.3g}" if table.bb_ante else ""
    prizes = "/".join(f"{prize:g}" for prize in table.payouts)
    small = "" if table.small_blind == 0.5 else f", SB {table.small_blind:.2g}" if table.small_blind else ", no SB"
    folded = f" ({table.folded} folded)" if table.folded else ""
    payoff = f"ICM {prizes}" if prizes else "chips"
    return f"{len(table.all_names)} players{folded}{small}{ante}{bb_ante}, {payoff}"


def accuracy_text(chart: Chart) -> str:
    """The model's name with its measured NashConv, or with a warning that it is not solver output."""
    if chart.nashconv is None:
        return f"{chart.model}: not solver output"
    warning = "" if chart.converged else " NOT converged"
    return f"{chart.model}: NashConv {chart.nashconv:.5f} {chart.table.unit_name} [measured]{warning}"


def caveats_text(chart: Chart) -> str:
    """A sentence on what the chart approximates, or that nothing is approximated."""
    label = "Approximate" if chart.model.has_evs else chart.model.name.title()
    return f"{label}: {'; '.join(chart.caveats)}." if chart.caveats else "Equities and card removal are exact."
