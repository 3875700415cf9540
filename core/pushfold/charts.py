"""The one way to ask what is right at a table, whichever model is set."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.pushfold.chart import Advice, Chart
from pokertui.core.pushfold.chen import chen_chart
from pokertui.core.pushfold.model import CHEN, NASH, Model
from pokertui.core.pushfold.nash import solve_table
from pokertui.core.pushfold.showdowns import DEALT
from pokertui.core.pushfold.table import Situation, Table
from pokertui.core.ranges import parse_range
from pokertui.core.ranges.classes import cell_shares

Locks = tuple[tuple[Situation, str], ...]  # each with the text of the range that goes all-in
Leanings = tuple[tuple[int, float], ...]  # a seat, and its widths over those of the equilibrium
MAX_LEANING = 10


def _nash_chart(table: Table, locks: Locks, leanings: Leanings) -> Chart:
    """A locked range counts by its mean weight in each hand, and holds where its seat leans too."""
    shares, factors = {}, dict(leanings)
    if factors:
        free = chart_for(table, NASH, ()).advice
        shares = {
            each: best_hands(free[each], factors[each[0]] * free[each].width) for each in free if each[0] in factors
        }
    shares |= {situation: np.asarray(cell_shares(parse_range(text).weights)) for situation, text in locks}
    return solve_table(table, shares)


def best_hands(advice: Advice, width: float) -> Doubles:
    """[hand] frequencies that play this share of all combos, from the largest gain down."""
    order, frequency = np.argsort(-advice.strength, kind="stable"), np.empty(169)
    frequency[order] = ((width - np.cumsum(DEALT[order])) / DEALT[order] + 1).round(9).clip(0, 1)
    return frequency


_CHART_MAKERS: dict[Model, Callable[[Table, Locks, Leanings], Chart]] = {
    NASH: _nash_chart,
    CHEN: lambda table, locks, leanings: chen_chart(table),
}


def chart_for(table: Table, model: Model, locks: Locks, leanings: Leanings = ()) -> Chart:
    """The model's advice in every situation at this table. A model that takes no locks ignores them."""
    return _made(table, model, locks, leanings)


@lru_cache(128)
def _made(table: Table, model: Model, locks: Locks, leanings: Leanings) -> Chart:
    return _CHART_MAKERS[model](table, locks, leanings)
