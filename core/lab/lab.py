"""The range lab's work: two ranges, a board, and the categories that each range keeps street by street."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple, Self

from pokertui.core.arrays import Doubles
from pokertui.core.cards import Cards, card_names, parse_board, parse_cards
from pokertui.core.categories.filters import HandFilter, Term, parse_filter
from pokertui.core.categories.ladder import classes_on
from pokertui.core.errors import PokerError
from pokertui.core.lab.balance import FOLD, ROLES, USUAL_BET, Colouring, role_weights
from pokertui.core.postflop.game.spot import FLOP
from pokertui.core.postflop.solution.nodes import NodeView, range_at
from pokertui.core.ranges import Range, format_range, parse_range
from pokertui.core.ranges.boards import check_dead
from pokertui.core.ranges.painting import Canvas
from pokertui.core.reports.textures import texture_names
from pokertui.core.system.saved_state import SavedState


class LastLab(SavedState):
    FILE: ClassVar[str] = "lab.json"

    ranges: tuple[str, str] = ("", "")
    names: tuple[str, str] = ("A", "B")
    board: str = ""
    dead: str = ""
    keeps: tuple[dict[str, str], dict[str, str]] = ({}, {})  # by the number of board cards: a filter
    colours: tuple[dict[str, list[tuple[str, str]]], ...] = ({}, {})  # the same: hands and their role, in order
    bet: float = USUAL_BET
    textures: str = ""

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
        self.keeps: list[dict[int, HandFilter]] = [{}, {}]  # by player, and then by street
        self.colours: list[dict[int, Colouring]] = [{}, {}]  # the same
        self.bet = USUAL_BET  # that the coloured hands make, in percent of the pot
        self.textures: tuple[str, ...] = ()  # of the flops that are counted while there is no board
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
        lab.keeps = [{int(street): parse_filter(text) for street, text in each.items()} for each in last.keeps]
        lab.colours = [
            {
                int(street): tuple(
                    (term, ROLES.index(role)) for text, role in strokes for term in parse_filter(text).terms
                )
                for street, strokes in each.items()
            }
            for each in last.colours
        ]
        if len(lab.colours) != 2 or not 0 < last.bet < 1e6:
            raise ValueError("not the colours of two ranges, with a bet")
        lab.bet, lab.textures = last.bet, texture_names(last.textures)
        return lab

    def to_saved(self) -> LastLab:
        """The lab as plain values, for saving and for undo."""
        first, second = (format_range(Range(canvas.weights)) for canvas in self.canvases)
        one, other = ({str(street): str(chosen) for street, chosen in each.items()} for each in self.keeps)
        colours = (
            {str(street): [(str(term), ROLES[role]) for term, role in strokes] for street, strokes in each.items()}
            for each in self.colours
        )
        board, dead = card_names(self.board), card_names(self.dead)
        return LastLab(
            ranges=(first, second),
            names=(self.names[0], self.names[1]),
            board=board,
            dead=dead,
            keeps=(one, other),
            colours=tuple(colours),
            bet=self.bet,
            textures=",".join(self.textures),
            source=self.source,
            first_street=self.first_street,
        )

    @property
    def canvas(self) -> Canvas:
        return self.canvases[self.player]

    @property
    def street(self) -> int:
        """With no board, the flop: every one of them."""
        return max(len(self.board), FLOP)

    @property
    def chosen(self) -> HandFilter:
        """What the range in view keeps on this street."""
        return self.keeps[self.player].get(self.street, HandFilter())

    def choose(self, chosen: HandFilter) -> None:
        self.keeps[self.player][self.street] = chosen

    def toggle(self, name: str | None) -> None:
        """Adds this category to those kept on this street, or removes it. None keeps every hand again."""
        self.choose(
            self.chosen.setting((name,), None if self.chosen.share_of((name,)) else 1) if name else HandFilter()
        )

    def shift(self, name: str, by: float) -> None:
        """Keeps more or less of a category. One that is not chosen starts from none, or from all if nothing is."""
        others = any(term.share for term in self.chosen.terms)
        share = self.chosen.share_of((name,)) or (0 if others or by > 0 else 1)
        self.choose(self.chosen.setting((name,), min(max(round(share + by, 4), 0), 1) or None))

    @property
    def colouring(self) -> Colouring:
        return self.colours[self.player].get(len(self.board), ())

    def colour(self, terms: tuple[Term, ...], role: int) -> None:
        """Gives these hands a role on this street. No terms takes every colour off."""
        if not self.board:
            raise PokerError("Hands are coloured on one board. Pick one first.")
        kept = tuple(each for each in self.colouring if terms and each[0] not in terms)
        self.colours[self.player][len(self.board)] = kept + tuple(
            (term, role) if term.share else (term._replace(share=1), FOLD) for term in terms
        )

    def roles(self) -> Doubles:
        """[role, combo]: the weights of what the range in view keeps."""
        return role_weights(self.colouring, classes_on(self.board)) * self.kept(self.player).weights

    def set_board(self, board: Cards) -> None:
        """A street's chosen categories are forgotten unless the board up to that street is unchanged.

        Those of the flop stay when it goes from no board to one, or back.
        """
        check_dead(board, self.dead, 2)
        same = [street for street in range(FLOP, len(board) + 1) if set(board[:street]) == set(self.board[:street])]
        kept = same if board and self.board else [FLOP]
        self.keeps = [{street: chosen for street, chosen in each.items() if street in kept} for each in self.keeps]
        self.colours = [{street: roles for street, roles in each.items() if street in same} for each in self.colours]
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
        self.colours, self.bet, self.textures = other.colours, other.bet, other.textures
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
        for street, chosen in self.keeps[player].items():
            if chosen and FLOP <= street <= last_filter:
                weights = weights * chosen.weights(classes_on(self.board[:street]))
        return Range(weights)
