"""Which report is open, and where in it. It is remembered between runs."""

from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import Action, Line, actions_at, follow_on_any_cards, line_words
from pokertui.core.postflop.game.tree import DECISION, Street, build_tree
from pokertui.core.reports.results import Results
from pokertui.core.reports.survey.files import SurveyReader
from pokertui.core.reports.textures import TEXTURES
from pokertui.core.system.saved_state import SavedState

BY_CATEGORY, BY_HAND, BY_CARD = BREAKDOWNS = ("category", "hand", "card")
GROUPINGS = ("", *TEXTURES, *BREAKDOWNS)  # the first is a row for each flop


class Browsing(SavedState):
    FILE: ClassVar[str] = "flops.json"

    folder: str = ""
    line: str = ""
    textures: tuple[str, ...] = ()  # a flop must have one of each kind among them
    grouping: str = ""
    recent: tuple[str, ...] = ()
    other: str = ""  # the folder of a report to compare with

    def check(self) -> None:
        if self.grouping not in GROUPINGS:
            raise ValueError("unknown grouping")

    def only(self, kind: str, texture: str) -> "Browsing":
        """A copy that filters by this texture, in place of any other of its kind."""
        return replace(self, textures=(*(each for each in self.textures if each not in TEXTURES[kind]), texture))


class OpenReport:
    """A report, with the betting tree that all of its flops share. The cards in its lines stand for any."""

    def __init__(self, folder: Path) -> None:
        self.results = Results(folder)
        self.spot = self.results.plan.any_spot()
        self.tree = build_tree(self.spot)
        self.surveys = SurveyReader(folder, self.tree)

    def follow(self, text: str) -> Line:
        """The decision that a line leads to. It has `*` for each card."""
        line = follow_on_any_cards(self.spot, self.tree, text)
        if any(word != "*" for word, step in zip(line_words(text), line.on_any_cards, strict=True) if step == "*"):
            raise PokerError(f"a report adds up all turns and rivers. Write * for each: {line_text(line)}")
        if self.street_of(line).kind[line.end.node] != DECISION:
            advice = "End it where a player is to act" + (
                ", or add * for the card." if len(line.end.dealt) < 2 else "."
            )
            raise PokerError(f"nobody acts at the end of this line. {advice}")
        return line

    def line(self, text: str) -> Line:
        """The same, or the root if the text names no decision."""
        with suppress(PokerError):
            return self.follow(text)
        return Line()

    def street_of(self, line: Line) -> Street:
        return self.tree[len(self.spot.board + line.end.dealt)]

    def actions_after(self, line: Line) -> list[Action]:
        return actions_at(self.spot, self.street_of(line), line.end.node)

    def actor_after(self, line: Line) -> int:
        return int(self.street_of(line).player[line.end.node])


def line_text(line: Line) -> str:
    return ",".join(line.on_any_cards)
