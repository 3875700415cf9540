"""The hands, in one SQLite file. The text is the record, and the columns are what was read from it."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import zstandard

from pokertui.core.errors import PokerError
from pokertui.core.history.facts import Facts
from pokertui.core.history.hand import Hand
from pokertui.core.history.sites.readers import REVISION, parse_hand
from pokertui.core.history.store.scope import OWN, Scope
from pokertui.core.system.database import Database

# A tournament's starting stack, from the first hand that shows one. Give its site and its number.
STARTING_STACK = """(SELECT s.starting_stack FROM hands s WHERE (s.site, s.tournament) = ({}, {})
    AND s.starting_stack NOT NULL ORDER BY s.time, s.id LIMIT 1)"""
# Each tournament e that has bounties, and what its hands show of them, as `Terms` reads it.
_BOUNTY_EVENTS = f"""(SELECT site, tournament, coalesce({STARTING_STACK.format("b.site", "b.tournament")}, 0) || ' ' ||
    coalesce(min(least_bounty), 0) || ' ' || max(has_plain_knockout) AS shown
    FROM hands b WHERE has_bounties GROUP BY site, tournament)"""
HAS_BOUNTIES = "e.shown NOT NULL"
IS_ICM = "coalesce(p.prizes, '') > ''"
TERMS = """coalesce(p.prizes || '|' || (p.from_hand = ''), '|') || '|' || coalesce(e.shown, '') || '|' ||
    coalesce(p.structure, '')"""
TAGS = "(SELECT coalesce(group_concat(tag, ' '), '') FROM tags WHERE hand = h.id)"
NOTE = "coalesce((SELECT note FROM notes WHERE hand = h.id), '')"
# Each hand h, with the prizes p that apply to it and its bounties e.
WITH_TERMS = f"""hands h LEFT JOIN payouts p ON (p.site, p.tournament) = (h.site, h.tournament)
    AND (h.time, length(h.hand_id), h.hand_id) >= (p.from_time, length(p.from_hand), p.from_hand)
    LEFT JOIN {_BOUNTY_EVENTS} e ON (e.site, e.tournament) = (h.site, h.tournament)"""
# The same, with its push/fold grade g under those terms and this revision of the model.
GRADED = f"""{WITH_TERMS}
    LEFT JOIN grades g ON g.hand = h.id AND g.model = :model AND g.revision = :revision AND g.prizes = {TERMS}"""
_WRITE = f"REPLACE INTO hands (id, reader, {', '.join(Facts._fields)}) VALUES (?, ?{', ?' * len(Facts._fields)})"


class StoredText(NamedTuple):
    digest: bytes  # of the text and of all else that it was read with
    zstd: bytes
    date_order: str | None
    seats: bytes  # see `player_stats.SEAT`


class Listed(NamedTuple):
    id: int
    facts: Facts
    terms: str  # of its tournament, as `Terms` reads them
    is_icm: bool
    grade: str | None
    loss: float | None
    tags: str  # with spaces between
    note: str


def listed_hands(scope: Scope, condition: str = "1", order: str = "h.id", most: int = -1) -> list[Listed]:
    """The condition and the order are SQL, and never users' text."""
    columns = ", ".join(HAS_BOUNTIES if name == "has_bounties" else f"h.{name}" for name in Facts._fields)
    query = f"""SELECT h.id, {TERMS}, {IS_ICM}, g.grade, g.loss, {TAGS}, {NOTE}, {columns} FROM {GRADED}
        WHERE {scope.condition} AND {condition} ORDER BY {order} LIMIT {most}"""
    with scope.store.opened() as database:
        return [Listed(row[0], Facts._make(row[7:]), *row[1:7]) for row in database.execute(query, scope.parameters)]


def every_hand(scope: Scope) -> Iterator[Listed]:
    """In the order of their import. It holds no lock while its caller works."""
    last = 0
    while page := listed_hands(scope, f"h.id > {last}", most=2000):
        yield from page
        last = page[-1].id


def hands_numbered(scope: Scope, ids: Sequence[int]) -> Iterator[Listed]:
    """In this order, whatever the filters."""
    for start in range(0, len(ids), 2000):
        page = ids[start : start + 2000]
        found = listed_hands(Scope(scope.model, is_demo=scope.is_demo), f"h.id IN ({', '.join(map(str, page))})")
        by_id = {each.id: each for each in found}
        yield from (by_id[number] for number in page)


def has_hero(name: str) -> bool:
    with OWN.opened() as database:
        return bool(database.execute("SELECT 1 FROM hands WHERE hero = ?", (name,)).fetchone())


def text_of(database: sqlite3.Connection, number: int) -> str:
    try:
        (data,) = database.execute("SELECT zstd FROM texts WHERE id = ?", (number,)).fetchone()
        return zstandard.decompress(data).decode()
    except (TypeError, ValueError, zstandard.ZstdError):
        raise PokerError("the stored text of this hand is damaged.") from None


def load_hand(store: Database, entry: Listed) -> tuple[Hand, str]:
    """The hand, parsed again, and its text."""
    with store.opened() as database:
        text = text_of(database, entry.id)
    return hand_of(text, entry), text


def hand_of(text: str, entry: Listed) -> Hand:
    hand = parse_hand(entry.facts.site, text, entry.facts.hero or "")
    hand.time = entry.facts.time  # the rest of its file may have settled the order of day and month
    return hand


def write_hand(database: sqlite3.Connection, number: int | None, facts: Facts, text: StoredText) -> int:
    """With a number, it replaces that hand and drops its grades. A final table that began with it still does."""
    if number is not None:
        drop_grades(database, number)
        database.execute(
            """UPDATE payouts SET from_hand = ?, from_time = ?
            WHERE (site, tournament, from_hand) = (SELECT site, tournament, hand_id FROM hands WHERE id = ?)""",
            (facts.hand_id, facts.time, number),
        )
    number = database.execute(_WRITE, (number, REVISION, *facts)).lastrowid or 0
    database.execute("REPLACE INTO texts VALUES (?, ?, ?, ?)", (number, *text[:3]))
    database.execute("REPLACE INTO seats VALUES (?, ?)", (number, text.seats))
    return number


def drop_grades(database: sqlite3.Connection, number: int) -> None:
    database.execute("DELETE FROM grades WHERE hand = ?", (number,))
    database.execute("DELETE FROM decisions WHERE hand = ?", (number,))


def outdated_hands(database: sqlite3.Connection) -> int:
    """How many were last read by older readers than today's."""
    return int(database.execute("SELECT count(*) FROM hands WHERE reader < ?", (REVISION,)).fetchone()[0])
