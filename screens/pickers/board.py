"""The board picker."""

import random
from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.cards import Cards, card_names, parse_board
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.spot import FLOP, RIVER, STREET_NAMES
from pokertui.core.ranges.boards import check_dead
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import arrows, key
from pokertui.screens.base.page import Page
from pokertui.screens.text.palette import Ink
from pokertui.screens.widgets.grids.deck import CARD_AT, Deck
from pokertui.screens.widgets.grids.grid import moved
from pokertui.screens.widgets.grids.tiles import Tile
from pokertui.screens.widgets.pane import Lines, Pane


class BoardPicker(Page):
    HELP = "Cards are dealt in the order that you pick them: three for the flop, then the turn and the river."
    BINDINGS: ClassVar[list[BindingType]] = [
        *arrows("card", "Move over the cards"),
        key("flip", "pick", "Deal this card, or take it back"),
        key("select", "accept", "Use this board"),
        key("clear", "clear", "Take every card back"),
        key("runouts", "random", "Deal a random flop, or the next card"),
        key("close", "cancel", "Leave the board as it was"),
        key("back", "take back", "Take the last card back"),
        key("find", "type", "Type the board"),
    ]

    def __init__(self, board: Cards, accept: Callable[[str], Awaitable[None]], dead: Cards = ()) -> None:
        super().__init__()
        self._board, self._accept, self._deck = list(board[:RIVER]), accept, Deck(id="deck")
        self._dead = dead
        self._deck.cursor = CARD_AT.index(board[0]) if board else 0

    def body(self) -> ComposeResult:
        yield Pane(self._board_lines, id="board", title="Board")
        yield self._deck

    def update(self) -> None:
        streets = {card: STREET_NAMES[max(at + 1, FLOP)] for at, card in enumerate(self._board)}
        dealt = ((1, Ink(self.colours.passive, "█")),)
        self._deck.tiles = [
            Tile("card", dealt, note=streets[each]) if each in streets else Tile("" if each in self._dead else "card")
            for each in CARD_AT
        ]
        self._deck.caption("Deck")

    def _board_lines(self, width: int, height: int) -> Lines:
        count = len(self._board)
        state = f"a {STREET_NAMES[count]}" if count >= FLOP else f"pick {FLOP - count} more"
        yield Text.assemble(
            " ", self.colours.cards(self._board, "  "), ("  ··" * (RIVER - count) + f"    {state}", self.colours.faint)
        )

    def _show(self, board: Cards | list[int]) -> None:
        if len(board) > RIVER:
            raise PokerError("A board has five cards at most. Take one back first.")
        check_dead(tuple(board), self._dead)
        self._board = list(board)
        self.redraw()

    def paste(self, text: str) -> None:
        self._show(parse_board(text))

    def action_move(self, right: int, down: int) -> None:
        self._deck.cursor = moved(self._deck.cursor or 0, right, down, Deck.ROWS)
        self.redraw()

    def action_point(self, cell: int, twice: bool) -> None:
        self._deck.cursor = cell
        self.action_flip()

    def action_flip(self) -> None:
        card = CARD_AT[self._deck.cursor or 0]
        self._show([each for each in self._board if each != card] if card in self._board else [*self._board, card])

    def action_back(self) -> None:
        self._show(self._board[:-1])

    def action_clear(self) -> None:
        self._show(())

    def action_runouts(self) -> None:
        kept = self._board if len(self._board) < RIVER else []
        drawn = random.sample(
            [card for card in range(52) if card not in (*kept, *self._dead)], max(FLOP - len(kept), 1)
        )
        self._show([*kept, *sorted(drawn, reverse=True)])

    async def action_find(self) -> None:
        advice = "Three to five cards, such as Qs Jh 2h."
        await self.app.push_screen(Prompt("Board", advice, parse_board, self._show, card_names(self._board)))

    async def action_select(self) -> None:
        if len(self._board) < FLOP:
            raise PokerError(f"A board has three cards at least. {self.key('flip')} picks one.")
        await self.app.pop_screen()
        await self._accept(card_names(self._board))
