"""Tournament results added up: profit, return on investment, how often they paid, and chip EV."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.history.results import TournamentResult

_POINTS = 400


class ResultsTotal(NamedTuple):
    """Of one currency. Money is in hundredths, and counts only tournaments whose buy-in and prize are both known."""

    currency: str
    tournaments: int
    known: int
    cost: int
    prizes: int
    bounties_won: int
    in_the_money: int
    with_hands: int
    chip_ev: float  # over those with hands

    @property
    def profit(self) -> int:
        return self.prizes + self.bounties_won - self.cost

    @property
    def roi(self) -> float | None:
        return self.profit / self.cost if self.cost else None

    @property
    def itm(self) -> float | None:
        return self.in_the_money / self.known if self.known else None

    @property
    def chip_ev_each(self) -> float | None:
        return self.chip_ev / self.with_hands if self.with_hands else None


def results_totals(results: Sequence[TournamentResult]) -> list[ResultsTotal]:
    """The most played currency first."""
    currencies = Counter(each.currency for each in results)
    return [_total(name, [each for each in results if each.currency == name]) for name, _ in currencies.most_common()]


def running_total(results: Sequence[TournamentResult], currency: str | None) -> tuple[Ints, Doubles]:
    """Numbers of tournaments, and the profit in this currency by then. With none, it is the chip EV."""
    if currency is None:
        steps = [each.chip_ev for each in results if each.hands]
    else:
        steps = [each.profit / 100 for each in results if each.currency == currency and each.profit is not None]
    ends = np.unique(np.linspace(0, len(steps), _POINTS).round().astype(np.int64))
    return ends, np.cumsum([0.0, *steps])[ends]


def _total(currency: str, results: list[TournamentResult]) -> ResultsTotal:
    known = [each for each in results if each.profit is not None]
    return ResultsTotal(
        currency=currency,
        tournaments=len(results),
        known=len(known),
        cost=sum(each.cost or 0 for each in known),
        prizes=sum(each.prize or 0 for each in known),
        bounties_won=sum(each.bounties_won for each in known),
        in_the_money=sum(bool(each.prize) for each in known),
        with_hands=sum(bool(each.hands) for each in results),
        chip_ev=sum(each.chip_ev for each in results),
    )
