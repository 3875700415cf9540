"""Running totals on one plot, with round figures on its axes."""

import math
from collections.abc import Mapping, Sequence

from rich.text import Text

from pokertui.core.arrays import Array
from pokertui.screens.text.palette import Palette
from pokertui.screens.widgets.plots.plot import Curve, Plot

_MARKERS = "o+x."


def plot_totals(plot: Plot, palette: Palette, counts: Array, lines: Sequence[Array]) -> None:
    """The first line is drawn on top."""
    is_plain, inks = not (palette.coloured and palette.blocks), _inks(palette)
    curves = [Curve(counts.tolist(), line.tolist(), inks[at], _MARKERS[at] * is_plain) for at, line in enumerate(lines)]
    low, high = min(float(line.min()) for line in lines), max(float(line.max()) for line in lines)
    high = max(high, low + 1)
    up = _ticks(low, high, 4 if plot.size.height < 12 else 7)
    last = max(float(counts[-1]), 1)
    across = {tick: label for tick, label in _ticks(0, last, 5).items() if tick < 0.9 * last}
    plot.show(curves[::-1], across | {last: f"{last:,.0f}"}, {low: "", high: ""} | up)


def total_keys(palette: Palette, totals: Mapping[str, str]) -> Text:
    """The legend: each line's name and its last figure."""
    signs = ["──"] * len(_MARKERS) if palette.coloured and palette.blocks else _MARKERS
    named = zip(signs, _inks(palette), totals.items(), strict=False)
    return Text("  ").join(Text(f"{sign} {name} {total}".strip(), ink) for sign, ink, (name, total) in named)


def _inks(palette: Palette) -> tuple[str, ...]:
    """As trackers colour them: winnings, all-in adjusted, showdown and no showdown."""
    return palette.good, palette.accent, palette.players[0], palette.bad


def _ticks(low: float, high: float, count: int) -> dict[float, str]:
    """About this many steps of 1, 2 or 5 times a power of ten, within the span."""
    rough = max(high - low, 1) / count
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    ticks = (step * at for at in range(math.ceil(low / step), math.floor(high / step) + 1))
    return {tick: f"{tick:z,.{1 if step < 1 else 0}f}" for tick in ticks}
