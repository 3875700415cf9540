"""The tree navigator: every line, with how often each action is taken."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.inspector.study import NotSavedError, Study
from pokertui.core.postflop.game.lines import Action, Line
from pokertui.core.postflop.solution.figures import node_figures
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.units import chips_text
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.inspector.heading import state_text, step_text
from pokertui.screens.inspector.panels import player_lines, strength_lines
from pokertui.screens.inspector.playing_page import PlayingPage
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.words import fitted, percent
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.grids.overlay import overlay
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.rows import Rows


class Branch(NamedTuple):
    line: Line
    guides: str  # the lines that join it to its parents


class TreePage(PlayingPage):
    HELP = "Each row is a step, with how often the range takes it. Past a street's end, the tree follows your cards."
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(),
        key("right", "open", "Open the branch", "fold(False)"),
        key("left", "shut", "Shut the branch, or go to its parent", "fold(True)"),
        key("select", "go there", "Go to this node"),
        key("line", "type a line", "Go to a line by typing it"),
        key("close", "close"),
    ]

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.rows = self._list = Rows[Branch](self._row, self.redraw, header=self._header, id="list", title="Tree")
        self._grid = Grid(id="grid")
        self._shares: dict[Line, list[float]] = {}
        self._drawn: object = None
        self._open = {study.line.cut(length) for length in range(len(study.line.steps) + 1)}
        self._views: dict[Line, NodeView] = {}
        street = study.line.through(len(study.line.end.dealt))
        self._open |= {street.playing(action) for action in study.actions_after(street)}

    def body(self) -> ComposeResult:
        yield self.heading()
        with Across():
            yield self._list
            with Down(id="right"):
                yield self._grid
                yield Pane(self._player_lines, id="players", title="Ranges", depends_on=lambda: self._list.current)

    async def begin(self) -> None:
        self._list_around(self.study.line)

    def fit(self, width: int, height: int) -> None:
        right = self.query_one("#right")
        right.display, self._grid.disabled = width >= 110, True
        right.styles.width, _ = self._grid.resize_for(round(0.6 * width) - (14 if width < 150 else 0), height - 7)

    def update(self) -> None:
        if self.query_one("#right").display and self._drawn != (drawn := (self._list.current, self.colours)):
            self._drawn = drawn
            view = self._list.current and self._view(self._list.current.line)
            shown = view and overlay(self.colours, view, view.player or 0, "strategy")
            self._grid.tiles = shown.tiles if shown else ()
            self._grid.caption(shown.title if shown else "Not in this small save")

    def _view(self, line: Line) -> NodeView | None:
        """The node at the end of this line, or None if a small save left it out."""
        try:
            return self._views.get(line) or self._views.setdefault(line, self.study.locate(line))
        except NotSavedError:
            return None

    def _children(self, line: Line) -> list[Line]:
        cards, dealt = self.study.line.end.dealt, len(line.end.dealt)
        if self.study.is_chance(line) and dealt < len(cards):
            return [line.dealing(cards[dealt], self.study.solution.tree)]
        return [line.playing(action) for action in self.study.actions_after(line)]

    def _branches(self, line: Line, own: str = "", inherited: str = "") -> Iterator[Branch]:
        yield Branch(line, own)
        children = self._children(line) if line in self._open else []
        for child in children:
            corner, below = ("└", "  ") if child == children[-1] else ("├", "│ ")
            yield from self._branches(child, inherited + corner, inherited + below)

    def _list_around(self, line: Line) -> None:
        self._list.fill(list(self._branches(Line())), lambda branch: branch.line == line)
        self.redraw()

    def _header(self, width: int) -> Iterator[Text]:
        yield Text(f"{'taken':>7}{'':{_bar_width(width) + 1}}{'pot':>8}  {'then':13}".rjust(width), self.colours.faint)

    def _row(self, branch: Branch, width: int) -> Text:
        line, colours, bar = branch.line, self.colours, _bar_width(width)
        step = step_text(colours, self.study, line, amount=width >= 70)
        if line == self.study.line.cut(len(line.steps)):
            step.stylize(f"bold {colours.accent}")
        shut = " +" if line not in self._open and self._children(line) else ""
        taken = Text(" " * (bar + 8))
        if line.steps and isinstance(line.steps[-1][1], Action) and (parent := self._view(line.cut(-1))):
            at = self._children(line.cut(-1)).index(line)
            if line.cut(-1) not in self._shares:
                self._shares[line.cut(-1)] = node_figures(parent).frequencies
            share = self._shares[line.cut(-1)][at]
            taken = Text.assemble(
                f"{percent(share):>7} ", ink_bar(colours, share, colours.inks(parent.actions)[at], bar)
            )
        view = self._view(line)
        facts = f"{chips_text(view.pot):>8}  {state_text(view):13.13}" if view else f"{'':10}{'not saved':13}"
        indent = f"{branch.guides} " if branch.guides else ""
        name = Text.assemble((indent, colours.rule), step, (shut, colours.faint))
        return Text.assemble(fitted(name, width - bar - 31), taken, (facts, colours.faint))

    def _player_lines(self, width: int, height: int) -> Lines:
        view = self._list.current and self._view(self._list.current.line)
        lines = list(player_lines(self.colours, view, width - 1, height)) if view else []
        if view and len(view.actions) > 1 and height > len(lines) + 6:
            bands = 10 if height > len(lines) + 11 else 5
            lines += [Text(), *strength_lines(self.colours, view, bands, width)]
        return lines

    def action_fold(self, shut: bool) -> None:
        assert self._list.current
        line = self._list.current.line
        children = self._children(line)
        if shut == (line in self._open) and children:
            self._open ^= {line}
        else:
            line = line.cut(-1) if shut else children[0] if children else line
        self._list_around(line)

    async def action_select(self) -> None:
        assert self._list.current
        await self.go(self._list.current.line)

    async def go(self, line: Line) -> None:
        await self.go_beneath(line)


def _bar_width(width: int) -> int:
    return 4 if width < 70 else width // 7
