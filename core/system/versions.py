"""JSON files that state their format's version. That is read first, since a newer file is not a damaged one."""

from pathlib import Path
from typing import TypeVar

import msgspec

from pokertui.core.errors import PokerError

T = TypeVar("T")


class _Versioned(msgspec.Struct):
    version: int


def read_versioned(path: Path, kind: type[T], newest: int, format_name: str) -> T:
    """Raises OSError for a file that cannot be read, and ValueError or RecursionError for a damaged one."""
    data = path.read_bytes()
    if (version := msgspec.json.decode(data, type=_Versioned).version) > newest:
        raise PokerError(f"{path}: written by a newer pokertui, in {format_name} format {version}. Upgrade pokertui.")
    return msgspec.json.decode(data, type=kind)
