"""A solve's progress on standard error: a bar on a terminal, plain lines otherwise."""

import sys
from contextlib import suppress
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table

from pokertui.core.postflop.measurement import Progress
from pokertui.core.postflop.spot import Spot
from pokertui.core.units import duration_text
from pokertui.screens.solve_report import measurement_line
from pokertui.tui.output import tell


class ProgressDisplay:
    def __init__(self, spot: Spot, *, print_last: bool) -> None:
        self._spot, self._print_last = spot, print_last
        self._latest: Progress | None = None
        self.status = ""
        console = Console(stderr=True, highlight=False, markup=False)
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

    def update(self, progress: Progress) -> None:
        self._latest = progress
        if progress.measured and (self._print_last or not progress.finished):
            line = measurement_line(self._spot, progress.measured)
            if self._live:
                with suppress(OSError):
                    self._live.console.print(line, soft_wrap=True)
            else:
                tell(line)

    def _bar(self) -> Table:
        progress, words = self._latest, self.status or "setting up"
        if progress and not self.status:
            left = progress.seconds_left
            words = f"iter {progress.iterations:,}  {duration_text(progress.seconds)}"
            words += f"  about {duration_text(left)} left" if left is not None else ""
            words += f"  target {self._spot.target_exploitability:g}%"
        share = progress.iterations / progress.expected_iterations if progress and progress.expected_iterations else 0
        row = Table.grid(padding=(0, 2))
        row.add_row(ProgressBar(1, share, width=20), words)
        return row
