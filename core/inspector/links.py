"""A view of a solution, as the `pokertui open` command that returns to it."""

import shlex
from typing import NamedTuple

OVERLAYS = ("strategy", "ev", "best", "regret", "equity", "realisation", "weight")
PAGES = ("combos", "blockers", "runouts", "distribution", "categories")
VIEWS = (*OVERLAYS, *PAGES)
# What the command line calls each section or page of the app, and the id of its key.
PAGE_NAMES = {
    **{"inspector": "inspector", "editor": "editor", "solves": "solves", "ranges": "lab", "preflop": "preflop"},
    **{"pushfold": "pushfold", "icm": "payouts", "trainer": "trainer", "review": "leaks", "flops": "flops"},
    **{"settings": "settings", "tour": "tour"},
}


class Link(NamedTuple):
    file: str
    line: str = ""
    combo: str = ""
    view: str = ""
    player: str = ""  # "oop" or "ip". By default, whoever is to act
    compare: str = ""  # a second solution
    only: str = ""  # categories, with commas
    suits: str = ""  # a suit pattern

    @property
    def command(self) -> str:
        flags = [word for name in self._fields[1:] if (value := getattr(self, name)) for word in (f"--{name}", value)]
        return shlex.join(["pokertui", "open", self.file, *flags])


def wrapped_command(command: str, width: int) -> list[str]:
    """The command broken into lines that fit `width`, with backslashes so that a shell reads it unchanged."""
    lines, rest = [], command
    while len(rest) > width:
        end = rest.rfind(" --", 0, width - 1) + 1 or width - 2
        while (quote := _open_quote(rest[:end])) == '"':
            end -= 1
        lines.append(f"{rest[:end]}{quote}\\")
        rest = quote + rest[end:]
    return [*lines, rest]


def _open_quote(text: str) -> str:
    """The quote mark that is still open at the end of the text, or an empty string."""
    quote = ""
    for letter in text:
        if letter == quote:
            quote = ""
        elif not quote and letter in "'\"":
            quote = letter
    return quote
