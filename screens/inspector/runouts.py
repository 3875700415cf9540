"""The runouts: the line on each card that could fall, coloured by how good the card is."""

import asyncio
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.errors import PokerError
from pokertui.core.inspector.hotness import CardFigures, card_figures, sibling_views
from pokertui.core.inspector.study import Study
from pokertui.core.postflop.game.lines import Line, find_card
from pokertui.core.postflop.game.spot import STREET_NAMES
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import arrows, key
from pokertui.screens.inspector.heading import state_text
from pokertui.screens.inspector.panels import action_lines, hand_lines, player_lines
from pokertui.screens.inspector.runout_table import RunoutTable
from pokertui.screens.inspector.study_page import LINKING, StudyPage
from pokertui.screens.text.bars import mix_bar
from pokertui.screens.text.words import chips, percent, wrapped
from pokertui.screens.widgets.boxes import Across
from pokertui.screens.widgets.grids.deck import CARD_AT, Deck
from pokertui.screens.widgets.grids.grid import Grid, moved
from pokertui.screens.widgets.grids.overlay import overlay, scale
from pokertui.screens.widgets.grids.tiles import Tile
from pokertui.screens.widgets.pane import Lines, Pane


class Runouts(StudyPage):
    VIEW = "runouts"
    HELP = (
        "A card's figure is its hotness: the player's EV on that card, less the mean over the cards. The bar beneath "
        "is the strategy on that card. Choosing a card keeps the rest of the line."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *arrows("card", "Move over the cards"),
        key("select", "deal", "Deal this card"),
        key("report", "table", "The runout report: each card's figures, in a table"),
        key("flip", "range/hand", "Hotness for the range, or for the chosen hand"),
        key("player", "player", "Hotness for the other player"),
        key("switch", "turn/river", "Vary the turn, or the river"),
        key("close", "close"),
        key("find", "type a card", "Deal a card by typing it"),
        key("back", "", "Leave the page, and take back the last step"),
        *LINKING,
    ]

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._line = study.line
        if study.is_chance(study.line):
            board = study.spot.board + study.line.end.dealt
            self._line = study.line.dealing(max(set(range(52)) - set(board)), study.solution.tree)
        if not self._line.end.dealt:
            raise PokerError("No card is dealt on this line yet. Play on to the end of the street first.")
        self._index, self._player, self._for_hand = len(self._line.end.dealt) - 1, study.player, study.combo is not None
        self._views: dict[int, NodeView] = {}
        self._figures: dict[int, CardFigures] = {}
        self._progress = ""
        self._deck, self._grid = Deck(self._bar, id="deck"), Grid(id="grid")
        self._deck.cursor = CARD_AT.index(self._line.end.dealt[-1])
        self._detail = Pane(self._detail_lines, id="detail", title="")

    def body(self) -> ComposeResult:
        yield self.heading()
        yield self._deck
        with Across():
            yield self._grid
            yield self._detail
            yield Pane(self._ranking_lines, id="ranking", title="Best to worst")

    async def begin(self) -> None:
        self._begin()

    def fit(self, width: int, height: int) -> None:
        tall = 3 if height < 37 else 4 if height < 54 else 5
        self._deck.styles.height = 4 * tall + 2
        self._grid.display = (room := height - 4 * tall - 4) >= 15
        self._grid.disabled = True
        wide, _ = self._grid.resize_for(round(0.45 * width), room)
        self._grid.styles.height = "1fr"
        beside_grid = width - wide if self._grid.display else width
        self.query_one("#ranking").display = beside_grid >= 110

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "switch" or len(self._line.end.dealt) > 1

    @property
    def _card(self) -> int:
        return CARD_AT[self._deck.cursor or 0]

    @property
    def _taken(self) -> tuple[int, ...]:
        """The board's other cards, which the card being varied cannot be."""
        dealt = self._line.end.dealt
        return self.study.spot.board + dealt[: self._index] + dealt[self._index + 1 :]

    def update(self) -> None:
        colours, names = self.colours, self.study.spot.player_names
        most = max((abs(each.hotness) for each in self._figures.values()), default=0) or 1
        tiles = []
        for card in CARD_AT:
            tile = Tile("" if card in self._taken else "card")
            if each := self._figures.get(card):
                heat = colours.heat(0.5 + 0.5 * each.hotness / most, colours.thermal)
                tile = tile._replace(bands=((1, heat),), note=chips(each.hotness, 5, "+"))
            tiles.append(tile)
        self._deck.tiles = tiles
        street = STREET_NAMES[len(self.study.spot.board) + self._index + 1]
        whose = f"{names[self._player]}'s {self.study.hand_name if self._for_hand else 'range'}"
        legend = (
            scale(colours, chips(-most), chips(most, sign="+"), colours.thermal) if self._figures else self._progress
        )
        self._deck.caption(f"Each {street} for {whose}: EV against the mean", legend)
        view = self._views.get(self._card)
        self._detail.caption(Text.assemble(colours.cards([self._card]), f" {state_text(view)}" if view else ""))
        if self._grid.display:
            shown = view and overlay(colours, view, self._player if view.player is None else view.player, "strategy")
            self._grid.tiles, self._grid.cursor = shown.tiles if shown else (), self.study.cell
            self._grid.caption(shown.title if shown else "")

    def _begin(self) -> None:
        self._views, self._figures, self._progress = {}, {}, "working out each card…"
        if self.study.solution.holds(self._line.end.dealt):
            self.in_background(self._load_views)
        else:
            self._progress = "not in this small save: deal a card to solve it again"

    async def _load_views(self) -> None:
        siblings, views = sibling_views(self.study.solution, self._line, self._index), dict[int, NodeView]()
        try:
            while found := await asyncio.to_thread(next, siblings, None):
                views[found[0]] = found[1]
                if len(views) % 12 == 0:
                    self._progress = f"working out each card: {len(views)} of {52 - len(self._taken)}"
                    self.redraw()
        except PokerError as error:
            self.notify(str(error), severity="error")
        self._views, self._progress = views, "this hand is not here on any card"
        self._measure()

    def _measure(self) -> None:
        self._figures = card_figures(self._views, self._player, self.study.hand if self._for_hand else None)
        self.redraw()

    def _bar(self, card: int, width: int) -> Text | None:
        """The strategy on this card, or None if it is not known or nobody is to act."""
        if card not in self._figures or not (actions := self._views[card].actions):
            return None
        return mix_bar(self.colours, self._figures[card].frequencies, self.colours.inks(actions), width)

    def _detail_lines(self, width: int, height: int) -> Lines:
        if not (view := self._views.get(self._card)):
            yield from wrapped("On the board." if self._card in self._taken else "", width, self.colours.faint)
            return
        shares = each.frequencies if (each := self._figures.get(self._card)) else []
        if height < 8:
            left = list(action_lines(self.colours, view, shares, width - 46, (), height)) if shares else []
            right = list(player_lines(self.colours, view, 44, 3))
            for at in range(max(len(left), len(right))):
                line = left[at] if at < len(left) else Text()
                yield Text.assemble(line, " " * (width - 45 - line.cell_len), *right[at : at + 1])
            return
        yield from action_lines(self.colours, view, shares, width) if shares else ()
        yield Text()
        yield from (players := list(player_lines(self.colours, view, width, height - len(shares) - 1)))
        if (room := height - len(shares) - len(players) - 2) >= 6:
            study = self.study
            yield Text()
            yield from hand_lines(self.colours, view, self._player, study.hand, study.hand_name, width, room)

    def _ranking_lines(self, width: int, height: int) -> Lines:
        ranked = sorted(self._figures, key=lambda card: -self._figures[card].hotness)
        yield Text(f"{'':4}{'EV':>8}{'hotness':>9}{'equity':>8}  strategy", self.colours.faint)
        gap = max(len(ranked) - height + 2, 0) if len(ranked) >= height else 0
        first = (len(ranked) - gap) // 2
        for at, card in enumerate(ranked):
            if gap and first <= at < first + gap:
                if at == first:
                    yield Text(f" … {gap} more", self.colours.faint)
                continue
            each = self._figures[card]
            figures = f"{chips(each.ev, 7):>9}{chips(each.hotness, 8, '+'):>9}{percent(each.equity):>8}  "
            line = Text.assemble(" ", self.colours.cards([card]), figures, self._bar(card, width - 32) or "")
            if card == self._card:
                line.stylize_before(self.colours.chosen)
            yield line

    def action_move(self, right: int, down: int) -> None:
        self._deck.cursor = moved(self._deck.cursor or 0, right, down, Deck.ROWS)
        self.redraw()

    async def action_point(self, cell: int, twice: bool) -> None:
        self._deck.cursor = cell
        self.redraw()
        if twice:
            await self.action_select()

    async def action_pick(self, index: int) -> None:
        pass

    def action_flip(self) -> None:
        self._for_hand = not self._for_hand
        self._measure()

    def action_player(self) -> None:
        self._player = 1 - self._player
        self._measure()

    def action_switch(self) -> None:
        self._index = 1 - self._index
        self._deck.cursor = CARD_AT.index(self._line.end.dealt[self._index])
        self._begin()
        self.redraw()

    async def action_report(self) -> None:
        await self.app.switch_screen(RunoutTable(self.study, self._line, self._index))

    async def action_select(self) -> None:
        if self._card not in self._taken:
            await self._deal(self._card)

    async def action_find(self) -> None:
        read = partial(find_card, board=self._taken)
        await self.app.push_screen(Prompt("Deal a card", "A rank and a suit, such as Ah.", read, self._deal))

    async def _deal(self, card: int) -> None:
        await self.go(self.study.past_forced(self._line.swapping(self._index, card)))

    async def go(self, line: Line) -> None:
        await self.go_beneath(line)
