"""Dealing push/fold decisions."""

from collections.abc import Iterator

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import PokerError
from pokertui.core.grading.pushfold import PushFoldDeal
from pokertui.core.grading.verdict import PUSH_FOLD
from pokertui.core.pushfold.chart import Chart
from pokertui.core.pushfold.charts import chart_for
from pokertui.core.pushfold.model import Model
from pokertui.core.pushfold.showdowns import DEALT
from pokertui.core.pushfold.table import Situation, Table
from pokertui.core.ranges.classes import cell_combos
from pokertui.core.training.filters import ANY, OWN_TABLE, Filters
from pokertui.core.training.formats import FORMATS
from pokertui.core.training.worth import worth_asking

_OTHERS = 4, 25  # the least and the most big blinds of the other seats, where stacks are unequal
_LINE_UPS = 3  # of the other seats, for each stack of the hero's. With few, they are soon all solved
_TRIES = 60
_RAREST = 1e-5  # a situation with less chance than this arises only in the solver's trembles


def deal_push_fold(filters: Filters, model: Model, random: np.random.Generator) -> PushFoldDeal:
    """A stack and a seat are drawn evenly, and then a situation and a hand by their chance of arising.

    Unless the filters ask for hands as they are dealt, those that are worth asking about come more often.
    """
    for table, seat in _shuffled_seats(filters, model, random):
        chart = chart_for(table, model, ())
        kinds = {ANY: (False, True), "shoving": (False,), "calling": (True,)}[filters.kind]
        situations = [each for each in chart.advice if each[0] == seat and bool(each[1]) in kinds]
        weights = np.array([_chances(chart, each, filters) for each in situations])
        if weights.any():
            at, hand = divmod(int(random.choice(weights.size, p=weights.ravel() / weights.sum())), 169)
            return PushFoldDeal(chart, situations[at], int(random.choice(np.flatnonzero(cell_combos(hand)))))
    raise PokerError("No decision fits these filters.")


def _shuffled_seats(filters: Filters, model: Model, random: np.random.Generator) -> Iterator[tuple[Table, int]]:
    if not model.covers_calls and (filters.kind == "calling" or filters.position == "BB"):
        raise PokerError("No decision fits these filters: the Chen chart covers only first-in shoves.")
    names = (filters.table or _table(filters, 10, 0, 0)).names
    if filters.position not in (ANY, *names):
        raise PokerError(f"No decision fits these filters: {len(names)} players are {', '.join(names)}.")
    never = {"shoving": len(names) - 1, "calling": 0}.get(filters.kind)
    seats = [seat for seat, name in enumerate(names) if filters.position in (ANY, name) and seat != never]
    stacks = [0] if filters.table else range(filters.stacks[0], filters.stacks[1] + 1)
    pairs = [(stack, seat) for stack in stacks for seat in seats if stack != 1 or filters.antes != "each"]
    for at in random.permutation(len(pairs))[:_TRIES]:
        stack, seat = pairs[at]
        yield filters.table or _table(filters, stack, seat, int(random.integers(_LINE_UPS))), seat


def _table(filters: Filters, stack: int, seat: int, line_up: int) -> Table:
    players = filters.players if filters.game == OWN_TABLE else FORMATS[filters.game].seats
    others = np.random.default_rng([stack, seat, line_up]).integers(*_OTHERS, players, endpoint=True).tolist()
    stacks = tuple(float(stack if at == seat or filters.equal_stacks else other) for at, other in enumerate(others))
    if filters.game != OWN_TABLE:
        return FORMATS[filters.game].table(stacks)
    ante, bb_ante = {"none": (0.0, 0.0), "each": (0.125, 0.0), "big_blind": (0.0, 1.0)}[filters.antes]
    return Table(stacks, ante, bb_ante, filters.payouts)


def _chances(chart: Chart, situation: Situation, filters: Filters) -> Doubles:
    advice = chart.advice[situation]
    reach = DEALT if advice.reach is None else advice.reach if advice.reach.sum() > _RAREST else np.zeros(169)
    reach, close = reach * ~chart.distorted(situation), 1 if advice.gain is None else PUSH_FOLD.close
    if filters.close_only:
        return np.where(np.abs(advice.strength) <= close, reach, 0)
    if filters.as_dealt:
        return reach
    evs, mixes = np.array([np.zeros(169), advice.strength]), np.array([1 - advice.frequency, advice.frequency])
    return worth_asking(reach, evs, mixes, ("fold", "shove"), close)
