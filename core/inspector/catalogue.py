"""The solutions that are at hand, known by their headers alone, and how they relate to one another."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.postflop.solution.files import is_json
from pokertui.core.postflop.solution.formats.sqlitefile import read_header
from pokertui.core.postflop.solution.header import Header
from pokertui.core.postflop.solution.library import library_files, spot_name
from pokertui.core.postflop.solving.checkpoint import state_path
from pokertui.core.postflop.spotfile.comparing import differing_keys
from pokertui.core.system.samples import solved_samples


@dataclass(frozen=True)
class Entry:
    path: Path
    size: int  # bytes
    saved: datetime
    header: Header | None  # None for an unreadable file, and for JSON, which would have to be read whole
    trouble: str = ""  # why the file cannot be read

    @property
    def name(self) -> str:
        return spot_name(self.path)

    @property
    def has_state(self) -> bool:
        """Whether the solver's state is saved beside it, so that the solve can be resumed."""
        return state_path(self.path).exists()

    @property
    def state_size(self) -> int:
        """In bytes. 0 if it has none."""
        with suppress(OSError):
            return state_path(self.path).stat().st_size
        return 0


def entries(elsewhere: Iterable[Path] = ()) -> list[Entry]:
    """The library and these other files, newest first, and then the solved samples."""
    samples = list(solved_samples().values())
    found = []
    for path in dict.fromkeys([*library_files(), *elsewhere, *samples]):
        with suppress(OSError):
            stat = path.stat()
            found.append(_entry(path, stat.st_size, stat.st_mtime))
    return sorted(found, key=lambda entry: (entry.path not in samples, entry.saved), reverse=True)


@lru_cache(4096)
def _entry(path: Path, size: int, changed: float) -> Entry:
    try:
        return Entry(path, size, datetime.fromtimestamp(changed), None if is_json(path) else read_header(path))
    except PokerError as error:
        return Entry(path, size, datetime.fromtimestamp(changed), None, str(error))


def differences(entry: Entry, header: Header) -> list[str] | None:
    """The spot keys in which the entry's game differs from this one. None if the entry has no header."""
    return differing_keys(entry.header.spot, header.spot) if entry.header else None


def nearest_first(found: Iterable[Entry], header: Header) -> list[Entry]:
    """The entries by how few spot keys differ. Those that differ only in locks, in profiles or in ICM, come first."""

    def distance(entry: Entry) -> float:
        keys = differences(entry, header)
        if keys is None:
            return 99
        if keys in (["locks"], ["profiles"], ["tournament"]):
            return 0
        return len(keys) + 0.5

    return sorted(found, key=distance)
