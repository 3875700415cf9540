"""How often the hero does each thing, overall and by position."""

import sqlite3
from typing import NamedTuple

from pokertui.core.history.player_stats import POSITIONS
from pokertui.core.history.store.scope import GAMES, Scope

ALL = "all"
FIRM_SAMPLE = 20  # chances, under which a rate is tentative
_FLAGS = ("vpip", "pfr", "open_limp", "three_bet", "steal", "fold_to_steal", "showdown")
_SUMS = {name: name for name in _FLAGS} | {
    "net_bb_per_100": "100.0 * net / big_blind",
    "adjusted_bb_per_100": "100.0 * expected_net / big_blind",
}
RATES = tuple(_SUMS)


class Rate(NamedTuple):
    total: float = 0
    sample: int = 0

    @property
    def value(self) -> float | None:
        return self.total / self.sample if self.sample else None

    @property
    def is_tentative(self) -> bool:
        return self.sample < FIRM_SAMPLE


Rates = dict[str, dict[str, dict[str, Rate]]]  # by game, position and name


def rates_of(database: sqlite3.Connection, scope: Scope) -> Rates:
    """Each rate's total and sample, over the hands in the scope that have a hero."""
    rates = {game: {each: dict.fromkeys(RATES, Rate()) for each in (ALL, *POSITIONS)} for game in GAMES}
    columns = ", ".join(f"total({sum_}), count({sum_})" for sum_ in _SUMS.values())
    query = f"""SELECT tournament = '', position, {columns} FROM hands h
        WHERE hero NOT NULL AND {scope.condition} GROUP BY 1, 2"""
    for is_cash, position, *figures in database.execute(query, scope.parameters):
        for row in (rates[GAMES[is_cash]][each] for each in (ALL, position)):
            for name, total, sample in zip(RATES, figures[::2], figures[1::2], strict=True):
                row[name] = Rate(row[name].total + total, row[name].sample + sample)
    return rates
