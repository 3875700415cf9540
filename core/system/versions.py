"""The version of a stored format. It is read before the rest, since a newer file is not a damaged one."""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

from pokertui.core.errors import PokerError

T = TypeVar("T")


class _Versioned(msgspec.Struct):
    version: int


def check_version(found: int, newest: int, format_name: str, place: object = None) -> None:
    if found > newest:
        raise PokerError(
            f"written by a newer pokertui, in {format_name} format {found}; this one reads up to {newest}. "
            "Upgrade pokertui.",
            place=place,
        )


def read_versioned(path: Path, kind: type[T], newest: int, format_name: str) -> T:
    """A JSON file. Raises OSError if it cannot be read, and ValueError or RecursionError if it is damaged."""
    values = json.loads(path.read_bytes())
    check_version(msgspec.convert(values, _Versioned).version, newest, format_name, path)
    return msgspec.convert(values, kind)
