"""The range lab's work: two ranges, a board, and the categories that each range keeps street by street."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple, Self

from pokertui.core.cards import Cards, card_names, parse_board, parse_cards
from pokertui.core.categories.report import category_names, hands_in
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.spot import FLOP
from pokertui.core.postflop.solution.nodes import NodeView, range_at
from pokertui.core.ranges import Range, format_range, parse_range
from pokertui.core.ranges.boards import check_dead
from pokertui.core.ranges.painting import Canvas
from pokertui.core.system.saved_state import SavedState


class LastLab(SavedState):
    FILE: ClassVar[str] = "lab.json"

    ranges: tuple[str, str] = ("", "")
    names: tuple[str, str] = ("A", "B")
    board: str = ""
    dead: str = ""
    keeps: tuple[dict[str, str], dict[str, str]] = ({}, {})  # by the number of board cards: names, with commas

    source: str = ""
    first_street: int = 0

    def check(self) -> None:
        Lab.from_saved(self)


class Stage(NamedTuple):
    """How many combos of a range, counted by weight, reach one street and go on from it."""

    street: int  # the number of board cards
    combos: float  # that arrive
    kept: float | None  # None if no categories are chosen there


class Lab:
    def __init__(self, ranges: tuple[Range, Range], names: tuple[str, str], board: Cards) -> None:
        self.canvases, self.names, self.board = [Canvas(each) for each in ranges], list(names), board
        self.dead: Cards = ()
        self.keeps: list[dict[int, frozenset[str]]] = [{}, {}]  # by player, and then by street
        self.player = 0
        self.source, self.first_street = "", 0  # the node that the ranges came from, if they did, and its street
        self._history: list[LastLab] = []

    @classmethod
    def of_node(cls, view: NodeView, player: int, name: str) -> Self:
        """A lab with both ranges as they arrive at a node. `name` says where they came from."""
        lab = cls((range_at(view, 0), range_at(view, 1)), view.spot.player_names, view.board)
        if not all(canvas.weights.any() for canvas in lab.canvases):
            raise PokerError("One of the ranges has no hands here, so there is nothing to send to the lab.")
        lab.player, lab.source, lab.first_street = player, name, len(view.board)
        return lab

    @classmethod
    def from_saved(cls, last: LastLab) -> Self:
        """The lab that a saved state describes."""
        board = parse_board(last.board) if last.board else ()
        lab = cls((parse_range(last.ranges[0]), parse_range(last.ranges[1])), last.names, board)
        lab.set_dead(parse_cards(last.dead))
        lab.source, lab.first_street = last.source, last.first_street
        lab.keeps = [{int(street): category_names(names) for street, names in each.items()} for each in last.keeps]
        return lab

    def to_saved(self) -> LastLab:
        """The lab as plain values, for saving and for undo."""
        first, second = (format_range(Range(canvas.weights)) for canvas in self.canvases)
        one, other = ({str(street): ",".join(sorted(names)) for street, names in each.items()} for each in self.keeps)
        board, dead = card_names(self.board), card_names(self.dead)
        return LastLab(
            ranges=(first, second),
            names=(self.names[0], self.names[1]),
            board=board,
            dead=dead,
            keeps=(one, other),
            source=self.source,
            first_street=self.first_street,
        )

    @property
    def canvas(self) -> Canvas:
        return self.canvases[self.player]

    @property
    def chosen(self) -> frozenset[str]:
        """The categories that the range in view keeps on this street. If it is empty, every hand is kept."""
        return self.keeps[self.player].get(len(self.board), frozenset())

    def toggle(self, name: str | None) -> None:
        """Adds this category to those kept on this street, or removes it. None keeps every hand again."""
        self.keeps[self.player][len(self.board)] = self.chosen ^ {name} if name else frozenset()

    def set_board(self, board: Cards) -> None:
        """A street's chosen categories are forgotten unless the board up to that street is unchanged."""
        check_dead(board, self.dead, 2)
        same = [street for street in range(FLOP, len(board) + 1) if set(board[:street]) == set(self.board[:street])]
        self.keeps = [{street: names for street, names in each.items() if street in same} for each in self.keeps]
        self.board = board
        if self.first_street not in same:
            self.source, self.first_street = "", 0

    def set_dead(self, dead: Cards) -> None:
        check_dead(self.board, dead, 2)
        self.dead = dead

    def take(self, other: "Lab") -> None:
        """Takes over another lab's ranges, cards and categories. The undo history and the player in view stay."""
        for mine, theirs in zip(self.canvases, other.canvases, strict=True):
            mine.weights = theirs.weights
        self.names, self.board, self.dead, self.keeps = other.names, other.board, other.dead, other.keeps
        self.source, self.first_street = other.source, other.first_street

    def checkpoint(self) -> None:
        """Records the present state for undo, unless it is the last one recorded."""
        now = self.to_saved()
        if not self._history or now != self._history[-1]:
            self._history.append(now)

    def undo(self) -> None:
        self.checkpoint()
        if len(self._history) > 1:
            self._history.pop()
            self.take(Lab.from_saved(self._history[-1]))

    def arriving(self, player: int) -> Range:
        """The range that reaches this street: what earlier streets kept, less what the board and dead cards block."""
        return self._filtered(player, len(self.board), len(self.board) - 1)

    def kept(self, player: int) -> Range:
        """The part of the arriving range that is in this street's chosen categories, or all of it if none are."""
        return self._filtered(player, len(self.board), len(self.board))

    def stages(self, player: int) -> Iterator[Stage]:
        """One for each street, from the flop (or the street that the ranges came from) to the present one."""
        for street in range(max(FLOP, self.first_street), len(self.board) + 1):
            before, after = (float(self._filtered(player, street, last).weights.sum()) for last in (street - 1, street))
            yield Stage(street, before, after if self.keeps[player].get(street) else None)

    def _filtered(self, player: int, cards: int, last_filter: int) -> Range:
        """The range live on the first `cards` board cards, cut to the categories kept up to street `last_filter`."""
        weights = Range(self.canvases[player].weights).without(self.board[:cards] + self.dead).weights
        for street, names in self.keeps[player].items():
            if names and FLOP <= street <= last_filter:
                weights = weights * hands_in(names, self.board[:street])
        return Range(weights)
