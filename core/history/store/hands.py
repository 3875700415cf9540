"""The hands, in one SQLite file. The text is the record, and the columns are what was read from it."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import zstandard

from pokertui.core.errors import PokerError
from pokertui.core.history.facts import Facts
from pokertui.core.history.hand import Hand
from pokertui.core.history.sites.readers import REVISION, parse_hand
from pokertui.core.history.store.migrations import MIGRATIONS
from pokertui.core.pushfold.model import NASH, Model
from pokertui.core.system.database import Database

OWN = Database("hands.sqlite", "store of hands", b"PTha", MIGRATIONS, timeout=30)
DEMO = replace(OWN, file="demo-hands.sqlite", is_cache=True)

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
# Each hand h, with the prizes p that apply to it, and its grade g under those terms and this revision of the model.
GRADED = f"""hands h LEFT JOIN payouts p ON (p.site, p.tournament) = (h.site, h.tournament)
    AND (h.time, length(h.hand_id), h.hand_id) >= (p.from_time, length(p.from_hand), p.from_hand)
    LEFT JOIN {_BOUNTY_EVENTS} e ON (e.site, e.tournament) = (h.site, h.tournament)
    LEFT JOIN grades g ON g.hand = h.id AND g.model = :model AND g.revision = :revision AND g.prizes = {TERMS}"""
_COLUMNS = ", ".join(Facts._fields)
_MARKS = ", ".join("?" * len(Facts._fields))


@dataclass(frozen=True)
class Scope:
    """Which hands, and under which model. An empty filter is every hand."""

    model: Model = NASH
    since: str = ""  # a year, a month or a day, as 2024-01-31
    until: str = ""  # the same, and included
    site: str = ""
    tournament: str = ""
    is_demo: bool = False

    @property
    def store(self) -> Database:
        return DEMO if self.is_demo else OWN

    @property
    def parameters(self) -> dict[str, object]:
        """For a query with `condition` or `GRADED` in it."""
        return vars(self) | {"model": self.model.name, "revision": self.model.revision}

    @property
    def condition(self) -> str:
        """SQL, on hands h."""
        conditions = {
            "since": "h.time >= :since",
            "until": "h.time > '' AND substr(h.time, 1, length(:until)) <= :until",
            "site": "h.site = :site",
            "tournament": "h.tournament = :tournament",
        }
        return " AND ".join(text for name, text in conditions.items() if getattr(self, name)) or "1"


class StoredText(NamedTuple):
    digest: bytes  # of the text and of all else that it was read with
    zstd: bytes
    date_order: str | None


class Listed(NamedTuple):
    id: int
    facts: Facts
    terms: str  # of its tournament, as `Terms` reads them
    is_icm: bool
    grade: str | None
    loss: float | None


def listed_hands(scope: Scope, condition: str = "1", order: str = "h.id", most: int = -1) -> list[Listed]:
    """The condition and the order are SQL, and never users' text."""
    columns = ", ".join(HAS_BOUNTIES if name == "has_bounties" else f"h.{name}" for name in Facts._fields)
    query = f"""SELECT h.id, {TERMS}, {IS_ICM}, g.grade, g.loss, {columns} FROM {GRADED}
        WHERE {scope.condition} AND {condition} ORDER BY {order} LIMIT {most}"""
    with scope.store.opened() as database:
        return [Listed(row[0], Facts._make(row[5:]), *row[1:5]) for row in database.execute(query, scope.parameters)]


def every_hand(scope: Scope) -> Iterator[Listed]:
    """In the order of their import. It holds no lock while its caller works."""
    last = 0
    while page := listed_hands(scope, f"h.id > {last}", most=2000):
        yield from page
        last = page[-1].id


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
    hand = parse_hand(entry.facts.site, text, entry.facts.hero or "")
    hand.time = entry.facts.time  # the rest of its file may have settled the order of day and month
    return hand, text


def write_hand(database: sqlite3.Connection, number: int | None, facts: Facts, text: StoredText) -> None:
    """With a number, it replaces that hand and drops its grades. A final table that began with it still does."""
    if number is not None:
        database.execute("DELETE FROM grades WHERE hand = ?", (number,))
        database.execute(
            """UPDATE payouts SET from_hand = ?, from_time = ?
            WHERE (site, tournament, from_hand) = (SELECT site, tournament, hand_id FROM hands WHERE id = ?)""",
            (facts.hand_id, facts.time, number),
        )
    query = f"REPLACE INTO hands (id, reader, {_COLUMNS}) VALUES (?, ?, {_MARKS})"
    added = database.execute(query, (number, REVISION, *facts))
    database.execute("REPLACE INTO texts VALUES (?, ?, ?, ?)", (added.lastrowid, *text))


def outdated_hands(database: sqlite3.Connection) -> int:
    """How many were last read by older readers than today's."""
    return int(database.execute("SELECT count(*) FROM hands WHERE reader < ?", (REVISION,)).fetchone()[0])
