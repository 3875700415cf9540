"""The range lab's main page: the grid and the ladder."""

from functools import partial
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.arrays import Doubles
from pokertui.core.cards import COMBO_COUNT, card_names, parse_cards
from pokertui.core.categories.filters import Term
from pokertui.core.errors import PokerError
from pokertui.core.lab.balance import BLUFF, ROLES, balance_of
from pokertui.core.lab.hits import EVERY_CLASS
from pokertui.core.lab.lab import Lab
from pokertui.core.lab.versus import equity_of, next_cards
from pokertui.core.postflop.game.spot import FLOP
from pokertui.core.ranges import Range, format_range, parse_range
from pokertui.core.ranges.classes import CELL_NAMES, cell_combos
from pokertui.core.ranges.formatting import format_on_board
from pokertui.core.ranges.painting import and_better
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import arrows, digits, key
from pokertui.screens.lab.curves import LabCurves, plot_lab
from pokertui.screens.lab.drawing import (
    chance_tiles,
    combo_lines,
    equity_tiles,
    highlighted_tiles,
    likeliest_text,
    next_card_lines,
    role_inks,
    role_tiles,
)
from pokertui.screens.lab.lab_page import LabPage
from pokertui.screens.lab.ladder import WHOLE, Ladder
from pokertui.screens.lab.next_cards import NextCards
from pokertui.screens.lab.questions import choose_colours, drop_hands, type_filter
from pokertui.screens.pickers.board import BoardPicker
from pokertui.screens.pickers.painter import Painter
from pokertui.screens.pickers.range_menu import choose_range, offer_ranges, offer_to_save
from pokertui.screens.pickers.textures import texture_menu
from pokertui.screens.text.balance import balance_lines
from pokertui.screens.text.categories import category_title, filter_text
from pokertui.screens.text.words import clipped, combos_text, fitted, percent, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.grids.grid import Grid, moved
from pokertui.screens.widgets.grids.overlay import scale, swatch
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.plots.side_plot import SidePlot


class RangeLab(LabPage):
    HELP = (
        "Each combo is on one rung of the ladder, and has one draw at most. Moving over a category lights its hands. "
        "Keep some categories and deal the next card, and only those hands go on. Equity is between what the two "
        "ranges keep. With no board, it counts exactly over all flops. Colour hands as value and bluffs to see their "
        "balance. Pasting replaces the range."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("switch", "grid/ladder", "Move in the ladder, or paint in the grid"),
        key("flip", "keep", "Keep this category, or drop it again", "keep"),
        key("flip", "paint", "Paint this hand, or erase it", "paint"),
        key("board", "board", "Pick or type the board"),
        key("runouts", "next card", "Deal the next card, and see the best and the worst"),
        key("player", "other range"),
        *(
            key(
                f"pick_{role + 1}",
                "value/bluff/fold",
                "Colour this category as value, a bluff or a fold",
                f"colour({role})",
            )
            for role in range(3)
        ),
        key("filters", "textures", "With no board: count only the flops of some textures"),
        key("mix", "filter", "Type what goes on: combined categories, parts of them, and dropped combos"),
        key("view", "equity", "Show each hand's equity, or the range again"),
        key("find", "type", "Type the range, in any notation"),
        key("presets", "ranges", "Take a saved or a preset range"),
        key("save", "save", "Save the range by name"),
        key("distribution", "curves", "The two equity curves"),
        key("back", "", "Take the last street back. With no board, all flops are counted"),
        key("more", "", "Keep a quarter more, or less, of this category", "shift(0.25)"),
        key("less", "", "Keep a quarter more, or less, of this category", "shift(-0.25)"),
        key("delete", "", "Drop single combos from what goes on"),
        key("categories", "", "Colour any hands as value, bluffs or folds, and set the bet"),
        key("select", "", "Paint the range in the painter, which has single combos too"),
        key("fill", "", "Paint this hand and those with a better kicker"),
        *digits("", "A brush of 10% to 90%; the same key again is 100%"),
        key("dead"),
        key("copy", "", "Copy the range, what it keeps, or this category"),
        key("undo", "", "Undo the last change"),
        key("clear", "", "Erase the range"),
        *arrows("", "Move in the ladder or the grid"),
    ]

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._grid, self._other, self._ladder = Grid(id="grid"), Grid(id="other"), Ladder(self, self.redraw)
        self._detail = Pane(self._detail_lines, id="detail", title="")
        self._cards = Pane(self._card_lines, id="cards", title="Next cards", depends_on=self._cards_state)
        self._combos = Pane(self._combo_lines, id="combos", title="")
        self._plot = SidePlot("Equity by percentile", lambda plot: plot_lab(plot, self.colours, self.found))
        self._kept = lab.to_saved()
        self._cell, self._is_painting, self._shows_equity = 0, False, False

    def body(self) -> ComposeResult:
        yield self.heading()
        with Across():
            with Down(id="left"):
                yield self._grid
                with Across():
                    yield self._detail
                    yield self._plot
            with Down():
                yield self._ladder
                yield self._combos
                with Across(id="extras"):
                    yield self._other
                    yield self._cards

    def fit(self, width: int, height: int) -> None:
        wide, tall = self._grid.resize_for(round(0.675 * width), height - 7)
        self.query_one("#left").styles.width = wide
        self._other.resize_for(0, 0)
        self._other.disabled, self._other.display = True, height >= 42 and width - wide >= 76
        extras = self.query_one("#extras")
        extras.display, extras.styles.height = height >= 32, 15 if height >= 42 else height - 25
        self._combos.display = height >= 50 and width - wide >= 40
        self._combos.styles.height = height - 38
        self._plot.display = height - tall >= 14 and wide >= 100

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        painting = self._is_painting
        can = {"keep": not painting, "shift": not painting, "colour": not painting and bool(self.lab.board)}
        can |= {"paint": painting, "fill": painting, "pick": painting, "filters": not self.lab.board}
        return can.get(action, True)

    def take(self, lab: Lab) -> None:
        self.lab.checkpoint()
        self.lab.take(lab)
        self.lab.player = lab.player
        self.changed()
        self.notify(f"{self.key('undo')} brings back what was in the lab.")

    def keep(self) -> None:
        if (now := self.lab.to_saved()) != self._kept:
            now.keep()
            self._kept = now

    def _cards_state(self) -> object:
        return id(self.found), self.lab.player

    @property
    def _highlighted(self) -> str | None:
        """The category under the ladder's cursor. None while painting, or for the whole range."""
        return None if self._is_painting or self._ladder.current == WHOLE else self._ladder.current

    def update(self) -> None:
        self._ladder.refill()
        self._fill_grid(self._grid, self.lab.player)
        if self._other.display:
            self._fill_grid(self._other, 1 - self.lab.player)
        self._grid.cursor = self._cell if self._is_painting else None
        self._grid.set_class(self._is_painting, "-lit", update=False)
        self._ladder.set_class(not self._is_painting, "-lit", update=False)
        self._ladder.caption("Ladder", f"{flops.flops:,} flops [exact]" if (flops := self._ladder.flops) else "")
        self._detail.caption(self._detail_title())
        self._plot.later()

    def _fill_grid(self, grid: Grid, player: int) -> None:
        lab, colours, found = self.lab, self.colours, self.found
        gone, name, colour = lab.board + lab.dead, lab.names[player], colours.players[player]
        if self._shows_equity and not isinstance(found, str):
            grid.tiles = equity_tiles(colours, found, player)
            grid.caption(f"{name} · Equity", scale(colours, "0%", "100%", colours.ramp))
        elif self._ladder.flops and (self._highlighted or lab.chosen) and grid is self._grid:
            grid.tiles, most = chance_tiles(colours, lab.arriving(player), self._listed, gone)
            subject = category_title(self._highlighted) if self._highlighted else "What the flop keeps"
            grid.caption(f"{name} · {subject}, how often", scale(colours, "0%", percent(most), colours.thermal))
        elif self._highlighted and grid is self._grid:
            grid.tiles = highlighted_tiles(colours, lab.arriving(player), self._listed, gone, colour)
            grid.caption(f"{name} · {category_title(self._highlighted)}")
        elif lab.colouring and grid is self._grid:
            grid.tiles = role_tiles(colours, lab.roles(), gone)
            keys = (
                Text.assemble(swatch(colours, ink), f" {role}")
                for ink, role in zip(role_inks(colours), ROLES, strict=True)
            )
            grid.caption(f"{name} · Value and bluffs", Text(" ").join(keys))
        else:
            whole, kept = (Range(lab.canvases[player].weights).without(gone), lab.kept(player))
            grid.tiles = highlighted_tiles(colours, whole, kept, gone, colour if colours.coloured else colours.held)
            legend = [f"brush {lab.canvas.brush}%"] if self._is_painting and grid is self._grid else []
            if kept != whole:
                legend.append("grey is not kept")
            grid.caption(f"{name} · Range", "  ".join(legend))

    def _detail_title(self) -> Text:
        if self._is_painting:
            title, hands, facts = CELL_NAMES[self._cell], self._pointed_at, ""
        else:
            whole, hands = "What goes on" if self.lab.chosen else "The range", self._listed.weights
            title, facts = (
                category_title(self._highlighted) if self._highlighted else whole,
                f"  {combos_text(hands.sum())} combos",
            )
            if self._ladder.flops and (self._highlighted or self.lab.chosen):
                share = (
                    self._ladder.shares[self._highlighted]
                    if self._highlighted
                    else self._ladder.flops.share(self.lab.chosen.weights(EVERY_CLASS))
                )
                return Text.assemble(title, (f"  on {percent(share, 2)} of flops", "not bold"))
        if not isinstance(self.found, str):
            facts += f"  equity {percent(equity_of(self.found, self.lab.player, hands))}"
        return Text.assemble(title, (facts, "not bold"))

    @property
    def _pointed_at(self) -> Doubles:
        """[combo]: the weights of the cursor's hand in the range, or if it has none, 1 for each of its combos."""
        cell = cell_combos(self._cell)
        held = self.lab.arriving(self.lab.player).weights * cell
        return held if held.any() else cell.astype(np.float64)

    def _combo_lines(self, width: int, height: int) -> Lines:
        """As many as fit, by equity if there is any."""
        weights, found = self._pointed_at if self._is_painting else self._listed.weights, self.found
        combos = np.flatnonzero(weights * self.lab.arriving(self.lab.player).weights)[::-1]
        if not isinstance(found, str):
            combos = combos[np.argsort(-found.by_combo[self.lab.player, combos], kind="stable")]
        room = height * (width // 38)
        self._combos.caption("Combos", f"the first {room} of {len(combos)}" if len(combos) > room else "")
        return combo_lines(self.colours, self.lab, found, combos[:room].tolist(), width, height)

    @property
    def _listed(self) -> Range:
        """The hands of the highlighted category, or else all that the range keeps."""
        return self._ladder.hands(self._highlighted) if self._highlighted else self._kept_now

    @property
    def _kept_now(self) -> Range:
        """With no board, each hand counts by how often the flop's filter keeps it."""
        kept, flops = self.lab.kept(self.lab.player), self._ladder.flops
        return Range(kept.weights * flops.chances(self.lab.chosen)) if flops and self.lab.chosen else kept

    def _detail_lines(self, width: int, height: int) -> Lines:
        lab = self.lab
        if self._is_painting:
            combos = np.flatnonzero(lab.arriving(lab.player).weights * cell_combos(self._cell))[::-1].tolist()
            lines = list(combo_lines(self.colours, lab, self.found, combos, width, height))
            return lines or wrapped(f"Not in the range here. {self.key('flip')} paints it.", width, self.colours.faint)
        if lab.colouring:
            roles, found = lab.roles(), self.found
            equity = np.nan if isinstance(found, str) else equity_of(found, lab.player, roles[BLUFF])
            return [fitted(line, width) for line in balance_lines(balance_of(roles, lab.bet, equity))]
        if not self._highlighted and lab.chosen:
            return clipped(f"Kept: {filter_text(lab.chosen)}", width, height, self.colours.faint)
        if self._ladder.flops and self._highlighted:
            return clipped(likeliest_text(lab.arriving(lab.player), self._listed), width, height, self.colours.faint)
        rounded = Range(np.array([float(f"{weight:.2g}") for weight in self._listed.weights.tolist()]))
        return clipped(
            format_on_board(rounded, lab.board + lab.dead).replace(",", ", "), width, height, self.colours.faint
        )

    def _card_lines(self, width: int, height: int) -> Lines:
        if isinstance(self.found, str) or not next_cards(self.found, 0):
            return wrapped("These need two ranges, on a flop or a turn.", width, self.colours.faint)
        return next_card_lines(self.colours, self.found, self.lab.player, width, height)

    async def _replace(self, hands: Range) -> None:
        self.lab.canvas.replace(hands.weights)
        self.changed()
        for note in hands.notes:
            self.notify(note)

    def paste(self, text: str) -> None:
        self.shell.soon(partial(self._replace, parse_range(text)))

    def action_move(self, right: int, down: int) -> None:
        if self._is_painting:
            self._cell = moved(self._cell, right, down)
        elif down:
            self._ladder.move(down)
            return
        self._is_painting = True
        self.redraw()

    def action_point(self, cell: int, twice: bool) -> None:
        self._cell, self._is_painting = cell, True
        self.action_paint() if twice else self.redraw()

    def action_switch(self) -> None:
        self._is_painting = not self._is_painting
        self.redraw()

    def action_keep(self) -> None:
        if self._ladder.current:
            self.lab.toggle(self._highlighted)
            self.changed()

    def action_shift(self, by: float) -> None:
        if name := self._highlighted:
            self.lab.shift(name, by)
            self.changed()

    def action_colour(self, role: int) -> None:
        if self._ladder.current:
            names = [self._highlighted] if self._highlighted else ["suited", "offsuit"]
            self.lab.colour(tuple(Term((name,)) for name in names), role)
            self.changed()

    async def action_mix(self) -> None:
        await type_filter(self)

    async def action_delete(self) -> None:
        await drop_hands(self, CELL_NAMES[self._cell] if self._is_painting else "")

    async def action_categories(self) -> None:
        await choose_colours(
            self, CELL_NAMES[self._cell] if self._is_painting else (self._highlighted or "").replace("_", " ")
        )

    async def action_filters(self) -> None:
        def take(textures: tuple[str, ...]) -> None:
            self.lab.textures = textures
            self.changed()

        await self.app.push_screen(texture_menu(self.lab.textures, take))

    def action_paint(self) -> None:
        self.lab.canvas.paint(cell_combos(self._cell))
        self.changed()

    def action_fill(self) -> None:
        self.lab.canvas.paint(and_better(self._cell))
        self.changed()

    def action_pick(self, index: int) -> None:
        self.lab.canvas.choose_brush(10 * (index + 1))
        self.redraw()

    def action_view(self) -> None:
        if isinstance(self.found, str) and not self._shows_equity:
            raise PokerError(f"No equity yet: {self.found}. {self.key('player')} goes to the other range.")
        self._shows_equity = not self._shows_equity
        self.redraw()

    def action_undo(self) -> None:
        self.lab.undo()
        self.changed()

    def action_back(self) -> None:
        if self.lab.board:
            self.lab.set_board(self.lab.board[:-1] if len(self.lab.board) > FLOP else ())
            self.changed()

    async def action_clear(self) -> None:
        await self._replace(Range(np.zeros(COMBO_COUNT)))

    async def action_select(self) -> None:
        lab = self.lab
        title, hands = f"{lab.names[lab.player]}'s range", Range(lab.canvas.weights)
        await self.app.push_screen(
            Painter(title, hands, lab.board + lab.dead, lambda text: self._replace(parse_range(text)))
        )

    async def action_find(self) -> None:
        advice, now = "Any notation, such as 22+,AJs+,KQo:0.5 or 22%.", format_range(Range(self.lab.canvas.weights))
        await self.app.push_screen(Prompt("The range", advice, parse_range, self._replace, now))

    async def action_board(self) -> None:
        async def put(text: str) -> None:
            self.lab.set_board(parse_cards(text))
            self.changed()

        await self.app.push_screen(BoardPicker(self.lab.board, put, self.lab.dead))

    async def action_dead(self) -> None:
        def read(text: str) -> None:
            self.lab.set_dead(parse_cards(text))

        advice = "Cards that nobody holds and that cannot fall, such as Ah Kd. Leave it empty for none."
        await self.app.push_screen(
            Prompt("Dead cards", advice, read, lambda _: self.changed(), card_names(self.lab.dead))
        )

    async def action_runouts(self) -> None:
        await (self.app.push_screen(NextCards(self.lab)) if self.lab.board else self.action_board())

    async def action_distribution(self) -> None:
        await self.app.push_screen(LabCurves(self.lab))

    async def action_presets(self) -> None:
        await choose_range(self, self._replace)

    async def action_save(self) -> None:
        lab = self.lab
        whole, kept = Range(lab.canvas.weights), lab.kept(lab.player)
        if not (lab.board and any(lab.keeps[lab.player].values())) or not kept.weights.any():
            await offer_to_save(self, whole)
            return
        parts = {"The whole range": whole, "What it keeps": kept}
        choices = [
            Choice(name, partial(offer_to_save, self, hands), f"{combos_text(hands.weights.sum())} combos")
            for name, hands in parts.items()
        ]
        await self.app.push_screen(Menu("Save which?", choices))

    async def action_copy(self) -> None:
        lab = self.lab
        ranges = {category_title(self._highlighted).capitalize(): self._listed} if self._highlighted else {}
        await offer_ranges(
            self, ranges | {"What goes on": lab.kept(lab.player), "The whole range": Range(lab.canvas.weights)}
        )
