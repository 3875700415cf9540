"""Importing hands. Each batch is one transaction, so an interrupted import keeps all that it had finished."""

import hashlib
import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

import msgspec
import zstandard

from pokertui.core.errors import PokerError, printable
from pokertui.core.history.facts import Facts, facts_of
from pokertui.core.history.hand import Hand
from pokertui.core.history.importing.heroes import HeroFinder, KnownHeroes
from pokertui.core.history.importing.sources import READ_ERRORS, Source, files_in, size_of, sources_in, unreadable
from pokertui.core.history.importing.splitting import BrokenFileError, Piece, check_size, encoding_note, pieces
from pokertui.core.history.parsing.date_order import doubtful_date, has_doubtful_date, in_order, order_shown
from pokertui.core.history.player_stats import HandStats
from pokertui.core.history.replay import replay
from pokertui.core.history.sites.readers import REVISION, parse_hand
from pokertui.core.history.sites.summaries import Summary, read_summary
from pokertui.core.history.store.columns import HANDS, drop_columns, make_columns
from pokertui.core.history.store.hands import StoredText, drop_grades, outdated_hands, text_of, write_hand
from pokertui.core.history.store.results import mark_changed, update_results, write_summary
from pokertui.core.history.store.scope import OWN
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
    completed: int = 0  # of the duplicates, which replaced the hand that was stored
    summaries: int = 0  # of tournaments, that were new
    skipped: list[Skip] = []
    skipped_count: int = 0
    heroless: int = 0  # of those imported
    unsure_dates: dict[str, str] = {}  # by file: a date whose order nothing settles, and how it was read
    unsure_heroes: dict[str, str] = {}  # by file: who was taken to be the hero of a hand that left it in doubt
    share: float = 0.0  # of the work that is done


class _Text(NamedTuple):
    file: str
    piece: Piece
    hero: str
    date_order: str | None = None  # that its file shows
    number: int | None = None  # in the store, if it is being read again
    unsure_hero: str = ""  # in words, if `hero` is a guess


class _Read(NamedTuple):
    facts: Facts
    text: StoredText
    number: int | None
    file: str
    unsure_date: str  # in words, if its date has two readings and nothing settles which
    unsure_hero: str


class _Unread(NamedTuple):
    """A stored hand that today's readers refuse."""

    skip: Skip
    number: int


class _Summary(NamedTuple):
    summary: Summary
    text: str


class _End(NamedTuple):
    """Of a file that was read to its end."""

    file: str
    stamp: str
    hands: int


_Item = _Text | _Read | _Unread | _Summary | Skip | _End


class _Batch(NamedTuple):
    items: list[_Item]
    known: int  # hands that were passed over, since the store has their very text
    share: float


def import_hands(paths: Iterable[Path], hero: str = "", tell: Callable[[Tally], None] = lambda tally: None) -> Tally:
    """`hero` is the player to study, wherever that name is dealt in."""
    files = files_in(paths)
    update_hands(OWN)
    with OWN.opened() as database:
        stamps = {path: (stamp, hands) for path, stamp, hands in database.execute("SELECT * FROM files")}
    return _run(OWN, (_unknown(batch) for batch in _batches(files, hero, stamps)), hero, tell)


def import_texts(into: Database, site: str, texts: Iterable[str], hero: str) -> Tally:
    batch = _Batch([_Text("", Piece(site, 1, text), hero) for text in texts], 0, 1)
    return _run(into, [batch], hero, lambda tally: None)


def update_hands(store: Database, tell: Callable[[Tally], None] = lambda tally: None) -> Tally:
    """Read again whichever stored hands were read by older readers. It costs nothing if there are none."""
    with store.opened() as database:
        is_outdated = outdated_hands(database)
    if is_outdated:
        return read_again(tell, store, before=REVISION)
    update_results(store)  # an import that was cut short leaves some to do
    return Tally()


def read_again(tell: Callable[[Tally], None], store: Database = OWN, before: int = REVISION + 1) -> Tally:
    """The stored hands of readers before this revision, from their stored text. They count as duplicates.

    One that fails now keeps its row, and loses its grades.
    """
    query = """SELECT id, site, hand_id, hero, date_order, (SELECT max(id) FROM hands) FROM hands LEFT JOIN texts
        USING (id) WHERE id > ? AND +reader < ? ORDER BY id LIMIT ?"""

    def batches() -> Iterator[_Batch]:
        last, heroes = 0, HeroFinder(KnownHeroes(store))
        while True:
            with store.opened() as database:
                rows, items = database.execute(query, (last, before, BATCH)).fetchall(), list[_Item]()
                for last, site, hand_id, hero, date_order, _ in rows:
                    try:
                        piece = Piece(site, 1, text_of(database, last))
                        name, note = (hero, "") if hero else heroes.guess(piece)
                        items.append(_Text(f"{site} hand {hand_id}", piece, name, date_order, last, note))
                    except PokerError as error:
                        items.append(_Unread(Skip(f"{site} hand {hand_id}", None, str(error)), last))
            if not rows:
                return
            yield _Batch(items, 0, last / rows[0][-1])

    return _run(store, batches(), "", tell, is_derived=True)


def _run(
    into: Database, batches: Iterable[_Batch], hero: str, tell: Callable[[Tally], None], *, is_derived: bool = False
) -> Tally:
    tally, faults = Tally(), Counter[str]()
    for batch in parallel_map(_parsed, batches):
        with into.opened(writing=True, is_derived=is_derived) as database:
            written, games = list[int](), set[int]()
            for item in batch.items:
                if isinstance(item, _Unread):
                    drop_grades(database, item.number)
                    written.append(item.number)
                    database.execute("UPDATE hands SET reader = ? WHERE id = ?", (REVISION, item.number))
                    item = item.skip
                if isinstance(item, _Read):
                    if item.unsure_date and item.number is None and len(tally.unsure_dates) < MAX_SKIPS:
                        tally.unsure_dates.setdefault(printable(item.file), item.unsure_date)
                    number, is_new = _keep(database, item, hero)
                    if item.unsure_hero and number and len(tally.unsure_heroes) < MAX_SKIPS:
                        tally.unsure_heroes.setdefault(printable(item.file), item.unsure_hero)
                    written += [number] if number else []
                    tally.completed += bool(number) and not is_new
                    games.update([item.facts.game] if number and item.facts.tournament else [])
                    tally.imported, tally.duplicates = tally.imported + is_new, tally.duplicates + (not is_new)
                    tally.heroless += is_new and item.facts.hero is None
                elif isinstance(item, _Summary):
                    tally.summaries += write_summary(database, *item)
                elif isinstance(item, Skip):
                    if len(tally.skipped) < MAX_SKIPS:
                        tally.skipped.append(Skip(printable(item.file), item.line, printable(item.reason)))
                    tally.skipped_count += 1
                    faults[item.file] += 1
                elif isinstance(item, _End) and not faults.pop(item.file, 0):  # one with a skip is always read again
                    database.execute("REPLACE INTO files VALUES (?, ?, ?)", (_key(item.file), *item[1:]))
            drop_columns(database, written)
            mark_changed(database, games)
        tally.duplicates, tally.share = tally.duplicates + batch.known, batch.share
        tell(tally)
    update_results(into)
    make_columns(into, HANDS)
    return tally


def _batches(files: list[Path], hero: str, stamps: dict[bytes, tuple[str, int]]) -> Iterator[_Batch]:
    total, done = sum(map(size_of, files)) or 1, 0
    items, known, size, heroes = list[_Item](), 0, 0, KnownHeroes(OWN)
    for source in (source for path in files for source in sources_in(path)):
        stamp = f"{source.stamp} {REVISION} {hero!a}"
        if (seen := stamps.get(_key(source.name))) and seen[0] == stamp:
            known += seen[1]
        else:
            read = 0
            for item in _items(source, hero, stamp, heroes):
                items.append(item)
                length = len(item.piece.text) if isinstance(item, _Text) else 0
                read, size = read + length, size + length
                if len(items) >= BATCH or size >= _BATCH_SIZE:
                    yield _Batch(items, known, (done + source.size * min(read / (source.length or 1), 1)) / total)
                    items, known, size = [], 0, 0
        done += source.size
    yield _Batch(items, known, 1)


def _items(source: Source, hero: str, stamp: str, known: KnownHeroes) -> Iterator[_Text | Skip | _End]:
    hands, has_looked, date_order = 0, False, None
    try:
        if isinstance(source.open, str):
            raise BrokenFileError(source.open)
        heroes = HeroFinder(known, others := partial(_sound_pieces, source.open))
        with source.open() as file:
            for piece in pieces(file):
                hands += not piece.is_summary
                if not has_looked and has_doubtful_date(_heading(piece)):
                    has_looked, date_order = True, order_shown(map(_heading, others()), Path(source.name).name)
                name, note = heroes.guess(piece, hero)
                yield _Text(source.name, piece, name, date_order, unsure_hero=note)
    except (BrokenFileError, *READ_ERRORS) as error:
        yield Skip(source.name, getattr(error, "line", None), unreadable(error))
    yield _End(source.name, stamp, hands)


def _heading(piece: Piece) -> str:
    """The part of a hand that may hold its date."""
    return piece.text if piece.site == "ipoker" else piece.text[:400]


def _sound_pieces(opener: Callable[[], IO[bytes]]) -> Iterator[Piece]:
    """A file read a second time, for what its other hands settle about one of them."""
    with suppress(BrokenFileError, *READ_ERRORS), opener() as file:
        yield from pieces(file)


def _unknown(batch: _Batch) -> _Batch:
    """So a file that has grown costs little more than its new hands."""
    digests = [_digest(each) if isinstance(each, _Text) else b"" for each in batch.items]
    with OWN.opened() as database:
        listed = ", ".join(f"x'{digest.hex()}'" for digest in digests)
        known = {digest for (digest,) in database.execute(f"SELECT digest FROM texts WHERE digest IN ({listed})")}
    items = [each for each, digest in zip(batch.items, digests, strict=True) if digest not in known]
    return _Batch(items, batch.known + len(batch.items) - len(items), batch.share)


def _parsed(batch: _Batch) -> _Batch:
    packer = zstandard.ZstdCompressor(1, write_checksum=True)

    def read(text: _Text) -> _Read | _Unread | _Summary | Skip:
        try:
            check_size(text.piece)
            if text.piece.is_summary:
                return _Summary(read_summary(text.piece.site, text.piece.text), text.piece.text)
            hand = parse_hand(text.piece.site, text.piece.text, text.hero)
            unsure = _settle_date(hand, text)
            stats = HandStats(hand, result := replay(hand))
            facts = facts_of(hand, result, stats)
        except PokerError as error:
            skip = Skip(text.file, text.piece.line, str(error).removesuffix(".") + encoding_note(text.piece.encoding))
            return skip if text.number is None else _Unread(skip, text.number)
        stored = StoredText(_digest(text), packer.compress(text.piece.text.encode()), text.date_order, stats.packed())
        return _Read(facts, stored, text.number, text.file, unsure, text.unsure_hero)

    return batch._replace(items=[read(each) if isinstance(each, _Text) else each for each in batch.items])


def _settle_date(hand: Hand, text: _Text) -> str:
    """Puts the hand's date in the order that its file shows. If none is shown, it says how the date was read."""
    if not (date := doubtful_date(heading := _heading(text.piece), hand.time)):
        return ""
    if order := text.date_order or order_shown([heading]):
        hand.time = in_order(date, order, hand.time)
        return ""
    return "{:02}/{:02}/{} is read as ".format(*date) + hand.time[:10]


def _keep(database: sqlite3.Connection, read: _Read, hero: str) -> tuple[int | None, bool]:
    """Its number if it was written, and whether it is new.

    A known hand is replaced by a fuller text, or by one that finds its hero or its date.
    """
    facts, number = read.facts, read.number
    old = database.execute("SELECT id, hero, time FROM hands WHERE (site, hand_id) = (?, ?)", facts[:2]).fetchone()
    if old and number is None:
        finds_hero = facts.hero != old[1] and (old[1] is None or facts.hero == hero)
        finds_date = read.text.date_order and facts.time != old[2]
        if not (finds_hero or (facts.hero == old[1] and (finds_date or _has_grown(database, old[0], read.text.zstd)))):
            return None, False
        number = old[0]
    return write_hand(database, number, facts, read.text), number is None


def _has_grown(database: sqlite3.Connection, number: int, zstd: bytes) -> bool:
    try:
        old, new = text_of(database, number), zstandard.decompress(zstd).decode()
    except PokerError:
        return True
    return len(new) > len(old) and new.startswith(old)


def _digest(text: _Text) -> bytes:
    return hashlib.sha256(f"{text.hero!a}{text.date_order or ''}\n{text.piece.text}".encode()).digest()[:16]


def _key(name: str) -> bytes:
    return os.fsencode(Path(name).absolute())
