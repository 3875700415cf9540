"""Columns of the store as arrays, so that a million hands can be added up in a fraction of a second.

They are kept in blocks of hands. Whoever changes a hand drops its blocks, and the next reader makes them again.
"""

import sqlite3
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from pokertui.core.arrays import Array
from pokertui.core.history.player_stats import POSITIONS, SEAT
from pokertui.core.system.database import Database

BLOCK = 4096  # hands
_AT_ONCE = 32  # blocks that are made in one transaction

HAND = np.dtype(
    [
        ("id", "<i4"),
        ("time", "<i8"),  # seconds since 1970, in the file's own zone. 0 if it has none
        ("game", "<i8"),
        ("big_blind", "<i8"),
        ("net", "<i8"),
        ("expected_net", "<f8"),
        ("board", "S8"),  # its start
        ("line", "S8"),
        ("combo", "<i2"),  # -1 if it is not known
        ("players", "u1"),
        ("is_cash", "?"),
        ("has_hero", "?"),
        ("is_push_fold", "?"),
        ("stage", "u1"),
        ("preflop_moves", "u1"),
        ("postflop_moves", "u1"),
        ("position", "u1"),  # this and the rest are from the hero's SEAT
        *((name, SEAT[name]) for name in ("chances", "taken", "bets", "calls", "folds")),
    ]
)
_HANDS = """SELECT id, coalesce(strftime('%s', time), 0) + 0, game, big_blind, coalesce(net, 0),
    coalesce(expected_net, 0), replace(board, ' ', ''), line, coalesce(combo, -1), length(data) / ?, tournament = '',
    hero NOT NULL, spot NOT NULL, stage, min(preflop_moves, 255), min(postflop_moves, 255), 0, 0, 0, 0, 0, 0, position,
    data FROM hands LEFT JOIN seats USING (id) WHERE id >= ? AND id < ? ORDER BY id"""


class Columns(NamedTuple):
    name: str  # change it with any change to the columns
    dtype: np.dtype[Any]
    read: Callable[[sqlite3.Connection, int, int], Array]  # of the hands from one id up to another


def _hands(database: sqlite3.Connection, first: int, end: int) -> Array:
    """A hand that today's readers refuse has only the columns that it had, and no seats."""
    rows = database.execute(_HANDS, (SEAT.itemsize, first, end)).fetchall()
    found = np.array([(*row[:9], row[9] or 0, *row[10:-2]) for row in rows], HAND)
    heroes = np.frombuffer(b"".join((row[-1] or bytes(SEAT.itemsize))[: SEAT.itemsize] for row in rows), SEAT)
    for name in ("chances", "taken", "bets", "calls", "folds"):
        found[name] = heroes[name]
    found["position"] = [POSITIONS.index(row[-2]) if row[-2] else 0 for row in rows]
    return found


HANDS = Columns("hands 1", HAND, _hands)


def read_columns(store: Database, columns: Columns) -> Array:
    """In the order of the hands' ids."""
    while True:
        with store.opened() as database:
            if not (missing := _missing(database, columns)) or len(missing) == 1:
                query = "SELECT block, data FROM columns WHERE name = ?"
                blocks = dict(database.execute(query, (columns.name,)))
                # One block is quick to make, and a running import or review would soon drop it again.
                blocks |= {block: _made(database, columns, block) for block in missing}
                return np.frombuffer(b"".join(blocks[block] for block in sorted(blocks)), columns.dtype)
        make_columns(store, columns)


def make_columns(store: Database, columns: Columns) -> None:
    """The blocks that are missing."""
    with store.opened() as database:
        missing = _missing(database, columns)
    for start in range(0, len(missing), _AT_ONCE):
        with store.opened(writing=True, is_derived=True) as database:
            for block in missing[start : start + _AT_ONCE]:
                row = block, columns.name, _made(database, columns, block)
                database.execute("REPLACE INTO columns VALUES (?, ?, ?)", row)


def drop_columns(database: sqlite3.Connection, hands: Iterable[int], sparing: str = "") -> None:
    """The blocks of these hands, but for the columns of this name."""
    blocks = [(block, sparing) for block in {hand // BLOCK for hand in hands}]
    database.executemany("DELETE FROM columns WHERE block = ? AND name != ?", blocks)


def _missing(database: sqlite3.Connection, columns: Columns) -> list[int]:
    (last,) = database.execute("SELECT coalesce(max(id), 0) FROM hands").fetchone()
    made = {block for (block,) in database.execute("SELECT block FROM columns WHERE name = ?", (columns.name,))}
    return sorted(set(range(last // BLOCK + 1)) - made)


def _made(database: sqlite3.Connection, columns: Columns, block: int) -> bytes:
    return columns.read(database, block * BLOCK, (block + 1) * BLOCK).tobytes()
