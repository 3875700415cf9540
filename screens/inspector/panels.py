"""The tables beside the grid: a node's actions, its two ranges, and one hand."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from rich.text import Text

from pokertui.core.arrays import Bools
from pokertui.core.inspector.overlays import (
    BUCKETS,
    CategoryFigures,
    HandFigures,
    equity_buckets,
    hand_figures,
    strategy_by_equity,
)
from pokertui.core.postflop.game.spot import PLAYERS
from pokertui.core.postflop.solution.figures import node_figures
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.screens.text.bars import ink_bar, mix_bar
from pokertui.screens.text.categories import listed_title
from pokertui.screens.text.palette import Ink, Palette
from pokertui.screens.text.words import (
    action_name,
    chips,
    clickable,
    combo_text,
    fitted,
    heading,
    joined,
    percent,
    short_percent,
    weight_text,
    wrapped,
)
from pokertui.screens.widgets.grids.tiles import RARE


def action_lines(
    palette: Palette,
    view: NodeView,
    shares: Sequence[float],
    width: int,
    after: Sequence[Text | str] = (),
    height: int = 99,
    needed: int | None = None,
) -> Iterator[Text]:
    """Each action with its key, its frequency and a bar, and then a figure that the caller adds.

    If they do not all fit the height, the needed one and the most frequent are shown, and the rest are summed.
    """
    shows_amounts = width >= (48 if after else 38)
    names = [action_name(action, amount=shows_amounts) for action in view.actions]
    wide, tails = max(map(len, names)), [Text.assemble(each) for each in after] or [Text()] * len(names)
    room, inks = width - wide - 10 - max(tail.cell_len for tail in tails), palette.inks(view.actions)
    ranked = sorted(range(len(names)), key=lambda at: (at != needed, -shares[at]))
    shown = ranked if len(ranked) <= height else ranked[: max(height - 1, 1)]
    for at in sorted(shown):
        number = Text(str(at + 1) if at < 9 else " ", f"bold {palette.accent}")
        bar = Text.assemble(" ", ink_bar(palette, shares[at], inks[at], room)) if room > 1 else ""
        line = Text.assemble(number, f" {names[at]:{wide}}{percent(shares[at]):>7}", bar, tails[at])
        yield clickable(line, f"screen.pick({at})")
    if rest := ranked[len(shown) :]:
        name = f"{len(rest)} more"
        yield Text(f"  {name:{wide}}{percent(sum(shares[at] for at in rest)):>7}", palette.faint)


def range_action_lines(palette: Palette, view: NodeView, width: int, height: int) -> Iterator[Text]:
    """Each action with how often the whole range takes it, and if there is room, its number of combos."""
    figures = node_figures(view)
    counts = [Text(f"{count:7.1f} combos", palette.faint) for count in figures.action_combos if width >= 60]
    return action_lines(palette, view, figures.frequencies, width, counts, height)


def player_lines(palette: Palette, view: NodeView, width: int, height: int) -> Iterator[Text]:
    """Both ranges, and if there is room, how their equity is spread."""
    both, names = [hand_figures(view, player) for player in PLAYERS], view.spot.player_names
    wide = min(max(*map(len, names), 3), 10)
    column = min((width - wide - 1) // 4, 13)
    titles = ("combos", "EV", "equity", "realised")
    yield Text(" " * (wide + 1) + "".join(f"{title:>{column}}" for title in titles), palette.faint)
    labels = [fitted(names[player], wide, f"bold {palette.players[player]}") for player in PLAYERS]
    for label, each in zip(labels, both, strict=True):
        cells = (f"{each.combos:.1f}", chips(each.ev, column - 1), percent(each.equity), percent(each.realisation))
        yield Text.assemble(" ", label, "".join(f"{cell:>{column}}" for cell in cells))
    if height < 6:
        return
    if height > 6:
        yield Text()
    column, edges = (width - wide - 1) // 4, [f"{100 * low:.0f}-{100 * high:.0f}%" for low, high in BUCKETS]
    edges[0] = f"equity {edges[0]}" if column >= 15 else f"eq {edges[0]}"
    yield Text(" " * (wide + 3) + "".join(f"{edge:{column}}" for edge in edges).rstrip(), palette.faint)
    for player, label in zip(PLAYERS, labels, strict=True):
        line = Text.assemble(" ", label)
        for share in equity_buckets(view.ranges[player]).tolist():
            bar = ink_bar(palette, share, Ink(palette.players[player], "█"), column - 7)
            line.append("  ").append(bar).append(f"{percent(share, 0):>5}")
        yield line


def hand_lines(
    palette: Palette, view: NodeView, player: int, chosen: Bools, name: str, width: int, height: int
) -> Iterator[Text]:
    """The hand as a whole, and then as many of its combos as fit. `chosen` is [combo]: those of the hand."""
    hand = hand_figures(view, player, chosen)
    count = f"{round(hand.combos, 2):g}" if hand.combos >= 0.005 else "<0.01"
    yield heading(palette, Text.assemble(name, (f"  {count} combos" if hand.combos > 0 else "", "not bold")), width)
    if not hand.combos:
        yield from wrapped(absence_text(view, player, chosen), width, palette.faint)
        return
    lines = [hand_facts(palette, hand, width)]
    if hand.action_evs and height > 3:
        prefix = " EV" if width >= 36 else ""
        evs = [Text.assemble((prefix, palette.faint), each) for each in ev_cells(palette, hand.action_evs, 6)]
        lines += action_lines(palette, view, hand.frequencies, width, evs, height - 2)
    yield from lines
    if (room := height - 1 - len(lines)) > 1:
        table = combo_table(palette, view, player, chosen, width, room)
        if len(table) < room:
            yield Text()
        yield from table
        if hand.action_evs and not _fits_evs(view, width) and room > 2 * len(table) + 1:
            yield Text()
            yield from _ev_lines(palette, view, player, chosen, width)


def combo_table(palette: Palette, view: NodeView, player: int, chosen: Bools, width: int, height: int) -> list[Text]:
    """A line of titles and a line for each chosen combo, cut to the height. `chosen` is [combo]."""
    count = int((view.ranges[player].present & chosen[view.spot.combos[player]]).sum())
    lines = list(islice(_combo_lines(palette, view, player, chosen, width), height))
    return lines if count < height else [*lines[:-1], Text(f"and {count - height + 2} more", palette.faint)]


def hand_facts(palette: Palette, hand: HandFigures, width: int) -> Text:
    """The hand's EV in chips, its equity and its equity realisation, as far as they fit."""
    facts = [("EV", chips(hand.ev, 7)), ("equity", percent(hand.equity))]
    if not math.isnan(hand.realisation):
        facts.append(("realised", percent(hand.realisation, 0)))
    return joined((Text.assemble((f"{title} ", palette.faint), value) for title, value in facts), width)


def strength_lines(palette: Palette, view: NodeView, bands: int, width: int) -> Iterator[Text]:
    """How the player to act plays each band of equity, from the strongest down."""
    subtitle = ", and share of range" if width > 44 else ""
    yield heading(palette, Text.assemble("Strategy by equity", (subtitle, "not bold")), width)
    for band, (share, mix) in reversed(list(enumerate(strategy_by_equity(view, bands)))):
        name = f"{100 * band // bands}-{100 * (band + 1) // bands}%"
        bar = mix_bar(palette, mix, palette.inks(view.actions), width - 14)
        yield Text.assemble((f"{name:>7} ", palette.faint), bar, f"{percent(share, 0):>6}")


def category_titles(palette: Palette, view: NodeView, player: int, width: int) -> Text:
    """The column titles that go above `category_line`."""
    wide, after = _category_columns(width)
    room = width - wide - 8 - after
    bar_title = "strategy" if view.player == player else ""
    tail = f"{'eq':>5}{'EV':>7}" if after else ""
    return Text(f"{'share':>{wide + 7}} {bar_title:{room}.{room}}{tail}", palette.faint)


def category_line(
    palette: Palette, view: NodeView, name: str, figures: CategoryFigures, chosen: bool, width: int
) -> Text:
    """A category's share of the range and its strategy. For the player who is not to act, the bar is the share."""
    (wide, after), hands = _category_columns(width), figures.hands
    share = f"{percent(figures.share):>6}" if width >= 34 else f"{short_percent(figures.share):>4}"
    room = width - wide - len(share) - 2 - after
    if hands.frequencies:
        bar = mix_bar(palette, hands.frequencies, palette.inks(view.actions), room)
    else:
        bar = ink_bar(palette, figures.share, Ink(palette.held, "█"), room)
    tail = f"{percent(hands.equity, 0):>5}{chips(hands.ev, 6):>7}" if after else ""
    return Text.assemble(
        ("✓" if chosen else " ", f"bold {palette.good}"), f"{listed_title(name, wide):{wide}}{share} ", bar, tail
    )


def _category_columns(width: int) -> tuple[int, int]:
    """The widths of the name, and of the figures after the bar."""
    return (15, 12) if width >= 50 else (11, 0)


def ev_cells(palette: Palette, evs: Sequence[float], width: int) -> list[Text]:
    """A cell of this width for each EV, in chips. The best is bold, and so is any that rounds to the same."""
    best = max(evs, default=0)
    return [Text(f"{chips(ev, width - 1):>{width}}", "bold" if best - ev < 0.005 else palette.faint) for ev in evs]


def absence_text(view: NodeView, player: int, chosen: Bools) -> str:
    """A sentence that says why the player has none of the chosen combos here."""
    whose, held = view.spot.player_names[player], chosen[view.spot.combos[player]]
    return f"{whose} never gets here with it." if held.any() else f"Not in {whose}'s range here."


def _combo_lines(palette: Palette, view: NodeView, player: int, chosen: Bools, width: int) -> Iterator[Text]:
    hands, combos, acts = view.ranges[player], view.spot.combos[player], view.player == player
    inks, shows_weight = palette.inks(view.actions), width >= 36 or not acts
    evs = len(inks) if acts and _fits_evs(view, width) else 0
    weight_title, bar_title = "weight" if shows_weight else "", ""
    bar = width - 16 - len(weight_title) - 11 * evs
    if acts:
        bar_title = " strategy" if bar > 8 else " mix"
    titles = f"{'':5}{weight_title}{bar_title:{bar}}{'eq':>5}{'EV':>6}"
    yield Text(titles + "".join(f"{action_name(action):>11.10}" for action in view.actions[:evs]), palette.faint)
    locked = set(view.locked_combos.tolist()) if acts else set()
    for at in np.flatnonzero(hands.present & chosen[combos])[::-1].tolist():
        if acts:
            drawn = mix_bar(palette, view.strategy[:, at].tolist(), inks, bar - 1)
        else:
            drawn = ink_bar(palette, hands.reach[at], Ink(palette.held, "█"), bar - 1)
        yield Text.assemble(
            combo_text(palette, combos[at]),
            "*" if combos[at] in locked else "~" if not shows_weight and hands.reach[at] < RARE else " ",
            f"{weight_text(hands.reach[at]):>6}" if shows_weight else "",
            " ",
            drawn,
            f"{percent(hands.equity[at], 0):>5}{chips(hands.ev[at], 5):>6}",
            *(ev_cells(palette, hands.action_evs[:, at].tolist(), 11) if evs else ()),
            style="dim" if hands.reach[at] < RARE else "",
        )


def _fits_evs(view: NodeView, width: int) -> bool:
    return width >= 36 + 11 * len(view.actions)


def _ev_lines(palette: Palette, view: NodeView, player: int, chosen: Bools, width: int) -> Iterator[Text]:
    hands, combos = view.ranges[player], view.spot.combos[player]
    if (column := min((width - 5) // len(view.actions), 11)) < 6:
        return
    names = [action_name(action) for action in view.actions]
    names = [name if len(name) < column else name.rpartition(" ")[2][: column - 1] for name in names]
    yield Text("EV   " + "".join(f"{name:>{column}}" for name in names), palette.faint)
    for at in np.flatnonzero(hands.present & chosen[combos])[::-1].tolist():
        evs = ev_cells(palette, hands.action_evs[:, at].tolist(), column)
        yield Text.assemble(combo_text(palette, combos[at]), " ", *evs)
