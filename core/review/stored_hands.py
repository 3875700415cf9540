"""Reading hands out of the store for their review: which are waiting, and each one's text, terms and rake."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from pokertui.core.errors import PokerError
from pokertui.core.history.store.hands import TERMS, WITH_TERMS, text_of
from pokertui.core.history.store.scope import Scope
from pokertui.core.review.solving.played_hand import StoredHand

_DONE = "(SELECT count(*) FROM decisions d WHERE d.hand = h.id AND d.street {} 0)"
_LEFT_BEFORE, _LEFT_AFTER = f"h.preflop_moves - {_DONE.format('=')}", f"h.postflop_moves - {_DONE.format('>')}"
_RAKED_HANDS = 2000  # of a stake, the latest
_LEAST_UNSEEN_CAP = 3.0  # big blinds
_MOST_PERCENT = 10


def waiting_before_flop(scope: Scope) -> list[tuple[int, int]]:
    """Each hand and its number of decisions, the newest first. Those after a multiway flop count, and need no solve."""
    left = f"{_LEFT_BEFORE} + CASE WHEN h.postflop_moves AND NOT h.is_heads_up_flop THEN {_LEFT_AFTER} ELSE 0 END"
    return _waiting(scope, left, "1", "h.time DESC, h.id DESC")


def waiting_after_flop(scope: Scope, first_from: int) -> list[tuple[int, int]]:
    """The same, the biggest pots first. Hands from this id on come before all the others."""
    order = f"h.id < {first_from:d}, 1.0 * h.pot / h.big_blind DESC, h.id"
    return _waiting(scope, _LEFT_AFTER, "h.is_heads_up_flop AND h.postflop_moves", order)


def _waiting(scope: Scope, left: str, condition: str, order: str) -> list[tuple[int, int]]:
    query = f"SELECT h.id, {left} AS n FROM hands h WHERE {condition} AND {scope.condition} AND n > 0 ORDER BY {order}"
    with scope.store.opened() as database:
        return database.execute(query, scope.parameters).fetchall()


class HandReader:
    """It works out each stake's rake once."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._rakes = scope, dict[int, tuple[float, float]]()

    def read(self, hands: Sequence[int]) -> list[StoredHand]:
        """In the same order. A damaged text is empty."""
        query = f"""SELECT h.id, h.site, h.hero, {TERMS}, h.game, h.tournament = '' FROM {WITH_TERMS}
            WHERE h.id IN ({", ".join(map(str, hands))}) AND h.hero NOT NULL"""
        found = {}
        with self._scope.store.opened() as database:
            for number, site, hero, terms, game, is_cash in database.execute(query).fetchall():
                if is_cash and game not in self._rakes:
                    self._rakes[game] = rake_of(database, game)
                text = ""
                with suppress(PokerError):
                    text = text_of(database, number)
                found[number] = StoredHand(number, site, hero, text, terms, self._rakes.get(game, (0.0, 0.0)))
        return [found[number] for number in hands if number in found]


def rake_of(database: sqlite3.Connection, game: int) -> tuple[float, float]:
    """A stake's percentage, and its cap in big blinds, from the pots that were raked there. No hand states them.

    A cap shows only once a pot has reached it. Until then it is taken to be the most that was paid, and at least 3.
    """
    query = "SELECT pot, rake, big_blind FROM hands WHERE game = ? AND rake > 0 ORDER BY id DESC LIMIT ?"
    if not (rows := database.execute(query, (game, _RAKED_HANDS)).fetchall()):
        return 0.0, 0.0
    pots, rakes, blinds = np.array(rows, np.float64).T
    share = min(float(np.quantile(rakes / pots, 0.75, method="higher")), _MOST_PERCENT / 100)
    is_capped = ((rakes >= 0.9 * rakes.max()) & (rakes < 0.8 * share * pots)).any()
    cap = float(rakes.max() / blinds[0])
    return max(round(200 * share) / 2, 0.5), round(cap if is_capped else max(cap, _LEAST_UNSEEN_CAP), 2)
