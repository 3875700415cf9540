"""Where pokertui keeps things on this machine."""

import os
from pathlib import Path

import platformdirs

from pokertui.core.errors import PokerError


def data_folder(name: str) -> Path:
    """A folder of the user's data, which may not exist yet."""
    home = os.environ.get("POKERTUI_HOME")
    return (Path(home).expanduser().absolute() if home else platformdirs.user_data_path("pokertui")) / name


def made_data_folder(name: str) -> Path:
    """The same folder, created for its owner alone."""
    folder = data_folder(name)
    try:
        folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise PokerError(
            f"{folder}: cannot be created ({error.strerror}). Set POKERTUI_HOME to a folder that you can write."
        ) from None
    return folder


def cache_folder() -> Path:
    """For compiled kernels, which can always be made again."""
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("pokertui"))
