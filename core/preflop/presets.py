"""The pots and the ranges of solved tables, by the names that the app's menus give them."""

import re
from typing import NamedTuple

import numpy as np

from pokertui.core.preflop.game.betting import CALL, RAISE
from pokertui.core.preflop.game.overrides import with_moves
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.templates import Template, usual_template
from pokertui.core.preflop.solution.flop_spots import flop_lines
from pokertui.core.preflop.solution.library import as_shipped, shipped_tables
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import flop_position, pot_name, table_name
from pokertui.core.pushfold.table import MAX_SEATS, Table
from pokertui.core.ranges import Range
from pokertui.core.ranges.classes import CELL_OF

# The tables whose pots every menu of presets starts with, and the end of those pots' names.
FIRST_TABLES = {"cash-6max-100bb": "6-max", "heads-up-100bb": "heads-up"}
MAX_DEPTH = 300


class Preset(NamedTuple):
    name: str
    spot: PreflopSpot  # it may need solving, if its line has been added to the table's tree
    line: str
    positions: tuple[str, str]  # OOP's and IP's
    reach: float

    def range_name(self, player: int) -> str:
        return f"{self.positions[player]} in {self.name}"


def presets_of(solution: PreflopSolution) -> list[Preset]:
    """For each pair of seats and type of pot, the line that is played most. The most played come first."""
    spot, tree, found = solution.spot, solution.tree, dict[str, Preset]()
    ending = _ending(spot)

    def positions(seats: list[int] | tuple[int, ...]) -> tuple[str, str]:
        oop, ip = (flop_position(tree, seat) for seat in sorted(seats, key=spot.flop_order.__getitem__))
        return oop, ip

    for node in flop_lines(solution):
        first, second = np.flatnonzero(tree.live[node]).tolist()
        if (name := f"{pot_name(tree, node, (first, second))}, {ending}") not in found:
            found[name] = Preset(name, spot, tree.line(node), positions((first, second)), float(solution.reach[node]))
    last = 0 if spot.straddle else spot.table.seats - 1
    for seat in (seat for seat in range(spot.table.seats) if seat != last and min(spot.table.behind) > 2):
        pair = sorted((seat, last))
        if (name := f"{flop_position(tree, pair[0])} v {flop_position(tree, pair[1])}, limped, {ending}") not in found:
            limping, line = with_moves(spot, [[(CALL, 1.0)] if each == seat else [] for each in range(len(tree.names))])
            found[name] = Preset(name, limping, line, positions(pair), 0.0)
    return list(found.values())


def opening_ranges(solution: PreflopSolution) -> dict[str, Range]:
    """Each seat's raises once all before it have folded, by a name such as "BTN opens, 6-max"."""
    tree, found, node = solution.tree, {}, 0
    while tree.child_count[node] > 1 and not tree.raises[node]:
        shares = solution.strategy[[each for each in tree.children(node) if tree.verb[each] >= RAISE]].sum(axis=0)
        if shares.any():
            name = f"{flop_position(tree, tree.actor[node])} opens, {_ending(solution.spot)}"
            found[name] = Range(shares.astype(np.float64).round(3).clip(max=1)[CELL_OF])
        node = int(tree.first_child[node])
    return found


def _ending(spot: PreflopSpot) -> str:
    return next((end for name, end in FIRST_TABLES.items() if shipped_tables()[name] == spot), table_name(spot))


def typed_tables(text: str) -> list[PreflopSpot]:
    """The tables that words such as "40bb", "9-max 25 bb" or "hu 60bb" may mean: with no ante, and with one."""
    depth = re.search(r"(?<![\d.])(\d{1,3}(?:\.\d)?) ?bb\b", text.lower())
    seats = re.search(r"\b(\d{1,2})[ -]?(?:max|handed|players)", text.lower())
    count = int(seats[1]) if seats else 2 if re.search(r"(?i)\bhu\b|heads", text) else 0
    if not (depth and 2 <= float(depth[1]) <= MAX_DEPTH and (not count or 2 <= count <= MAX_SEATS)):
        return []
    return [even_table(count or usual, float(depth[1]), bb_ante) for usual, bb_ante in ((6, 0), (8, 1))]


def even_table(seats: int, depth: float, bb_ante: float, template: str = "") -> PreflopSpot:
    table = Table((depth,) * seats, bb_ante=float(bb_ante))
    return as_shipped(PreflopSpot(table, Template(template or usual_template(table))))
