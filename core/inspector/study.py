"""An open solution, and where in it the player is looking."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.cards import COMBO_COUNT, combo_name
from pokertui.core.categories.ladder import RUNGS
from pokertui.core.categories.report import category_names, hands_in
from pokertui.core.categories.suit_patterns import SUIT_PATTERNS, suit_pattern
from pokertui.core.errors import Message, Option, PokerError, errors_at
from pokertui.core.inspector.links import OVERLAYS, Link
from pokertui.core.inspector.overlays import restricted
from pokertui.core.postflop.game.lines import Action, Line, actions_at, follow, line_words
from pokertui.core.postflop.game.spot import OOP
from pokertui.core.postflop.game.tree import CHANCE
from pokertui.core.postflop.solution.files import find_solution, open_solution
from pokertui.core.postflop.solution.library import spot_name
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import NodeView, view_at
from pokertui.core.postflop.spotfile.sizings import SEATS
from pokertui.core.ranges.choosing import chosen_hands
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF, cell_combos


class NotSavedError(PokerError):
    """The line goes past what a small save holds. `start` is where it has to be solved again from."""

    def __init__(self, start: NodeView) -> None:
        super().__init__(f"this small save does not hold the play after {start.line}.")
        self.start = start


class Study:
    def __init__(self, solution: Solution) -> None:
        assert solution.path
        self.solution, self.spot, self.path = solution, solution.spot, solution.path.absolute()
        self.overlay = OVERLAYS[0]
        self.side: int | None = None  # whose range is shown, if not that of the player to act
        self.combo: int | None = None  # one combo of the cell, once it has been singled out
        self.only: frozenset[str] = frozenset()  # the categories that are shown, or none for all
        self.suits = ""  # the suit pattern that is shown, if not every one
        self._shown: tuple[object, NodeView] | None = None
        self._re_solves: dict[str, Solution] = {}  # by the line that they start after
        self.line, self.view = Line(), self.node(Line())
        self.cell = int(CELL_OF[self.spot.combos[self.player]].min())

    @property
    def name(self) -> str:
        return spot_name(self.path)

    @property
    def player(self) -> int:
        """Whose range is shown. Between streets and at the end, it is whoever acted last."""
        for player in (self.side, self.view.player):
            if player is not None:
                return player
        return self.actor_of(len(self.line.steps) - 1)

    @property
    def shown(self) -> NodeView:
        """The node, with the range in view cut down to the chosen categories and suits."""
        if not self.is_filtered:
            return self.view
        asked = self.view, self.player, self.only, self.suits
        if not self._shown or self._shown[0] != asked:
            self._shown = asked, restricted(self.view, self.player, self.filtered())
        return self._shown[1]

    @property
    def is_filtered(self) -> bool:
        return bool(self.only or self.suits)

    def filtered(self, names: Collection[str] | None = None) -> Bools:
        """[combo]: those of the chosen suits that are in these categories, or by default in the chosen ones."""
        hands = hands_in((self.only or RUNGS) if names is None else names, self.view.board)
        return hands & SUIT_PATTERNS[self.suits] if self.suits else hands

    @property
    def hand(self) -> Bools:
        """[combo]: a mask of the selected combo, or of the whole selected cell if no combo is singled out."""
        return cell_combos(self.cell) if self.combo is None else np.arange(COMBO_COUNT) == self.combo

    @property
    def hand_name(self) -> str:
        return CELL_NAMES[self.cell] if self.combo is None else combo_name(self.combo)

    def point_at(self, cell: int, combo: int | None = None) -> None:
        self.cell, self.combo = cell, combo

    def select_shown_cell(self) -> None:
        """If the selected cell has none of the hands that are shown, selects the first cell that has some."""
        cells = CELL_OF[self.view.spot.combos[self.player][self.shown.ranges[self.player].present]]
        if len(cells) and self.cell not in cells:
            self.point_at(int(cells.min()))

    def find_hand(self, text: str) -> None:
        """Selects the first cell that the text names, and singles out the combo if it names exactly one."""
        combos = np.flatnonzero(chosen_hands(text))
        self.point_at(int(CELL_OF[combos].min()), int(combos[0]) if len(combos) == 1 else None)

    def actor_of(self, step: int) -> int:
        """The player who acted at this step, or last before it if the step is a card. OOP if nobody has acted."""
        places = [place for place, taken in self.line.steps[: step + 1] if isinstance(taken, Action)]
        return int(self.solution.street(places[-1].dealt).player[places[-1].node]) if places else OOP

    def follow(self, text: str) -> Line:
        return follow(self.spot, self.solution.tree, text)

    def actions_after(self, line: Line) -> list[Action]:
        return actions_at(self.spot, self.solution.street(line.end.dealt), line.end.node)

    def is_chance(self, line: Line) -> bool:
        """Whether a card is dealt next at the end of this line."""
        return bool(self.solution.street(line.end.dealt).kind[line.end.node] == CHANCE)

    def playing(self, index: int) -> Line:
        """The line after one of the actions here."""
        return self.line.playing(self.actions_after(self.line)[index])

    def past_forced(self, line: Line) -> Line:
        """The line, on past any decision that has one action, such as a check where the tree has no bet."""
        while len(actions := self.actions_after(line)) == 1:
            line = line.playing(actions[0])
        return line

    @property
    def first_decision(self) -> Line:
        """The line to the first real decision, or the root if the first street has none."""
        return line if self.actions_after(line := self.past_forced(Line())) else Line()

    def stepping_back(self) -> Line:
        """The line back to its last real decision, or to its last card."""
        line = self.line.cut(-1)
        while line.steps and len(self.actions_after(line)) == 1:
            line = line.cut(-1)
        return self.line if len(self.actions_after(line)) == 1 else line

    def stepping(self, by: int) -> Line:
        """The line with the next lower (1) or higher (-1) card in place of its last one."""
        if not (dealt := self.line.end.dealt):
            raise PokerError("No card has been dealt on this line yet. Play on to the end of the street first.")
        cards = [card for card in range(51, -1, -1) if card not in self.spot.board + dealt[:-1]]
        return self.line.swapping(len(dealt) - 1, cards[(cards.index(dealt[-1]) + by) % len(cards)])

    def check_saved(self, line: Line) -> None:
        """Raises `NotSavedError` if neither the save nor a re-solve holds this line."""
        if not self.solution.holds(line.end.dealt):
            self.locate(line)

    def locate(self, line: Line) -> NodeView:
        """The node at the end of the line, before its EVs and equities are calculated. It may raise `NotSavedError`."""
        if self.solution.holds(line.end.dealt):
            return view_at(self.solution, line)
        start = view_at(self.solution, line.through(self.solution.header.kept + 1 - len(self.spot.board)))
        if not (re_solve := self._re_solves.get(str(start.line))):
            raise NotSavedError(start)
        rest = follow(re_solve.spot, re_solve.tree, ",".join(line.words[len(start.line.steps) :]))
        return view_at(re_solve, rest, origin=start)

    def node(self, line: Line) -> NodeView:
        """The node with its figures calculated. It may be slow, but changes nothing, so it is safe in a thread."""
        return self.locate(line).worked_out()

    def arrive(self, line: Line, view: NodeView) -> None:
        self.line, self.view = line, view

    def go_to_played(self) -> None:
        """Follows the line of the played hand that the spot came from, as far as the tree and the save allow."""
        table, line = self.spot.table, Line()
        with suppress(PokerError):
            for word in line_words(table.line or ""):
                if not self.solution.holds((longer := self.follow(f"{line},{word}")).end.dealt):
                    break
                line = longer
        if line.steps:
            self.arrive(line, self.node(line))
            self.select_shown_cell()
        with suppress(PokerError):
            if table.hand:
                self.find_hand(table.hand)

    def adopt(self, start: NodeView, again: Solution) -> None:
        """Keeps a re-solve, so that lines past `start`, which the save does not hold, are read from it."""
        self._re_solves[str(start.line)] = again

    def link(self, page: str = "", compare: Path | None = None) -> Link:
        view, side = page or self.overlay, "" if self.side is None else SEATS[self.side]
        only = ",".join(sorted(self.only))
        return Link(str(self.path), str(self.line), self.hand_name, view, side, str(compare or ""), only, self.suits)


def open_study(link: Link) -> Study:
    """The link's solution, at its view. A line past the end of a small save stops at the last node that is stored."""
    study = Study(open_solution(find_solution(link.file)))
    with errors_at(Message(f"{link.file}, ", Option("line", "the line"))):
        line = study.follow(link.line)
    study.side = SEATS.index(link.player) if link.player in SEATS else None
    while not study.solution.holds(line.end.dealt):
        line = line.cut(-1)
    study.arrive(line, study.node(line))
    study.overlay = link.view if link.view in OVERLAYS else study.overlay
    with errors_at(Option("only", "the categories")):
        study.only = category_names(link.only)
    with errors_at(Option("suits", "the suits")):
        study.suits = suit_pattern(link.suits)
    if link.combo:
        with errors_at(Option("combo", "the hand")):
            study.find_hand(link.combo)
    else:
        study.select_shown_cell()
    return study
