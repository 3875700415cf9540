"""Bars of action frequencies."""

from collections.abc import Sequence
from itertools import accumulate

from rich.text import Text

from pokertui.screens.palette import Ink, Palette, writing_on

EIGHTHS = " ▏▎▍▌▋▊▉"


def share_bar(share: float, colour: str, width: int) -> Text:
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
    """One action's frequency. NaN is an empty bar."""
    share = share if share > 0 else 0
    if palette.coloured and palette.blocks:
        return share_bar(share, f"{ink.colour} on {palette.empty}", width)
    return Text((ink.texture * round(share * width)).ljust(width), ink.colour if palette.coloured else "")


def mix_bar(palette: Palette, shares: Sequence[float], inks: Sequence[Ink], width: int) -> Text:
    """A whole strategy, to an eighth of a column."""
    bar = Text()
    if not sum(shares) > 0:
        return Text(" " * width)
    for left, right, eighths in columns(tuple(zip(shares, inks, strict=True))[::-1], width):
        ink = left if eighths >= 4 else right
        if not palette.coloured:
            bar.append(ink.texture)
        elif eighths == 8 or not palette.blocks:
            bar.append(" ", f"on {ink.colour}")
        else:
            bar.append(EIGHTHS[eighths], f"{left.colour} on {right.colour}")
    return bar


def columns(bands: Sequence[tuple[float, Ink]], width: int) -> list[tuple[Ink, Ink, int]]:
    """Shares laid from the left -> each column's two main inks, and the eighths that the first of them takes."""
    ends = [round(8 * width * total) for total in accumulate(share for share, _ in bands)]
    ends[-1] = 8 * width
    found = []
    for start in range(0, 8 * width, 8):
        parts = [
            (min(end, start + 8) - max(begin, start), at)
            for at, (begin, end) in enumerate(zip([0, *ends], ends, strict=False))
            if min(end, start + 8) > max(begin, start)
        ]
        main = sorted(sorted(parts)[-2:], key=lambda part: part[1])
        eighths = round(8 * main[0][0] / sum(size for size, _ in main))
        found.append((bands[main[0][1]][1], bands[main[-1][1]][1], eighths))
    return found
