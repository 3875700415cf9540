"""What the trainers are asked to deal. It is saved between runs."""

from itertools import product
from typing import Any, ClassVar

from pokertui.core.history.player_stats import POSITIONS
from pokertui.core.preflop.presets import MAX_DEPTH
from pokertui.core.preflop.solution.wording import SITUATIONS
from pokertui.core.preflop.spotfile.keys import spot_from
from pokertui.core.pushfold.setup import Setup
from pokertui.core.pushfold.table import MAX_SEATS, Table
from pokertui.core.review.findings import Habit
from pokertui.core.review.leaks import BANDS, KINDS, Leak, Region
from pokertui.core.system.saved_state import SavedState
from pokertui.core.training import situations
from pokertui.core.training.formats import FORMATS

ANY = "any"
THIS_NODE = "node"  # in place of a street: only the decision where hands start
LIBRARY = "*"  # in place of a solution: every one in the library, and every flop report
OWN_TABLE = "own"  # in place of a push/fold format: the players, antes and payouts that the filters give
TRAINERS = {
    "preflop": "Preflop",
    "pushfold": "Push/fold",
    "postflop": "Postflop",
    "hand": "Whole hand",
    "leaks": "Drills",
    "mistakes": "Mistakes",
}
# The values that each filter steps through. The others are typed.
CHOICES: dict[str, tuple[object, ...]] = {
    "trainer": tuple(TRAINERS),
    "format": tuple(FORMATS),
    "game": (OWN_TABLE, "spin", "heads_up", "mtt", "bubble", "final_table"),
    "situation": (ANY, *SITUATIONS),
    "facing": (ANY, *situations.SITUATIONS),
    "as_dealt": (False, True),
    "equal_stacks": (False, True),
    "rolls": (True, False),
    "is_demo": (False, True),
    "players": tuple(range(2, MAX_SEATS + 1)),
    "position": (ANY, "UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB"),
    "kind": (ANY, "shoving", "calling"),
    "antes": ("none", "big_blind", "each"),
    "seat": (ANY, "OOP", "IP"),
    "street": (ANY, THIS_NODE, "flop", "turn", "river"),
    "close_only": (False, True),
    "plays_on": (False, True),
}


class Filters(SavedState, kw_only=True):
    FILE: ClassVar[str] = "training.json"

    version: int = 2
    trainer: str = "preflop"
    as_dealt: bool = False  # hands come as often as they arise, the obvious ones too
    rolls: bool = True  # a random number is shown, to play mixed hands by
    game: str = OWN_TABLE
    equal_stacks: bool = False
    close_only: bool = False  # only decisions where little separates the best two actions
    players: int = 6
    position: str = ANY
    stacks: tuple[int, int] = (5, 20)  # the least and the most that you have, in big blinds
    kind: str = ANY
    antes: str = "none"
    payouts: tuple[float, ...] = ()
    table: Table | None = None  # one table, instead of the four filters that make them
    format: str = "cash_6max"
    depths: tuple[int, int] | None = None  # the least and the most, in big blinds. None means all that ship
    situation: str = ANY
    preflop_table: dict[str, Any] | None = None  # a preflop file's keys, instead of the format and the depths
    solution: str = LIBRARY  # or a flop report. Empty means the one that is open
    facing: str = ANY
    line: str = ""
    seat: str = ANY
    street: str = ANY
    hand: str = ""
    plays_on: bool = False  # to the end of the hand, after an answer
    textures: tuple[str, ...] = ()  # of the flops to deal, if the solution is a report
    leak: Leak | None = None  # the push/fold finding to drill
    habit: Habit | None = None  # or the review's
    is_demo: bool = False  # drills come from the demo hands

    def check(self) -> None:
        if any(getattr(self, name) not in values for name, values in CHOICES.items()):
            raise ValueError("unknown filter")
        if not 1 <= self.stacks[0] <= self.stacks[1]:
            raise ValueError("no such stacks")
        if self.depths and not 2 <= self.depths[0] <= self.depths[1] <= MAX_DEPTH:
            raise ValueError("no such depths")
        if self.preflop_table:
            spot_from(self.preflop_table)
        if (self.leak and self.leak not in _every_leak()) or (self.habit and not self.habit.is_known):
            raise ValueError("unknown leak")

    @property
    def finding_name(self) -> str:
        """Of the one to drill. Empty means all of them."""
        return chosen.name if (chosen := self.habit or self.leak) else ""

    @classmethod
    def upgraded(cls, values: dict[str, Any], version: int) -> dict[str, Any]:
        """Version 1 held the words that were on the screen."""
        if version > 1:
            return values
        antes, street = values.get("antes", "none"), values.get("street", ANY)
        return (
            {"trainer": "pushfold", "solution": ""}
            | values
            | {
                "table": Setup.upgraded({"table": values.get("table")}, version)["table"],
                "close_only": values.get("close") == "close only",
                "players": int(str(values.get("players", 6))),
                "antes": {"big-blind ante": "big_blind", "0.125 each": "each"}.get(str(antes), antes),
                "street": THIS_NODE if street == "this node" else street,
                "plays_on": values.get("play_out") == "the whole hand",
                "leak": next((leak for leak in _every_leak() if leak.name == values.get("leak")), None),
                "is_demo": values.get("hands") == "demo",
            }
        )


def _every_leak() -> list[Leak]:
    return [
        Leak(Region(position, band, spot, is_icm), choice)
        for position, band, (spot, choice), is_icm in product(POSITIONS, range(len(BANDS)), KINDS, (False, True))
    ]
