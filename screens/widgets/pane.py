"""A rectangle of lines. It sends the terminal only the lines that have changed."""

from collections.abc import Callable, Iterable
from itertools import islice, zip_longest

from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from pokertui.core.errors import printable
from pokertui.screens.palette import Palette
from pokertui.screens.shell import shell_of

Lines = Iterable[Text | Strip]


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Lines] | None = None, *, id: str, title: str | None = None) -> None:
        """`draw` is given the width and the height. A pane with a title, even an empty one, has a frame."""
        super().__init__(id=id, classes="" if title is None else "framed")
        self.auto_links = False
        self._draw = draw
        self._strips: list[Strip] = []
        self._drawn_for: object = None
        self._captions = (Text(), Text())
        self.caption(title or "")

    @property
    def colours(self) -> Palette:
        return shell_of(self).colours

    def lines(self, width: int, height: int) -> Lines:
        return self._draw(width, height) if self._draw else ()

    def caption(self, title: Text | str, legend: Text | str = "") -> None:
        """What is written in the frame, above and below."""
        captions = _clean(Text.assemble(title)), _clean(Text.assemble(legend))
        if captions != self._captions:
            self._captions = captions
            self.border_title, self.border_subtitle = (each or None for each in captions)

    def redraw(self) -> None:
        if self._drawn_for != self._conditions():
            self.refresh()
            return
        before = self._strips
        self._draw_now()
        changed = [y for y, (old, new) in enumerate(zip_longest(before, self._strips)) if old != new]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self._conditions():
            self._draw_now()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def _conditions(self) -> object:
        return self.size, self.colours

    def _draw_now(self) -> None:
        self._drawn_for, (width, height) = self._conditions(), self.size
        lines = islice(self.lines(width, height), height) if width and height else ()
        self._strips = [line if isinstance(line, Strip) else self._strip(line, width) for line in lines]

    def _strip(self, line: Text, width: int) -> Strip:
        line = _clean(Text.assemble(line))
        line.truncate(width, overflow="ellipsis")
        return Strip(line.render(self.app.console))


def _clean(text: Text) -> Text:
    """Users' text reaches the screen through here, so nothing in it is obeyed."""
    text.plain = printable(text.plain).replace("\n", " ")
    return text
