"""The one way to ask what is right at a table, whichever model is set."""

from functools import lru_cache

import numpy as np

from pokertui.core.pushfold.chart import Chart
from pokertui.core.pushfold.chen import chen_chart
from pokertui.core.pushfold.nash import solve_table
from pokertui.core.pushfold.table import Situation, Table
from pokertui.core.ranges import parse_range
from pokertui.core.ranges.classes import cell_shares

Locks = tuple[tuple[Situation, str], ...]  # each with the text of the range that goes all-in


@lru_cache(128)
def chart_for(table: Table, model: str, locks: Locks) -> Chart:
    """A locked range counts by its mean weight in each hand. The Chen chart does not adapt, so it takes no locks."""
    if model == "chen":
        return chen_chart(table)
    return solve_table(
        table, {situation: np.asarray(cell_shares(parse_range(text).weights)) for situation, text in locks}
    )
