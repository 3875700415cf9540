"""A view of a solution, as the `pokertui open` command that returns to it."""

import shlex
from typing import NamedTuple

OVERLAYS = ("strategy", "ev", "best", "regret", "equity", "realisation", "weight")
PAGES = ("combos", "blockers", "runouts", "distribution")
VIEWS = (*OVERLAYS, *PAGES)


class Link(NamedTuple):
    file: str
    line: str = ""
    combo: str = ""
    view: str = ""
    player: str = ""  # "oop" or "ip". By default, whoever is to act
    compare: str = ""  # a second solution

    @property
    def command(self) -> str:
        flags = [word for name in self._fields[1:] if (value := getattr(self, name)) for word in (f"--{name}", value)]
        return shlex.join(["pokertui", "open", self.file, *flags])
