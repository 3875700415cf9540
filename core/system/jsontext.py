"""JSON that may hold a path. A path need not be valid Unicode, which msgspec refuses and `json` escapes."""

import json
from typing import Any

import msgspec


def to_json(value: object) -> bytes:
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).encode()


def from_json(data: bytes, kind: Any) -> Any:
    """Raises ValueError or RecursionError if it is not of this kind."""
    return msgspec.convert(json.loads(data), kind)
