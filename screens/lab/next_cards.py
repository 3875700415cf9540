"""Dealing the lab's next card: the deck by equity, and what each card would make of the range."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.categories.ladder import DRAWS
from pokertui.core.categories.report import ladder_hits
from pokertui.core.errors import PokerError
from pokertui.core.lab.lab import Lab
from pokertui.core.lab.versus import next_cards
from pokertui.core.postflop.game.lines import find_card
from pokertui.core.postflop.game.spot import RIVER, STREET_NAMES
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import arrows, key
from pokertui.screens.lab.drawing import next_card_lines
from pokertui.screens.lab.lab_page import LabPage
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.categories import category_title
from pokertui.screens.text.palette import Ink
from pokertui.screens.text.words import percent, points, wrapped
from pokertui.screens.widgets.boxes import Across
from pokertui.screens.widgets.grids.deck import CARD_AT, Deck
from pokertui.screens.widgets.grids.grid import moved
from pokertui.screens.widgets.grids.overlay import scale
from pokertui.screens.widgets.grids.tiles import Tile
from pokertui.screens.widgets.pane import Lines, Pane


class NextCards(LabPage):
    HELP = (
        "A card's figure is the range's equity once it has fallen. Beneath is the ladder of what is kept, on that card."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *arrows("card", "Move over the cards"),
        key("select", "deal", "Deal this card"),
        key("find", "type a card", "Deal a card by typing it"),
        key("player", "other range"),
        key("close", "close"),
    ]

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        if len(lab.board) == RIVER:
            raise PokerError("The river is out. Take a card back first.")
        self._deck, self._detail = Deck(id="deck"), Pane(self._ladder_lines, id="detail", title="")
        self._deck.cursor = next(at for at, card in enumerate(CARD_AT) if card not in lab.board + lab.dead)

    def body(self) -> ComposeResult:
        yield self.heading()
        yield self._deck
        with Across():
            yield self._detail
            yield Pane(self._card_lines, id="cards", title="By equity")

    def fit(self, width: int, height: int) -> None:
        self._deck.styles.height = 4 * (2 if height < 32 else 4 if height < 54 else 7) + 2
        self.query_one("#cards").styles.width = 24 if width < 110 else 40

    @property
    def _card(self) -> int:
        return CARD_AT[self._deck.cursor or 0]

    def update(self) -> None:
        lab, colours, found = self.lab, self.colours, self.found
        equities, now = (
            ({}, 0.0) if isinstance(found, str) else (next_cards(found, lab.player), found.equity[lab.player])
        )
        most = max((abs(each - now) for each in equities.values()), default=0) or 1
        self._deck.tiles = [
            Tile(
                "card",
                ((1, colours.heat(0.5 + 0.5 * (equities[card] - now) / most, colours.thermal)),),
                note=percent(equities[card], 1 if equities[card] < 0.9995 else 0),
            )
            if card in equities
            else Tile("" if card in lab.board + lab.dead else "card")
            for card in CARD_AT
        ]
        title = f"Each {STREET_NAMES[len(lab.board) + 1]}"
        if equities:
            title += f": {lab.names[lab.player]}'s equity"
        self._deck.caption(title, scale(colours, points(-most), points(most), colours.thermal) if equities else "")
        self._detail.caption(Text.assemble("What is kept, on ", colours.cards([self._card])))

    def _ladder_lines(self, width: int, height: int) -> Lines:
        lab, colours, card = self.lab, self.colours, self._card
        if card in lab.board + lab.dead:
            return wrapped("This card is already out.", width, colours.faint)
        hits = ladder_hits(lab.kept(lab.player).without([card]), (*lab.board, card))
        shares = {name: hit.share for name, hit in hits.items() if hit.combos}
        across, cells = max(-(-len(shares) // height), 1), []
        for name, share in shares.items():
            room, ink = width // across - 20, Ink(colours.players[1 if name in DRAWS else 0], "█")
            bar = ink_bar(colours, share / max(shares.values()), ink, room) if room > 1 else ""
            figure = f"{percent(share):>7} " if room >= 0 else f"{percent(share, 0):>4} "
            cells.append(Text.assemble(f"{category_title(name, 11):11}", figure, bar, " "))
        rows = -(-len(cells) // across)
        return [Text().join(cells[row::rows]) for row in range(rows)]

    def _card_lines(self, width: int, height: int) -> Lines:
        if isinstance(self.found, str):
            return wrapped(self.found.capitalize(), width, self.colours.faint)
        return next_card_lines(self.colours, self.found, self.lab.player, width, height)

    def action_move(self, right: int, down: int) -> None:
        self._deck.cursor = moved(self._deck.cursor or 0, right, down, Deck.ROWS)
        self.redraw()

    async def action_point(self, cell: int, twice: bool) -> None:
        self._deck.cursor = cell
        await self.action_select() if twice else self.redraw()

    async def action_select(self) -> None:
        if self._card not in self.lab.board + self.lab.dead:
            await self._deal(self._card)

    async def action_find(self) -> None:
        read = partial(find_card, board=self.lab.board)
        await self.app.push_screen(Prompt("Deal a card", "A rank and a suit, such as Ah.", read, self._deal))

    async def _deal(self, card: int) -> None:
        self.lab.set_board((*self.lab.board, card))
        self.shell.remember()
        await self.app.pop_screen()
