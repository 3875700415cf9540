"""The files that an import is given: alone, in folders, and in zip archives."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from pokertui.core.errors import PokerError

MAX_RATIO = 250  # of an archive's contents to its size. Hand histories shrink about 15 times
_SMALL = 1 << 20
READ_ERRORS = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


class Source(NamedTuple):
    name: str
    size: int  # on the disk
    length: int  # unpacked
    stamp: str  # it changes whenever the contents do
    open: Callable[[], IO[bytes]] | str  # or why it cannot be


def files_in(paths: Iterable[Path]) -> list[Path]:
    """Folders are searched, but for what is hidden in them."""
    found, closed = list[Path](), list[OSError]()
    for path in paths:
        try:
            path.stat()
        except (OSError, ValueError) as error:
            raise PokerError(f"{path}: cannot be read ({getattr(error, 'strerror', error)}). Check the path.") from None
        if not path.is_dir():
            found.append(path)
        for folder, folders, names in os.walk(path, onerror=closed.append):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            found += [Path(folder, name) for name in sorted(names) if not name.startswith(".")]
    return list(dict.fromkeys([*found, *(Path(error.filename) for error in closed)]))


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def sources_in(path: Path) -> Iterator[Source]:
    """An archive's member can be opened only until the next is asked for."""
    try:
        status = path.stat()
        if not (path.is_file() or path.is_dir()):
            raise PokerError("not an ordinary file")
        with path.open("rb") as file:
            is_archive = file.read(4) in (b"PK\3\4", b"PK\5\6")
        if is_archive:
            with zipfile.ZipFile(path) as archive:
                yield from _members(path, archive, status.st_size)
        else:
            size = status.st_size
            yield Source(str(path), size, size, f"{size} {status.st_mtime_ns}", lambda: path.open("rb"))
    except (PokerError, *READ_ERRORS) as error:
        yield Source(str(path), size_of(path), 0, "", unreadable(error))


def unreadable(error: Exception) -> str:
    return (
        str(error) if isinstance(error, PokerError) else f"cannot be read ({getattr(error, 'strerror', None) or error})"
    )


def _members(path: Path, archive: zipfile.ZipFile, size: int) -> Iterator[Source]:
    """The library never gives more than a member's stated size, so those sizes can be trusted."""
    if (total := sum(each.file_size for each in archive.infolist())) > max(MAX_RATIO * size, _SMALL):
        raise PokerError(f"it would unpack to {total // size:,} times its size, which no hand histories do")
    members = [each for each in archive.infolist() if not (each.is_dir() or _is_hidden(each.filename))]
    if not members:
        raise PokerError("it is empty")
    for each in members:
        opener: Callable[[], IO[bytes]] | str = partial(archive.open, each)
        if each.flag_bits & 1:
            opener = "it has a password. Unpack it first"
        elif each.filename.lower().endswith(".zip"):
            opener = "an archive inside an archive. Unpack it first"
        elif each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack with no limit
            opener = "its compression is not the usual deflate. Unpack it first"
        elif each.file_size > max(MAX_RATIO * each.compress_size, _SMALL):
            opener = "it would unpack to hundreds of times its size, which no hand history does"
        yield Source(
            f"{path}/{each.filename}", each.compress_size, each.file_size, f"{each.file_size} {each.CRC}", opener
        )


def _is_hidden(name: str) -> bool:
    return any(part == "__MACOSX" or (part.startswith(".") and part.strip(".")) for part in name.split("/"))
