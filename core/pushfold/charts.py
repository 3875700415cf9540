"""The one way to ask what is right at a table, whichever model is set."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from pokertui.core.pushfold.chart import Chart
from pokertui.core.pushfold.chen import chen_chart
from pokertui.core.pushfold.model import CHEN, NASH, Model
from pokertui.core.pushfold.nash import solve_table
from pokertui.core.pushfold.table import Situation, Table
from pokertui.core.ranges import parse_range
from pokertui.core.ranges.classes import cell_shares

Locks = tuple[tuple[Situation, str], ...]  # each with the text of the range that goes all-in


def _nash_chart(table: Table, locks: Locks) -> Chart:
    """A locked range counts by its mean weight in each hand."""
    shares = {situation: np.asarray(cell_shares(parse_range(text).weights)) for situation, text in locks}
    return solve_table(table, shares)


_CHART_MAKERS: dict[Model, Callable[[Table, Locks], Chart]] = {
    NASH: _nash_chart,
    CHEN: lambda table, locks: chen_chart(table),
}


@lru_cache(128)
def chart_for(table: Table, model: Model, locks: Locks) -> Chart:
    """The model's advice in every situation at this table. A model that takes no locks ignores them."""
    return _CHART_MAKERS[model](table, locks)
