"""The SQLite files in the user's data folder, each marked with its kind, and upgraded to today's version on opening."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.system.files import atomic_write
from pokertui.core.system.paths import data_folder, home_trouble
from pokertui.core.system.versions import check_version

_copies: dict[object, sqlite3.Connection] = {}  # of files that cannot be written
_COPYING = threading.RLock()


@dataclass(frozen=True)
class Database:
    file: str
    kind: str  # for messages
    mark: bytes  # four letters, as its application_id
    # Step n leads from version n to n + 1, and the first makes the tables. A step is statements with semicolons
    # between. One that has been released never changes: add another.
    migrations: tuple[str, ...]
    timeout: float = 2  # seconds to wait for another process
    is_cache: bool = False  # all of it can be made again

    @property
    def path(self) -> Path:
        return data_folder(self.file)

    @property
    def version(self) -> int:
        return len(self.migrations)

    def backup_path(self, version: int) -> Path:
        """Where the file is copied before it is upgraded from this version."""
        return data_folder(f"{self.file}.v{version}.backup")

    @property
    def is_writable(self) -> bool:
        return not home_trouble() and (not os.path.exists(self.path) or os.access(self.path, os.W_OK))  # noqa: PTH110

    @contextmanager
    def opened(self, *, writing: bool = False, is_derived: bool = False) -> Iterator[sqlite3.Connection]:
        """In one transaction, at today's version. A file that cannot be used is left as it is.

        One that cannot be written is still read. What `is_derived` from it, such as grades, is then written to a copy
        in memory, and any other writing is refused.
        """
        try:
            with self._connection(writing, is_derived or self.is_cache) as database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                try:
                    yield database
                    database.execute("COMMIT")
                finally:
                    database.rollback()
        except (OSError, sqlite3.Error) as error:
            raise PokerError(f"{self.path}: the {self.kind} cannot be used ({error}). {_cure(error)}") from None

    @contextmanager
    def _connection(self, writing: bool, is_derived: bool) -> Iterator[sqlite3.Connection]:
        if self.is_writable:
            with suppress(FileExistsError):  # closing a file that exists would drop this process's locks on it
                os.close(os.open(self.path, os.O_CREAT | os.O_EXCL, 0o600))
            with closing(sqlite3.connect(self.path, timeout=self.timeout, isolation_level=None)) as database:
                if self._version_of(database) != self.version:
                    self._upgrade(database, backs_up=True)
                yield database
        elif writing and not is_derived:
            raise PokerError(
                home_trouble()
                or f"{self.path}: cannot be written. Change its permissions, or set POKERTUI_HOME to another folder."
            )
        else:
            with _COPYING:
                yield self._copy_in_memory()

    def _copy_in_memory(self) -> sqlite3.Connection:
        """It lasts as long as this process, or until the file changes."""
        is_there = os.path.isfile(self.path)  # noqa: PTH113 (Path.is_file can raise)
        key = self, self.path, self.path.stat().st_mtime_ns if is_there else 0
        if key not in _copies:
            copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            if is_there:
                with closing(
                    sqlite3.connect(f"{self.path.as_uri()}?mode=ro", timeout=self.timeout, uri=True)
                ) as source:
                    source.backup(copy)
            self._upgrade(copy, backs_up=False)
            _copies[key] = copy
        return _copies[key]

    def _version_of(self, database: sqlite3.Connection) -> int:
        """0 for an empty file."""
        tables, mark, version = database.execute(
            "SELECT (SELECT count(*) FROM sqlite_master), * FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not tables:
            return 0
        if mark != int.from_bytes(self.mark) or version < 1:
            raise PokerError(f"{self.path}: not a {self.kind}. Move it away, and a new one will be started.")
        check_version(version, self.version, "database", self.path)
        return int(version)

    def _upgrade(self, database: sqlite3.Connection, *, backs_up: bool) -> None:
        """Each step is one transaction, so a killed process leaves a whole version for the next to go on from."""
        while True:
            database.execute("BEGIN IMMEDIATE")
            version = self._version_of(database)  # under the lock, since another process may have just upgraded it
            if version == self.version:
                database.execute("COMMIT")
                return
            if backs_up and version:
                self._back_up(version)
            backs_up = False
            # A new file takes every step at once, so that nobody sees it at an old version and backs that up.
            steps = self.migrations[version : version + 1] if version else self.migrations
            for statement in ";".join(steps).split(";"):
                database.execute(statement)
            database.execute(f"PRAGMA application_id = {int.from_bytes(self.mark)}")
            database.execute(f"PRAGMA user_version = {version + len(steps)}")
            database.execute("COMMIT")

    def _back_up(self, version: int) -> None:
        """Through a second connection, since SQLite copies nothing from one that holds the write lock."""
        with (
            atomic_write(self.backup_path(version), private=True) as draft,
            closing(sqlite3.connect(self.path, timeout=self.timeout)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)


def _cure(error: OSError | sqlite3.Error) -> str:
    """Only a file that is itself damaged is ever to be moved away."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return "Another program is using it. Try again."
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return "It is damaged. Restore it from a copy, or move it away and a new one will be started."
    if code in (0, sqlite3.SQLITE_ERROR) and not isinstance(error, OSError):
        return f"Keep the file: this is a fault in pokertui, or in its use of SQLite {sqlite3.sqlite_version}."
    return "Keep the file, and check its permissions and the free space on the disk."
