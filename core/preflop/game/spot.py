"""Everything that defines a preflop game and how far to solve it. Amounts are big blinds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pokertui.core.preflop.game.templates import Sizes, Template
from pokertui.core.pushfold.table import Table

TARGET = 0.003  # NashConv for each seat, in (cste) big blinds
MAX_ITERATIONS = 2000


class Rake(NamedTuple):
    percent: float = 0.0
    cap: float = 0.0  # 0 means none
    without_flop: bool = False  # it is taken from pots that end before the flop too


class NodeActions(NamedTuple):
    """What one decision offers, in place of the template's choice. None leaves that part to the template."""

    sizes: Sizes | None
    folds: bool | None = None
    calls: bool | None = None


Mix = Mapping[str, float]  # by action
REST = "rest"  # in a mix: the first action, which is the fold or else the check


@dataclass(frozen=True)
class PreflopSpot:
    table: Table
    template: Template
    straddle: float = 0.0  # from the first seat, which then acts last
    rake: Rake = Rake()  # noqa: RUF009 (immutable)
    nodes: Mapping[str, NodeActions] = field(default_factory=dict)  # by line
    locks: Mapping[str, Mapping[str, Mix]] = field(default_factory=dict)  # by line, and then by hand, such as AKs
    target: float = TARGET
    max_iterations: int = MAX_ITERATIONS
    name: str = ""

    @cached_property
    def flop_order(self) -> tuple[int, ...]:
        """[seat]: its turn after the flop. Heads-up, the small blind is the button."""
        seats = self.table.seats
        blinds = 2 if self.table.small_blind and seats > 2 else 1
        return tuple((seat + blinds) % seats for seat in range(seats))
