"""One node of a solved preflop table, and the table's overview, as printed pages."""

from collections.abc import Iterator

import numpy as np
from rich.console import Console, RenderableType
from rich.text import Text

from pokertui.core.postflop.solution.figures import CellFigures
from pokertui.core.preflop.solution.model import RARE, PreflopSolution
from pokertui.core.preflop.solution.wording import action_name, blinds_text, table_name
from pokertui.core.ranges import format_range
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.screens.text.bars import share_bar, stacked_bar
from pokertui.screens.text.palette import PRINTED
from pokertui.screens.text.preflop import accuracy_text, caveats_text, ending_text, shown_actions, table_text
from pokertui.screens.text.printed.grid import action_keys, grid_lines
from pokertui.screens.text.printed.node_page import is_coloured, plain_table
from pokertui.screens.text.words import chips, percent


def overview_page(solution: PreflopSolution) -> Iterator[RenderableType]:
    """Each seat's EV, and what it does when all before it have folded."""
    tree, table, first_in, node = solution.tree, solution.spot.table, {}, 0
    while tree.child_count[node] and not tree.raises[node]:
        played = [each for each in tree.children(node)[1:] if solution.frequencies[each] >= 0.0005]
        first_in[tree.actor[node]] = ", ".join(
            f"{action_name(tree, each)} {solution.frequencies[each]:.1%}" for each in played
        )
        node = int(tree.first_child[node])
    yield from _heading(solution)
    rows = plain_table(["", ">", ">", ""])
    rows.add_row("", "stack", f"EV, {table.unit_name}", "first in", style=PRINTED.faint)
    for seat, name in enumerate(tree.names):
        rows.add_row(
            Text(name, "bold"),
            blinds_text(table.stacks[seat]),
            f"{solution.summary.ev[seat]:+z.3f}",
            first_in.get(seat, ""),
        )
    if solution.spot.rake.percent:
        rows.add_row("rake", "", f"{solution.summary.rake:+z.3f}", "", style=PRINTED.faint)
    yield rows
    yield Text(caveats_text(solution), PRINTED.faint)


def node_page(solution: PreflopSolution, node: int, hands: list[int], console: Console) -> Iterator[RenderableType]:
    """With `hands`, their figures in place of the grid."""
    tree = solution.tree
    yield from _heading(solution)
    steps = [Text(f"{tree.names[tree.mover[each]]} {tree.label(each)}") for each in tree.path(node)]
    state = f"{tree.names[tree.actor[node]]} to act, pot {blinds_text(solution.pot(node))}"
    yield Text(" › ").join(
        [Text("root"), *steps, Text(state if tree.child_count[node] else ending_text(solution, node), "bold")]
    )
    if not tree.child_count[node]:
        for seat in np.flatnonzero(tree.live[node]).tolist():
            yield Text.assemble((f"\n{tree.names[seat]} ", "bold"), format_range(solution.range_at(node, seat)))
    else:
        yield from _hands(solution, node, hands) if hands else _grid(solution, node, console)
    if solution.is_rare(node):
        yield Text(f"RARE: {RARE}", "bold")


def _heading(solution: PreflopSolution) -> Iterator[Text]:
    yield Text.assemble((table_name(solution.spot), "bold"), f"   {table_text(solution.spot)}")
    yield Text(f"{solution.label.capitalize()}: {accuracy_text(solution)}")


def _grid(solution: PreflopSolution, node: int, console: Console) -> Iterator[RenderableType]:
    actions, weights = shown_actions(solution.tree, node), solution.weights(node, solution.tree.actor[node])
    mixes = solution.strategy[solution.tree.children(node)].T.tolist()
    cells = {cell: CellFigures(weights[cell] / weights.max(), mixes[cell]) for cell in np.flatnonzero(weights).tolist()}
    tall = not is_coloured(console) or console.height >= 35 + len(actions)
    yield from grid_lines(cells, actions, console.width, tall=tall)
    yield Text()
    rows = plain_table(["", "", ">", ""])
    for action, key, colour in zip(actions, action_keys(actions), PRINTED.action_colours(actions), strict=True):
        share, swatch = solution.frequencies[action.node], stacked_bar([1], [colour], f" {key if tall else '':2}")
        rows.add_row(swatch, solution.tree.label(action.node), percent(share), share_bar(share, colour, 20))
    yield rows


def _hands(solution: PreflopSolution, node: int, hands: list[int]) -> Iterator[RenderableType]:
    actions, weights = shown_actions(solution.tree, node), solution.weights(node, solution.tree.actor[node])
    for hand in hands:
        yield Text.assemble((f"\n{CELL_NAMES[hand]}", "bold"), f"   weight {weights[hand]:.3g}")
        rows = plain_table(["", ">", "", ">"])
        for action, colour in zip(actions, PRINTED.action_colours(actions), strict=True):
            share, ev = float(solution.strategy[action.node, hand]), float(solution.evs[action.node, hand])
            rows.add_row(
                f"  {solution.tree.label(action.node)}", percent(share), share_bar(share, colour, 20), f"EV {chips(ev)}"
            )
        yield rows
