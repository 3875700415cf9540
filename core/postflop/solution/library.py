"""The folder where solutions go by default, as NAME@TIME.solution. Shell completion reads it, so it needs no numpy."""

from datetime import datetime
from pathlib import Path

from pokertui.core.system.paths import data_folder, make_data_folder

_FOLDER, _SUFFIX = "solutions", ".solution"


def in_library(path: Path) -> bool:
    return path.parent == data_folder(_FOLDER)


def new_library_file(name: str) -> Path:
    return make_data_folder(_FOLDER) / f"{name}@{datetime.now():%Y%m%d-%H%M%S-%f}{_SUFFIX}"


def library_files(or_beside: str = "") -> list[Path]:
    """Newest first. One that is not written yet counts, if there is a file of its name plus `or_beside`."""
    folder = data_folder(_FOLDER)
    found = [*folder.glob(f"*{_SUFFIX}"), *folder.glob(f"*{_SUFFIX}{or_beside}")]
    saved = {each.with_name(each.name.removesuffix(or_beside)) for each in found}
    return sorted(saved, key=lambda path: path.stem.rpartition("@")[2], reverse=True)


def spot_name(path: Path) -> str:
    """A library file's name, less its time and its suffix."""
    return path.stem.rpartition("@")[0] or path.stem
