"""What a solution says about itself. Both file formats store this."""

import hashlib
import json
from typing import Any

import msgspec

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.measurement import Measurement
from pokertui.core.postflop.storage import Storage
from pokertui.core.system.versions import check_version

FORMAT_VERSION = 1


class Header(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    written_by: str  # the program's version
    created: str  # ISO 8601, UTC
    spot: dict[str, Any]  # as a spot file's keys
    structure: str  # the digest of the betting tree that the strategies belong to
    symmetry: tuple[tuple[int, ...], ...]  # the suit renamings under which runouts are stored once
    nodes: dict[str, int]
    kept: int  # the last street that is stored, as its number of board cards
    storage: Storage  # how the solver held its values
    storage_bytes: int
    seconds: float
    equity: tuple[float, float]
    bubble_factors: list[list[float | None]] | None  # [hero's seat, villain's], in a tournament
    measurements: tuple[Measurement, ...]  # the last is of the stored strategy


def damaged(what: str) -> PokerError:
    return PokerError(f"damaged or edited: {what}. Restore it from a copy, or solve the spot again.")


def check_format(version: object) -> None:
    if not isinstance(version, int) or version < 1:
        raise damaged("its format version is not a known one")
    check_version(version, FORMAT_VERSION, "solution")


def seal(header: Header) -> tuple[bytes, str]:
    """The header as JSON, and its digest."""
    text = msgspec.json.encode(header)
    return text, _digest(text)


def unseal(text: bytes, digest: str) -> Header:
    try:
        if _digest(text) != digest:
            raise damaged("the header (spot and results) does not match its checksum")
        return msgspec.json.decode(text, type=Header)
    except (ValueError, RecursionError) as error:
        raise damaged(f"the header cannot be read ({str(error)[:80]})") from None


def _digest(text: bytes) -> str:
    """Of the values alone, so that another tool may re-indent the JSON, sort its keys or write 1.0 as 1."""
    return hashlib.sha256(json.dumps(json.loads(text, parse_int=float), sort_keys=True).encode()).hexdigest()
