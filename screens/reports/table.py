"""The flop report's rows and columns."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from pokertui.core.postflop.game.lines import Action
from pokertui.core.reports.plan import Plan
from pokertui.core.reports.results import Figures, Flop, Node, average, realisation
from pokertui.core.reports.textures import TEXTURES, fits
from pokertui.screens.text.bars import mix_bar
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.words import action_name, chips, fitted, percent

_NAME = 15
_MIN_BAR = 12


class Row(NamedTuple):
    name: str  # a board, or a texture
    flops: Sequence[Flop]
    figures: Figures
    is_group: bool


class Columns:
    """For one node and one player. The first column is the row's name."""

    def __init__(self, plan: Plan, line: str, actions: Sequence[Action], player: int, total: float) -> None:
        self._plan, self._line, self._actions, self._player, self._total = plan, line, actions, player, total
        self.names = ["flop", *map(action_name, actions), "EV", "equity", "EQR", "share", "reach", "expl"]

    def values(self, row: Row) -> list[float]:
        """The figure for each column after the name. EV is in chips, and the rest are fractions, not percentages."""
        figures, at, node = row.figures, self._player, row.figures.nodes.get(self._line, Node(0, {}))
        return [
            *(node.frequencies.get(action.label, math.nan) for action in self._actions),
            *(figures.ev[at], figures.equity[at], realisation(figures, self._plan)[at]),
            *(sum(each.chance for each in row.flops) / self._total, node.reach, figures.exploitability_pct / 100),
        ]

    def sorted(self, rows: list[Row], column: int, *, ascending: bool) -> list[Row]:
        """The rows in order of this column, with NaN last. The first column keeps their own order."""

        def key(row: Row) -> float:
            value = self.values(row)[column - 1]
            return math.inf if math.isnan(value) else value if ascending else -value

        return sorted(rows, key=key) if column else rows[::-1] if ascending else rows

    def _shown(self, width: int, chosen: int) -> dict[int, int]:
        """The width of each column that fits. The one that is sorted by always does."""
        widths = {at: max(len(name) + 2, 7) for at, name in enumerate(self.names) if at}
        for at in reversed([at for at in widths if at != chosen]):
            if _NAME + _MIN_BAR + sum(widths.values()) > width:
                del widths[at]
        return widths

    def header(self, palette: Palette, width: int, chosen: int, *, ascending: bool) -> Text:
        """The column titles, with an arrow on the `chosen` one, which the rows are sorted by."""
        widths, names = self._shown(width, chosen), list(self.names)
        names[chosen] = ("↑" if ascending else "↓") + names[chosen]
        cells = {0: f"{names[0]:{width - sum(widths.values())}}"} | {
            at: f"{names[at]:>{wide}}" for at, wide in widths.items()
        }
        return Text.assemble(
            *((text, f"bold {palette.accent}" if at == chosen else palette.faint) for at, text in cells.items())
        )

    def line(self, palette: Palette, row: Row, width: int, chosen: int) -> Text:
        """A row's name, its strategy as a bar, and the figures that fit."""
        widths, values, count = self._shown(width, chosen), self.values(row), len(self._actions)
        name = Text(row.name, "bold") if row.is_group else palette.cards(row.flops[0].cards)
        bar = mix_bar(palette, values[:count], palette.inks(self._actions), width - _NAME - sum(widths.values()))
        line = Text.assemble(fitted(name, _NAME), bar)
        for at, wide in widths.items():
            value, column = values[at - 1], self.names[at]
            text = (
                chips(value, wide - 1)
                if column == "EV"
                else percent(value, 2 if column in ("share", "expl") and value < 0.1 else 1)
            )
            is_short = column == "expl" and 100 * value > self._plan.spot["target_exploitability"]
            style = palette.faint if at > count + 3 else ""
            line.append(f"{text:>{wide}}", palette.bad if is_short else style)
        return line


def rows_of(flops: Sequence[Flop], grouping: str, line: str) -> list[Row]:
    """A row for each flop, or with a grouping, for each of its textures that has flops."""
    if not grouping:
        return [Row(each.board, [each], each.figures, False) for each in flops]
    groups = {value: [each for each in flops if fits(each.cards, (value,))] for value in TEXTURES[grouping]}
    return [Row(value, members, mean, True) for value, members in groups.items() if (mean := average(members, [line]))]
