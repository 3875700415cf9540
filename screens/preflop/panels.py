"""The preflop page's grid in each of its views, and the panel beside it."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import action_name, situation_of
from pokertui.core.pushfold.showdowns import COMBOS, DEALT
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.preflop import ending_text, shown_actions
from pokertui.screens.text.words import chips, clickable, combos_text, heading, percent, points, wrapped
from pokertui.screens.widgets.grids.overlay import Overlay, swatch, weight_tiles
from pokertui.screens.widgets.grids.preflop import ev_tiles, strategy_overlay


class Sight(NamedTuple):
    """What is in view."""

    solution: PreflopSolution
    node: int
    seat: int  # whose range
    hand: int
    free: PreflopSolution | None  # the same tree without its locks


def grid_overlay(palette: Palette, sight: Sight, view: int) -> Overlay:
    """View 0 is the strategy, 1 is each hand's EV, and each later one is the EV of an action after the first."""
    solution, node, seat, *_ = sight
    tree, weights = solution.tree, solution.weights(node, seat)
    if seat != tree.actor[node]:
        size = f"{percent(float(weights @ DEALT))}, {combos_text(float(weights @ COMBOS))} combos"
        return Overlay(f"{tree.names[seat]} range · {size}", weight_tiles(palette, weights), Text())
    title, actions = f"{tree.names[seat]} {situation_of(tree, node)}", tree.children(node)
    if not view:
        return strategy_overlay(palette, solution, node)._replace(title=title)
    evs = (
        (solution.strategy[actions] * solution.evs[actions]).sum(axis=0)
        if view == 1
        else solution.evs[actions[view - 1]]
    )
    subject = "EV" if view == 1 else f"EV of {action_name(tree, actions[view - 1]).lower()}"
    return Overlay(f"{title} · {subject}, in {solution.spot.table.unit_name}", *ev_tiles(palette, evs, weights))


def side_lines(palette: Palette, sight: Sight, advice: str, width: int, height: int) -> list[Text]:
    """`advice` says what can be done at an ending."""
    if sight.solution.tree.child_count[sight.node]:
        lines = [*_action_lines(palette, sight, width), *_hand_lines(palette, sight, width)]
    else:
        lines = [*wrapped(ending_text(sight.solution, sight.node), width, "bold"), Text(), *wrapped(advice, width)]
    seats = list(_seat_lines(palette, sight, width))
    return [*lines, Text(), *seats] if len(lines) + len(seats) < height else lines


def _action_lines(palette: Palette, sight: Sight, width: int) -> Iterator[Text]:
    solution, node, _, _, free = sight
    actions = shown_actions(solution.tree, node)
    wide = max(len(action.name) for action in actions)
    for at, (action, ink) in enumerate(zip(actions, palette.inks(actions), strict=True)):
        share, room = solution.frequencies[action.node], width - wide - 12
        line = Text.assemble((f"{at + 1} ", f"bold {palette.accent}"), swatch(palette, ink), f" {action.name:{wide}}")
        if free:
            line.append(f"{percent(share):>7}" if room >= 6 else f"{percent(share, 0):>5}")
            line.append(f"{points(share - free.frequencies[action.node]):>6}", palette.accent)
        else:
            line.append(f"{percent(share):>7} ").append(ink_bar(palette, share, ink, room) if room > 2 else "")
        yield clickable(line, f"screen.pick({at})")


def _hand_lines(palette: Palette, sight: Sight, width: int) -> Iterator[Text]:
    solution, node, _, hand, _ = sight
    actions, weight = shown_actions(solution.tree, node), solution.weights(node, solution.tree.actor[node])[hand]
    arrives = (
        ""
        if weight > 0.995
        else " never here"
        if weight < 0.0005
        else f" {percent(weight, 0 if weight > 0.01 else 1)} here"
    )
    yield Text()
    yield heading(palette, CELL_NAMES[hand] + " locked" * bool(solution.locked_hands(node)[hand]) + arrives, width)
    wide, best = max(len(action.name) for action in actions), solution.evs[solution.tree.children(node), hand].max()
    room = width - wide - 13
    yield Text(f"{'plays':>{wide + 5}}{'EV':>{room + 8}}", palette.faint)
    for action, ink in zip(actions, palette.inks(actions), strict=True):
        share, ev = float(solution.strategy[action.node, hand]), float(solution.evs[action.node, hand])
        bar = ink_bar(palette, share, ink, room) if room > 2 else " " * room
        style = "bold" if best - ev < 0.005 else palette.faint
        yield Text.assemble(f"{action.name:{wide}}{percent(share, 0):>5} ", bar, (f"{chips(ev, 6):>7}", style))


def _seat_lines(palette: Palette, sight: Sight, width: int) -> Iterator[Text]:
    solution, node, shown, _, free = sight
    tree, has_change = solution.tree, bool(free) and width >= 30
    yield heading(palette, "Seats", width)
    yield Text(f"{'':6}{'range':>7}{'EV/hand':>9}" + f"{'change':>8}" * has_change, palette.faint)
    for seat, name in enumerate(tree.names):
        size = percent(float(solution.weights(node, seat) @ DEALT)) if tree.live[node, seat] else "folds"
        line = Text.assemble(
            ("▸" if seat == shown else " ", palette.accent), f"{name:5}{size:>7}{solution.summary.ev[seat]:>+z9.3f}"
        )
        if free and has_change:
            change = solution.summary.ev[seat] - free.summary.ev[seat]
            line.append(f"{change:+z8.3f}", "" if abs(change) < 0.0005 else palette.good if change > 0 else palette.bad)
        line.stylize_before("" if tree.live[node, seat] else palette.faint)
        yield line
