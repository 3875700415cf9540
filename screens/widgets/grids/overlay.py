"""The grid's views: a range at a node, as tiles and a legend."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rich.text import Text

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.inspector.overlays import CLEAR_LEAD, Cells, cells_of
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF
from pokertui.screens.text.palette import LEVELS, Ink, Palette
from pokertui.screens.text.words import action_name, chips, percent, short_percent
from pokertui.screens.widgets.grids.tiles import Tile

# name: (title, what it shows)
VIEWS = {
    "strategy": ("Strategy", "each action's share, filled by how much arrives"),
    "ev": ("EV", "what each hand wins from here on"),
    "best": ("Best action", "grey where the best two are level"),
    "regret": ("Regret", "what the worst action would lose"),
    "equity": ("Equity", "against the other range"),
    "realisation": ("Equity realisation", "EV over equity × pot"),
    "weight": ("Weight", "how much of each hand arrives"),
}


class Overlay(NamedTuple):
    title: str
    tiles: list[Tile]
    legend: Text


def overlay(palette: Palette, view: NodeView, player: int, name: str, beside: NodeView | None = None) -> Overlay:
    """The player's range in one of the `VIEWS`. A scale is shared with the node `beside`, so that colours compare."""
    cells, whose = cells_of(view, player), view.spot.player_names[player]
    if name in ("strategy", "best", "regret") and view.player != player:
        return Overlay(f"{whose} range", weight_tiles(palette, cells.weight), Text())
    title = f"{whose} · {VIEWS[name][0]}"
    if name == "weight":
        return Overlay(title, weight_tiles(palette, cells.weight), Text("% of each hand that arrives"))
    if name == "strategy":
        tiles = strategy_tiles(cells.frequencies, cells.weight, palette.inks(view.actions), view.locked_combos)
        return Overlay(title, tiles, Text(lock_legend(tiles) if len(view.locked_combos) else ""))
    if name == "best":
        return _best(palette, view, cells, title)
    if name == "realisation" and view.spot.tournament:
        return Overlay(title, weight_tiles(palette, cells.weight), Text("none under ICM: the range is shown"))
    values = getattr(cells, name)
    others = getattr(cells_of(beside, player), name) if beside and beside is not view else []
    known = [each for each in (*values, *others) if not math.isnan(each)] or [0]
    low, high = {"equity": (0, 1), "realisation": (0.4, 1.6)}.get(name, (min(*known, 0), max(known)))
    levels, written = (values - low) / (high - low or 1), _chips if name in ("ev", "regret") else _percent
    if name in ("ev", "regret"):  # a few hands are worth many times the rest, and a linear scale would show only those
        levels = np.sqrt(levels.clip(0))
    ramp = palette.ramp[::-1] if name == "regret" else palette.ramp
    tiles = [
        Tile(label) if math.isnan(level) else Tile(label, ((1, palette.heat(level, ramp)),), 1, written(value))
        for label, level, value in zip(CELL_NAMES, levels.tolist(), values.tolist(), strict=True)
    ]
    return Overlay(title, tiles, scale(palette, written(low), written(high), ramp))


def weight_tiles(palette: Palette, weights: Doubles) -> list[Tile]:
    """A tile for each hand, filled by its weight. `weights` is [cell], from 0 to 1."""
    return [
        Tile(label, ((1, Ink(palette.held, LEVELS[min(int(8 * weight), 7)])),), round(weight, 3), _share(weight))
        if weight > 0
        else Tile(label)
        for label, weight in zip(CELL_NAMES, weights.tolist(), strict=True)
    ]


def strategy_tiles(frequencies: Doubles, weights: Doubles, inks: Sequence[Ink], locked: Ints) -> list[Tile]:
    """Tiles from [action, cell] frequencies, [cell] weights and locked combos. The last action is leftmost."""
    marked = set(CELL_OF[locked].tolist())
    if marked >= set(np.flatnonzero(weights > 0).tolist()):
        marked = set()
    return [
        Tile(label, tuple(zip(mix, inks, strict=True))[::-1], round(weight, 3), mark="*" if cell in marked else "")
        if weight > 0 and sum(mix) > 0
        else Tile(label)
        for cell, (label, mix, weight) in enumerate(
            zip(CELL_NAMES, frequencies.T.round(3).tolist(), weights.tolist(), strict=True)
        )
    ]


def lock_legend(tiles: Sequence[Tile]) -> str:
    """The legend for a grid that has locks. Locked hands are marked, unless they all are."""
    return "* locked" if any(tile.mark for tile in tiles) else "every hand has a lock"


def swatch(palette: Palette, ink: Ink) -> Text:
    """One character that shows an ink, for a legend."""
    return Text(" ", f"on {ink.colour}") if palette.coloured else Text(ink.texture)


def scale(palette: Palette, low: str, high: str, ramp: Sequence[str]) -> Text:
    """A legend of the ramp's colours, between the labels for its two ends."""
    steps = len(ramp) if palette.coloured else len(LEVELS)
    swatches = (swatch(palette, palette.heat((step + 0.5) / steps, ramp)) for step in range(steps))
    return Text.assemble(f"{low} ", *swatches, f" {high}")


def _best(palette: Palette, view: NodeView, cells: Cells, title: str) -> Overlay:
    inks, clear = palette.inks(view.actions), CLEAR_LEAD * view.pot / 100
    tiles = [
        Tile(label) if math.isnan(lead) else Tile(label, ((1, palette.faded(inks[best], lead / clear)),), 1, note)
        for label, best, lead in zip(CELL_NAMES, cells.best.tolist(), cells.lead.tolist(), strict=True)
        for note in [f"+{chips(lead, 4)}" if lead >= 0.005 else "="]
    ]
    named = [*zip(inks, map(action_name, view.actions), strict=True)][:3] if len(inks) <= 3 else []
    keys = (
        Text.assemble(swatch(palette, ink), f" {name}") for ink, name in [*named, (palette.faded(inks[0], 0), "level")]
    )
    return Overlay(title, tiles, Text(" ").join(keys))


def _chips(amount: float) -> str:
    return chips(amount, 5)


def _percent(share: float) -> str:
    return percent(share, 0)


def _share(weight: float) -> str:
    return "" if weight > 0.995 else short_percent(weight)
