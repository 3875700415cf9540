"""The review's grades in the store of hands."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array
from pokertui.core.history.player_stats import POSITIONS
from pokertui.core.history.store.columns import HANDS, Columns, drop_columns
from pokertui.core.history.store.hands import TERMS, WITH_TERMS
from pokertui.core.history.store.scope import Scope
from pokertui.core.preflop.solution.library import model_revision
from pokertui.core.pushfold.model import NASH
from pokertui.core.review.grades import FAILED, REASONS, Grade, Played
from pokertui.core.review.situations import class_of
from pokertui.core.review.solved_node import SolvedNode, unpacked
from pokertui.core.system.database import Database

_REVISION = 2  # raise it with any change to how a decision is matched, solved or graded
_SAVED = (*Played._fields[:6], "revision", *Grade._fields[1:])
_SAVE = f"REPLACE INTO decisions ({', '.join(_SAVED)}) VALUES ({', '.join('?' * len(_SAVED))})"

GRADED = len(REASONS)  # in place of a reason
DECISION = np.dtype(
    [
        ("hand", "<i4"),
        ("move", "<i2"),
        *((name, "u1") for name in ("street", "situation", "pot_type", "is_cash", "is_icm", "is_unsure")),
        ("kind", "i1"),  # -1 unless it is a mistake
        *((name, "<f4") for name in ("loss", "folds", "calls", "raises")),
        ("position", "u1"),
        ("reason", "u1"),  # in REASONS, or GRADED
        ("taken", "u1"),  # its class of action
    ]
)
_COLUMNS = """SELECT hand, move, street, situation, pot_type * (street > 0), tournament = '', coalesce(is_icm, 0),
    coalesce(is_unsure, 0), coalesce(kind, -1), coalesce(loss, 0), coalesce(folds, 0), coalesce(calls, 0),
    coalesce(raises, 0), position, reason, action FROM decisions JOIN hands ON id = hand
    WHERE hand >= ? AND hand < ? AND revision = ? ORDER BY hand, move"""


class StoredGrade(NamedTuple):
    hand: int
    site: str
    hand_id: str
    combo: int
    move: int
    street: int
    situation: int
    action: str
    reason: str | None
    detail: str | None
    chosen: int
    best: str
    grade: str
    loss: float
    node: SolvedNode | None  # None with a reason, and then the four before it mean nothing


@cache
def revision() -> int:
    """It changes with the review, and with each model that the review uses."""
    return zlib.crc32(f"{_REVISION} {model_revision()} {NASH.revision}".encode())


def decision_columns() -> Columns:
    return Columns(f"decisions 1 {revision()}", DECISION, _columns)


def _columns(database: sqlite3.Connection, first: int, end: int) -> Array:
    positions, reasons = ({name: at for at, name in enumerate(each)} for each in (POSITIONS, REASONS))
    rows = [
        (*row[:-3], positions[row[-3]], reasons.get(row[-2], GRADED), class_of(row[-1]))
        for row in database.execute(_COLUMNS, (first, end, revision()))
    ]
    return np.array(rows, DECISION)


def save_grades(store: Database, grades: Sequence[Grade]) -> None:
    """Hands that met the same decision share its node. One that has been given another hero meanwhile is left out."""
    with store.opened(writing=True, is_derived=True) as database:
        ids = ", ".join(map(str, {each.played.hand for each in grades}))
        heroes = dict(database.execute(f"SELECT id, hero FROM hands WHERE id IN ({ids})"))
        grades = [each for each in grades if heroes.get(each.played.hand) == each.played.hero]
        nodes = {node: _node_id(database, node) for node in {each.node for each in grades} if node}
        rows = [(*each.played[:6], revision(), *each[1:3], nodes.get(each.node or b""), *each[4:]) for each in grades]
        database.executemany(_SAVE, rows)
        drop_columns(database, (each.played.hand for each in grades), sparing=HANDS.name)


def _node_id(database: sqlite3.Connection, node: bytes) -> int:
    digest = int.from_bytes(hashlib.blake2b(node, digest_size=8).digest(), signed=True)
    database.execute("INSERT OR IGNORE INTO nodes (digest, zstd) VALUES (?, ?)", (digest, node))
    return int(database.execute("SELECT id FROM nodes WHERE digest = ?", (digest,)).fetchone()[0])


def drop_stale(scope: Scope, *, retries: bool) -> None:
    """Grades of another revision or under other terms. If it `retries`, also the hands that failed."""
    query = f"""SELECT DISTINCT h.id FROM {WITH_TERMS} JOIN decisions d ON d.hand = h.id WHERE {scope.condition}
        AND (d.revision != :review OR d.terms != {TERMS} OR d.reason = :failed)"""
    with scope.store.opened() as database:
        extra = {"review": revision(), "failed": FAILED if retries else None}
        hands = database.execute(query, scope.parameters | extra).fetchall()
    if hands:
        with scope.store.opened(writing=True, is_derived=True) as database:
            database.executemany("DELETE FROM decisions WHERE hand = ?", hands)
            database.execute("DELETE FROM nodes WHERE id NOT IN (SELECT node FROM decisions WHERE node NOT NULL)")
            drop_columns(database, (hand for (hand,) in hands), sparing=HANDS.name)


def graded_moves(database: sqlite3.Connection, hands: Iterable[int]) -> set[tuple[int, int]]:
    """Each as its hand and its move. Those that have a reason count too."""
    return set(database.execute(f"SELECT hand, move FROM decisions WHERE hand IN ({', '.join(map(str, hands))})"))


def stored_grades(scope: Scope, condition: str = "1") -> Iterator[StoredGrade]:
    """In the order of import, and then of play. The condition is SQL on hands h and decisions d, never users' text."""
    columns = ", ".join(StoredGrade._fields[1:-1])
    query = f"""SELECT h.id, {columns}, n.zstd FROM decisions d CROSS JOIN hands h ON h.id = d.hand
        LEFT JOIN nodes n ON n.id = d.node WHERE (d.hand, d.move) > (:hand, :move) AND d.revision = :review
        AND {scope.condition} AND {condition} ORDER BY d.hand, d.move LIMIT 2000"""
    read, last = lru_cache(4096)(unpacked), {"hand": 0, "move": -1}
    while True:
        with scope.store.opened() as database:
            rows = database.execute(query, scope.parameters | last | {"review": revision()}).fetchall()
        page = [StoredGrade._make((*row[:-1], row[-1] and read(row[-1]))) for row in rows]
        yield from page
        if len(page) < 2000:
            return
        last = {"hand": page[-1].hand, "move": page[-1].move}


def grades_of(scope: Scope, hand: int) -> dict[int, StoredGrade]:
    """By move, whatever the filters."""
    return {each.move: each for each in stored_grades(Scope(is_demo=scope.is_demo), f"d.hand = {hand:d}")}
