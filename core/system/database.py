"""The SQLite files in the user's data folder, each marked with its kind and its version."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.system.paths import data_folder, make_data_folder


@dataclass(frozen=True)
class Database:
    file: str
    kind: str  # for messages
    mark: bytes  # four letters, as its application_id
    version: int
    schema: str  # statements, with semicolons between
    patience: float = 2  # seconds to wait for another process

    @property
    def path(self) -> Path:
        return data_folder(self.file)

    @contextmanager
    def opened(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """In one transaction. A file that cannot be used is left as it is."""
        make_data_folder("app")
        try:
            with suppress(FileExistsError):  # closing a file that exists would drop this process's locks on it
                os.close(os.open(self.path, os.O_CREAT | os.O_EXCL, 0o600))
            with closing(sqlite3.connect(self.path, timeout=self.patience, isolation_level=None)) as database:
                is_new = not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
                database.execute("BEGIN IMMEDIATE" if writing or is_new else "BEGIN")
                self._prepare(database)
                yield database
                database.execute("COMMIT")
        except (OSError, sqlite3.Error) as error:
            cure = "Try again." if "locked" in str(error) else "Check the disk, or move the file away."
            raise PokerError(f"{self.path}: the {self.kind} cannot be used ({error}). {cure}") from None

    def _prepare(self, database: sqlite3.Connection) -> None:
        application = int.from_bytes(self.mark)
        if not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            marks = f"PRAGMA application_id = {application}; PRAGMA user_version = {self.version}"
            for statement in f"{self.schema}; {marks}".split(";"):
                database.execute(statement)
        elif database.execute("PRAGMA application_id").fetchone()[0] != application:
            raise PokerError(f"{self.path}: not a {self.kind}. Move it away, and a new one will be started.")
        elif (version := database.execute("PRAGMA user_version").fetchone()[0]) > self.version:
            raise PokerError(f"{self.path}: written by a newer pokertui, in format {version}. Upgrade pokertui.")
