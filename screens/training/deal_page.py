"""The trainer's layout: the table, the question or the verdict beside it, and the score."""

from rich.text import Text
from textual.app import ComposeResult

from pokertui.core.cards import Cards
from pokertui.core.grading.verdict import Verdict
from pokertui.core.training import answers
from pokertui.core.training.filters import TRAINERS, Filters
from pokertui.core.training.mistakes import Deal
from pokertui.screens.base.keys import ACTING
from pokertui.screens.base.page import Page
from pokertui.screens.text.palette import Ink
from pokertui.screens.text.words import clickable, clipped, heading, spread, wrapped
from pokertui.screens.training.scenes import Scene, scene_of
from pokertui.screens.training.verdicts import (
    button_lines,
    frequency_lines,
    group_lines,
    roll_line,
    run_lines,
    score_text,
    story_lines,
    verdict_lines,
)
from pokertui.screens.widgets.boxes import Across, Down
from pokertui.screens.widgets.felt import felt_lines, tallest_for
from pokertui.screens.widgets.grids.grid import Grid
from pokertui.screens.widgets.grids.tiles import Tile
from pokertui.screens.widgets.pane import Lines, Pane


class DealPage(Page):
    def __init__(self, filters: Filters) -> None:
        super().__init__()
        self.filters = filters
        self.deal: Deal | None = None
        self.verdicts: list[Verdict] = []
        self._verdict: Verdict | None = None  # on this deal
        self._ending: tuple[Cards, str] | None = None  # of a hand that has been played out
        self._waiting = "Dealing…"
        self._roll = 0
        self._by_position: list[answers.Group] = []  # of every saved answer
        self._scene: Scene | None = None
        self._drawn: object = None
        self._felt = Pane(self._felt_lines, id="felt", title="", depends_on=lambda: (self._scene, self._waiting))
        self._grids = Grid(id="grid"), Grid(id="range")  # in the table's place, or if there is room, beside it
        self._has_room, self._context_height = False, 4

    def body(self) -> ComposeResult:
        yield Pane(self._heading_lines, id="heading")
        with Across():
            with Down():
                yield self._felt
                yield self._grids[0]
                yield Pane(self._context_lines, id="context", title="")
            with Down(id="right"):
                yield Pane(self._side_lines, id="side", title="")
                yield self._grids[1]

    def fit(self, width: int, height: int) -> None:
        self._has_room = width >= 116 and height >= 32
        wide, _ = self._grids[1].resize_for(width // 2 - 4, height - 18)
        side = self.query_one("#right").styles.width = wide if self._has_room else 26 if width < 100 else 36
        self._context_height = max(height - 4 - tallest_for(width - side - 2), 8) if self._has_room else 4
        self._grids[0].resize_for(width - side, height - 7)
        self._grids[0].styles.width = "1fr"
        self._grids[0].disabled = self._grids[1].disabled = True

    def update(self) -> None:
        if self._drawn != (drawn := (id(self.deal), self._ending, self.colours)):
            self._drawn, board = drawn, self._ending[0] if self._ending else ()
            self._scene = scene_of(self.colours, self.deal, board) if self.deal else None
        scene, grid = self._scene, self._grids[self._has_room]
        for each in self._grids:
            each.display = each is grid and bool(self._verdict or (self._has_room and scene and scene.tiles))
        self._felt.display = not self._grids[0].display
        self.query_one("#context").styles.height = "1fr" if self._grids[0].display else self._context_height
        if scene and grid.display:  # before the answer, it gives nothing away
            held = ((1.0, Ink(self.colours.neutral, "░")),)
            plain = (Tile(tile.label, held if tile.bands else (), tile.fill) for tile in scene.tiles)
            grid.tiles, grid.cursor = scene.tiles if self._verdict else list(plain), scene.cell
        grid.caption(
            "How the solver plays your range" if self._verdict else "Your range", scene.accuracy if scene else ""
        )
        self._felt.caption(scene.game if scene else "", scene.accuracy if scene else "")
        self.query_one("#side", Pane).caption("Your answer" if self._verdict else "" if self._ending else "Your move")

    def _heading_lines(self, width: int, height: int) -> Lines:
        colours, score, now = self.colours, score_text(self.colours, self.verdicts).append(" "), self.filters.trainer
        titles = TRAINERS | {"leaks": "Demo drills" if self.filters.is_demo else "Drills"}
        tabs = Text("  ").join(
            clickable(Text(title, "bold underline" if name == now else colours.faint), f"screen.trainer('{name}')")
            for name, title in titles.items()
        )
        yield spread(
            Text.assemble(" ", tabs if len(tabs) + len(score) < width - 1 else (titles[now], "bold")), score, width
        )
        if scene := self._scene:
            hero, boards = scene.felt.seats[0], scene.felt.boards
            cards = Text.assemble(
                colours.cards(hero.cards), *(Text(" on ").append(colours.cards(each)) for each in boards)
            )
            leak = f"  {self.filters.finding_name or 'every leak'}" if now == "leaks" else ""
            yield Text.assemble(" ", cards, (f"  {scene.depth} deep  ", "bold"), scene.title, (leak, colours.faint))

    def _felt_lines(self, width: int, height: int) -> Lines:
        if self._scene:
            return felt_lines(self.colours, self._scene.felt, width, height)
        return [*[Text()] * (height // 3), *(Text.assemble("  ", line) for line in wrapped(self._waiting, width - 4))]

    def _context_lines(self, width: int, height: int) -> Lines:
        if self._has_room:
            return run_lines(self.colours, self.verdicts, width, height)
        if not (scene := self._scene):
            return ()
        lines = wrapped("\n".join(scene.lesson), width) if self._verdict and scene.lesson else []
        room = height - len(lines)
        return [*lines, *(clipped(" ".join(scene.context), width, room, self.colours.faint) if room > 0 else [])]

    def _side_lines(self, width: int, height: int) -> Lines:
        """The question or the verdict, the action so far, and then whatever else there is room for."""
        if not (scene := self._scene):
            return ()
        colours, roll = self.colours, self._roll if self.filters.rolls else None
        if self._ending:
            lines = wrapped(self._ending[1], width, "bold")
        elif self._verdict:
            lines = list(verdict_lines(colours, scene, self._verdict, roll, width))
            lines += wrapped("\n".join(["", *scene.lesson]), width) if self._has_room else []
        else:
            keys = [self.key(name) for name in ACTING]
            lines = list(button_lines(colours, scene, keys, width, roomy=self._has_room and len(scene.actions) < 5))
            lines += [roll_line(colours, roll, width)] if roll else []
        if (room := height - len(lines) - 2) > 0:
            lines += [
                Text(),
                heading(colours, "The action so far", width),
                *list(story_lines(colours, scene, width))[-room:],
            ]
        if self._has_room:
            lines += wrapped("\n" + " ".join(scene.context), width, colours.faint)
            below = [
                heading(colours, "All your answers", width),
                *group_lines(colours, self._by_position, width, height),
            ]
            below = below if self._by_position else []
        else:
            below = list(frequency_lines(colours, self.verdicts, width))
        gap = height - len(lines) - len(below)
        return [*lines, *[Text()] * gap, *below] if gap > 0 else lines
