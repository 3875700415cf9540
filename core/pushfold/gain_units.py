"""What a gain at a table can be measured in: big blinds, or in a tournament, money or the prize pool."""

import re
from typing import NamedTuple

import numpy as np

from pokertui.core.errors import PokerError
from pokertui.core.inputs.amounts import CURRENCY, amount
from pokertui.core.pushfold.table import Table


class GainUnit(NamedTuple):
    name: str  # as it follows a figure
    per_blind: float  # how much of it one (cste) big blind is

    def text(self, gain: float, finer: int = 0) -> str:
        """A gain in (cste) big blinds, in this unit and with its sign. It has `finer` digits beyond 0.01 bb."""
        digits = max(2 - round(np.log10(self.per_blind)), 0) + finer
        return f"{gain * self.per_blind:+z,.{digits}f}"


def gain_units(table: Table) -> dict[str, GainUnit]:
    """The prize pool is all the money that is still to be won, bounties included."""
    units = {"bb": GainUnit(table.unit_name, 1.0)}
    if tournament := table.tournament:
        money = tournament.chip_value(stacks := np.array(table.stacks))
        units["money"] = GainUnit("in money", money)
        units["percent"] = GainUnit("% of the pool", 100 * money / tournament.prize_pool(stacks))
    return units


def typed_edge(text: str, table: Table) -> float:
    """In (cste) big blinds, from `0.1` or `0.1bb`, from `$2`, or from `0.05%` of the prize pool."""
    text = re.sub("(?i) ?bb$", "", text.strip()) or "0"
    unit = "percent" if text.endswith("%") else "money" if re.search(CURRENCY, text) else "bb"
    if unit not in (units := gain_units(table)):
        raise PokerError("this table is played for chips, so give the edge in big blinds, as in 0.1.")
    return amount(text) / units[unit].per_blind
