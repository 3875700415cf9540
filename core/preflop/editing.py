"""The changes that the preflop page makes to a table, and the view that it returns to."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import Option, PokerError, errors_at
from pokertui.core.preflop.game.betting import CALL, FOLD, RAISE
from pokertui.core.preflop.game.lines import is_raised, words_of
from pokertui.core.preflop.game.overrides import check_line, without_strays
from pokertui.core.preflop.game.sizes import parse_sizes
from pokertui.core.preflop.game.spot import Mix, NodeActions, PreflopSpot, Rake
from pokertui.core.preflop.game.templates import Template, rule_text, usual_template
from pokertui.core.preflop.opening import read_table
from pokertui.core.preflop.solution.library import as_shipped, shipped_tables
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.spotfile.keys import spot_from, spot_values
from pokertui.core.preflop.spotfile.locks import mixes_of_ranges
from pokertui.core.pushfold.table import Table
from pokertui.core.ranges.choosing import chosen_cell
from pokertui.core.system.saved_state import SavedState

FIRST_TABLE = "cash-6max-100bb"
_LEAST_STACK = 2  # that a key steps a stack down to


class TableView(SavedState, kw_only=True):
    FILE: ClassVar[str] = "preflop.json"

    values: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it). A preflop file's keys; none means the first table
    file: str = ""  # the saved solution that is open, if it is one
    line: str = ""
    hand: int = 0
    shows_ev: bool = False

    def check(self) -> None:
        if not 0 <= self.hand < 169:
            raise ValueError("no such hand")
        words_of(self.line)
        self.spot()

    def spot(self) -> PreflopSpot:
        return spot_from(self.values) if self.values else shipped_tables()[FIRST_TABLE]


def view_of(name: str, line: str = "", hand: str = "", view: str = "") -> tuple[TableView, tuple[str, ...]]:
    """Of a file or a table that ships, with any notes on reading it."""
    source = read_table(name)
    spot, file = as_shipped(source.spot), str(Path(name).expanduser().absolute()) if source.solution else ""
    with errors_at(Option("line", "The line")):
        source.solution.tree.find(line) if source.solution else check_line(spot, line)
    with errors_at(Option("combo", "The hand")):
        cell = chosen_cell(hand) if hand else 0
    if view not in ("", "strategy", "ev"):
        raise PokerError("a preflop table has the views strategy and ev.", place=Option("view", "The view"))
    return TableView(
        values=spot_values(source.spot if file else spot), file=file, line=line, hand=cell, shows_ev=view == "ev"
    ), source.notes


def changed(spot: PreflopSpot, **changes: Any) -> PreflopSpot:
    """Checked as a file would be, and without sizes and locks that have lost their place. Only locks keep its name."""
    changes |= {} if changes.keys() == {"locks"} else {"name": ""}
    return as_shipped(without_strays(spot_from(spot_values(replace(spot, **changes)))))


def at_table(spot: PreflopSpot, table: Table) -> PreflopSpot:
    """A template that was the usual one for the old table gives way to the usual one for the new."""
    changes: dict[str, Any] = {"table": table}
    if spot.template == Template(usual_template(spot.table)):
        changes["template"] = Template(usual_template(table))
    if table.seats != spot.table.seats:
        changes |= {"nodes": {}, "locks": {}, "straddle": spot.straddle * (table.seats > 2)}
    return changed(spot, **changes, **({"rake": Rake()} if table.tournament else {}))


def restacked(spot: PreflopSpot, up: bool) -> PreflopSpot:
    """Every stack moves by one step, which is larger for deep stacks."""
    depth = sorted(spot.table.stacks)[-2] - (not up) / 2
    by = (1 if depth < 20 else 5 if depth < 60 else 10 if depth < 100 else 25) * (1 if up else -1)
    stacks = tuple(round(stack + by, 6) if stack + by >= _LEAST_STACK else stack for stack in spot.table.stacks)
    return at_table(spot, replace(spot.table, stacks=stacks))


def with_key(spot: PreflopSpot, key: str, text: str) -> PreflopSpot:
    """Typed text for `straddle`, `rake.percent` or `rake.cap`. Empty text is none."""
    values, (top, _, inner) = spot_values(spot), key.partition(".")
    values[top] = {**values.get(top, {}), inner: text.strip() or 0} if inner else text.strip() or 0
    found = spot_from(values, lambda key: key.replace(".percent", "").replace(".", " "))
    return changed(spot, straddle=found.straddle, rake=found.rake)


def with_rule(spot: PreflopSpot, key: str, text: str) -> PreflopSpot:
    """Empty text goes back to the template's own."""
    changes = {name: value for name, value in spot.template.changes.items() if name != key}
    changes |= {key: rule_text(key, text)} if text.strip() else {}
    return changed(spot, template=Template(spot.template.name, changes))


def actions_text(solution: PreflopSolution, node: int) -> str:
    """A decision's call and raises, as `with_actions` reads them."""
    tree = solution.tree
    words = {CALL: "call", FOLD: ""}
    found = (
        f"{tree.total(each):g}bb" if tree.verb[each] == RAISE else words.get(tree.verb[each], "a")
        for each in tree.children(node)
    )
    return ", ".join(filter(None, found))


def with_actions(spot: PreflopSpot, line: str, text: str) -> PreflopSpot:
    """Sizes for one decision, with `call` among them if it may call. Empty text goes back to the template's."""
    nodes = {each: own for each, own in spot.nodes.items() if each != line}
    if text.strip():
        rest, calls = re.subn(r"(?i)\b(?:call|limp|check)\b", " ", re.sub(r"(?i)\bfold\b", " ", text))
        nodes[line] = NodeActions(parse_sizes(rest, bare_is_total=not is_raised(line)), calls=bool(calls))
    return changed(spot, nodes=nodes)


def with_lock(spot: PreflopSpot, line: str, mixes: dict[str, Mix] | None) -> PreflopSpot:
    """These hands' mixes join any that are locked there. None frees the decision."""
    locks = {each: own for each, own in spot.locks.items() if each != line}
    return changed(spot, locks=locks | ({} if mixes is None else {line: {**spot.locks.get(line, {}), **mixes}}))


def mixes_with(solution: PreflopSolution, action: int, shares: Doubles) -> dict[str, Mix]:
    """Every hand's mix, if an action after the first gets these [hand] shares. The others keep what still fits."""
    tree = solution.tree
    others = [each for each in tree.children(tree.parent[action])[1:] if each != action]
    kept = solution.strategy[others].astype(np.float64)
    kept *= ((1 - shares) / kept.sum(axis=0).clip(1e-9)).clip(max=1)
    return mixes_of_ranges({tree.label(action): shares} | dict(zip(map(tree.label, others), kept, strict=True)))
