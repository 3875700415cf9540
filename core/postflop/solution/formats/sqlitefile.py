"""The solution file: one SQLite database, with a zstd blob for each board."""

import sqlite3
import struct
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import zstandard

from pokertui.core.cards import Cards
from pokertui.core.errors import PokerError
from pokertui.core.inputs.textfile import first_bytes
from pokertui.core.postflop.solution.header import FORMAT_VERSION, Header, check_format, damaged, seal, unseal
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.records import Record, checksum

MAGIC = b"SQLite format 3\0"
_APPLICATION_ID = int.from_bytes(b"PTso")

# The file is a draft until it is renamed, so it needs no journal.
_SCHEMA = f"""
PRAGMA page_size = 16384;
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE header (json TEXT NOT NULL, sha256 TEXT NOT NULL);
CREATE TABLE boards (board TEXT PRIMARY KEY, crc32 INTEGER NOT NULL, zstd BLOB NOT NULL);
"""


def write_sqlite(solution: Solution, draft: Path, threads: int) -> None:
    text, digest = seal(solution.header)

    def row(dealt: Cards) -> tuple[str, int, bytes]:
        name, data = solution.board_name(dealt), solution.record(dealt).to_bytes()
        return name, checksum(digest, name, data), zstandard.compress(data, 1)

    with closing(sqlite3.connect(draft)) as database, ThreadPoolExecutor(threads) as pool:
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO header VALUES (?, ?)", (text.decode(), digest))
        runouts, batch = solution.stored_runouts, 8 * threads  # in batches, so that a slow disk piles nothing up
        for start in range(0, len(runouts), batch):
            database.executemany("INSERT INTO boards VALUES (?, ?, ?)", pool.map(row, runouts[start : start + batch]))
        database.commit()


def read_sqlite(path: Path) -> Solution:
    _check_preamble(path)
    records = _Records(path)
    try:
        solution = Solution(records.header(), records, path)
        if records.row("the list of boards", "SELECT count(*) FROM boards")[0] != len(solution.stored_runouts):
            raise damaged("it does not hold one record for each board")
    except BaseException:
        records.close()
        raise
    return solution


def read_header(path: Path) -> Header:
    """Without building the tree, so that a whole library can be listed."""
    _check_preamble(path)
    with closing(_Records(path)) as records:
        return records.header()


def _check_preamble(path: Path) -> None:
    """SQLite's own first 100 bytes give the owner, the version and the length, even if the rest is lost."""
    preamble, size = first_bytes(path, 100), path.stat().st_size
    if len(preamble) < 100:
        raise damaged(f"it is truncated after {size} bytes")
    page_size, pages, version, owner = struct.unpack_from(">16xH10xI28xi4xI", preamble)
    if owner != _APPLICATION_ID:
        raise PokerError("a database, but not a pokertui solution. Give a file that `pokertui solve` wrote.")
    check_format(version)
    if size < page_size * pages:
        raise damaged(f"it is truncated at {size:,} of {page_size * pages:,} bytes")


class _Records:
    def __init__(self, path: Path) -> None:
        self.digest = ""
        self._lock = threading.Lock()
        self._database = sqlite3.connect(
            f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False
        )

    def row(self, what: str, query: str, *values: str) -> tuple[Any, ...]:
        try:
            with self._lock:
                found: tuple[Any, ...] | None = self._database.execute(query, values).fetchone()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise damaged(f"{what} cannot be read ({str(error)[:80]})") from None
        if found is None:
            raise damaged(f"{what} is missing")
        return found

    def header(self) -> Header:
        text, self.digest = self.row("the header", "SELECT CAST(json AS BLOB), sha256 FROM header")
        return unseal(text or b"", self.digest)

    def read(self, solution: Solution, dealt: Cards) -> Record:
        name, shape = solution.board_name(dealt), solution.record_shape(dealt)
        expected, blob = self.row(f"board {name}", "SELECT crc32, zstd FROM boards WHERE board = ?", name)
        try:
            data = zstandard.decompress(blob) if zstandard.frame_content_size(blob) == shape.size else None
        except (zstandard.ZstdError, TypeError):
            data = None
        if data is None or checksum(self.digest, name, data) != expected:
            raise damaged(f"board {name} does not match its checksum")
        return Record.from_bytes(data, shape)

    def close(self) -> None:
        self._database.close()


def is_whole(path: Path) -> bool:
    with suppress(PokerError, OSError):
        _check_preamble(path)
        return True
    return False


def is_marked_as_solution(start: bytes) -> bool:
    """By the first 72 bytes of a file, whatever state the rest is in."""
    return start.startswith(MAGIC) and int.from_bytes(start[68:72]) == _APPLICATION_ID
