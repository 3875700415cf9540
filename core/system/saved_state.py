"""What the app keeps between runs. Each kind has its own file, so two open apps lose little to each other."""

import json
from contextlib import suppress
from typing import Any, ClassVar, Self

import msgspec

from pokertui.core.errors import PokerError
from pokertui.core.system.files import atomic_write
from pokertui.core.system.paths import data_folder, make_data_folder
from pokertui.core.system.versions import check_version

_FOLDER = "app"


class SavedState(msgspec.Struct, kw_only=True):
    FILE: ClassVar[str] = ""

    version: int = 1  # a subclass whose format has changed gives it a higher default, and an `upgraded`

    @classmethod
    def load(cls) -> Self:
        """The defaults, if there is no file. One that cannot be used is an error, and is left as it is."""
        path = data_folder(_FOLDER) / cls.FILE
        try:
            values = json.loads(path.read_bytes())
            version, newest = msgspec.convert(values, SavedState).version, cls().version
            if version <= newest:
                found = msgspec.convert(cls.upgraded(values, version) | {"version": newest}, cls)
                found.check()
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except OSError as error:
            raise PokerError(f"{path}: cannot be read ({error.strerror}). Check its permissions.") from None
        except (ValueError, RecursionError, PokerError):
            raise PokerError(f"{path}: damaged. Delete it, and it will be made afresh.") from None
        check_version(version, newest, "file", path)
        return found

    @classmethod
    def upgraded(cls, values: dict[str, Any], version: int) -> dict[str, Any]:
        """The values of a file of this version, as today's format has them."""
        return values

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
