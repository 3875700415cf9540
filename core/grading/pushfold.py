"""A push/fold decision with its hand, ready to be graded."""

from dataclasses import dataclass

from pokertui.core.cards import combo_name
from pokertui.core.grading.verdict import PUSH_FOLD, Decision, Setting
from pokertui.core.pushfold.chart import Chart
from pokertui.core.pushfold.setup import place_of
from pokertui.core.pushfold.table import Situation
from pokertui.core.ranges.classes import CELL_OF


@dataclass(frozen=True)
class PushFoldDeal:
    chart: Chart
    situation: Situation
    combo: int
    origin: str = ""  # why a drill dealt it

    @property
    def hand(self) -> int:
        return int(CELL_OF[self.combo])

    @property
    def depth(self) -> float:
        """The effective stack: against the deepest all-in, or else the deepest seat that is still to act."""
        stacks, (seat, all_in) = self.chart.table.stacks, self.situation
        return min(stacks[seat], max(stacks[each] for each in all_in or range(seat + 1, len(stacks))))

    @property
    def decision(self) -> Decision:
        table, advice, (seat, all_in) = self.chart.table, self.chart.advice[self.situation], self.situation
        plays = float(advice.frequency[self.hand])
        return Decision(
            trainer="pushfold",
            model=self.chart.model.name,
            spot=f"{table.situation_name(self.situation)}, {table.stacks[seat]:.3g}bb, {table.seats}-max"
            + (", ICM" if table.payouts else "")
            + (", bounties" if table.bounties else ""),
            hand=combo_name(self.combo),
            actions=["Fold", "Call" if all_in else "Shove"],
            frequencies=[1 - plays, plays],
            evs=None if advice.gain is None else [0.0, float(advice.gain[self.hand])],
            unit=table.unit_name,
            scale=PUSH_FOLD,
            place=place_of(table, self.situation, self.hand),
            margin=0 if advice.margin is None else float(advice.margin[self.hand]),
            setting=Setting(table.names[seat], self.depth, "preflop", "v all-in" if all_in else "first in"),
        )
