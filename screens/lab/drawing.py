"""The lab's tiles and tables."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from rich.text import Text

from pokertui.core.arrays import Doubles, ratio
from pokertui.core.cards import Cards
from pokertui.core.categories.ladder import categories_on
from pokertui.core.equity.exact import Showdown
from pokertui.core.errors import PokerError
from pokertui.core.lab.hits import EVERY_CLASS, FlopHits
from pokertui.core.lab.lab import Lab
from pokertui.core.lab.versus import cell_equities, holds_any_hand, next_cards
from pokertui.core.postflop.game.spot import PLAYERS, STREET_NAMES
from pokertui.core.ranges import Range
from pokertui.core.ranges.classes import CELL_NAMES, cell_shares
from pokertui.core.reports.textures import textures_text
from pokertui.screens.text.categories import category_title
from pokertui.screens.text.palette import LEVELS, Ink, Palette
from pokertui.screens.text.words import combo_text, combos_text, fitted, joined, percent, points, spread, weight_text
from pokertui.screens.widgets.grids.tiles import Tile


def highlighted_tiles(palette: Palette, whole: Range, part: Range, gone: Cards, colour: str) -> list[Tile]:
    """[cell]: tiles with the part in colour, and the rest of the range in grey. `gone` is the board and dead cards."""
    tiles = []
    for label, weight, lit in zip(
        CELL_NAMES, *(cell_shares(each.weights, gone).tolist() for each in (whole, part)), strict=True
    ):
        share, texture = round(lit / (weight or 1), 3), LEVELS[min(int(8 * lit), 7)]
        share = max(share, 0.2) if lit else 0  # one combo in twelve still shows
        bands = ((share, Ink(colour, texture)), (1 - share, Ink(palette.neutral, "·")))
        note = percent(lit, 0) if 0 < lit < 0.995 else ""
        tiles.append(
            Tile(label, bands if palette.coloured or not lit else bands[:1], round(weight, 3), note)
            if weight
            else Tile(label)
        )
    return tiles


def _cell_chances(whole: Range, part: Range, gone: Cards = ()) -> Doubles:
    """[cell]: the part's share of each hand in the range, or NaN."""
    return ratio(cell_shares(part.weights, gone), cell_shares(whole.weights, gone))


def chance_tiles(palette: Palette, whole: Range, part: Range, gone: Cards) -> tuple[list[Tile], float]:
    """[cell]: tiles coloured by how often each hand is in the part, and the highest such chance."""
    chances = _cell_chances(whole, part, gone)
    most = float(np.nan_to_num(chances).max())
    tiles = [
        Tile(label)
        if math.isnan(each)
        else Tile(label, ((1, palette.heat(each / (most or 1), palette.thermal)),), 1, percent(each, int(each < 0.1)))
        for label, each in zip(CELL_NAMES, chances.tolist(), strict=True)
    ]
    return tiles, most


def likeliest_text(whole: Range, part: Range) -> str:
    """The hands that are in the part most often, with their chances."""
    chances = np.nan_to_num(_cell_chances(whole, part)).round(6)
    cells = [cell for cell in np.argsort(-chances, kind="stable").tolist() if chances[cell]]
    return ", ".join(f"{CELL_NAMES[cell]}\xa0{percent(chances[cell])}" for cell in cells)


def role_inks(palette: Palette) -> list[Ink]:
    """Those of value, bluffs and folds."""
    return [Ink(palette.passive, "█"), Ink(palette.bets[3], "▒"), Ink(palette.fold, "·")]


def role_tiles(palette: Palette, roles: Doubles, gone: Cards) -> list[Tile]:
    """[cell]: tiles from [role, combo] weights."""
    inks, shares = role_inks(palette), np.array([cell_shares(each, gone) for each in roles]).T
    return [
        Tile(label, tuple(zip((row / row.sum()).round(3).tolist(), inks, strict=True)), round(row.sum(), 3))
        if row.any()
        else Tile(label)
        for label, row in zip(CELL_NAMES, shares, strict=True)
    ]


def equity_tiles(palette: Palette, found: Showdown, player: int) -> list[Tile]:
    """[cell]: tiles coloured by each hand's equity against the other range."""
    return [
        Tile(label) if math.isnan(equity) else Tile(label, ((1, palette.heat(equity)),), 1, percent(equity, 0))
        for label, equity in zip(CELL_NAMES, cell_equities(found, player).tolist(), strict=True)
    ]


def heading_lines(palette: Palette, lab: Lab, found: Showdown | str, width: int) -> Iterator[Text]:
    """The cards and the equities; and how much of the range in view is left, street by street."""
    dead = Text.assemble(("dead ", palette.faint), palette.cards(lab.dead, "")) if lab.dead else ""
    equity = Text(found, palette.faint) if isinstance(found, str) else Text()
    if not isinstance(found, str):
        for player in PLAYERS:
            whose = "any hand" if holds_any_hand(lab, player) else lab.names[player][:8]
            equity.append(f"{whose} ", f"bold {palette.players[player]}").append(f"{found.equity[player]:.2%}  ")
        equity.append("[exact]", palette.faint)
    flops = f"{textures_text(lab.textures)} flops" if lab.textures else "all flops"
    cards = Text.assemble(palette.cards(lab.board) or Text(flops, "bold"), "   ", dead)
    if not lab.board and not isinstance(found, str):
        equity = Text.assemble(("preflop ", palette.faint), equity)
    yield spread(Text.assemble(" ", cards), equity.append(" "), width)
    steps = [f"preflop {combos_text(Range(lab.canvas.weights).without(lab.dead).weights.sum())}"]
    steps = [f"from {lab.source}"] if lab.source else steps
    for street, combos, kept in lab.stages(lab.player):
        keeps = "" if kept is None else f", keeps {combos_text(kept)} ({kept / (combos or 1):.0%})"
        steps.append(f"{STREET_NAMES[street]} {combos_text(combos)}{keeps}")
    if not lab.board and lab.chosen:
        with suppress(PokerError):
            share = FlopHits(lab.arriving(lab.player), lab.textures, lab.dead).share(lab.chosen.weights(EVERY_CLASS))
            steps.append(f"flop keeps {share:.1%}")
    name = Text(f" {lab.names[lab.player][:8]} ", f"bold {palette.players[lab.player]}")
    while len(" › ".join(steps)) > width - name.cell_len - 8 and len(steps) > 1:
        del steps[0]
    yield Text.assemble(name, ("combos: ", palette.faint), " › ".join(steps))


def combo_lines(
    palette: Palette, lab: Lab, found: Showdown | str, combos: list[int], width: int, height: int
) -> Iterator[Text]:
    """Each combo with its equity, weight and categories, in as many columns as it takes, with less in each."""
    weights, categories = lab.arriving(lab.player).weights, categories_on(lab.board) if lab.board else {}
    wide = width // (across := max(-(-len(combos) // height), 1))
    digits, column = (1, 6) if wide > 14 else (0, 4)
    cells = []
    for combo in combos:
        equity = "" if isinstance(found, str) else percent(found.by_combo[lab.player, combo], digits).rjust(column)
        names = ", ".join(category_title(name) for name, hands in categories.items() if hands[combo])
        weight = Text(weight_text(weights[combo]), palette.faint) if wide > 32 or not equity else ""
        line = joined([combo_text(palette, combo), equity, weight], wide - 1, " ")
        if wide - line.cell_len > 8:
            line.append(f" {names}")
        cells.append(fitted(line, wide - 1 if across > 1 else wide).append(" "))
    rows = -(-len(cells) // across)
    return (fitted(Text().join(cells[row::rows])[:-1], width) for row in range(rows))


def next_card_lines(palette: Palette, found: Showdown, player: int, width: int, height: int) -> Iterator[Text]:
    """The best next cards beside the worst, each with the player's equity and its change in points."""
    ranked, now, half = list(next_cards(found, player).items()), found.equity[player], width // 2

    def card_line(card: int, equity: float) -> Text:
        change = Text(f"{points(equity - now):>6}" if half >= 17 else "", palette.good if equity > now else palette.bad)
        return fitted(Text.assemble(" ", palette.cards([card]), f"{percent(equity):>7}", change), half)

    yield Text(f"{' best':{half}} worst", palette.faint)
    for at in range(min(height - 1, len(ranked) // 2)):
        yield Text.assemble(card_line(*ranked[at]), card_line(*ranked[-1 - at]))
