"""One node of a solution as a table: a row for each combo, or at a chance node for each card."""

import csv
import math
from pathlib import Path

from pokertui.core.errors import Option, PokerError
from pokertui.core.postflop.game.tree import CHANCE, DECISION
from pokertui.core.postflop.solution.figures import combo_figures, runout_figures
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.system.files import atomic_write

HEADINGS = ("combo,weight,equity,ev,", "card,oop_equity,ip_equity,")  # how its files begin


def save_csv(view: NodeView, path: Path) -> None:
    """No cell holds users' text, so a spreadsheet finds no formula in it."""
    if view.kind == DECISION:
        actions = [action.label for action in view.actions]
        columns = ["combo", "weight", "equity", "ev", *actions, *(f"ev {action}" for action in actions)]
        rows = {
            name: [combo.weight, combo.equity, combo.ev, *combo.strategy, *combo.action_evs]
            for name, combo in combo_figures(view).items()
        }
    elif view.has_runouts:
        cards = runout_figures(view)
        columns = ["card", "oop_equity", "ip_equity", "oop_ev", "ip_ev", *next(iter(cards.values())).actions]
        rows = {name: [*card.equity, *card.ev, *card.frequencies] for name, card in cards.items()}
    elif view.kind == CHANCE:
        solve_again = Option("resolve", "solve it again")
        raise PokerError("this small save does not hold the runouts. Add a card to the line, and ", solve_again, ".")
    else:
        raise PokerError(f"the hand is over after {view.whole_line}, so there is no table. Export an earlier line.")
    label = {"re-solved, exploitability %": view.solution.measurement.percent_of_pot} if view.origin else {}
    with atomic_write(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow([*columns, *label])
        writer.writerows([name, *map(_cell, [*numbers, *label.values()])] for name, numbers in rows.items())


def _cell(number: float) -> str:
    return "" if math.isnan(number) else f"{number + 0.0:.8g}"
