"""Where pokertui keeps things on this machine."""

import errno
import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from pokertui.core.errors import PokerError


def data_folder(name: str) -> Path:
    """A folder of the user's data, which may not exist yet. It is never in a place that the system may empty."""
    home = os.environ.get("POKERTUI_HOME")
    return (Path(home).expanduser().absolute() if home else platformdirs.user_data_path("pokertui")) / name


def make_data_folder(name: str) -> Path:
    """The same folder, created for its owner alone. An error if nothing can be stored in it."""
    folder = data_folder(name)
    try:
        data_folder("").mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    except OSError as error:
        raise PokerError(
            f"{folder}: cannot be written ({error.strerror}), so nothing can be stored. "
            "Set POKERTUI_HOME to a lasting folder that you can write."
        ) from None
    return folder


def cache_folder() -> Path:
    """For compiled kernels, which can always be made again."""
    return Path(os.environ.get("NUMBA_CACHE_DIR") or _or_spare(platformdirs.user_cache_path("pokertui")))


def home_trouble() -> str | None:
    """Why nothing can be stored in the data folder, or None if it can."""
    try:
        make_data_folder("")
    except PokerError as error:
        return str(error)
    return None


def _or_spare(usual: Path) -> Path:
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
            return spare / "cache"
    return usual
