"""Other solvers' spot files, told by their contents."""

import re
from collections.abc import Callable

from pokertui.core.postflop.spotfile.imports import pio, texas
from pokertui.core.postflop.spotfile.imports.conversion import Conversion

_ASSIGNMENT = re.compile(r"^[ \t]*[\w.-]++[ \t]*=", re.MULTILINE)  # a spot file may quote their lines in comments


def converter_for(text: str) -> Callable[[str, str], Conversion] | None:
    """A function of the text and its file's name. PioSOLVER is tried first, since its scripts also have `set_board`."""
    if _ASSIGNMENT.search(text):
        return None
    return pio.convert if pio.MARK.search(text) else texas.convert if texas.MARK.search(text) else None
