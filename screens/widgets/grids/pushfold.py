"""A chart's tiles and words, for the push/fold page, the trainer and the command."""

from collections.abc import Iterator

import numpy as np
from rich.text import Text

from pokertui.core.pushfold.chart import Advice
from pokertui.core.pushfold.gain_units import GainUnit
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.palette import Ink, Palette
from pokertui.screens.text.words import chips, percent
from pokertui.screens.widgets.grids.overlay import scale
from pokertui.screens.widgets.grids.tiles import Tile


def choice_inks(palette: Palette, *, is_call: bool) -> list[Ink]:
    """The ink for folding, and then the one for calling or shoving."""
    return [Ink(palette.fold, "·"), Ink(palette.passive if is_call else palette.bets[-2], "█")]


def frequency_tiles(palette: Palette, advice: Advice, *, is_call: bool) -> list[Tile]:
    """[cell]: tiles split between going all-in and folding."""
    fold, play = choice_inks(palette, is_call=is_call)
    return [
        Tile(label, ((share, play), (1 - share, fold)), note=percent(share, 0) if 0.005 < share < 0.995 else "")
        for label, share in zip(CELL_NAMES, advice.frequency.round(3).tolist(), strict=True)
    ]


def changed_tiles(palette: Palette, advice: Advice, free: Advice, *, is_call: bool) -> list[Tile]:
    """The same, with a mark on each hand that is played more, or less, than in the equilibrium."""
    marks = ("↑" if change > 0.25 else "↓" if change < -0.25 else "" for change in advice.frequency - free.frequency)
    tiles = frequency_tiles(palette, advice, is_call=is_call)
    return [tile._replace(mark=mark) for tile, mark in zip(tiles, marks, strict=True)]


def strength_tiles(palette: Palette, advice: Advice, unit: GainUnit) -> tuple[list[Tile], Text]:
    """Tiles and a legend for the gain over folding, or the chart's margin. Colours follow its square root."""
    most = float(np.abs(advice.strength).max()) or 1
    # A step at zero, and the square root beside it, show the edge of the range.
    levels = 0.5 + np.sign(advice.strength) * (0.12 + 0.38 * np.sqrt(np.abs(advice.strength) / most))
    tiles = [
        Tile(label, ((1, palette.heat(level)),), note=f"{value:+.0f}" if advice.gain is None else _short(unit, value))
        for label, level, value in zip(CELL_NAMES, levels.tolist(), advice.strength.tolist(), strict=True)
    ]
    return tiles, scale(palette, unit.text(-most), unit.text(most), palette.ramp)


def _short(unit: GainUnit, gain: float) -> str:
    """In five columns."""
    if len(text := unit.text(gain)) <= 5:
        return text
    return text.replace("0.", ".")[:5] if text[1] == "0" else chips(gain * unit.per_blind, 5, "+")


def edge_lines(
    palette: Palette, advice: Advice, each_side: int, unit: GainUnit, *, is_call: bool, width: int
) -> Iterator[Text]:
    """The weakest hands that gain by playing, and the strongest that do not."""
    order, ink = np.argsort(-advice.strength, kind="stable"), choice_inks(palette, is_call=is_call)[1]
    edge = int((advice.strength >= 0).sum())
    for hand in order[max(edge - each_side, 0) : edge + each_side]:
        share, gain = advice.frequency[hand], advice.strength[hand]
        strength = f"{gain:+.0f}" if advice.gain is None else unit.text(gain, finer=1)
        yield Text.assemble(
            f" {CELL_NAMES[hand]:4}{strength:>8}{share:6.0%} ", ink_bar(palette, share, ink, width - 21)
        )
