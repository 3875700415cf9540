"""Which hands are meant: the store, and the filters on it as SQL."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any

import numpy as np

from pokertui.core.history.facts import POT_TYPES, STAGES
from pokertui.core.history.store.migrations import MIGRATIONS
from pokertui.core.pushfold.model import NASH, Model
from pokertui.core.ranges import parse_range
from pokertui.core.system.database import Database

OWN = Database("hands.sqlite", "store of hands", b"PTha", MIGRATIONS, timeout=30)
DEMO = replace(OWN, file="demo-hands.sqlite", is_cache=True)

GAMES = TOURNAMENT, CASH = "tournament", "cash"
OUTCOMES = {"won": "h.net > 0", "lost": "h.net < 0", "even": "h.net = 0"}
_RESULT_FILTERS = {"buy_in": "r.buy_in BETWEEN :least_buy_in AND :most_buy_in", "format": "r.format = :format"}


@dataclass(frozen=True)
class Scope:
    """An empty filter is every hand. `filters.py` checks each one as it is typed."""

    model: Model = NASH  # of push/fold
    since: str = ""  # a year, a month or a day, as 2024-01-31
    until: str = ""  # the same, and included
    site: str = ""
    tournament: str = ""
    is_demo: bool = False
    game: str = ""  # in GAMES
    stake: str = ""  # of a cash game: its big blind, and perhaps its currency, as in 0.5 USD
    position: str = ""
    pot: str = ""  # in POT_TYPES
    street: str = ""  # in STAGES: the hero got at least that far
    cards: str = ""  # a range
    result: str = ""  # in OUTCOMES
    tag: str = ""
    buy_in: str = ""  # an amount, or two with a hyphen
    format: str = ""
    newest: int = 0  # only this many hands with a hero, of those that fit the rest

    @property
    def store(self) -> Database:
        return DEMO if self.is_demo else OWN

    @property
    def filters(self) -> dict[str, str]:
        """Those that are set."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {name: value for name, value in values.items() if isinstance(value, str) and value}

    def with_filters(self, filters: Mapping[str, Any]) -> "Scope":
        return replace(self, **filters)

    @property
    def parameters(self) -> dict[str, object]:
        """For a query with a condition or `GRADED` in it."""
        big_blind, _, currency = self.stake.partition(" ")
        least, _, most = self.buy_in.partition("-")
        return vars(self) | {
            "model": self.model.name,
            "revision": self.model.revision,
            "big_blind": round(100 * float(big_blind or 0)),
            "currency": currency,
            "least_buy_in": round(100 * float(least or 0)),
            "most_buy_in": round(100 * float(most or least or 0)),
        }

    @property
    def condition(self) -> str:
        """SQL, on hands h. The user's text is only ever in the parameters."""
        conditions = {
            **self._common_conditions("h", "time"),
            "game": f"h.tournament {'=' if self.game == CASH else '>'} ''",
            "stake": "h.big_blind = :big_blind AND h.tournament = '' AND :currency IN ('', h.currency)",
            "position": "h.position = :position",
            "pot": f"h.pot_type = {POT_TYPES.index(self.pot) if self.pot else 0}",
            "street": f"h.stage >= {STAGES.index(self.street) if self.street else 0}",
            "cards": f"h.combo IN ({_combos(self.cards) if self.cards else ''})",
            "result": OUTCOMES.get(self.result, "0"),
            "tag": "h.id IN (SELECT hand FROM tags WHERE tag = :tag)",
            **{name: f"+h.game IN (SELECT game FROM results r WHERE {text})" for name, text in _RESULT_FILTERS.items()},
        }
        if not self.newest:
            return self._joined(conditions)
        return f"""h.id IN (SELECT id FROM hands h WHERE h.hero NOT NULL AND {self._joined(conditions)}
            ORDER BY h.time DESC, h.id DESC LIMIT :newest)"""

    @property
    def result_condition(self) -> str:
        """SQL, on tournaments' results r."""
        return self._joined(self._common_conditions("r", "began") | _RESULT_FILTERS)

    def _common_conditions(self, table: str, time: str) -> dict[str, str]:
        return {
            "since": f"{table}.{time} >= :since",
            "until": f"{table}.{time} > '' AND {table}.{time} < :until || '~'",
            "site": f"+{table}.site = :site",
            "tournament": f"{table}.tournament = :tournament",
        }

    def _joined(self, conditions: dict[str, str]) -> str:
        return " AND ".join(text for name, text in conditions.items() if getattr(self, name)) or "1"


@lru_cache(8)
def _combos(cards: str) -> str:
    return ", ".join(map(str, np.flatnonzero(parse_range(cards).weights).tolist()))
