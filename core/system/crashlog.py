"""The record of a failure that is the program's own."""

import os
import platform
import shlex
import sys
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.system.paths import make_data_folder


def write_crash_log(error: BaseException) -> Path | None:
    """Among the user's data, or else in the temporary folder. None if neither can be written."""
    versions = ", ".join(f"{name} {version(name)}" for name in ("pokertui", "textual", "numpy", "numba"))
    head = [shlex.join(sys.argv), versions, f"Python {platform.python_version()} on {platform.platform()}", ""]
    text = "\n".join([*head, "".join(traceback.format_exception(error))])
    for folder in (lambda: make_data_folder("logs"), lambda: None):
        with suppress(OSError, PokerError):
            handle, name = tempfile.mkstemp(".log", f"pokertui-crash-{datetime.now():%Y%m%d-%H%M%S}-", folder())
            with os.fdopen(handle, "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write(text)
            return Path(name)
    return None
