"""Progress: mistakes from every trainer with the worst first, and the score by group and over time."""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.cards import parse_cards
from pokertui.core.inspector.links import Link
from pokertui.core.preflop.editing import TableView
from pokertui.core.pushfold.setup import Setup
from pokertui.core.training import answers
from pokertui.core.training.answers import Mistake
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.pickers.reviewed import study_decision
from pokertui.screens.text.grades import grade_style
from pokertui.screens.text.words import chips, fitted, wrapped
from pokertui.screens.training.verdicts import group_lines
from pokertui.screens.widgets.boxes import Across
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.plots.equity_curves import MARKERS, curve_keys
from pokertui.screens.widgets.plots.plot import Curve, Plot
from pokertui.screens.widgets.plots.side_plot import SidePlot
from pokertui.screens.widgets.rows import Rows

_GROUP_WIDTH = 40


async def open_place(page: Page, trainer: str, model: str, place: Mapping[str, Any]) -> None:
    """A push/fold decision opens under the model that graded it."""
    if trainer == "review":
        await study_decision(page, place["is_demo"], place["hand"], place["move"], place["combo"])
        return
    if trainer == "postflop":
        await page.shell.inspect(Link(place["file"], place["line"], place["combo"]))
        return
    if trainer == "preflop":
        await page.shell.study_table(TableView(values=place["values"], line=place["line"], hand=place["hand"]))
        return
    if model != page.shell.preferences.model.name:
        page.shell.prefer("model", model)
        page.notify(f"The model is now {model}, which graded this.")
    await page.shell.chart(Setup.at_place(place))


def _widths(width: int) -> tuple[int, int]:
    """The widths of the columns for the unit and for the two actions."""
    return (11, 22) if width > 100 else (6, 16)


class Review(Page):
    HELP = (
        "Mistakes are ranked by their loss against the size of a blunder, so that the trainers compare. Those under "
        "the Chen chart follow, by count. The curves are the share of recent answers that were best or correct."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(),
        key("select", "study it", "Open this decision in the inspector or the grid"),
        key("train", "replay", "Replay the mistakes that you have not yet put right"),
        key("view", "group", "Count by position, depth, street or situation"),
        key("switch", "run/all", "This run's answers, or all of them"),
        key("close", "close"),
    ]

    def __init__(self, began: float) -> None:
        super().__init__()
        self._began, self._curves = began, [answers.progress(name) for name in ("pushfold", "postflop", "preflop")]
        self.rows = self._list = Rows[Mistake](self._row, header=self._header, empty=self._empty, id="list", title="")
        self._plot = SidePlot("Right, by answers given", self._draw_plot, 0)
        self._list.items = answers.mistakes(began)
        self._is_all = not answers.groups("street", began)
        self._list.items = answers.mistakes() if self._is_all else self._list.items
        self._groupings = deque(answers.GROUPINGS)
        self._panes = [
            Pane(
                partial(self._group_lines, at),
                id=f"groups{at}",
                title="",
                depends_on=lambda: (self._is_all, self._groupings[0]),
            )
            for at in range(len(self._groupings))
        ]

    def body(self) -> ComposeResult:
        yield self._list
        with Across():
            yield from self._panes
            yield self._plot

    def fit(self, width: int, height: int) -> None:
        for at, pane in enumerate(self._panes):
            pane.display, pane.styles.width = at < (width - 36) // _GROUP_WIDTH, _GROUP_WIDTH

    def _group_lines(self, at: int, width: int, height: int) -> Lines:
        return group_lines(
            self.colours, answers.groups(self._groupings[at], 0 if self._is_all else self._began), width, height
        )

    def update(self) -> None:
        for pane, name in zip(self._panes, self._groupings, strict=True):
            pane.caption(f"By {name}")
        self._list.caption(f"Mistakes, worst first: {'all time' if self._is_all else 'this run'}")
        self._plot.border_subtitle = Text(" ").join(curve_keys(self.colours, ["all-in", "postflop", "preflop"]))
        self._plot.later()

    def _draw_plot(self, plot: Plot) -> None:
        colours, plain = self.colours, not (self.colours.coloured and self.colours.blocks)
        curves = [
            Curve(
                counts.tolist(),
                (100 * shares).tolist(),
                colours.players[at],
                MARKERS[at] if plain or len(counts) == 1 else "",
            )
            for at, (counts, shares) in enumerate(self._curves)
        ]
        step = 5 * (int(max(counts.max(initial=0) for counts, _ in self._curves)) // 20 + 1)
        plot.show(
            curves,
            {float(step * at): f"{step * at:,}" for at in range(5)},
            {-8.0: "", 0.0: "0%", 50.0: "50%", 100.0: "100%"},  # the first keeps a curve at 0 off the axis
        )

    def _header(self, width: int) -> Iterator[Text]:
        unit, choices = _widths(width)
        yield Text(f"{'':11}{'lost':>6} {'':{unit}}{'':5}{'you, best':{choices}} spot", self.colours.faint)

    def _row(self, mistake: Mistake, width: int) -> Text:
        colours, (unit_width, choices_width) = self.colours, _widths(width)
        unit = mistake.unit if width > 100 else mistake.unit.removeprefix("cste ")
        times = f"{mistake.times}× " if mistake.times > 1 else ""
        return Text.assemble(
            ("put right  ", colours.faint)
            if mistake.is_put_right
            else (f"{mistake.grade:11}", grade_style(colours, mistake.grade)),
            f"{'chen' if mistake.loss is None else chips(mistake.loss, 6):>6} ",
            fitted("" if mistake.loss is None else unit, unit_width, colours.faint),
            colours.cards(parse_cards(mistake.hand), ""),
            " ",
            fitted(f"{mistake.chosen}, {mistake.best}".lower(), choices_width),
            f" {times}{mistake.spot}",
        )

    def _empty(self, width: int) -> list[Text]:
        return wrapped(f"No mistakes here. {self.key('close')} goes back to training.", width)

    def action_view(self) -> None:
        self._groupings.rotate(-1)
        self.redraw()

    async def action_train(self) -> None:
        await self.shell.train({"trainer": "mistakes"})

    def action_switch(self) -> None:
        self._is_all = not self._is_all
        self._list.fill(answers.mistakes(0 if self._is_all else self._began))
        self.redraw()

    async def action_select(self) -> None:
        if mistake := self._list.current:
            await open_place(self, mistake.trainer, mistake.model, mistake.place)
