"""A range as text for other tools. It keeps to what they all read: classes and combos, one by one."""

import textwrap
from itertools import groupby

import numpy as np

from pokertui.core.cards import combo_name
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF
from pokertui.core.ranges.weights import Range

NOTATIONS = PIO, GTO_PLUS = "PioSOLVER, GTO Wizard", "GTO+, Flopzilla"


def copied_range(hands: Range, notation: str) -> str:
    """Weights are rounded to a tenth of a percent."""
    thousandths, words = np.rint(1000 * hands.weights).astype(np.int64), []
    for cell, name in enumerate(CELL_NAMES):
        combos = np.flatnonzero(cell == CELL_OF)[::-1]
        names = [name] if np.ptp(thousandths[combos]) == 0 else map(combo_name, combos.tolist())
        words += [(weight, each) for weight, each in zip(thousandths[combos].tolist(), names, strict=False) if weight]
    if notation == PIO:
        return ",".join(name if weight == 1000 else f"{name}:{weight / 1000:g}" for weight, name in words)
    groups = groupby(sorted(words, key=lambda word: -word[0]), lambda word: word[0])
    listed = ((f"{weight / 10:g}", ",".join(name for _, name in members)) for weight, members in groups)
    return ",".join(names if share == "100" else f"[{share}]{names}[/{share}]" for share, names in listed)


def wrapped_range(text: str, width: int) -> list[str]:
    """Broken only after commas."""
    return [line.replace(" ", "") for line in textwrap.wrap(text.replace(",", ", "), width, break_long_words=False)]
