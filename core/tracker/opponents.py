"""The other players: one of them, the most met, and the whole pool."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Bools, Ints
from pokertui.core.errors import PokerError
from pokertui.core.history.player_stats import SEAT, player_key
from pokertui.core.history.rates import ALL
from pokertui.core.history.sites.readers import READERS, parse_hand
from pokertui.core.history.store.hands import text_of
from pokertui.core.review.selection import Selection
from pokertui.core.tracker.stats import Rates, seat_rates

MOST_LISTED = 200
_NAMELESS = ("ignition", "coinpoker")  # sites whose names for the other players last for one hand


class Opponent(NamedTuple):
    name: str
    site: str
    hands: Ints  # their ids
    rates: dict[str, Rates]  # overall, and by position

    @property
    def overall(self) -> Rates:
        return self.rates[ALL]


class Seats:
    """Every seat of a selection's hands."""

    def __init__(self, selection: Selection) -> None:
        self._store, hands = selection.scope.store, selection.hands.compress(selection.hands["players"] > 0)
        wanted, parts = set(hands["id"].tolist()), []
        with self._store.opened() as database:
            span = (min(wanted), max(wanted)) if wanted else (0, 0)
            query = "SELECT id, data FROM seats WHERE id BETWEEN ? AND ? ORDER BY id"
            parts = [(number, data) for number, data in database.execute(query, span) if number in wanted]
        counts = np.array([len(data) // SEAT.itemsize for _, data in parts], np.int64)
        self._rows: Array = np.frombuffer(b"".join(data for _, data in parts), SEAT)
        self._hands: Ints = np.repeat(np.array([number for number, _ in parts], np.int32), counts)
        self._is_other: Bools = np.ones(len(self._rows), bool)
        self._is_other[(np.cumsum(counts) - counts)[hands["has_hero"]]] = False

    def pool(self) -> Opponent:
        """Everybody but the hero."""
        return self._player("", "", self._is_other)

    def named(self, name: str) -> Opponent:
        """On any site. It may be the hero."""
        keys = [player_key(site, name) for site in READERS]
        return self._player(name, "", np.isin(self._rows["player"], keys))

    def most_met(self) -> list[Opponent]:
        others = np.flatnonzero(self._is_other)
        order = others[np.argsort(self._rows["player"][others], kind="stable")]
        keys = self._rows["player"][order]
        starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1])) if len(keys) else np.zeros(0, np.int64)
        counts, found = np.diff(starts, append=len(keys)), list[Opponent]()
        for at in np.argsort(-counts, kind="stable")[: 2 * MOST_LISTED].tolist():
            rows = order[starts[at] : starts[at] + counts[at]]
            site, name = self._name(int(self._hands[rows[0]]), int(keys[starts[at]]))
            if name and site not in _NAMELESS and len(found) < MOST_LISTED:
                found.append(Opponent(name, site, self._hands[rows], seat_rates(self._rows[rows])))
        return found

    def _player(self, name: str, site: str, chosen: Bools) -> Opponent:
        return Opponent(name, site, self._hands[chosen], seat_rates(self._rows.compress(chosen)))

    def _name(self, hand: int, key: int) -> tuple[str, str]:
        """A seat keeps only a key, so the name is read from one of its hands."""
        with suppress(PokerError):
            with self._store.opened() as database:
                (site,) = database.execute("SELECT site FROM hands WHERE id = ?", (hand,)).fetchone()
                text = text_of(database, hand)
            names = (player.name for player in parse_hand(site, text).players)
            return site, next((name for name in names if player_key(site, name) == key), "")
        return "", ""
