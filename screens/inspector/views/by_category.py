"""The strategy by category: what top pair does, and what flush draws do."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.categories.ladder import EVERY_DRAW
from pokertui.core.inspector.make_up import MakeUp
from pokertui.core.inspector.overlays import CategoryFigures, restricted
from pokertui.core.postflop.game.spot import RIVER
from pokertui.core.system.files import file_stem
from pokertui.screens.base.dialogs.export import export_file
from pokertui.screens.base.keys import acting, digits, key, scrolling
from pokertui.screens.inspector.locks.lock_editor import LockPage
from pokertui.screens.inspector.panels import action_lines, category_line, category_titles, combo_table, hand_facts
from pokertui.screens.inspector.playing_page import PlayingPage
from pokertui.screens.inspector.study_page import LINKING, STEPPING
from pokertui.screens.inspector.views.category_table import CategoryTable
from pokertui.screens.text.categories import categories_text, category_title
from pokertui.screens.text.words import chips, combos_text, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.grids.overlay import overlay
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Caption, Rows

_GRID, _STRATEGY, _MAKE_UP = range(3)


class ByCategory(PlayingPage):
    VIEW = "categories"
    HELP = (
        "Each combo is on one rung, and has one draw at most. Beside each category are its share of the range and its "
        "strategy. An indented one is part of the one above. The grid shows the category under the cursor, and the "
        "tables give the numbers. Chosen categories filter the inspector's grid."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        key("select", "filter", "Back to the inspector, showing only the chosen categories, or else this one"),
        key("switch", "numbers", "The grid, each action's share as a number, or each action's make-up"),
        key("flip", "choose", "Choose this category, or drop it again"),
        key("lock", "lock", "Lock the node, changing the chosen categories, or else this one"),
        *acting(shown=False),
        *digits("play", "Play an action"),
        key("back", "back"),
        key("close", "close"),
        key("filters", "suits", "Show only some suits"),
        key("export", "", "Export the categories as CSV"),
        key("clear", "all hands", "Choose no category, so that every hand is shown"),
        key("player", "player"),
        key("view", "view"),
        key("runouts", "runout"),
        *STEPPING,
        *LINKING,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows = self._list = Rows[str](
            self._row, self.redraw, header=self._header, empty=self._empty, id="list", title=""
        )
        self._grid, self._detail = Grid(id="grid"), Pane(self._detail_lines, id="detail", title="")
        self._combos = Pane(self._combo_lines, id="combos", title="")
        self._found: MakeUp | None = None
        self._listed: object = None
        self._layout_shown = _GRID

    @property
    def _figures(self) -> dict[str, CategoryFigures]:
        return self._found.categories if self._found else {}

    def body(self) -> ComposeResult:
        yield self.heading()
        with Across():
            with Down(id="left"):
                yield self._grid
                yield self._detail
            with Down():
                yield self._list
                yield self._combos

    def fit(self, width: int, height: int) -> None:
        self._grid.disabled, self._combos.display = True, height >= 34 and self._layout_shown == _GRID
        self._combos.styles.height = height - 22
        self.query_one("#left").styles.width, _ = self._grid.resize_for(round(0.675 * width), height - 7)

    def update(self) -> None:
        study = self.study
        if self._listed != (listed := (study.view, study.player, study.suits)):
            self._listed, wanted = listed, self._list.current
            self._found = MakeUp(study.view, study.player, study.suits, study.only)
            draws = [name for name in self._figures if name in EVERY_DRAW and len(study.view.board) < RIVER]
            items: list[str | Caption] = [name for name in self._figures if name not in EVERY_DRAW]
            if draws:
                items += [Caption("Draws"), *draws]
            self._list.fill(items, lambda name: name == wanted or (not wanted and name in study.only))
        name, whose = self._list.current, study.spot.player_names[study.player]
        view = restricted(study.view, study.player, study.filtered([name] if name else []))
        title, self._grid.tiles, legend = overlay(self.colours, view, study.player, study.overlay, study.view)
        self._grid.caption(f"{title} · {category_title(name)}" if name else title, legend)
        subject = (
            f"What each of {whose}'s actions is made of" if self._layout_shown == _MAKE_UP else f"{whose} by category"
        )
        self._list.caption(subject, f"only {categories_text((), study.suits)}" if study.suits else "")
        self.query_one("#left").display = self._layout_shown == _GRID
        if name:
            hand = self._figures[name].hands
            facts = Text.assemble(
                f"  {combos_text(hand.combos)} combos  ", hand_facts(self.colours, hand, 24), style="not bold"
            )
            self._detail.caption(Text.assemble(category_title(name, 11), facts))

    def _header(self, width: int) -> Iterator[Text]:
        if table := self._table(width):
            yield from table.titles()
        elif width >= 34:
            yield category_titles(self.colours, self.study.view, self.study.player, width)

    def _table(self, width: int) -> CategoryTable | None:
        if not self._found or self._layout_shown == _GRID:
            return None
        return CategoryTable(self.colours, self._found, width, is_make_up=self._layout_shown == _MAKE_UP)

    def _row(self, name: str, width: int) -> Text:
        if table := self._table(width):
            return table.row(name, is_chosen=name in self.study.only)
        return category_line(self.colours, self.study.view, name, self._figures[name], name in self.study.only, width)

    def _empty(self, width: int) -> list[Text]:
        return wrapped(f"No hand gets here. {self.key('back')} goes back a step.", width)

    def _detail_lines(self, width: int, height: int) -> Lines:
        if not (name := self._list.current):
            return ()
        if not self._figures[name].hands.combos:
            return wrapped(f"No such hand is here. {self.key('flip')} drops it.", width, self.colours.faint)
        if not (hand := self._figures[name].hands).frequencies:
            return wrapped(
                f"This player is not to act. {self.key('player')} shows the other."
                if self.study.view.actions
                else "Nobody is to act here.",
                width,
                self.colours.faint,
            )
        evs = [Text(f" EV{chips(each, 7):>8}", self.colours.faint) for each in hand.action_evs]
        return action_lines(self.colours, self.study.view, hand.frequencies, width, evs, height)

    def _combo_lines(self, width: int, height: int) -> Lines:
        study, name = self.study, self._list.current
        self._combos.caption("Its combos")
        hands = study.filtered([name] if name else [])
        return combo_table(self.colours, study.view, study.player, hands, width, height)

    def _choose_at_least_this(self) -> None:
        if not self.study.only and self._list.current:
            self.action_flip()
        self.study.select_shown_cell()

    def action_flip(self) -> None:
        if name := self._list.current:
            self.study.only ^= {name}
            self.changed()

    def action_clear(self) -> None:
        self.study.only, self.study.suits = frozenset(), ""
        self.changed()

    def action_switch(self) -> None:
        self._layout_shown = (self._layout_shown + 1) % 3
        self.resized(*self.size)

    async def action_export(self) -> None:
        if self._found:
            advice = "A row for each category, with its strategy and its part in each action."
            await export_file(
                self, "Export the categories", advice, file_stem(f"{self.study.name} categories"), self._found.save
            )

    async def action_select(self) -> None:
        self._choose_at_least_this()
        await self.app.pop_screen()

    async def action_lock(self) -> None:
        self._choose_at_least_this()
        await self.app.switch_screen(LockPage(self.study, self.shell.pending))
