"""Structures and tables by name: those that ship with pokertui, and those that someone has saved.

Each is a table of the keys in `keys.py`. The saved ones are one TOML file, which may be edited by hand.
"""

from collections.abc import Mapping
from pathlib import Path

from pokertui.core.errors import PokerError, nearest, quoted
from pokertui.core.inputs.tomlfile import Table, file_version, read_toml
from pokertui.core.inputs.values import label
from pokertui.core.system.paths import data_folder
from pokertui.core.system.samples import sample_folder

TOURNAMENTS_VERSION = 1
_MAX_NAME_LENGTH = 60

Description = dict[str, object]


def saved_path() -> Path:
    return data_folder("tournaments.toml")


def sample_structures() -> dict[str, Description]:
    return _descriptions(sample_folder() / "payouts" / "structures.toml")


def saved_tournaments() -> dict[str, Description]:
    """Unchecked, so that a mistake in one does not hide the others."""
    return _descriptions(saved_path()) if saved_path().exists() else {}


def known_tournaments() -> dict[str, Description]:
    """The saved ones, and then the shipped ones."""
    saved = saved_tournaments()
    return saved | {name: values for name, values in sample_structures().items() if name not in saved}


def is_name(value: object) -> bool:
    """Whether text given for the payouts names a structure, and does not list prizes."""
    if not isinstance(value, str) or "\n" in value.strip() or any(mark in value for mark in ":;$€£,"):
        return False
    return value.strip()[:1].isalpha() and " 1st " not in value.lower()


def named(name: str) -> Description:
    """A saved or a shipped one, in any letter case."""
    known = {each.casefold(): values for each, values in known_tournaments().items()}
    if (wanted := label(name).casefold()) not in known:
        raise PokerError(
            f"{quoted(name)} is not a list of prizes, or the name of a structure. {nearest(wanted, known)}"
        )
    return known[wanted]


def new_name(typed: str) -> str:
    """A name to save under. It is spelled as it already is, if it differs from a saved one only in letter case."""
    if not is_name(name := label(typed)) or len(name) > _MAX_NAME_LENGTH:
        raise PokerError(
            f"a name begins with a letter, has up to {_MAX_NAME_LENGTH} characters, "
            "and has no comma, colon, semicolon or currency sign."
        )
    if name.casefold() in sample_structures():
        raise PokerError(f"{quoted(name)} is the name of a structure that ships with pokertui. Choose another.")
    return next((each for each in saved_tournaments() if each.casefold() == name.casefold()), name)


def save_tournament(name: str, values: Description | None) -> None:
    """None removes it."""
    from pokertui.core.inputs.tomledit import Verbatim, save_value  # slow to import, and seldom needed

    if values and str(values.get("payouts", "")).strip().casefold() == name.casefold():
        raise PokerError(f"the payouts are taken from {quoted(name)}, which this would replace. Choose another name.")
    saved_tournaments()  # a file that cannot be read is left alone
    save_value(saved_path(), TOURNAMENTS_VERSION, ("tournaments", Verbatim(name)), values)


def _descriptions(path: Path) -> dict[str, Description]:
    values, place = read_toml(path)
    found = Table(file_version(values, TOURNAMENTS_VERSION, place), ["tournaments"], place).raw("tournaments") or {}
    if not isinstance(found, Mapping) or not all(isinstance(each, Mapping) for each in found.values()):
        raise PokerError('expected a table for each name, such as [tournaments."Sunday"].', place=place("tournaments"))
    return {name: dict(each) for name, each in found.items()}
