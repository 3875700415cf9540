"""The games that the trainers deal: cash, Spins, and the stages of a tournament."""

from typing import NamedTuple

from pokertui.core.pushfold.table import Table
from pokertui.core.tournament.field import Field
from pokertui.core.tournament.keys import named_structure


class Format(NamedTuple):
    title: str
    seats: int
    bb_ante: float = 0.0
    structure: str = ""  # the name of its prizes. Without any, it is played for chips
    others: int = 0  # players at the other tables, who have this one's average stack

    def table(self, stacks: tuple[float, ...]) -> Table:
        payouts = named_structure(self.structure).payouts if self.structure else ()
        field = Field(self.others, self.others * sum(stacks) / len(stacks)) if self.others else None
        return Table(stacks, 0.0, self.bb_ante, payouts, field=field)

    def fits(self, table: Table) -> bool:
        return (table.seats, table.bb_ante, bool(table.payouts)) == (self.seats, self.bb_ante, bool(self.structure))


FORMATS = {
    "cash_6max": Format("cash, 6-max", 6),
    "cash_9max": Format("cash, 9-max", 9),
    "heads_up": Format("heads-up", 2),
    "spin": Format("Spin", 3),
    "mtt": Format("MTT, before the money", 8, 1.0),
    "bubble": Format("MTT, on the bubble", 8, 1.0, "field-100", others=8),
    "final_table": Format("MTT, final table", 6, 1.0, "final-table-6"),
}
