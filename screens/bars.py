"""Bars of action frequencies."""

from collections.abc import Sequence
from itertools import accumulate

from rich.text import Text

from pokertui.screens.palette import INK

_EIGHTHS = " ▏▎▍▌▋▊▉"


def share_bar(share: float, colour: str, width: int) -> Text:
    whole, part = divmod(round(8 * width * share), 8)
    return Text(("█" * whole + _EIGHTHS[part].strip()).ljust(width), colour)


def stacked_bar(shares: Sequence[float], colours: Sequence[str], label: str) -> Text:
    """The label over one band of colour for each action, with the most aggressive on the left, as solvers draw it."""
    bar, start = Text(), 0
    for total, colour in zip(accumulate(reversed(shares)), reversed(colours), strict=True):
        end = int(total * len(label) + 0.5)
        bar.append(label[start:end], f"{INK} on {colour}")
        start = end
    return bar
