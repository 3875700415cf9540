"""Two players' equity curves on one plot."""

from collections.abc import Sequence

import numpy as np
from rich.text import Text

from pokertui.core.arrays import Doubles
from pokertui.core.errors import printable
from pokertui.screens.text.palette import Palette
from pokertui.screens.widgets.plots.plot import Curve, Plot

MARKERS = "ox+"


def plot_curves(plot: Plot, palette: Palette, equities: Sequence[Doubles], *more: Curve) -> None:
    """With no colour, or no braille, the players are told apart by their markers."""
    plain, curves = not (palette.coloured and palette.blocks), []
    for player, each in enumerate(equities):
        places = np.linspace(0, 100, len(each)).tolist()
        curves.append(Curve(places, (100 * each).tolist(), palette.players[player], MARKERS[player] if plain else ""))
    ticks = {float(tick): f"{tick}%" for tick in range(0, 101, 25)}
    plot.show([*curves, *more], ticks, ticks)


def curve_keys(palette: Palette, names: Sequence[str]) -> list[Text]:
    """The legend's entry for each player's curve."""
    signs = ["──"] * len(names) if palette.coloured and palette.blocks else MARKERS
    return [Text(f"{signs[player]} {printable(name)}", palette.players[player]) for player, name in enumerate(names)]
