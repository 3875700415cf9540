"""Where pokertui keeps things on this machine."""

import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from pokertui.core.errors import PokerError


def data_folder(name: str) -> Path:
    """A folder of the user's data, which may not exist yet."""
    home = os.environ.get("POKERTUI_HOME")
    return (Path(home).expanduser().absolute() if home else _or_spare(_usual_home(), "data")) / name


def make_data_folder(name: str) -> Path:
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
    return Path(os.environ.get("NUMBA_CACHE_DIR") or _or_spare(platformdirs.user_cache_path("pokertui"), "cache"))


def spare_home_note() -> str | None:
    """What to say if the user's data is not where it usually is."""
    if os.environ.get("POKERTUI_HOME") or (home := data_folder("")) == _usual_home():
        return None
    return (
        f"{_usual_home()} cannot be written, so your files are in {home}, which the system may empty. "
        "To choose the place, set POKERTUI_HOME."
    )


def _usual_home() -> Path:
    return platformdirs.user_data_path("pokertui")


def _or_spare(usual: Path, name: str) -> Path:
    """Compiled code is loaded from the spare folder, so it is used only if no other user can have written there."""
    with suppress(OSError):
        usual.mkdir(0o700, parents=True, exist_ok=True)
        if os.access(usual, os.W_OK):
            return usual
    with suppress(OSError):
        spare = Path(tempfile.gettempdir()) / f"pokertui-{os.getuid()}"
        spare.mkdir(0o700, exist_ok=True)
        found = spare.lstat()
        if stat.S_ISDIR(found.st_mode) and found.st_uid == os.getuid() and not found.st_mode & 0o077:
            return spare / name
    return usual
