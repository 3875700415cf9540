"""One table's ranges at every depth: a sheet by position and stack, and the largest stack for each hand."""

import csv
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from pokertui.core.arrays import Bools, Ints
from pokertui.core.errors import PokerError
from pokertui.core.processes.pool import parallel_map
from pokertui.core.pushfold.chart import Advice
from pokertui.core.pushfold.charts import chart_for
from pokertui.core.pushfold.model import Model
from pokertui.core.pushfold.table import Situation, Table
from pokertui.core.ranges import format_range
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.core.system.files import atomic_write

DEPTHS = 2, 20  # big blinds, unless others are asked for
MAX_DEPTH = 50
RANGE_COLUMNS = ("position", "against", "stack_bb", "width", "range")
HAND_COLUMNS = ("position", "against", "hand", "largest_stack_bb", "has_gaps")


@dataclass(frozen=True)
class Sheet:
    table: Table  # its stacks are replaced
    model: Model
    advice: dict[int, dict[Situation, Advice]]  # by depth: first in, and against one all-in
    caveats: tuple[str, ...]
    nashconv: float | None  # the largest at any depth
    converged: bool
    min_edge: float = 0.0  # (cste) big blinds that a hand must gain, to be played

    @property
    def situations(self) -> list[Situation]:
        found = {each for advice in self.advice.values() for each in advice}
        return sorted(found, key=lambda each: each[::-1])

    def at(self, depth: int, situation: Situation) -> Advice | None:
        """None if the seat has no choice at that depth."""
        advice = self.advice[depth].get(situation)
        if advice and self.min_edge:
            return replace(advice, frequency=(advice.strength >= self.min_edge).astype(np.float64))
        return advice

    def largest_stacks(self, situation: Situation) -> tuple[Ints, Bools]:
        """[hand]: the largest depth at which it is mostly played, or 0; and whether it is folded at a smaller one."""
        found = {depth: advice for depth in self.advice if (advice := self.at(depth, situation))}
        depths, plays = np.array(list(found))[:, None], np.array([each.frequency >= 0.5 for each in found.values()])
        largest = (depths * plays).max(axis=0)
        return largest, (~plays & (depths < largest)).any(axis=0)

    def with_edge(self, edge: float) -> "Sheet":
        check_edge(edge, self.model)
        return replace(self, min_edge=edge)


def check_edge(edge: float, model: Model) -> None:
    if edge and not model.has_evs:
        raise PokerError(f"the {model} model has no EVs, so it has no edges.")


def depth_range(text: str, least: int = 1, most: int = MAX_DEPTH) -> tuple[int, int]:
    """The least and the most, from `10` or `8-15`."""
    found = re.fullmatch(r"\s*(\d{1,3})\s*(?:(?:[-–]|to)\s*(\d{1,3}))?\s*(?:bb)?\s*", text, re.IGNORECASE)
    low, high = sorted((int(found[1]), int(found[2] or found[1]))) if found else (0, 0)
    if not least <= low <= high <= most:
        raise PokerError(f"Give whole big blinds from {least} to {most}, such as 10 or 8-15.")
    return low, high


def at_depth(table: Table, depth: int) -> Table:
    """Every seat has this many big blinds. The table keeps its share of the chips, as when only the blinds change."""
    factor = depth * table.seats / sum(table.stacks)
    tournament = table.tournament and table.tournament.scaled(factor)
    return replace(table, stacks=(depth,) * table.seats, big_blind=None).within(tournament)


def sheet_of(
    table: Table, model: Model, depths: tuple[int, int], tell: Callable[[int], None] = lambda done: None
) -> Sheet:
    """`tell` hears how many depths are solved."""
    parts = []
    for part in parallel_map(partial(_one_depth, table, model), range(depths[0], depths[1] + 1)):
        parts.append(part)
        tell(len(parts))
    return Sheet(
        table,
        model,
        {depth: advice for part in parts for depth, advice in part.advice.items()},
        tuple(dict.fromkeys(caveat for part in parts[::-1] for caveat in part.caveats)),
        max(part.nashconv or 0 for part in parts) if model.has_evs else None,
        all(part.converged for part in parts),
    )


def _one_depth(table: Table, model: Model, depth: int) -> Sheet:
    chart = chart_for(at_depth(table, depth), model, ())
    advice = {situation: each for situation, each in chart.advice.items() if len(situation[1]) < 2}
    return Sheet(table, model, {depth: advice}, chart.caveats, chart.nashconv, chart.converged)


def range_rows(sheet: Sheet) -> list[tuple[object, ...]]:
    """Under `RANGE_COLUMNS`."""
    return [
        (*_names(sheet.table, situation), depth, round(advice.width, 4), format_range(advice.hands(2)))
        for situation in sheet.situations
        for depth in sheet.advice
        if (advice := sheet.at(depth, situation))
    ]


def hand_rows(sheet: Sheet) -> list[tuple[object, ...]]:
    """Under `HAND_COLUMNS`."""
    return [
        (*_names(sheet.table, situation), hand, int(largest), bool(has_gaps))
        for situation in sheet.situations
        for hand, largest, has_gaps in zip(CELL_NAMES, *sheet.largest_stacks(situation), strict=True)
    ]


def _names(table: Table, situation: Situation) -> tuple[str, str]:
    return table.names[situation[0]], "".join(table.names[seat] for seat in situation[1])


def save_rows(columns: tuple[str, ...], rows: Iterable[tuple[object, ...]], path: Path) -> None:
    with atomic_write(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([columns, *rows])
