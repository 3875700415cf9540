"""Importing hands. Each batch is one transaction, so an interrupted import keeps all that it had finished."""

import hashlib
import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import zstandard

from pokertui.core.errors import PokerError, printable
from pokertui.core.history.facts import Facts, facts_of
from pokertui.core.history.importing.sources import READ_ERRORS, Source, files_in, size_of, sources_in, unreadable
from pokertui.core.history.importing.splitting import BrokenFileError, Piece, check_size, pieces
from pokertui.core.history.replay import replay
from pokertui.core.history.sites.readers import REVISION, parse_hand
from pokertui.core.history.store.hands import OWN, text_of, write_hand
from pokertui.core.processes.pool import parallel_map
from pokertui.core.system.database import Database

BATCH = 1000  # hands
_BATCH_SIZE = 3 << 20  # characters
MAX_SKIPS = 10_000  # that are listed. The rest are counted


class Skip(msgspec.Struct):
    file: str
    line: int | None  # where the hand begins. None for a whole file
    reason: str


class Tally(msgspec.Struct):
    imported: int = 0
    duplicates: int = 0
    skipped: list[Skip] = []
    skipped_count: int = 0
    heroless: int = 0  # of those imported
    share: float = 0.0  # of the work that is done


class _Text(NamedTuple):
    file: str
    piece: Piece
    hero: str
    number: int | None = None  # in the store, if it is being read again


class _Read(NamedTuple):
    facts: Facts
    digest: bytes
    zstd: bytes
    number: int | None


class _End(NamedTuple):
    """Of a file that was read to its end."""

    file: str
    stamp: str
    hands: int


class _Batch(NamedTuple):
    items: list[_Text | _Read | Skip | _End]
    known: int  # hands that were passed over, since the store has their very text
    share: float


def import_hands(paths: Iterable[Path], hero: str = "", tell: Callable[[Tally], None] = lambda tally: None) -> Tally:
    """`hero` is the player to study, wherever that name is dealt in."""
    files = files_in(paths)
    with OWN.opened() as database:
        stamps = {path: (stamp, hands) for path, stamp, hands in database.execute("SELECT * FROM files")}
    return _run(OWN, (_unknown(batch) for batch in _batches(files, hero, stamps)), hero, tell)


def import_texts(into: Database, site: str, texts: Iterable[str], hero: str) -> Tally:
    batch = _Batch([_Text("", Piece(site, 1, text), hero) for text in texts], 0, 1)
    return _run(into, [batch], hero, lambda tally: None)


def read_again(tell: Callable[[Tally], None] = lambda tally: None) -> Tally:
    """Every stored hand, from its stored text. One that fails now stays as it was. They count as duplicates."""

    def batches() -> Iterator[_Batch]:
        last = 0
        while True:
            with OWN.opened() as database:
                query = "SELECT id, site, hand_id, hero, (SELECT max(id) FROM hands) FROM hands WHERE id > ? LIMIT ?"
                rows, items = database.execute(query, (last, BATCH)).fetchall(), list[_Text | _Read | Skip | _End]()
                for last, site, hand_id, hero, _ in rows:
                    try:
                        piece = Piece(site, 1, text_of(database, last))
                        items.append(_Text(f"{site} hand {hand_id}", piece, hero or "", last))
                    except PokerError as error:
                        items.append(Skip(f"{site} hand {hand_id}", None, str(error)))
            if not rows:
                return
            yield _Batch(items, 0, last / rows[0][-1])

    return _run(OWN, batches(), "", tell)


def _run(into: Database, batches: Iterable[_Batch], hero: str, tell: Callable[[Tally], None]) -> Tally:
    tally, faults = Tally(), Counter[str]()
    for batch in parallel_map(_parsed, batches):
        with into.opened(writing=True) as database:
            for item in batch.items:
                if isinstance(item, _Read):
                    is_new = _keep(database, item, hero)
                    tally.imported, tally.duplicates = tally.imported + is_new, tally.duplicates + (not is_new)
                    tally.heroless += is_new and item.facts.hero is None
                elif isinstance(item, Skip):
                    if len(tally.skipped) < MAX_SKIPS:
                        tally.skipped.append(Skip(printable(item.file), item.line, printable(item.reason)))
                    tally.skipped_count += 1
                    faults[item.file] += 1
                elif isinstance(item, _End) and not faults.pop(item.file, 0):  # one with a skip is always read again
                    database.execute("REPLACE INTO files VALUES (?, ?, ?)", (_key(item.file), *item[1:]))
        tally.duplicates, tally.share = tally.duplicates + batch.known, batch.share
        tell(tally)
    return tally


def _batches(files: list[Path], hero: str, stamps: dict[bytes, tuple[str, int]]) -> Iterator[_Batch]:
    total, done = sum(map(size_of, files)) or 1, 0
    items, known, size = list[_Text | _Read | Skip | _End](), 0, 0
    for source in (source for path in files for source in sources_in(path)):
        stamp = f"{source.stamp} {REVISION} {hero!a}"
        if (seen := stamps.get(_key(source.name))) and seen[0] == stamp:
            known += seen[1]
        else:
            read = 0
            for item in _items(source, hero, stamp):
                items.append(item)
                length = len(item.piece.text) if isinstance(item, _Text) else 0
                read, size = read + length, size + length
                if len(items) >= BATCH or size >= _BATCH_SIZE:
                    yield _Batch(items, known, (done + source.size * min(read / (source.length or 1), 1)) / total)
                    items, known, size = [], 0, 0
        done += source.size
    yield _Batch(items, known, 1)


def _items(source: Source, hero: str, stamp: str) -> Iterator[_Text | Skip | _End]:
    hands = 0
    try:
        if isinstance(source.open, str):
            raise BrokenFileError(source.open)
        with source.open() as file:
            for piece in pieces(file):
                hands += 1
                yield _Text(source.name, piece, hero)
    except (BrokenFileError, *READ_ERRORS) as error:
        yield Skip(source.name, getattr(error, "line", None), unreadable(error))
    yield _End(source.name, stamp, hands)


def _unknown(batch: _Batch) -> _Batch:
    """So a file that has grown costs little more than its new hands."""
    with OWN.opened() as database:
        is_known = partial(database.execute, "SELECT 1 FROM texts WHERE digest = ?")
        items = [
            each for each in batch.items if not (isinstance(each, _Text) and is_known((_digest(each),)).fetchone())
        ]
    return _Batch(items, batch.known + len(batch.items) - len(items), batch.share)


def _parsed(batch: _Batch) -> _Batch:
    packer = zstandard.ZstdCompressor(1, write_checksum=True)

    def read(text: _Text) -> _Read | Skip:
        try:
            check_size(text.piece)
            hand = parse_hand(text.piece.site, text.piece.text, text.hero)
            facts = facts_of(hand, replay(hand))
        except PokerError as error:
            return Skip(text.file, text.piece.line, str(error))
        return _Read(facts, _digest(text), packer.compress(text.piece.text.encode()), text.number)

    return batch._replace(items=[read(each) if isinstance(each, _Text) else each for each in batch.items])


def _keep(database: sqlite3.Connection, read: _Read, hero: str) -> bool:
    """Whether it is new. A known hand is replaced by a fuller text, or by one that finds its hero."""
    facts, number = read.facts, read.number
    old = database.execute("SELECT id, hero FROM hands WHERE (site, hand_id) = (?, ?)", facts[:2]).fetchone()
    if old and number is None:
        finds_hero = facts.hero != old[1] and (old[1] is None or facts.hero == hero)
        if not (finds_hero or (facts.hero == old[1] and _has_grown(database, old[0], read.zstd))):
            return False
        number = old[0]
    write_hand(database, number, facts, read.digest, read.zstd)
    return number is None


def _has_grown(database: sqlite3.Connection, number: int, zstd: bytes) -> bool:
    try:
        old, new = text_of(database, number), zstandard.decompress(zstd).decode()
    except PokerError:
        return True
    return len(new) > len(old) and new.startswith(old)


def _digest(text: _Text) -> bytes:
    return hashlib.sha256(f"{text.hero!a}\n{text.piece.text}".encode()).digest()[:16]


def _key(name: str) -> bytes:
    return os.fsencode(Path(name).absolute())
