"""The hands that some filters pick, and their graded decisions, as arrays."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pokertui.core.arrays import Array, Bools, Doubles, Ints
from pokertui.core.history.store.columns import HANDS, read_columns
from pokertui.core.history.store.scope import CASH, GAMES, TOURNAMENT, Scope
from pokertui.core.review.decision_store import decision_columns


@dataclass(frozen=True, eq=False)
class Selection:
    scope: Scope
    stored: int  # hands in the store, whatever the filters
    counts: dict[str, int]  # of hands with a hero in each of GAMES, under the other filters
    has_tournaments: bool  # in the store, if only as summaries
    hands: Array  # of `columns.HAND`, by id. Some may have no hero
    decisions: Array  # of `decision_store.DECISION`, by hand

    @cached_property
    def own(self) -> Array:
        """The hands that have a hero."""
        return _picked(self.hands, self.hands["has_hero"])

    @cached_property
    def losses(self) -> Doubles:
        """[hand]: the EV lost, in big blinds."""
        return self.by_hand(self.decisions["loss"])

    def by_hand(self, values: Array) -> Doubles:
        """[decision] -> [hand], added up."""
        ids = self.hands["id"]
        return np.asarray(np.bincount(self.decisions["hand"], values, ids[-1] + 1 if len(ids) else 0)[ids], np.float64)

    def among(self, chosen: Bools) -> "Selection":
        """Only these of its hands."""
        hands = _picked(self.hands, chosen)
        return replace(self, hands=hands, decisions=_of_hands(self.decisions, hands["id"]))

    def of_game(self, game: str) -> "Selection":
        found = self.among(self.hands["is_cash"] == (game == CASH))
        return replace(found, scope=replace(self.scope, game=game))

    @property
    def main_game(self) -> str:
        """The one with more hands."""
        if not any(self.counts.values()):
            return CASH if self.hands["is_cash"].any() else TOURNAMENT
        return max(GAMES, key=self.counts.__getitem__)


def select(scope: Scope) -> Selection:
    hands, decisions = read_columns(scope.store, HANDS), read_columns(scope.store, decision_columns())
    stored, any_game = len(hands), scope if scope.newest else replace(scope, game="")
    if any_game.condition != "1":
        with scope.store.opened() as database:
            query = f"SELECT group_concat(h.id) FROM hands h WHERE {any_game.condition}"
            (listed,) = database.execute(query, scope.parameters).fetchone()
        hands = _picked(hands, np.isin(hands["id"], np.fromstring(listed or "", np.int32, sep=","), kind="table"))
    cash = int(np.count_nonzero(hands["has_hero"] & hands["is_cash"]))
    counts = {game: cash if game == CASH else int(np.count_nonzero(hands["has_hero"])) - cash for game in GAMES}
    with scope.store.opened() as database:
        has_tournaments = bool(database.execute("SELECT 1 FROM results").fetchone())
    found = Selection(scope, stored, counts, has_tournaments, hands, _of_hands(decisions, hands["id"]))
    return found.of_game(scope.game) if scope.game else found


def _of_hands(decisions: Array, ids: Ints) -> Array:
    return _picked(decisions, np.isin(decisions["hand"], ids, kind="table"))


def _picked(rows: Array, chosen: Bools) -> Array:
    """`compress` copies whole rows, where indexing would go field by field."""
    return rows if chosen.all() else rows.compress(chosen)
