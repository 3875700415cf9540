"""Changing values in a TOML text, and leaving its comments, order and spelling as they are."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

from pokertui.core.errors import PokerError
from pokertui.core.inputs.textfile import read_text
from pokertui.core.inputs.tomlfile import parse_toml, plain_key, repaired
from pokertui.core.system.files import atomic_write
from pokertui.core.system.paths import make_data_folder

Key = tuple[str | int, ...]  # a number picks one of an array of tables


class Verbatim(str):
    """A key that is someone's own word, and so matches in its own spelling only."""


class Document:
    def __init__(self, text: str) -> None:
        self.values = parse_toml(text)
        try:
            tomllib.loads(text)
        except ValueError:
            text = repaired(text)
        self.text = text

    def get(self, key: Key) -> Any:
        found: Any = self.values
        for part in key:
            found = _child(found, part)
        return found

    def put(self, key: Key, value: object) -> None:
        """None removes the key. Nothing changes unless the result reads back with the value in its place."""
        if _same(self.get(key), value):
            return
        with suppress(TOMLKitError, PokerError, TypeError, AttributeError):
            document = tomlkit.parse(self.text)
            _remove(document, key) if value is None else _assign(document, key, value)
            changed = Document(tomlkit.dumps(document))
            if value is None or _same(changed.get(key), value):
                self.text, self.values = changed.text, changed.values
                return
        raise PokerError(f"the file writes {'.'.join(map(str, key))} in a way that needs a text editor to change.")


def save_value(path: Path, version: int, key: Key, value: object) -> None:
    """Change one value in a file of the user's data, which is begun if there is none."""
    document = Document(read_text(path) if path.exists() else f"version = {version}\n")
    document.put(key, value)
    make_data_folder("app")
    with atomic_write(path, private=True) as draft:
        draft.write_text(document.text, encoding="utf-8", newline="")


def written(value: object) -> str:
    """A value as one line of TOML."""
    return str(tomlkit.item(_inline(value)).as_string())


def _same(first: object, second: object) -> bool:
    return first == second and isinstance(first, bool) == isinstance(second, bool)


def _spelling(table: Mapping[str, object], name: str) -> str:
    if isinstance(name, Verbatim):
        return str(name)
    return next((key for key in table if plain_key(key) == name), name)


def _child(parent: Any, part: str | int) -> Any:
    if isinstance(part, int):
        return parent[part] if isinstance(parent, list) and part < len(parent) else None
    return parent.get(_spelling(parent, part)) if isinstance(parent, Mapping) else None


def _inline(value: object) -> Any:
    if not isinstance(value, Mapping):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(each) for key, each in value.items()})
    return table


def _assign(parent: Any, key: Key, value: object) -> None:
    part, rest = key[0], key[1:]
    if isinstance(part, int):
        if part >= len(parent):
            parent.append(tomlkit.table() if isinstance(parent, AoT) else tomlkit.inline_table())
        _assign(parent[min(part, len(parent) - 1)], rest, value)
    elif not rest:
        parent[_spelling(parent, part)] = _inline(value)
    else:
        if not _child(parent, part) and not isinstance(_child(parent, part), Mapping):
            table = tomlkit.inline_table() if isinstance(parent, InlineTable) else tomlkit.table(len(rest) > 1)
            parent[_spelling(parent, part)] = tomlkit.aot() if isinstance(rest[0], int) else table
        _assign(_child(parent, part), rest, value)


def _remove(parent: Any, key: Key) -> None:
    """A table that is left with neither values nor comments goes too."""
    part, child = key[0], _child(parent, key[0])
    if len(key) > 1:
        _remove(child, key[1:])
        child = _child(parent, part)
        if child is None or len(child) or "#" in tomlkit.dumps({"table": child}):
            return
    del parent[part if isinstance(part, int) else _spelling(parent, part)]
