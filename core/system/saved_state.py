"""What the app keeps between runs. Each kind has its own file, so two open apps lose little to each other."""

import json
from contextlib import suppress
from typing import ClassVar, Self

import msgspec

from pokertui.core.errors import PokerError
from pokertui.core.system.files import atomic_write
from pokertui.core.system.paths import data_folder, make_data_folder

MEMORY_VERSION = 1
_FOLDER = "app"


class SavedState(msgspec.Struct, kw_only=True):
    FILE: ClassVar[str] = ""

    version: int = MEMORY_VERSION

    @classmethod
    def load(cls) -> Self:
        """A file that cannot be used is an error, and is left as it is."""
        path = data_folder(_FOLDER) / cls.FILE
        try:
            values = json.loads(path.read_bytes())
            if (version := msgspec.convert(values, SavedState).version) <= MEMORY_VERSION:
                (found := msgspec.convert(values, cls)).check()
                return found
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except (OSError, ValueError, RecursionError, PokerError):
            raise PokerError(f"{path}: damaged or unreadable. Delete it, and it will be made afresh.") from None
        raise PokerError(f"{path}: written by a newer pokertui, in format {version}. Upgrade pokertui.")

    @classmethod
    def stamp(cls) -> object:
        """It changes whenever the file does."""
        with suppress(OSError):
            found = (data_folder(_FOLDER) / cls.FILE).stat()
            return found.st_ino, found.st_mtime_ns
        return None

    def check(self) -> None:
        """Raises ValueError or PokerError if the values cannot be used."""

    def keep(self) -> None:
        self.load()
        with atomic_write(make_data_folder(_FOLDER) / self.FILE, private=True, durable=False) as draft:
            draft.write_text(json.dumps(msgspec.to_builtins(self)))  # json, since a path need not be valid Unicode
