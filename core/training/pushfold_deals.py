"""Dealing push/fold decisions."""

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import PokerError
from pokertui.core.grading.pushfold import PushFoldDeal
from pokertui.core.grading.verdict import PUSH_FOLD
from pokertui.core.pushfold.chart import Advice
from pokertui.core.pushfold.charts import chart_for
from pokertui.core.pushfold.model import Model
from pokertui.core.pushfold.showdowns import DEALT
from pokertui.core.pushfold.table import Table
from pokertui.core.ranges.classes import cell_combos
from pokertui.core.training.filters import ANY, Filters

_RAREST = 1e-5  # a situation with less chance than this arises only in the solver's trembles


def deal_push_fold(filters: Filters, model: Model, random: np.random.Generator) -> PushFoldDeal:
    """A stack and a seat are drawn evenly, and then a situation and a hand by their chance of arising."""
    for table, seat in _shuffled_seats(filters, model, random):
        chart = chart_for(table, model, ())
        kinds = {ANY: (False, True), "shoving": (False,), "calling": (True,)}[filters.kind]
        situations = [each for each in chart.advice if each[0] == seat and bool(each[1]) in kinds]
        weights = np.array(
            [_chances(chart.advice[each], filters.close_only) * ~chart.distorted(each) for each in situations]
        )
        if weights.any():
            at, hand = divmod(int(random.choice(weights.size, p=weights.ravel() / weights.sum())), 169)
            return PushFoldDeal(chart, situations[at], int(random.choice(np.flatnonzero(cell_combos(hand)))))
    raise PokerError("No decision fits these filters.")


def _shuffled_seats(filters: Filters, model: Model, random: np.random.Generator) -> list[tuple[Table, int]]:
    if not model.covers_calls and (filters.kind == "calling" or filters.position == "BB"):
        raise PokerError("No decision fits these filters: the Chen chart covers only first-in shoves.")
    ante, bb_ante = {"none": (0.0, 0.0), "each": (0.125, 0.0), "big_blind": (0.0, 1.0)}[filters.antes]
    stacks = range(filters.stacks[0], filters.stacks[1] + 1)
    tables = (
        [filters.table]
        if filters.table
        else [
            Table((1.0 * stack,) * filters.players, ante, bb_ante, filters.payouts)
            for stack in stacks
            if stack > 1 or not ante
        ]
    )
    seats = []
    for table in tables:
        if filters.position not in (ANY, *table.names):
            raise PokerError(f"No decision fits these filters: {table.seats} players are {', '.join(table.names)}.")
        never = {"shoving": table.seats - 1, "calling": 0}.get(filters.kind)
        seats += [
            (table, seat) for seat, name in enumerate(table.names) if filters.position in (ANY, name) and seat != never
        ]
    return [seats[at] for at in random.permutation(len(seats))]


def _chances(advice: Advice, close_only: bool) -> Doubles:
    reach = DEALT if advice.reach is None else advice.reach if advice.reach.sum() > _RAREST else np.zeros(169)
    if not close_only:
        return reach
    is_close = np.abs(advice.strength) <= 1 if advice.gain is None else np.abs(advice.gain) < PUSH_FOLD.close
    return np.where(is_close, reach, 0)
