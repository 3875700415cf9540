"""Files as choices in a menu, while their path is being typed."""

import os
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from pokertui.screens.base.dialogs.menu import Choice


def file_choices(suffixes: Sequence[str], callback: Callable[[Path], Awaitable[object]], typed: str) -> list[Choice]:
    """The files and folders that begin with what is typed. A file whose whole name is typed may end in anything."""
    folder, slash, start = typed.rpartition("/")
    files, folders = [], []
    with suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder + slash) or ".") as found:  # noqa: PTH111
        for each in sorted((each for each in found if each.name.startswith(start)), key=lambda each: each.name):
            name = folder + slash + each.name
            if each.name.startswith(".") and not start:
                continue
            if each.is_dir():
                folders.append(Choice(f"{name}/", None, "folder"))
            elif each.name == start or each.name.lower().endswith(tuple(suffixes)):
                files.append(Choice(name, partial(callback, Path(each.path).absolute()), "file"))
    return files + folders
