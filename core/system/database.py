"""The SQLite files in the user's data folder, each marked with its kind, and upgraded to today's version on opening."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.system.files import atomic_write
from pokertui.core.system.paths import data_folder, make_data_folder
from pokertui.core.system.versions import check_version


@dataclass(frozen=True)
class Database:
    file: str
    kind: str  # for messages
    mark: bytes  # four letters, as its application_id
    # Step n leads from version n to n + 1, and the first makes the tables. A step is statements with semicolons
    # between. One that has been released never changes: add another.
    migrations: tuple[str, ...]
    timeout: float = 2  # seconds to wait for another process

    @property
    def path(self) -> Path:
        return data_folder(self.file)

    @property
    def version(self) -> int:
        return len(self.migrations)

    def backup_path(self, version: int) -> Path:
        """Where the file is copied before it is upgraded from this version."""
        return data_folder(f"{self.file}.v{version}.backup")

    @contextmanager
    def opened(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """In one transaction, at today's version. A file that cannot be used is left as it is."""
        if not os.path.isfile(self.path):  # noqa: PTH113 (Path.is_file can raise)
            make_data_folder("app")
        try:
            with closing(self._connect(writing)) as database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield database
                database.execute("COMMIT")
        except (OSError, sqlite3.Error) as error:
            cure = "Try again." if "locked" in str(error) else "Check the disk, or move the file away."
            raise PokerError(f"{self.path}: the {self.kind} cannot be used ({error}). {cure}") from None

    def _connect(self, writing: bool) -> sqlite3.Connection:
        with suppress(FileExistsError):  # closing a file that exists would drop this process's locks on it
            os.close(os.open(self.path, os.O_CREAT | os.O_EXCL, 0o600))
        database = sqlite3.connect(self.path, timeout=self.timeout, isolation_level=None)
        try:
            if self._version_of(database) == self.version:
                return database
            if writing or (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
                self._upgrade(database, backs_up=True)
                return database
            with closing(database):  # it cannot be written, so a copy in memory is upgraded and read
                database.backup(copy := sqlite3.connect(":memory:", isolation_level=None))
            self._upgrade(copy, backs_up=False)
            return copy
        except BaseException:
            database.close()
            raise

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
