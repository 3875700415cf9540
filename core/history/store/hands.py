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

# Each hand h, with the prizes p that apply to it and its grade g under this revision of the model.
GRADED = """hands h LEFT JOIN payouts p ON (p.site, p.tournament) = (h.site, h.tournament)
    AND (h.time, length(h.hand_id), h.hand_id) >= (p.from_time, length(p.from_hand), p.from_hand)
    LEFT JOIN grades g ON (g.hand, g.model, g.revision, g.prizes) = (h.id, :model, :revision, coalesce(p.prizes, ''))"""
HAS_BOUNTIES = "EXISTS (SELECT 1 FROM hands b WHERE b.has_bounties AND (b.site, b.tournament) = (h.site, h.tournament))"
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
    prizes: str  # with commas. Empty in chips
    grade: str | None
    loss: float | None


def listed_hands(scope: Scope, condition: str = "1", order: str = "h.id", most: int = -1) -> list[Listed]:
    """The condition and the order are SQL, and never users' text."""
    columns = ", ".join(HAS_BOUNTIES if name == "has_bounties" else f"h.{name}" for name in Facts._fields)
    query = f"""SELECT h.id, coalesce(p.prizes, ''), g.grade, g.loss, {columns} FROM {GRADED}
        WHERE {scope.condition} AND {condition} ORDER BY {order} LIMIT {most}"""
    with scope.store.opened() as database:
        return [Listed(row[0], Facts._make(row[4:]), *row[1:4]) for row in database.execute(query, scope.parameters)]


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
