"""Progress on standard error: a bar on a terminal, plain lines otherwise."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Literal, Self

from rich.console import Console
from rich.live import Live
from rich.progress import Progress as Bars
from rich.progress import TaskID, TextColumn
from rich.progress_bar import ProgressBar
from rich.table import Table

from pokertui.core.errors import printable
from pokertui.core.postflop.game.measurement import Measurement, Progress
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.units import duration_text
from pokertui.screens.text.solve_report import measurement_line
from pokertui.tui.console.output import tell, with_flags


class ProgressDisplay:
    def __init__(self, spot: Spot, *, lines: Literal["all", "but the last", "none"]) -> None:
        """`lines` says which measurements get a line of their own."""
        self._spot, self._lines = spot, lines
        self.latest: Progress | None = None
        self.status = ""  # in place of the figures beside the bar
        console = Console(stderr=True, highlight=False, markup=False, emoji=False)
        self._live = None
        if sys.stderr.isatty() and not console.is_dumb_terminal:
            self._live = Live(get_renderable=self._bar, console=console, transient=True, refresh_per_second=4)

    def __enter__(self) -> Self:
        if self._live:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            with suppress(OSError):
                self._live.stop()

    def note(self, text: str) -> None:
        if self._live:
            with suppress(OSError):
                self._live.console.print(printable(with_flags(text)), soft_wrap=True)
        else:
            tell(text)

    def show(self, measured: Measurement) -> None:
        self.note(measurement_line(self._spot, measured))

    def update(self, progress: Progress) -> None:
        self.latest = progress
        if progress.measured and (self._lines == "all" or (self._lines != "none" and not progress.finished)):
            self.show(progress.measured)

    def _bar(self) -> Table:
        progress, words = self.latest, self.status or "setting up"
        if progress and progress.finished:
            words = "saving"
        elif progress and not self.status:
            left = progress.seconds_left
            words = f"iter {progress.iterations:,}  {duration_text(progress.seconds)}"
            words += f"  about {duration_text(left)} left" if left is not None else ""
            words += f"  target {self._spot.target_exploitability:g}%"
        share = progress.iterations / progress.expected_iterations if progress and progress.expected_iterations else 0
        row = Table.grid(padding=(0, 2))
        row.add_row(ProgressBar(1, share, width=20), words)
        return row


@contextmanager
def work_bar(name: str) -> Iterator[Callable[[float, str], None]]:
    """It gives a function that takes the share done, and a few words."""
    console, told = Console(stderr=True), time.monotonic()
    is_plain = not sys.stderr.isatty() or console.is_dumb_terminal
    columns = (*Bars.get_default_columns(), TextColumn("{task.fields[words]}"))
    with nullcontext() if is_plain else Bars(*columns, console=console, transient=True, refresh_per_second=4) as bars:
        task = bars.add_task(name, total=1, words="") if bars else TaskID(0)

        def show(share: float, words: str) -> None:
            nonlocal told
            if bars:
                bars.update(task, completed=share, words=words)
            elif time.monotonic() > told + 5:
                tell(f"{name}: {share:.0%}, {words}")
                told = time.monotonic()

        yield show
