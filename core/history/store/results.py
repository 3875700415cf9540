"""The stored summaries, and each tournament's result, which is worked out again when its hands or summaries change."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress

import zstandard

from pokertui.core.errors import PokerError
from pokertui.core.history.facts import game_key
from pokertui.core.history.results import EventHand, TournamentResult, result_of
from pokertui.core.history.sites.summaries import Summary, read_summary
from pokertui.core.history.store.payouts import write_payouts
from pokertui.core.history.store.scope import Scope
from pokertui.core.system.database import Database
from pokertui.core.tournament.payouts import check_ladder
from pokertui.core.tournament.structure import Structure

_HANDS = f"SELECT {', '.join(EventHand._fields)} FROM hands WHERE game = ? ORDER BY time, length(hand_id), hand_id"
_SAVE = f"REPLACE INTO results VALUES (?{', ?' * len(TournamentResult._fields)})"
_AT_ONCE = 2000  # tournaments in one transaction


def write_summary(database: sqlite3.Connection, summary: Summary, text: str) -> bool:
    """Whether it says anything new. One that lists the prizes is not replaced by one that does not."""
    key = game_key(summary.site, summary.tournament), summary.place
    row = database.execute("SELECT site, zstd FROM summaries WHERE (game, place) = (?, ?)", key).fetchone()
    if row and (old := _summary(*row)) and (old == summary or len(old.payouts) > len(summary.payouts)):
        return False
    packed = zstandard.compress(text.encode())
    database.execute("REPLACE INTO summaries VALUES (?, ?, ?, ?, 0)", (*key, summary.site, packed))
    mark_changed(database, key[:1])
    return True


def mark_changed(database: sqlite3.Connection, games: Iterable[int]) -> None:
    database.executemany("INSERT OR IGNORE INTO changed_games VALUES (?)", [(game,) for game in games])


def update_results(store: Database) -> None:
    """Of the tournaments that have changed. It writes nothing if none has."""
    with store.opened() as database:
        games = [game for (game,) in database.execute("SELECT game FROM changed_games")]
    for start in range(0, len(games), _AT_ONCE):
        with store.opened(writing=True, is_derived=True) as database:
            for game in games[start : start + _AT_ONCE]:
                _update(database, game)


def tournament_results(scope: Scope) -> list[TournamentResult]:
    """The oldest first. Filters that are about single hands do not apply."""
    query = f"""SELECT {", ".join(TournamentResult._fields)} FROM results r
        WHERE {scope.result_condition} ORDER BY began, tournament"""
    with scope.store.opened() as database:
        return list(map(TournamentResult._make, database.execute(query, scope.parameters)))


def _update(database: sqlite3.Connection, game: int) -> None:
    database.execute("DELETE FROM changed_games WHERE game = ?", (game,))
    hands = list(map(EventHand._make, database.execute(_HANDS, (game,))))
    rows = database.execute("SELECT site, zstd, is_attached FROM summaries WHERE game = ?", (game,)).fetchall()
    summaries = [found for site, zstd, _ in rows if (found := _summary(site, zstd))]
    if not (hands or summaries):
        database.execute("DELETE FROM results WHERE game = ?", (game,))
        return
    database.execute(_SAVE, (game, *(result := result_of(hands, summaries))))
    payouts = max((each.payouts for each in summaries), key=len, default=[])
    # Once only, so that payouts which the user removes stay away. A single prize makes every chip worth the same.
    if result.final_hand and len(payouts) > 1 and not any(is_attached for *_, is_attached in rows):
        database.execute("UPDATE summaries SET is_attached = 1 WHERE game = ?", (game,))
        if not database.execute("SELECT 1 FROM payouts WHERE (site, tournament) = (?, ?)", result[:2]).fetchone():
            with suppress(PokerError):  # a deal may have paid a lower place more
                check_ladder(prizes := tuple(each / 100 for each in payouts), len(payouts))
                structure = Structure(prizes, "money", name="from its summary", is_one_table=True)
                write_payouts(database, result.site, result.tournament, structure, result.final_hand)


def _summary(site: str, zstd: bytes) -> Summary | None:
    with suppress(PokerError, zstandard.ZstdError, UnicodeDecodeError):
        return read_summary(site, zstandard.decompress(zstd).decode())
    return None
