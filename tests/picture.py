"""The README's picture: the real app on a pseudo-terminal, as an SVG. `make picture` runs this."""

import sys
import tempfile
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

from tests.terminal import Terminal

SIZE, WIDE, TALL = (120, 40), 8, 16
# Blocks and rules are drawn as rectangles (left, top, right, bottom), so that they join up in any font.
SHAPES = {letter: (0, 0, (at + 1) / 8, 1) for at, letter in enumerate("▏▎▍▌▋▊▉█")}
SHAPES |= {letter: (0, (7 - at) / 8, 1, 1) for at, letter in enumerate("▁▂▃▄▅▆▇")}
SHAPES |= {"─": (0, 0.5, 1, 0.5625), "│": (0.5, 0, 0.625, 1)}


def rectangle(x, y, length, shape, colour):
    left, top, right, bottom = shape
    size = f'width="{(length - 1 + right - left) * WIDE:g}" height="{(bottom - top) * TALL:g}"'
    return f'<rect x="{(x + left) * WIDE:g}" y="{(y + top) * TALL:g}" {size} fill="#{colour}"/>'


def drawn(screen):
    backs, fronts = [], []
    for y in range(screen.lines):
        cells = [screen.buffer[y][x] for x in range(screen.columns)]
        cells = [(x, c.data, *((c.bg, c.fg) if c.reverse else (c.fg, c.bg)), c.bold) for x, c in enumerate(cells)]
        for paper, run in groupby(cells, lambda cell: cell[3]):
            run = list(run)
            backs.append(rectangle(run[0][0], y, len(run), (0, 0, 1, 1), paper))
        for (shape, ink, bold), run in groupby(cells, lambda cell: (SHAPES.get(cell[1]), cell[2], cell[4])):
            letters = [(x, letter) for x, letter, *_ in run if letter != " "]
            if shape:
                fronts.append(rectangle(letters[0][0], y, len(letters), shape, ink))
            elif letters:
                places, text = " ".join(str(x * WIDE) for x, _ in letters), "".join(letter for _, letter in letters)
                weight = ' font-weight="bold"' * bold
                fronts.append(f'<text x="{places}" y="{y * TALL + 12}" fill="#{ink}"{weight}>{escape(text)}</text>')
    font = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="13" shape-rendering="crispEdges"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIZE[0] * WIDE} {SIZE[1] * TALL}" {font}>'
    return "\n".join([head, *backs, *fronts, "</svg>\n"])


def main():
    view = ["open", "turn-40bb", "--line", "check,bet:33", "--combo", "K8o"]
    with tempfile.TemporaryDirectory() as home, Terminal(*view, size=SIZE, env={"POKERTUI_HOME": home}) as terminal:
        terminal.until("? help")
        Path(sys.argv[1]).write_text(terminal.text and drawn(terminal.screen), encoding="utf-8")


if __name__ == "__main__":
    main()
