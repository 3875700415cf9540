"""A table of figures that can be sorted by any column. Each row has its strategy as a bar."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from pokertui.core.postflop.game.lines import Action
from pokertui.core.postflop.solution.summaries import Summary
from pokertui.screens.text.bars import mix_bar
from pokertui.screens.text.words import action_name, chips, fitted, percent
from pokertui.screens.widgets.rows import Caption, Rows

_MIN_BAR = 10
_WIDEST = 150  # so that a name stays near its figures


class Column(NamedTuple):
    title: str
    text: Callable[[float], str] = percent
    style: Callable[[float], str] = lambda value: ""


class Entry(NamedTuple):
    name: str
    label: Text
    mix: Sequence[float]
    values: Sequence[float]  # one for each column


def summary_columns(actions: Sequence[Action]) -> list[Column]:
    """The columns of `summary_values`."""
    evs = Column("EV", lambda value: chips(value, 6))
    return [*(Column(action_name(action)) for action in actions), evs, Column("equity"), Column("EQR")]


def summary_values(summary: Summary, player: int) -> list[float]:
    return [*summary.frequencies.values(), summary.ev[player], summary.equity[player], summary.realisation[player]]


class FigureTable(Rows[Entry]):
    """Column 0 is the rows' names, and sorts them as they were given. Columns that do not fit go from the right."""

    def __init__(self, empty: Callable[[int], Iterable[Text]], moved: Callable[[], None] = lambda: None) -> None:
        super().__init__(self._entry_line, moved, header=self._header_lines, empty=empty, id="list", title="")
        self.column, self.is_ascending = 0, False
        self._columns: Sequence[Column] = [Column("")]
        self._actions: Sequence[Action] = ()
        self._sections: Mapping[str, Sequence[Entry]] = {}
        self._average: Entry | None = None
        self._name_width = 0

    def show(
        self,
        columns: Sequence[Column],
        actions: Sequence[Action],
        average: Entry | None,
        sections: Mapping[str, Sequence[Entry]],
        *,
        follows: bool = False,
    ) -> None:
        """Rows are sorted within each section. If it `follows`, the cursor stays with its row, unless it is at the top.

        A sort stays with its column's title, and one by an action that is gone goes to the last action.
        """
        was, title = self.current if follows and self.index else None, self._columns[self.column].title
        if self.column:
            titles = [each.title for each in columns]
            self.column = titles.index(title) if title in titles else min(max(len(actions), 1), len(columns) - 1)
        self._columns, self._actions, self._average, self._sections = columns, actions, average, sections
        self._name_width = max([13, *(entry.label.cell_len for entries in sections.values() for entry in entries)]) + 2
        self._sort(was)

    def shift(self, by: int) -> None:
        self.column = (self.column + by) % len(self._columns)
        self._sort()

    def reverse(self) -> None:
        self.is_ascending = not self.is_ascending
        self._sort()

    def _sort(self, wanted: Entry | None = None) -> None:
        def key(entry: Entry) -> float:
            value = entry.values[self.column - 1]
            return math.inf if math.isnan(value) else value if self.is_ascending else -value

        items: list[Entry | Caption] = []
        for title, entries in self._sections.items():
            items += [Caption(title)] if title and entries else []
            items += sorted(entries, key=key) if self.column else entries[::-1] if self.is_ascending else entries
        self.index = 0
        self.fill(items, lambda entry: bool(wanted and entry.name == wanted.name))

    def _shown(self, width: int) -> dict[int, int]:
        """The width of each column that fits. The one that is sorted by always does."""
        widths = {at: max(len(column.title) + 2, 7) for at, column in enumerate(self._columns) if at}
        for at in reversed([at for at in widths if at != self.column]):
            if self._name_width + _MIN_BAR + sum(widths.values()) > width:
                del widths[at]
        return widths

    def _header_lines(self, width: int) -> Iterator[Text]:
        wide, titles = min(width, _WIDEST), [each.title for each in self._columns]
        widths, titles[self.column] = self._shown(wide), ("↑" if self.is_ascending else "↓") + titles[self.column]
        cells = {0: titles[0].ljust(wide - sum(widths.values()))} | {
            at: titles[at].rjust(each) for at, each in widths.items()
        }
        sorted_by = f"bold {self.colours.accent}"
        yield Text.assemble(
            *((text, sorted_by if at == self.column else self.colours.faint) for at, text in cells.items())
        )
        if self._average:
            yield self._entry_line(self._average, width)
            yield Text("─" * width, self.colours.rule)

    def _entry_line(self, entry: Entry, width: int) -> Text:
        widths = self._shown(width := min(width, _WIDEST))
        room = width - self._name_width - sum(widths.values())
        line = Text.assemble(
            fitted(entry.label, self._name_width),
            mix_bar(self.colours, entry.mix, self.colours.inks(self._actions), room),
        )
        for at, wide in widths.items():
            column, value = self._columns[at], entry.values[at - 1]
            line.append(column.text(value).rjust(wide), column.style(value))
        return line
