"""The ranges that someone has saved by name. They are one TOML file, which may be edited by hand."""

from collections.abc import Mapping
from pathlib import Path

from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.inputs.tomledit import Verbatim, save_value
from pokertui.core.inputs.tomlfile import Table, file_version, read_toml
from pokertui.core.inputs.values import label, text
from pokertui.core.ranges import Range, format_range
from pokertui.core.system.paths import data_folder

RANGES_VERSION = 1
_MAX_NAME_LENGTH = 60


def ranges_path() -> Path:
    return data_folder("ranges.toml")


def saved_ranges() -> dict[str, str]:
    """Each one's text, unparsed, so that a mistake in one does not hide the others."""
    if not ranges_path().exists():
        return {}
    values, place = read_toml(ranges_path())
    found = Table(file_version(values, RANGES_VERSION, place), ["ranges"], place).raw("ranges") or {}
    if not isinstance(found, Mapping):
        raise PokerError(f'{place("ranges")}: expected a table, with lines such as "BTN open" = "22+,A2s+".')
    for name, written in found.items():
        with errors_at(f"{ranges_path()}, {quoted(name)}"):
            text(written)
    return dict(found)


def range_name(typed: str) -> str:
    """Spelled as it already is, if it differs from a saved name only in letter case."""
    if not 0 < len(name := label(typed)) <= _MAX_NAME_LENGTH:
        raise PokerError(f"Give it a name of 1 to {_MAX_NAME_LENGTH} characters.")
    return next((each for each in saved_ranges() if each.casefold() == name.casefold()), name)


def save_range(name: str, hands: Range | None) -> None:
    """None removes it."""
    saved_ranges()
    save_value(ranges_path(), RANGES_VERSION, ("ranges", Verbatim(name)), hands and format_range(hands))
