"""One cell of the grid or of the deck, drawn at any size."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.segment import Segment

from pokertui.screens.text.bars import EIGHTHS, columns
from pokertui.screens.text.palette import LEVELS, Ink, Palette, styled, writing_on

RARE = 0.05  # a flat cell that is less full than this is drawn as empty, but for its gauge


class Tile(NamedTuple):
    label: str
    bands: tuple[tuple[float, Ink], ...] = ()  # shares of its width, from the left. None makes it a faint label
    fill: float = 1.0  # the share of its height that they cover, from the bottom
    note: str = ""  # a figure, shown where there is room
    mark: str = ""  # one character after the label


@lru_cache(4096)
def draw_tile(palette: Palette, tile: Tile, width: int, height: int, cursor: bool) -> list[list[Segment]]:
    """The tile's segments, as a list for each of its rows."""
    label = tile.label[: width - 1]
    texts = [label + tile.mark, *[""] * (height - 1)]
    if height > 1 and len(tile.note) < width:
        texts[1] = tile.note.rjust(width - 1)
    elif tile.note and len(texts[0] + tile.note) < width - 1:
        texts[0] += tile.note.rjust(width - 1 - len(texts[0]))
    draw = _painted if palette.coloured else _textured
    rows = [draw(palette, tile, text.ljust(width), y, height) for y, text in enumerate(texts)]
    if cursor:
        reach = len(label) if height == 1 and (tile.bands or width > 4) else width - 1
        rows[0][:reach] = [(letter, palette.cursor) for letter in texts[0].ljust(width)[:reach]]
    return [
        [
            Segment("".join(map(itemgetter(0), run)), styled(palette, style))
            for style, run in groupby(row, itemgetter(1))
        ]
        for row in rows
    ]


def _painted(palette: Palette, tile: Tile, text: str, y: int, height: int) -> list[tuple[str, str]]:
    """A character and a style for each column of row `y`."""
    # A flat cell ends in a thin gap, or in a gauge of its fill. A tall one has a gap beside it and beneath it.
    width, is_flat = len(text), height == 1
    covered = 0 if not tile.bands else max(round(8 * height * tile.fill), 1) - 8 * (height - 1 - y)  # eighths
    if is_flat and covered:
        covered = 8 if tile.fill >= RARE else 0
    blank = Ink(palette.empty, " ")
    painted_width = width if is_flat else width - 1
    inks = [*(columns(tile.bands, painted_width) if covered > 0 else ()), *[(blank, blank, 8)] * width]
    row = []
    for x, (letter, (left, right, eighths)) in enumerate(zip(text, inks, strict=False)):
        colour, is_last = (left if eighths >= 4 else right).colour, x == width - 1
        shown = colour if covered >= 4 else palette.empty
        if is_last and not is_flat:
            row.append((letter, "none"))
        elif letter != " " or not palette.blocks:
            plain = f"{palette.text if tile.bands else palette.rule} on {shown}"
            row.append((letter, writing_on(shown) if covered >= 4 else plain))
        elif is_last and is_flat and tile.bands and tile.fill < 0.94:
            row.append((LEVELS[max(round(8 * tile.fill) - 1, 0)], columns(tile.bands, width)[-1][0].colour))
        elif 0 < covered < 8:
            row.append((LEVELS[covered - 1], f"{colour} on {palette.empty}"))
        elif colour == "default":
            row.append((" ", "none"))
        elif is_last:
            row.append(("▉", colour))
        elif eighths < 8:
            row.append((EIGHTHS[eighths], f"{left.colour} on {right.colour}"))
        elif y == height - 1 and not is_flat:
            row.append(("▁", f"reverse {colour}"))
        else:
            row.append((" ", writing_on(colour) if covered > 0 else f"on {colour}"))
    return row


def _textured(palette: Palette, tile: Tile, text: str, y: int, height: int) -> list[tuple[str, str]]:
    """With no colour, a flat cell ends in its main texture, and a tall one has bars under its text."""
    width = len(text)
    if not tile.bands:
        return [(letter, "dim") for letter in ("·" if y == 0 else "").center(width - 1).ljust(width)]
    style = "dim" if tile.fill < RARE else "none"
    if height == 1:
        return [*((letter, style) for letter in text[:-1]), (tile.mark or max(tile.bands)[1].texture, style)]
    if text.strip():
        return [(letter, "bold" if y == 0 and tile.fill >= RARE else style) for letter in text]
    length = max(round((width - 1) * tile.fill), 1)
    bar = "".join((left if eighths >= 4 else right).texture for left, right, eighths in columns(tile.bands, length))
    return [(letter, style) for letter in bar.ljust(width)]
