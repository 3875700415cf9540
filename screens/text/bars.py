"""Bars of action frequencies."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from rich.text import Text

from pokertui.screens.text.palette import Ink, Palette, writing_on

EIGHTHS = " ▏▎▍▌▋▊▉"


def share_bar(share: float, colour: str, width: int) -> Text:
    """A bar that fills a share, from 0 to 1, of the width, to an eighth of a column."""
    whole, part = divmod(round(8 * width * share), 8)
    return Text(("█" * whole + EIGHTHS[part].strip()).ljust(width), colour)


def stacked_bar(shares: Sequence[float], colours: Sequence[str], label: str) -> Text:
    """The label over one band of colour for each action, with the most aggressive on the left, as solvers draw it."""
    bar, start = Text(), 0
    for total, colour in zip(accumulate(reversed(shares)), reversed(colours), strict=True):
        end = int(total * len(label) + 0.5)
        bar.append(label[start:end], writing_on(colour))
        start = end
    return bar


def ink_bar(palette: Palette, share: float, ink: Ink, width: int) -> Text:
    """A bar for one share from 0 to 1, in the ink's colour or else its texture. NaN is an empty bar."""
    share = float(share) if share > 0 else 0
    if palette.coloured and palette.blocks:
        return share_bar(share, f"{ink.colour} on {palette.empty}", width)
    length = max(round(share * width), 1 if share >= 0.005 else 0)
    return Text((ink.texture * length).ljust(width), ink.colour if palette.coloured else "")


def mix_bar(palette: Palette, shares: Sequence[float], inks: Sequence[Ink], width: int) -> Text:
    """A whole strategy as one bar, to an eighth of a column. The shares add up to 1, and the last is on the left."""
    if not sum(shares) > 0:
        return Text(" " * width)
    bar = Text()
    for (left, right, eighths), run in groupby(columns(tuple(zip(shares, inks, strict=True))[::-1], width)):
        ink, length = left if eighths >= 4 else right, len(list(run))
        if not palette.coloured:
            bar.append(ink.texture * length)
        elif eighths == 8 or not palette.blocks:
            bar.append(" " * length, f"on {ink.colour}")
        else:
            bar.append(EIGHTHS[eighths] * length, f"{left.colour} on {right.colour}")
    return bar


def columns(bands: Sequence[tuple[float, Ink]], width: int) -> list[tuple[Ink, Ink, int]]:
    """Shares laid from the left -> each column's two main inks, and the eighths that the first of them takes."""
    found: list[tuple[Ink, Ink, int]] = []
    parts: list[tuple[int, Ink]] = []  # of the column that is being filled
    start, total = 0, 0.0
    for at, (share, ink) in enumerate(bands, 1):
        total += share
        end = 8 * width if at == len(bands) else min(round(8 * width * total), 8 * width)
        while start < end:
            if not parts and (whole := (end - start) // 8):
                found += [(ink, ink, 8)] * whole
                start += 8 * whole
                continue
            parts.append((size := min(8 - start % 8, end - start), ink))
            if not (start := start + size) % 8:
                while len(parts) > 2:
                    parts.remove(min(parts))
                found.append((parts[0][1], parts[1][1], round(8 * parts[0][0] / (parts[0][0] + parts[1][0]))))
                parts = []
    return found
