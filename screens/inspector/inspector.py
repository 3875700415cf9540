"""The inspector: one node of the open solution."""

from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.errors import PokerError
from pokertui.core.inspector.overlays import category_figures
from pokertui.core.postflop.game.lines import Action
from pokertui.core.postflop.game.tree import CHANCE
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.system.samples import sample_spots
from pokertui.core.table.actions import kind_of
from pokertui.screens.base.keys import key
from pokertui.screens.inspector.heading import state_text, step_text
from pokertui.screens.inspector.panels import (
    category_line,
    hand_lines,
    player_lines,
    range_action_lines,
    strength_lines,
)
from pokertui.screens.inspector.playing_page import PlayingPage
from pokertui.screens.inspector.study_page import LINKING, PLAYING, STEPPING
from pokertui.screens.text.categories import categories_text
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.words import clickable, heading, wrapped
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.grids.overlay import overlay
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.plots.side_plot import SidePlot

if TYPE_CHECKING:
    from pokertui.screens.widgets.plots.plot import Plot


@lru_cache(1)
def _breakdown(
    palette: Palette, view: NodeView, player: int, only: frozenset[str], width: int, room: int
) -> list[Text]:
    """The range by category if that fits the room, or else by equity."""
    if room < 5:
        return []
    if 0 < len(figures := category_figures(view, player)) < room:
        rows = (category_line(palette, view, name, each, name in only, width) for name, each in figures.items())
        return [heading(palette, "By category", width), *(clickable(row, "screen.categories") for row in rows)]
    bands = 10 if room > 10 else 5 if room > 5 else 4
    return list(strength_lines(palette, view, bands, width)) if len(view.actions) > 1 else []


_ICM_HELP = (
    "Under ICM, a gain in prize money is converted to chips at the table's average rate (cste chips). NashConv, which "
    "adds what both players could gain, takes the place of exploitability."
)
_FIRST_FLOP = "flop-btn-vs-bb"
# The id of each key that a first start offers, what it is for, and its action.
_FIRST_THINGS = (
    ("preflop", "Study preflop", "app.go('preflop')"),
    ("solve", "Solve a flop", "screen.first_flop"),
    ("leaks", "Review my hands", "app.go('leaks')"),
    ("trainer", "Train", "app.go('trainer')"),
    ("tour", "Take the tour", "app.tour"),
)


class Inspector(PlayingPage):
    HELP = (
        "A cell's colours are the hand's actions: bets in red, darker with size, check or call in green, and fold in "
        "blue. It is filled by how much of the hand arrives here. EVs count from this node, so folding is 0. "
        "A combo that is dimmed, or marked ~, rarely arrives."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *PLAYING,
        key("select", "combos", "List the hand's combos"),
        key("view", "view"),
        key("runouts", "runout", "Runouts: every card's hotness and strategy"),
        key("model", "chips", "Compare a tournament spot with its twin in chips", "twin"),
        key("lock", "lock", "Lock this node, as shown or edited"),
        key("close", "all hands", "Show every hand again"),
        key("categories", "categories", "Strategy by category, and filtering by it"),
        key("train", "train", "Train from this node"),
        key("player", "player"),
        key("tree", "tree", "The tree navigator"),
        key("compare", "compare", "Compare with another solution"),
        key("copy", "copy", "Copy the range, whole or for one action"),
        key("distribution", "equity", "Equity distribution of the two ranges"),
        key("report", "", "The runout report: this line's figures on every card"),
        key("filters", "", "Show only some suits"),
        key("presets", "", "Have a player play as a profile, such as a nit"),
        key("blockers", "blockers", "Rank the range by blocker effect"),
        *STEPPING,
        key("first", "", "Go back to the first decision", "rewind(0)"),
        key("line", "", "Go to a line by typing it"),
        key("find", "", "Find a hand by typing it"),
        key("views"),
        key("locks", "", "Pending locks, and solving with them"),
        key("bubble", "", "Bubble factors of a tournament spot"),
        key("export", "", "Export this node as CSV, or the whole solution as JSON"),
        *LINKING,
        key("analyse"),
        key("edit"),
        key("more", "", "Try another size at this node, and compare"),
        key("less", "", "Remove an action at this node, and compare"),
        key("clear", "", "Prune the rare actions, and compare"),
        key("branch"),
        key("about"),
        key("solve", "", "Set up a flop to solve", "first_flop"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._grid, self._other = Grid(id="grid"), Grid(id="other")
        self._side = Pane(self._side_lines, id="side", title="Actions")
        self._drawn: object = None
        self._plot = SidePlot("Equity by percentile", self._draw_plot)

    def body(self) -> ComposeResult:
        yield self.heading()
        with Across():
            with Down(id="left"):
                yield self._grid
                with Across():
                    yield Pane(self._player_lines, id="players", title="Ranges", depends_on=lambda: self.study.view)
                    yield self._plot
            with Down():
                yield Pane(self._start_lines, id="start", title="Start here")
                yield self._side
                with Across(id="extras"):
                    yield self._other
                    yield Pane(self._trail_lines, id="trail", title="Line")

    def fit(self, width: int, height: int) -> None:
        wide, tall = self._grid.resize_for(round(0.675 * width), height - 7)
        self.query_one("#left").styles.width = wide
        self._other.resize_for(0, 0)
        self._other.disabled = True
        self.query_one("#extras").display = height >= 44 and width - wide >= 54
        self.query_one("#trail").display = width - wide >= 76
        self._plot.display = height - tall >= 14 and wide >= 100
        self._drawn = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "act":
            return not self.choices or any(kind_of(each) in parameters for each in self.choices)
        can = {"close": self.study.is_filtered, "first_flop": self.shell.is_first_start}
        return (can | dict.fromkeys(("twin", "bubble"), bool(self.study.spot.tournament))).get(action, True)

    @property
    def help_text(self) -> str:
        return f"{self.HELP} {_ICM_HELP}" if self.study.spot.tournament else self.HELP

    def _start_lines(self, width: int, height: int) -> Lines:
        for name, title, action in _FIRST_THINGS:
            yield clickable(Text.assemble((f"{self.key(name):>7}  ", f"bold {self.colours.accent}"), title), action)

    async def action_first_flop(self) -> None:
        from pokertui.core.editor.draft import Draft

        await self.shell.edit(Draft.of_file(sample_spots()[_FIRST_FLOP]))

    def update(self) -> None:
        study = self.study
        self.query_one("#start").display = self.shell.is_first_start
        if self._drawn != (drawn := (study.shown, study.player, study.overlay, self.colours)):
            self._drawn, chosen = drawn, categories_text(study.only, study.suits)
            for grid, player in [(self._grid, study.player), (self._other, 1 - study.player)]:
                if grid is self._grid or self.query_one("#extras").display:
                    title, grid.tiles, legend = overlay(self.colours, study.shown, player, study.overlay, study.view)
                    only = f" · only {chosen}" if chosen and grid is self._grid else ""
                    grid.caption(Text.assemble(title, (only, self.colours.accent)), legend)
            self._side.caption(chosen if chosen and study.player == study.view.player else state_text(study.view))
        self._grid.cursor = study.cell
        self._plot.later()

    async def arrived(self, *, forward: bool) -> None:
        self.shell.is_first_start = False
        self.changed()
        if forward and self.study.is_chance(self.study.line):
            await self.action_runouts()

    def _draw_plot(self, plot: "Plot") -> None:
        from pokertui.screens.inspector.views.distribution import plot_equities

        plot_equities(plot, self.colours, self.study.view)

    def _side_lines(self, width: int, height: int) -> Lines:
        study, view = self.study, self.study.shown
        if view.actions:
            lines = list(range_action_lines(self.colours, view, width, max(height - 6, 9)))
        else:
            deal = f"{self.key('runouts')} chooses the card. " if view.kind == CHANCE else ""
            lines = wrapped(f"{deal}{self.key('back')} goes back.", width, self.colours.faint)
        if height > len(lines) + 14:
            lines.append(Text())
        spare = height - len(lines) - len(view.actions) - 17  # beyond what twelve combos need
        if width < 60 and spare > 9:
            spare += 4
        below = _breakdown(self.colours, study.view, study.player, study.only, width, spare)
        room = height - len(lines) - (len(below) + 1 if below else 0)
        hand = study.hand & study.filtered()
        if study.is_filtered and not hand.any():
            lines += wrapped(f"{study.hand_name} is filtered out. {self.key('close')} shows every hand.", width)
        else:
            lines += hand_lines(self.colours, study.view, study.player, hand, study.hand_name, width, room)
        return [*lines, *[Text()] * (height - len(lines) - len(below)), *below]

    def _player_lines(self, width: int, height: int) -> Lines:
        return player_lines(self.colours, self.study.view, width - 1, height)

    def _trail_lines(self, width: int, height: int) -> Lines:
        study, lines = self.study, []
        for length in range(len(study.line.steps) + 1):
            line = study.line.cut(length)
            indent = " " * (2 if line.steps and isinstance(line.steps[-1][1], Action) else 1)
            step = Text.assemble(indent, step_text(self.colours, study, line, amount=True))
            lines.append(clickable(step, f"screen.rewind({length})"))
        return [*lines, Text(f"  {state_text(study.view)}", "bold")][-height:]

    async def action_select(self) -> None:
        await (self.action_runouts() if self.study.view.kind == CHANCE else self.action_combos())

    async def action_combos(self) -> None:
        from pokertui.screens.inspector.views.combos import Combos

        await self.app.push_screen(Combos())

    async def action_blockers(self) -> None:
        from pokertui.screens.inspector.views.combos import Combos

        await self.app.push_screen(Combos(by_blockers=True))

    async def action_close(self) -> None:
        self.study.only, self.study.suits = frozenset(), ""
        self.changed()

    async def action_categories(self) -> None:
        from pokertui.screens.inspector.views.by_category import ByCategory

        await self.app.push_screen(ByCategory())

    async def action_train(self) -> None:
        from pokertui.core.training.filters import ANY, THIS_NODE

        study, street = self.study, THIS_NODE if len(self.study.view.actions) > 1 else ANY
        if study.view.origin:
            raise PokerError("A re-solved street is not saved, so it cannot be trained on.")
        source = {"solution": str(study.path), "line": str(study.line)}
        await self.shell.train({"trainer": "postflop", **source, "street": street, "seat": ANY, "hand": ""})

    async def action_analyse(self) -> None:
        from pokertui.core.lab.lab import Lab

        study = self.study
        source = f"{study.name}, filtered" if study.is_filtered else study.name
        await self.shell.analyse(Lab.of_node(study.shown, study.player, source))

    async def action_distribution(self) -> None:
        from pokertui.screens.inspector.views.distribution import Distribution

        await self.app.push_screen(Distribution())

    async def action_tree(self) -> None:
        from pokertui.screens.inspector.views.tree import TreePage

        await self.app.push_screen(TreePage(self.study))

    async def action_lock(self) -> None:
        from pokertui.screens.inspector.locks.lock_editor import LockPage

        await self.app.push_screen(LockPage(self.study, self.shell.pending))

    async def action_locks(self) -> None:
        from pokertui.screens.inspector.locks.lock_list import LocksPage

        await self.app.push_screen(LocksPage())

    async def action_presets(self) -> None:
        from pokertui.screens.inspector.locks.lock_list import choose_profile

        await choose_profile(self)

    async def action_report(self) -> None:
        from pokertui.screens.inspector.runout_table import RunoutTable

        await self.app.push_screen(RunoutTable(self.study, self.study.line))

    async def action_compare(self) -> None:
        from pokertui.screens.inspector.comparison.choosing import choose_other_solution

        await choose_other_solution(self)

    async def action_twin(self) -> None:
        from pokertui.screens.inspector.comparison.choosing import compare_with_twin

        await compare_with_twin(self)

    async def action_bubble(self) -> None:
        from pokertui.screens.inspector.comparison.bubble import show_bubble

        await show_bubble(self, self.study.solution)

    async def action_copy(self) -> None:
        from pokertui.screens.inspector.exporting import copy_range

        await copy_range(self)

    async def action_export(self) -> None:
        from pokertui.screens.inspector.exporting import export_node

        await export_node(self)

    async def action_edit(self) -> None:
        from pokertui.core.editor.draft import Draft

        await self.shell.edit(Draft.of_solution(self.study.solution.header.spot, self.study.name))

    async def action_more(self) -> None:
        from pokertui.screens.inspector.reshaping import try_a_size

        await try_a_size(self)

    async def action_less(self) -> None:
        from pokertui.screens.inspector.reshaping import remove_an_action

        await remove_an_action(self)

    async def action_clear(self) -> None:
        from pokertui.screens.inspector.reshaping import prune

        await prune(self)

    async def action_branch(self) -> None:
        from pokertui.screens.inspector.reshaping import edit_from_here

        await edit_from_here(self)

    async def action_about(self) -> None:
        from pokertui.screens.inspector.exporting import show_about

        await show_about(self)
