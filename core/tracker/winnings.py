"""The hero's winnings: as a graph, by session and by stake. Currencies are never added together."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.history.player_stats import SHOWDOWN
from pokertui.core.review.selection import Selection

BIG_BLINDS, CHIPS = "bb", "chips"  # units, beside the currencies. Play money counts as chips
SESSION_GAP = 30 * 60  # seconds with no hand, after which a new session begins
LINES = ("won", "all-in adjusted", "showdown", "no showdown")
_POINTS = 400


class Graph(NamedTuple):
    hands: Ints  # [point]: how many have been played
    lines: dict[str, Doubles]  # by LINES, [point]: the total so far


class Stake(NamedTuple):
    site: str
    currency: str
    big_blind: int  # in hundredths


class Total(NamedTuple):
    """Of a session or a stake."""

    ids: Ints  # of its hands
    won: float  # big blinds, as are the next two
    adjusted: float
    ev_lost: float
    money: dict[str, float]  # won, by currency


class Session(NamedTuple):
    began: int  # seconds since 1970, in the files' own zone
    seconds: int
    total: Total


class Winnings:
    """Of the hands that have a hero, in the order of play."""

    def __init__(self, selection: Selection) -> None:
        self._store, hands = selection.scope.store, selection.hands
        order = np.flatnonzero(hands["has_hero"])
        self._order = order = order[np.argsort(hands["time"][order], kind="stable")]
        self._selection, self._is_cash = selection, hands["is_cash"][order]
        self._net, self._expected, self._blind = (hands[name][order] for name in ("net", "expected_net", "big_blind"))

    @cached_property
    def _stakes(self) -> tuple[list[Stake], Ints]:
        """And [hand]: its place among them. Every tournament is the first, which is in chips."""
        hands = self._selection.hands
        games = np.where(self._is_cash, hands["game"][self._order], 0)
        keys = np.union1d(games[np.flatnonzero(np.diff(games, prepend=0))], [0])
        places, examples = np.searchsorted(keys, games), np.zeros(len(keys), np.int64)
        examples[places] = hands["id"][self._order]
        query = "SELECT site, currency, big_blind FROM hands WHERE id = ?"
        with self._store.opened() as database:
            rows = [
                database.execute(query, (at,)).fetchone() if key else None
                for key, at in zip(keys, examples.tolist(), strict=True)
            ]
        return [Stake(row[0], row[1] or CHIPS, row[2]) if row else Stake("", CHIPS, 0) for row in rows], places

    @cached_property
    def units(self) -> list[str]:
        """Big blinds, and then each currency, the most played first."""
        stakes, places = self._stakes
        counts: dict[str, int] = {}
        for stake, count in zip(stakes, np.bincount(places, minlength=len(stakes)).tolist(), strict=True):
            counts[stake.currency] = counts.get(stake.currency, 0) + count
        return [BIG_BLINDS, *sorted(filter(counts.get, counts), key=lambda name: -counts[name])]

    def graph(self, unit: str = BIG_BLINDS) -> Graph:
        """In a currency, it has only the hands that were played for it."""
        net, expected = self._net, self._expected
        shows = self._selection.hands["taken"][self._order] & SHOWDOWN > 0
        if unit == BIG_BLINDS:
            net, expected = net / self._blind, expected / self._blind
        else:
            stakes, places = self._stakes
            chosen = np.array([stake.currency == unit for stake in stakes])[places]
            net, expected, shows = net[chosen] / 100, expected[chosen] / 100, shows[chosen]
        ends = np.unique(np.linspace(0, len(net), _POINTS).round().astype(np.int64))
        won, adjusted, shown = (np.append(0.0, np.cumsum(each))[ends] for each in (net, expected, net * shows))
        return Graph(ends, dict(zip(LINES, (won, adjusted, shown, won - shown), strict=True)))

    def sessions(self) -> list[Session]:
        """The latest first. Hands that have no date make one session."""
        times = self._selection.hands["time"][self._order]
        starts = np.flatnonzero(np.diff(times, prepend=-2 * SESSION_GAP) > SESSION_GAP)
        lengths = np.diff(starts, append=len(times))
        totals = self._totals(np.repeat(np.arange(len(starts)), lengths), len(starts))
        spans = zip(times[starts].tolist(), times[starts + lengths - 1].tolist(), totals, strict=True)
        return [Session(first, last - first, total) for first, last, total in spans][::-1]

    def by_stake(self) -> list[tuple[Stake, Total]]:
        """Of cash games, the most played first."""
        stakes, places = self._stakes
        found = zip(stakes, self._totals(places, len(stakes)), strict=True)
        return sorted((each for each in found if each[0].big_blind), key=lambda each: -len(each[1].ids))

    def _totals(self, groups: Ints, count: int) -> list[Total]:
        stakes, places = self._stakes
        amounts = self._net / self._blind, self._expected / self._blind, self._selection.losses[self._order]
        sums = zip(*(np.bincount(groups, each, count).tolist() for each in amounts), strict=True)
        money: list[dict[str, float]] = [{} for _ in range(count)]
        for unit in self.units[1:]:
            chosen = np.array([stake.currency == unit for stake in stakes])[places]
            won = np.bincount(groups, self._net * chosen, count) / 100
            for at in np.flatnonzero(np.bincount(groups, chosen, count)).tolist():
                money[at][unit] = float(won[at])
        ids = self._selection.hands["id"][self._order][np.argsort(groups, kind="stable")]
        parts = np.split(ids, np.cumsum(np.bincount(groups, minlength=count))[:-1]) if count else []
        return [
            Total(part, won, adjusted, lost, each)
            for part, (won, adjusted, lost), each in zip(parts, sums, money, strict=True)
        ]
