"""Curves on labelled axes. The plotting library is slow to import, so pages import this when they first need it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual_plot import HiResMode, PlotWidget
from textual_plot.axis_formatter import AxisFormatter


class Curve(NamedTuple):
    x: Sequence[float]
    y: Sequence[float]
    style: str
    marker: str = ""  # drawn at each point, instead of a line through them


class _Ticks(AxisFormatter):
    def __init__(self, labels: Mapping[float, str]) -> None:
        self._labels = labels

    def get_ticks(self, min_: float, max_: float, max_ticks: int = 8) -> list[float]:
        return list(self._labels)

    def get_labels_for_ticks(self, ticks: Sequence[float]) -> list[str]:
        return [self._labels[tick] for tick in ticks]


class Plot(PlotWidget, can_focus=False, inherit_bindings=False):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__(allow_pan_and_zoom=False)
        self._shown: tuple[Sequence[Curve], Mapping[float, str], Mapping[float, str]] | None = None

    def on_mount(self) -> None:
        self.call_next(self._draw)

    def on_canvas_resize(self) -> None:
        """The library fits its canvas only when it is laid out itself, which a change of margins can come after."""
        self.refresh(layout=True)

    def show(self, curves: Sequence[Curve], x_ticks: Mapping[float, str], y_ticks: Mapping[float, str]) -> None:
        """The outer ticks are the limits."""
        if self._shown != (shown := (curves, x_ticks, y_ticks)):
            self._shown = shown
            self._draw()

    def _draw(self) -> None:
        if not self._shown or not self.query("#plot") or not self.query("#legend"):  # it is coming, or going
            return
        curves, x_ticks, y_ticks = self._shown
        self.margin_top, self.margin_bottom, self.margin_left = 0, 1, max(map(len, y_ticks.values())) + 1
        self.clear()
        for x, y, style, marker in curves:
            if marker:
                self.scatter(x, y, marker, style)
            else:
                self.plot(x, y, style, HiResMode.BRAILLE)
        self.set_xlimits(min(x_ticks), max(x_ticks))
        self.set_ylimits(min(y_ticks), max(y_ticks))
        self.set_x_formatter(_Ticks(x_ticks))
        self.set_y_formatter(_Ticks(y_ticks))
