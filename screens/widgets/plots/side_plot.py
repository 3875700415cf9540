"""A framed plot that waits until the keys pause. It is slow to draw, and its library is slow to import."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.containers import Vertical
from textual.timer import Timer

if TYPE_CHECKING:
    from pokertui.screens.widgets.plots.plot import Plot


class SidePlot(Vertical):
    def __init__(self, title: str, draw: Callable[["Plot"], None], pause: float = 0.15) -> None:
        super().__init__(id="curves", classes="framed")
        self.border_title, self._draw, self._pause = title, draw, max(pause, 0.001)
        self._plot: Plot | None = None
        self._waiting: Timer | None = None

    def later(self) -> None:
        """Draw the plot once the keys have paused, if it is shown."""
        if self.display:
            self.call_after_refresh(self._wait)

    def _wait(self) -> None:
        if self._waiting:
            self._waiting.stop()
        self._waiting = self.set_timer(self._pause, self._draw_now)

    async def _draw_now(self) -> None:
        from pokertui.screens.widgets.plots.plot import Plot

        if not self._plot:
            self._plot = Plot()
            await self.mount(self._plot)
        self._draw(self._plot)
