"""The categories as numbers: how often each takes each action, or its part in each action's range."""

from rich.text import Text

from pokertui.core.inspector.make_up import MakeUp
from pokertui.screens.text.bars import mix_bar
from pokertui.screens.text.categories import listed_title
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.words import action_name, chips, percent

_NAME = 17
_MIN_BAR = 8
_WIDEST = 130  # so that a name stays near its figures


class CategoryTable:
    """With `is_make_up`, an action's column is of the hands that take it, and the made hands there sum to 100%."""

    def __init__(self, palette: Palette, found: MakeUp, width: int, *, is_make_up: bool) -> None:
        self._palette, self._found, self._is_make_up = palette, found, is_make_up
        self._actions, room = found.view.actions if found.labels else [], min(width, _WIDEST) - _NAME - 9
        self._column = max(min(room // max(len(self._actions), 1), 10), 5)
        room -= self._column * len(self._actions)
        self._shows_evs = room >= 15
        self._bar = bar if (bar := room - 15 * self._shows_evs) >= _MIN_BAR else 0

    def titles(self) -> list[Text]:
        names = [action_name(action) for action in self._actions]
        names = [name if len(name) < self._column else name.rpartition(" ")[2][: self._column - 1] for name in names]
        whole = self._found.whole
        first = self._line(" ", "", "share", Text(" " * self._bar), names, f"{'equity':>8}{'EV':>7}")
        first.stylize(self._palette.faint)
        shares = [percent(share) for share in whole.frequencies]
        title = "how often taken" if self._is_make_up else "whole range"
        second = self._line(" ", title, "", self._mix(whole.frequencies), shares, self._tail(whole.equity, whole.ev))
        second.stylize("bold")
        return [first, second]

    def row(self, name: str, *, is_chosen: bool) -> Text:
        each = self._found.categories[name]
        shares = self._found.parts(name) if self._is_make_up else each.hands.frequencies
        cells = [percent(share) if not share < 0.0005 else "·" for share in shares]
        tail, bar = self._tail(each.hands.equity, each.hands.ev), self._mix(each.hands.frequencies)
        return self._line("✓" if is_chosen else " ", listed_title(name, _NAME), percent(each.share), bar, cells, tail)

    def _mix(self, shares: list[float]) -> Text:
        return mix_bar(self._palette, shares, self._palette.inks(self._actions), self._bar) if self._bar else Text()

    def _tail(self, equity: float, ev: float) -> str:
        return f"{percent(equity):>8}{chips(ev, 6):>7}"

    def _line(self, mark: str, name: str, share: str, bar: Text, cells: list[str], tail: str) -> Text:
        figures = "".join(cell.rjust(self._column) for cell in cells)
        return Text.assemble(
            (mark, f"bold {self._palette.good}"), f"{name:{_NAME}}{share:>7} ", bar, figures, tail * self._shows_evs
        )
