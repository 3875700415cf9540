"""One node of a solution as a printed page: the grid, some combos, or the runouts."""

import math
from collections.abc import Iterator, Mapping, Sequence

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from pokertui.core.arrays import Bools
from pokertui.core.cards import RANKS, parse_cards, parse_combo
from pokertui.core.postflop.game.lines import Action
from pokertui.core.postflop.game.spot import PLAYERS, STREET_NAMES
from pokertui.core.postflop.game.tree import CHANCE, FOLD
from pokertui.core.postflop.solution.figures import (
    ComboFigures,
    NodeFigures,
    cell_figures,
    combo_figures,
    node_figures,
    runout_figures,
)
from pokertui.core.postflop.solution.nodes import RARE_LINE, NodeView
from pokertui.core.units import chips_text
from pokertui.screens.text.bars import share_bar, stacked_bar
from pokertui.screens.text.palette import PRINTED
from pokertui.screens.text.printed.grid import RARE, action_keys, grid_lines
from pokertui.screens.text.solve_report import accuracy_text, conditions_text, context_text
from pokertui.screens.text.words import chips, percent


def node_page(view: NodeView, chosen: Bools | None, console: Console) -> Iterator[RenderableType]:
    """The whole page, in parts to print. `chosen` is [combo]: the hands to list instead of the grid."""
    yield from _heading(view)
    if view.has_runouts:
        yield from _runouts(view, chosen, is_coloured(console))
    elif view.kind == CHANCE:
        yield Text("This small save does not hold the runouts. Add a card to the line, and --resolve.", PRINTED.faint)
    elif view.player is not None and chosen is not None:
        yield from _combos(view, combo_figures(view, chosen))
    elif view.player is not None:
        yield from _grid(view, view.player, console)
    if chosen is None or view.player is None:
        yield from _players(view, node_figures(view, chosen))
    yield from _warnings(view)


def absence_page(view: NodeView, sentence: str) -> Iterator[Text]:
    """The node's heading and warnings, around a sentence that says why there is nothing to list."""
    yield from _heading(view)
    yield Text(sentence)
    yield from _warnings(view)


def _warnings(view: NodeView) -> Iterator[Text]:
    """These end the page, where a short terminal cannot scroll them away."""
    if view.origin:
        street, percent = STREET_NAMES[len(view.origin.board)], view.solution.measurement.percent_of_pot
        yield Text(f"RE-SOLVED from the {street}'s stored ranges, to {percent:.3g}% [measured] in that subgame", "bold")
    if not view.solution.converged:
        yield Text(f"NOT converged: the solve stopped above its target of {view.spot.target_exploitability:g}%", "bold")
    if view.is_rare:
        yield Text(f"RARE line: under {RARE_LINE:.1%} of a range takes it, so its play and EVs are unreliable", "bold")


def is_coloured(console: Console) -> bool:
    return console.color_system is not None and not console.no_color


def _heading(view: NodeView) -> Iterator[Text]:
    spot, names = view.spot, view.spot.player_names
    if context := context_text(spot):
        yield Text(context, PRINTED.faint)
    stakes = f"   pot {chips_text(view.pot)}   stack {chips_text(min(view.stacks))}   "
    yield Text.assemble(PRINTED.cards(view.board), stakes, accuracy_text(view.solution))
    if conditions := conditions_text(spot):
        yield Text(conditions, PRINTED.faint)
    crumbs = [Text("root"), *(_crumbs(view.origin) if view.origin else []), *_crumbs(view)]
    if view.player is not None:
        locked, held = len(view.locked_combos), len(view.solution.live_combos(view.line.end.dealt, view.player))
        lock = "" if not locked else " [locked]" if locked == held else f" [{locked} of {held} combos locked]"
        state = f"{names[view.player]} to act{lock}"
    elif view.kind == CHANCE:
        state = f"{STREET_NAMES[len(view.board) + 1]} to come"
    else:
        state = "hand over" if view.kind == FOLD else "showdown"
    yield Text(" › ").join([*crumbs, Text(state, "bold")])


def _crumbs(view: NodeView) -> Iterator[Text]:
    for place, step in view.line.steps:
        if isinstance(step, Action):
            yield Text(f"{view.spot.player_names[view.solution.street(place.dealt).player[place.node]]} {step.label}")
        else:
            yield PRINTED.cards([step])


def _grid(view: NodeView, player: int, console: Console) -> Iterator[RenderableType]:
    cells, figures = cell_figures(view, player), node_figures(view)
    if not cells:
        yield Text(f"\n{view.spot.player_names[player]} never takes this line, so no hand arrives here.\n")
        return
    tall = not is_coloured(console) or console.height >= 35 + len(view.actions)
    yield from grid_lines(cells, view.actions, console.width, tall=tall)
    yield Text()
    table = plain_table(["", "", ">", "", ">"])
    rows = zip(view.actions, action_keys(view.actions), PRINTED.action_colours(view.actions), strict=True)
    for (action, key, colour), share, combos in zip(rows, figures.frequencies, figures.action_combos, strict=True):
        swatch = stacked_bar([1], [colour], f" {key if tall else '':2}")
        table.add_row(swatch, _named(action), percent(share), share_bar(share, colour, 20), _count(combos))
    yield table
    keys = ["each hand's most frequent action, in %"] if tall else []
    if any(cell.presence < RARE for cell in cells.values()):
        keys.append(f"(AKs): under {RARE:.0%} of it arrives")
    if keys:
        yield Text(("Cells give " if tall else "") + "; ".join(keys), PRINTED.faint)


def _combos(view: NodeView, combos: Mapping[str, ComboFigures]) -> Iterator[RenderableType]:
    for name, combo in combos.items():
        summary = f"   weight {combo.weight:.3g}   equity {percent(combo.equity)}   EV {chips(combo.ev)}"
        locked = "   [locked]" if parse_combo(name) in view.locked_combos else ""
        yield Text.assemble("\n", PRINTED.cards(parse_cards(name), ""), summary, locked)
        table = plain_table(["", ">", "", ">", ">"])
        best = max(combo.action_evs)
        rows = zip(view.actions, PRINTED.action_colours(view.actions), combo.strategy, combo.action_evs, strict=True)
        for action, colour, share, ev in rows:
            loss = Text("best" if best - ev < 0.005 else chips(ev - best), PRINTED.faint)
            table.add_row(f"  {_named(action)}", percent(share), share_bar(share, colour, 20), f"EV {chips(ev)}", loss)
        yield table


def _runouts(view: NodeView, chosen: Bools | None, coloured: bool) -> Iterator[RenderableType]:
    """A rank to a row and a suit to a column: one player's EV, and how OOP opens."""
    cards, names = runout_figures(view, chosen), view.spot.player_names
    player = 0 if any(card.combo_counts[0] for card in cards.values()) else 1
    actions = next(view.runouts())[1].actions if player == 0 else []
    colours, bets = PRINTED.action_colours(actions), len(actions) > 1
    table = plain_table([""] * 4)
    for rank in reversed(RANKS):
        row = []
        for name in (rank + suit for suit in "shdc"):
            cell = Text.assemble(PRINTED.cards(parse_cards(name)), " ")
            if name not in cards or math.isnan(cards[name].ev[player]):
                cell = Text(f"{cell.plain}{'-':>7}", PRINTED.faint)
            else:
                cell.append(f"{chips(cards[name].ev[player]):>7} ")
                if bets:
                    shares = cards[name].frequencies
                    label = f"{1 - shares[0]:.0%}".rjust(5).ljust(6)
                    cell.append(stacked_bar(shares, colours, label) if coloured else label)
            row.append(cell)
        table.add_row(*row)
    whose = names[player] + ("'s chosen hands" if chosen is not None else "")
    yield Text(f"EV of {whose} on each card{', and how often it bets' if bets else ''}", PRINTED.faint)
    yield table


def _players(view: NodeView, figures: NodeFigures) -> Iterator[RenderableType]:
    table = plain_table(["", ">", ">", ">"])
    for player in PLAYERS:
        if count := figures.combo_counts[player]:
            ev, equity = f"EV {chips(figures.ev[player])}", f"equity {percent(figures.equity[player])}"
            table.add_row(Text(view.spot.player_names[player], "bold"), ev, equity, _count(count))
    yield table
    if all(map(math.isnan, figures.ev)) and any(figures.combo_counts) and not view.ranges[0].weight.any():
        yield Text(
            "One player never takes this line, so there is no EV, and play here has not been tested.", PRINTED.faint
        )


def plain_table(columns: Sequence[str]) -> Table:
    table = Table(box=None, show_header=False, pad_edge=False)
    for column in columns:
        table.add_column(justify="right" if column == ">" else "left", no_wrap=True)
    return table


def _named(action: Action) -> str:
    if action.verb in ("fold", "check", "call"):
        return action.label
    amount = chips_text(action.total)
    return f"{action.label} (to {amount})" if action.verb == "raise" else f"{action.label} ({amount})"


def _count(combos: float) -> str:
    return "<0.1 combos" if 0 < combos < 0.05 else f"{combos:.1f} combos"
