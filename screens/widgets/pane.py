"""A rectangle of lines. It sends the terminal only the lines that have changed.

It draws its own frame, where the style sheet leaves room for one: Textual's takes several times as long as the text.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice, pairwise
from typing import Protocol, cast

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text
from textual.color import TRANSPARENT
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from pokertui.core.errors import printable
from pokertui.screens.text.palette import Palette, styled

Lines = Iterable[Text | Strip]  # a strip has its whole style already, and no users' text


class _Themed(Protocol):
    colours: Palette


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(
        self,
        draw: Callable[[int, int], Lines] | None = None,
        *,
        id: str,
        title: str | None = None,
        depends_on: Callable[[], object] = object,
    ) -> None:
        """`draw` is given the width and the height. It is not asked again while `depends_on` gives an equal value.

        A pane with a title, even an empty one, has a frame.
        """
        super().__init__(id=id, classes="" if title is None else "framed")
        self.auto_links = False
        self._draw, self._depends_on = draw, depends_on
        self._inside: list[Strip] = []
        self._strips: list[Strip] = []  # with the frame
        self._shape: object = None
        self._subject: object = None
        self._captions = Text(title or ""), Text()

    @property
    def colours(self) -> Palette:
        return cast(_Themed, self.app).colours

    def lines(self, width: int, height: int) -> Lines:
        """What is inside the frame, from the top. Lines beyond the height are dropped."""
        return self._draw(width, height) if self._draw else ()

    def caption(self, title: Text | str, legend: Text | str = "") -> None:
        """What is written in the frame, above and below, from the next redraw on."""
        self._captions = Text.assemble(title), Text.assemble(legend)

    def redraw(self) -> None:
        if self._shape != self._shape_now():
            self.refresh()
            return
        before, (left, top) = self._strips, self.content_offset
        self._draw_now()
        changed = [y for y, (old, new) in enumerate(zip(before, self._strips, strict=True)) if old != new]
        if changed:
            self.refresh(*(Region(-left, y - top, self.outer_size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._shape != (shape := self._shape_now()):
            self._shape, self._subject = shape, object()
            self._draw_now()
        strips = [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]
        for each in self.get_line_filters():
            strips = [strip.apply_filter(each, TRANSPARENT) for strip in strips]
        return strips

    def _shape_now(self) -> object:
        return self.outer_size, self.styles.gutter, self.colours, self.has_class("-lit")

    def _draw_now(self) -> None:
        colours, gutter = self.colours, self.styles.gutter
        width, height = max(self.outer_size.width - gutter.width, 0), max(self.outer_size.height - gutter.height, 0)
        base = styled(colours, f"on {colours.empty}" if self.has_class("bar") else "none")
        if self._subject != (subject := self._depends_on()):
            self._subject, lines = subject, islice(self.lines(width, height), height) if width and height else ()
            self._inside = [
                line.adjust_cell_length(width, base) if isinstance(line, Strip) else _strip(line, width, base)
                for line in lines
            ]
            self._inside += [Strip.blank(width, base)] * (height - len(self._inside))
        self._strips = self._inside
        if gutter.top:
            self._strips = self._framed(width, base, closed=gutter.left > 0)

    def _framed(self, width: int, base: Style, *, closed: bool) -> list[Strip]:
        colours, (title, legend) = self.colours, (each.copy() for each in self._captions)
        marks, ink = ("━┃┏┓┗┛", colours.accent) if self.has_class("-lit") else ("─│╭╮╰╯", colours.rule)
        for text, style in [(title, "bold"), (legend, colours.faint)]:
            text.truncate(max(width - 4, 1), overflow="ellipsis")
            if text:
                text.pad(1)
            text.stylize_before(style)
        first, last = ((marks[0] * (width - 1 - text.cell_len), ink) for text in (title, legend))
        if not closed:
            return [_strip(Text.assemble((marks[0], ink), title, first), width, base), *self._inside]
        top = Text.assemble((marks[2] + marks[0], ink), title, first, (marks[3], ink))
        bottom = Text.assemble((marks[4], ink), last, legend, (marks[0] + marks[5], ink))
        side = Segment(marks[1], styled(colours, ink))
        middle = (Strip([side, *strip, side], width + 2) for strip in self._inside)
        return [_strip(top, width + 2, base), *middle, _strip(bottom, width + 2, base)]


def _strip(line: Text, width: int, base: Style) -> Strip:
    return _rendered(line.plain, (Span(0, len(line), line.style), *line.spans), width, base)


@lru_cache(4096)
def _rendered(plain: str, spans: tuple[Span, ...], width: int, base: Style) -> Strip:
    """Users' text reaches the screen through here, so nothing in it is obeyed."""
    plain = printable(plain).replace("\n", " ")
    edges = sorted({len(plain), *(min(edge, len(plain)) for span in spans for edge in span[:2])})
    places, styles = {edge: at for at, edge in enumerate(edges)}, [base] * len(edges)
    for start, end, style in spans:
        for at in range(places.get(start, len(edges)), places.get(end, len(edges))) if style else ():
            styles[at] += Style.parse(style) if isinstance(style, str) else style
    segments = [Segment(plain[start:end], style) for (start, end), style in zip(pairwise(edges), styles, strict=False)]
    if (length := cell_len(plain)) > width:
        return Strip([*Strip(segments, length).crop(0, width - 1), Segment("…", base)], width)
    return Strip([*segments, Segment(" " * (width - length), base)], width)
