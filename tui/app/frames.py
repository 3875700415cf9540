"""What the terminal shows, so that nothing is sent twice. Textual repaints whole lines, and often whole screens."""

import re
from collections import defaultdict

from rich.cells import cell_len

_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_RUN = re.compile(r"(\x1b\[[\d;]*m([^\x1b]*)\x1b\[0m)|([^\x1b\n]+)|\x1b")


class Frames:
    def __init__(self) -> None:
        self._rows: dict[str, list[object]] = defaultdict(list)  # for each column, the run of one style that covers it

    def forget(self) -> None:
        self._rows.clear()

    def news(self, output: str) -> str:
        """The part of a frame that changes the screen. Output that is not a frame is returned as it is."""
        # A frame is lines of text, each after a move of the cursor, and ends in a move.
        before, *parts = _MOVE.split(output)
        if before or len(parts) < 6 or parts[-1]:
            return output
        kept = []
        for y, start, line in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            row, x, cursor = self._rows[y], int(start), 0
            for styled, text, plain in _RUN.findall(line):
                if not (run := styled or plain):  # an escape of some other kind, whose effect is not known
                    self.forget()
                    return output
                end = x + cell_len(text or plain)
                if row[x:end] != (cells := [(x, run)] * (end - x)):
                    row += [None] * (end - len(row))
                    row[x:end] = cells
                    kept.append(run if cursor == x else f"\x1b[{y};{x}H{run}")
                    cursor = end
                x = end
        return "".join([*kept, f"\x1b[{parts[-3]};{parts[-2]}H"]) if kept else ""
