"""The lab's two equity curves, beside each hand's equity."""

from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.equity.exact import Showdown
from pokertui.core.inspector.overlays import equity_curve
from pokertui.core.lab.lab import Lab
from pokertui.core.lab.versus import cell_equities
from pokertui.core.postflop.game.spot import PLAYERS
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.lab.lab_page import LabPage
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.words import percent, wrapped
from pokertui.screens.widgets.boxes import Across
from pokertui.screens.widgets.plots.equity_curves import curve_keys, plot_curves
from pokertui.screens.widgets.plots.plot import Plot
from pokertui.screens.widgets.plots.side_plot import SidePlot
from pokertui.screens.widgets.rows import Rows


def plot_lab(plot: Plot, palette: Palette, found: Showdown | str) -> None:
    curves = (
        [] if isinstance(found, str) else [equity_curve(found.by_combo[each], found.weight[each]) for each in PLAYERS]
    )
    plot_curves(plot, palette, curves)


class LabCurves(LabPage):
    HELP = "Each range is sorted by its equity against the other, from the weakest hand on the left to the strongest."
    BINDINGS: ClassVar[list[BindingType]] = [*scrolling("hands"), key("player", "other range"), key("close", "close")]

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.rows = self._list = Rows[tuple[int, float]](self._row, empty=self._empty, id="list", title="")
        self._plot = SidePlot(
            "Equity, by percentile of the range", lambda plot: plot_lab(plot, self.colours, self.found), 0
        )

    def body(self) -> ComposeResult:
        yield self.heading()
        with Across():
            yield self._plot
            yield self._list

    def fit(self, width: int, height: int) -> None:
        self._list.styles.width = max(width // 4, 22)

    def update(self) -> None:
        equities = np.zeros(0) if isinstance(self.found, str) else cell_equities(self.found, self.lab.player)
        self._list.fill([(cell, equities[cell]) for cell in np.argsort(-equities).tolist() if equities[cell] >= 0])
        self._list.caption(f"{self.lab.names[self.lab.player]}'s hands")
        self._plot.border_subtitle = Text("  ").join(curve_keys(self.colours, self.lab.names))
        self._plot.later()

    def _row(self, item: tuple[int, float], width: int) -> Text:
        cell, equity = item
        ink = self.colours.heat(equity)._replace(texture="█")
        return Text.assemble(
            f"{CELL_NAMES[cell]:3}{percent(equity):>7} ", ink_bar(self.colours, equity, ink, width - 11)
        )

    def _empty(self, width: int) -> list[Text]:
        return wrapped(str(self.found).capitalize(), width)
