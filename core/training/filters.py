"""What the trainers are asked to deal. It is remembered between runs."""

from typing import ClassVar

from pokertui.core.pushfold.table import Table
from pokertui.core.system.saved_state import SavedState

ANY = "any"
THIS_NODE = "this node"
# The values that each filter steps through. The others are typed.
CHOICES = {
    "trainer": ("pushfold", "postflop", "leaks"),
    "hands": ("yours", "demo"),
    "players": tuple(map(str, range(2, 11))),
    "position": (ANY, "UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB"),
    "kind": (ANY, "shoving", "calling"),
    "antes": ("none", "big-blind ante", "0.125 each"),
    "seat": (ANY, "OOP", "IP"),
    "street": (ANY, THIS_NODE, "flop", "turn", "river"),
    "close": (ANY, "close only"),
    "play_out": ("one decision", "the whole hand"),
}


class Filters(SavedState):
    FILE: ClassVar[str] = "training.json"

    trainer: str = "pushfold"
    close: str = ANY
    players: str = "6"
    position: str = ANY
    stacks: tuple[int, int] = (1, 20)
    kind: str = ANY
    antes: str = "none"
    payouts: tuple[float, ...] = ()
    table: Table | None = None  # one table, instead of the four filters that make them
    solution: str = ""  # or a flop report. By default, the one that is open
    line: str = ""
    seat: str = ANY
    street: str = ANY
    hand: str = ""
    play_out: str = "one decision"
    textures: tuple[str, ...] = ()  # of the flops to deal, if the solution is a report
    leak: str = ""  # the name of the one finding to drill
    hands: str = "yours"

    def check(self) -> None:
        if (
            any(getattr(self, name) not in values for name, values in CHOICES.items())
            or not 1 <= self.stacks[0] <= self.stacks[1]
        ):
            raise ValueError("unknown filter")
