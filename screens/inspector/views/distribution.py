"""The equity distribution: each range's hands, from its weakest to its strongest."""

import math
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from pokertui.core.inspector.overlays import equity_curve, hand_figures
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.screens.base.keys import acting, digits, key
from pokertui.screens.inspector.panels import player_lines
from pokertui.screens.inspector.playing_page import PlayingPage
from pokertui.screens.inspector.study_page import LINKING, STEPPING
from pokertui.screens.text.palette import Palette
from pokertui.screens.widgets.pane import Pane
from pokertui.screens.widgets.plots.equity_curves import curve_keys, plot_curves
from pokertui.screens.widgets.plots.plot import Curve, Plot


def plot_equities(plot: Plot, palette: Palette, view: NodeView, *more: Curve) -> None:
    plot_curves(plot, palette, [equity_curve(hands.equity, hands.weight) for hands in view.ranges], *more)


class Distribution(PlayingPage):
    VIEW = "distribution"
    HELP = (
        "Each range is sorted by its equity against the other, from the weakest hand on the left to the strongest. "
        "The curve that is higher at the right has more of the nuts."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *acting(shown=False),
        *digits("play", "Play an action"),
        key("back", "back"),
        key("find", "hand", "Mark a hand by typing it"),
        key("player", "player", "Mark the other player's hand"),
        key("runouts", "runout"),
        key("close", "close"),
        *STEPPING,
        *LINKING,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._plot = Plot()

    def body(self) -> ComposeResult:
        yield self.heading()
        with Vertical(id="curves", classes="framed"):
            yield self._plot
        yield Pane(
            lambda width, height: player_lines(self.colours, self.study.view, width - 1, height),
            id="players",
            title="Ranges",
        )

    def update(self) -> None:
        study, colours, marks = self.study, self.colours, []
        keys, hands = curve_keys(colours, study.spot.player_names), study.view.ranges[study.player]
        if not math.isnan(equity := hand_figures(study.view, study.player, study.hand).equity):
            place = float(np.searchsorted(equity_curve(hands.equity, hands.weight), equity).clip(0, 100))
            marks.append(Curve([place], [100 * equity], "bold", "●"))
            keys.append(Text(f"● {study.spot.player_names[study.player]}'s {study.hand_name}: {equity:.1%}", "bold"))
        frame = self.query_one("#curves")
        frame.border_title, frame.border_subtitle = "Equity, by percentile of the range", Text("  ").join(keys)
        plot_equities(self._plot, colours, study.view, *marks)
