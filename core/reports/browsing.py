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
        """A copy that filters by this texture, in place of any other of its kind. An empty one allows any."""
        textures = [each for each in self.textures if each not in TEXTURES[kind]]
        if texture:
            textures.append(texture)
        return replace(self, textures=tuple(textures))


class OpenReport:
    """A report, with the betting tree that all of its flops share."""

    def __init__(self, folder: Path) -> None:
        self.results = Results(folder)
        self.spot = self.results.plan.any_spot()
        self.tree = build_tree(self.spot)
        self.street = self.tree[FLOP]

    def line(self, text: str) -> Line:
        """The line that the text names, or the root if it does not lead to a decision on the flop."""
        with suppress(PokerError):
            line = follow(self.spot, self.tree, text)
            if not line.end.dealt and self.street.kind[line.end.node] == DECISION:
                return line
        return Line()

    def actions_after(self, line: Line) -> list[Action]:
        return actions_at(self.spot, self.street, line.end.node)

    def actor_at(self, node: int) -> str:
        """The name of the player to act at this node."""
        return self.spot.player_names[int(self.street.player[node])]
