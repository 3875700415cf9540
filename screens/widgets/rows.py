"""A list with a cursor. Only the rows in view are drawn, so its length costs nothing."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.text import Text
from textual import events

from pokertui.screens.text.words import fitted, heading
from pokertui.screens.widgets.pane import Lines, Pane

T = TypeVar("T")
_MARGINS = 2  # columns: the cursor's mark and the scroll bar


class Caption(NamedTuple):
    """A row that the cursor passes over: a heading, or with a style, a remark."""

    text: str
    style: str | None = None


def under_captions(groups: Mapping[str, Collection[T]]) -> list[T | Caption]:
    """Each group that has any items, after its title."""
    items: list[T | Caption] = []
    for title, group in groups.items():
        items += [Caption(title), *group] if group else []
    return items


class Rows(Pane, Generic[T]):
    def __init__(
        self,
        row: Callable[[T, int], Text],
        moved: Callable[[], None] = lambda: None,
        *,
        header: Callable[[int], Iterable[Text]] = lambda width: (),
        empty: Callable[[int], Iterable[Text]] = lambda width: (),
        id: str,
        title: str | None = None,
    ) -> None:
        super().__init__(id=id, title=title)
        self._row, self._moved, self._header, self._empty = row, moved, header, empty
        self.items: Sequence[T | Caption] = ()
        self.index, self.top, self._header_height, self._page = 0, 0, 0, 10

    @property
    def current(self) -> T | None:
        """The item under the cursor, or None if the list is empty or the cursor is on a caption."""
        item = self.items[self.index] if self.index < len(self.items) else None
        return None if isinstance(item, Caption) else item

    @property
    def cursor_y(self) -> int:
        """The cursor's line, counted from the top of the pane's content, header included."""
        return self._header_height + self.index - self.top

    def fill(self, items: Sequence[T | Caption], wanted: Callable[[T], bool] = lambda item: False) -> None:
        """The cursor goes to the first wanted item, or else stays where it is."""
        found = (at for at, item in enumerate(items) if not isinstance(item, Caption) and wanted(item))
        self.items = items
        self._place_cursor(next(found, self.index), 1)
        self.redraw()

    def move(self, by: int, pages: bool = False) -> None:
        self._place_cursor(self.index + by * (self._page if pages else 1), by)
        self.redraw()
        self._moved()

    def lines(self, width: int, height: int) -> Lines:
        if not self.items:
            yield from self._empty(width)
            return
        header = [Text.assemble(" ", line) for line in self._header(width - _MARGINS)]
        self._header_height, self._page = len(header), (room := max(height - len(header), 1))
        margin = min(2, (room - 1) // 2)
        self.top = min(max(self.top, self.index + margin + 1 - room), self.index - margin)
        self.top = max(min(self.top, len(self.items) - room), 0)
        yield from header
        length = max(room * room // len(self.items), 1)
        start = round((room - length) * self.top / max(len(self.items) - room, 1))
        for y, item in enumerate(self.items[self.top : self.top + room]):
            thumb = "▐" if len(self.items) > room and start <= y < start + length else " "
            line = self._line(item, width - _MARGINS, self.top + y == self.index)
            yield Text.assemble(line, (thumb, self.colours.rule))

    def _line(self, item: T | Caption, width: int, chosen: bool) -> Text:
        if isinstance(item, Caption):
            text = heading(self.colours, item.text, width) if item.style is None else Text(item.text, item.style)
            return Text.assemble(" ", fitted(text, width))
        mark = Text("▸" if chosen else " ", self.colours.accent)
        style = self.colours.chosen if chosen else ""
        return Text.assemble(mark, fitted(self._row(item, width), width), style=style)

    def _place_cursor(self, index: int, direction: int) -> None:
        index = max(min(index, len(self.items) - 1), 0)
        ahead, behind = range(index, len(self.items)), range(min(index, len(self.items) - 1), -1, -1)
        order = (ahead, behind) if direction >= 0 else (behind, ahead)
        self.index = next((at for each in order for at in each if not isinstance(self.items[at], Caption)), 0)

    async def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None and offset.y >= self._header_height:
            self.move(offset.y - self.cursor_y)
            if event.chain > 1:
                self.app.call_later(self.app.run_action, "screen.select")

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)
