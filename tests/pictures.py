"""The manual's pictures: its worked examples, played on the real app and drawn as SVG. `make pictures` runs this."""

import sys
import tempfile
import time
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

from tests.program import kill_jobs
from tests.terminal import Terminal

SIZE, WIDE, TALL = (120, 40), 8, 16
# Blocks and rules are drawn as rectangles (left, top, right, bottom), so that they join up in any font.
SHAPES = {letter: (0, 0, (at + 1) / 8, 1) for at, letter in enumerate("▏▎▍▌▋▊▉█")}
SHAPES |= {letter: (0, (7 - at) / 8, 1, 1) for at, letter in enumerate("▁▂▃▄▅▆▇")}
SHAPES |= {"▀": (0, 0, 1, 0.5), "▐": (0.5, 0, 1, 1), "─": (0, 0.5, 1, 0.5625), "│": (0.5, 0, 0.625, 1)}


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
            if shape and (shape[0], shape[2]) == (0, 1):
                fronts.append(rectangle(letters[0][0], y, len(letters), shape, ink))
            elif shape:
                fronts += [rectangle(x, y, 1, shape, ink) for x, _ in letters]
            elif letters:
                places, text = " ".join(str(x * WIDE) for x, _ in letters), "".join(letter for _, letter in letters)
                weight = ' font-weight="bold"' * bold
                fronts.append(f'<text x="{places}" y="{y * TALL + 12}" fill="#{ink}"{weight}>{escape(text)}</text>')
    font = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="13" shape-rendering="crispEdges"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIZE[0] * WIDE} {SIZE[1] * TALL}" {font}>'
    return "\n".join([head, *backs, *fronts, "</svg>\n"])


# Each step is the keys to send, the words to wait for, and the name of the picture to take then, if any.
EXAMPLES = {
    "cash": [
        ("P", "UTG first in", ""),
        ("fffbf", "BB v open", "preflop"),
        ("c", "see a flop", ""),
        ("B/Ks7d2c\r\r", "nodes", ""),
        ("jjjjjaquick-no\r", "nodes", "editor"),
        ("s", "n opens it", ""),
        ("n", "BTN to act", ""),
        ("b", "BB to act", "defence"),
        ("L%fold 60, raise 8\r", "fold 60%", ""),
        ("s", "Root EV:", "lock"),
    ],
    "bubble": [
        ("$", "Payouts", ""),
        ("X\r500, 300, 200\rjjj\r5000, 1000, 6000, 3000\rj\r200/400\r", "ICM 500/300/200", "premiums"),
        ("s", "CO first in · shoves", ""),
        ("ffb", "BB v SB · calls", "call"),
        ("t", "Random number", ""),
        ("f", "Your answer", "trainer"),
    ],
    "night": [
        ("H", "No hands yet", ""),
        (" ", "570 of 570", "overview"),
        ("\r", "EV lost↓", ""),
        ("\r", "Solution", "replay"),
    ],
}
_LONGEST_WAIT = 900  # seconds


def play(steps, folder, prefix):
    with tempfile.TemporaryDirectory() as home, Terminal(size=SIZE, env={"POKERTUI_HOME": home}) as terminal:
        try:
            terminal.until("? help")
            for keys, wanted, name in steps:
                terminal.send(keys)
                deadline = time.monotonic() + _LONGEST_WAIT
                while terminal.read(2) or wanted not in terminal.text:
                    assert time.monotonic() < deadline, terminal.text
                if name:
                    (folder / f"{prefix}-{name}.svg").write_text(drawn(terminal.screen), encoding="utf-8")
        finally:
            kill_jobs(Path(home))


def main():
    folder, *names = sys.argv[1:]
    Path(folder).mkdir(exist_ok=True)
    for name in names or EXAMPLES:
        play(EXAMPLES[name], Path(folder), name)


if __name__ == "__main__":
    main()
