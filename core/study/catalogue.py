"""The solutions that are at hand, known by their headers alone, and how they relate to one another."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.files import explaining
from pokertui.core.jobs.queue import refuse_busy
from pokertui.core.postflop.checkpoint import state_path
from pokertui.core.postflop.solution.header import Header
from pokertui.core.postflop.solution.library import in_library, library_files, spot_name
from pokertui.core.postflop.solution.sqlitefile import read_header
from pokertui.core.postflop.solution.storage import is_json
from pokertui.core.postflop.spotfile import differing_keys
from pokertui.core.samples import solved_samples


@dataclass(frozen=True)
class Entry:
    path: Path
    size: int
    saved: datetime
    header: Header | None  # not of a JSON file, which would have to be read whole
    trouble: str = ""

    @property
    def name(self) -> str:
        return spot_name(self.path)

    @property
    def has_state(self) -> bool:
        return state_path(self.path).exists()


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
    """The keys in which the entry's game differs from this one."""
    return differing_keys(entry.header.spot, header.spot) if entry.header else None


def nearest_first(found: Iterable[Entry], header: Header) -> list[Entry]:
    """Before and after a lock, or chips and ICM, come ahead of everything."""

    def distance(entry: Entry) -> float:
        keys = differences(entry, header)
        return 99 if keys is None else 0 if keys in (["locks"], ["tournament"]) else len(keys) + 0.5

    return sorted(found, key=distance)


def delete(path: Path) -> None:
    """A solution in the library, and the state beside it."""
    if not in_library(path):
        raise PokerError(f"{path} is not in the library, so it is left alone.")
    refuse_busy(path)
    with explaining(path):
        state_path(path).unlink(missing_ok=True)
        path.unlink(missing_ok=True)
