"""Which report is open, and where in it. It is remembered between runs."""

from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import Action, Line, actions_at, follow
from pokertui.core.postflop.game.spot import FLOP
from pokertui.core.postflop.game.tree import DECISION, build_tree
from pokertui.core.reports.results import Results
from pokertui.core.reports.textures import TEXTURES
from pokertui.core.system.saved_state import SavedState


class Browsing(SavedState):
    FILE: ClassVar[str] = "flops.json"

    folder: str = ""
    line: str = ""
    textures: tuple[str, ...] = ()  # that a flop must have
    grouping: str = ""
    recent: tuple[str, ...] = ()

    def check(self) -> None:
        if self.grouping not in ("", *TEXTURES):
            raise ValueError("unknown grouping")

    def only(self, kind: str, texture: str) -> "Browsing":
        """In place of any other texture of its kind. Empty is any."""
        others = [each for each in self.textures if each not in TEXTURES[kind]]
        return replace(self, textures=(*others, *[texture] * bool(texture)))


class OpenReport:
    """A report, with the betting tree that all of its flops share."""

    def __init__(self, folder: Path) -> None:
        self.results = Results(folder)
        self.spot = self.results.plan.any_spot()
        self.tree = build_tree(self.spot)
        self.street = self.tree[FLOP]

    def line(self, text: str) -> Line:
        """The root, if that is no decision on the flop."""
        with suppress(PokerError):
            line = follow(self.spot, self.tree, text)
            if not line.end.dealt and self.street.kind[line.end.node] == DECISION:
                return line
        return Line()

    def actions_after(self, line: Line) -> list[Action]:
        return actions_at(self.spot, self.street, line.end.node)

    def actor_at(self, node: int) -> str:
        return self.spot.player_names[int(self.street.player[node])]
