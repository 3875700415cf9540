"""A spot: everything that defines a postflop game and how far to solve it."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.cards import Cards, disjoint
from pokertui.core.errors import Message
from pokertui.core.postflop.game.edits import Edit, EditedNodes, Totals
from pokertui.core.postflop.game.locks import Lock
from pokertui.core.postflop.game.profiles import Profile
from pokertui.core.postflop.game.sizes import Size
from pokertui.core.postflop.game.tournament import SpotTournament
from pokertui.core.ranges import Range
from pokertui.core.suits import Symmetry, symmetry_of

OOP, IP = 0, 1
PLAYERS = (OOP, IP)
PLAYER_NAMES = ("OOP", "IP")

FLOP, TURN, RIVER = 3, 4, 5  # a street is known by its number of board cards
STREET_NAMES = {FLOP: "flop", TURN: "turn", RIVER: "river"}

WAGERS = ("bet", "barrel", "probe", "delayed", "donk", "raise", "reraise")  # docs/trees.md says when each applies
FALLING_BACK = ("barrel", "probe", "delayed", "reraise")  # one that is not given is sized as any other bet or raise
ONE_SIDED = {"donk": OOP, "probe": OOP, "delayed": IP}  # only this player ever makes it
AFTER_A_STREET = ("barrel", "probe", "delayed", "donk")  # they depend on the street before, so the first has none
# What `allin_threshold` measures: the chips that a size adds, of those behind; all that the player has then put in, of
# the starting stack; or the same with half the starting pot counted as put in, and only once it is over the threshold.
ALL_IN_RULES = ("behind", "invested", "invested_with_pot")
MAX_CHIPS = 1e9


@dataclass(frozen=True)
class Rake:
    percent: float = 0.0
    cap: float = 0.0  # chips; 0 means none


@dataclass(frozen=True)
class Schedule:
    """How discounted CFR forgets, and the shortcuts that it takes: see docs/solver.md."""

    alpha: float = 1.25
    beta: float = 0.5
    gamma: float = 4.0
    blend: float = 0.5
    regret_floor: bool = False
    optimism: float = 0.0
    warm_up: int = 0  # iterations in which one river stands in for others that are like it


USUAL_SCHEDULE = Schedule(optimism=0.4, warm_up=80)  # of a spot that names no part of one
SHORTCUT_KEYS = ("optimism", "warm_up")  # the parts that are 0 in any other, unless they are named


@dataclass(frozen=True)
class TableContext:
    """How the hand got here. It is displayed. Only a player profile reads it, for the preflop raiser."""

    positions: tuple[str, str] | None = None
    starting_stacks: tuple[float, float] | None = None
    preflop_action: str | None = None
    vpip: tuple[float, float] | None = None
    pfr: tuple[float, float] | None = None
    line: str | None = None  # that was played: its solution opens there
    hand: str | None = None  # that was held
    tree_info: tuple[str, ...] | None = None  # lines that a PioSOLVER client stored with the tree
    big_blind: float | None = None  # in the spot's chips

    @property
    def known_big_blind(self) -> float | None:
        """An open to between 2 and 4 shows that the chips are big blinds, where the spot does not say."""
        return self.big_blind or (
            1 if re.search(r"\bopens [23](\.\d+)?\b(?!\.\d)", self.preflop_action or "") else None
        )


@dataclass(frozen=True)
class Spot:
    board: Cards
    ranges: tuple[Range, Range]
    pot: int  # cents: whole hundredths of a chip
    stack: int  # cents behind
    sizings: Mapping[tuple[int, int, str], tuple[Size, ...]] = field(default_factory=dict)  # by player, street, wager
    allin_threshold: float = 67.0
    allin_rule: str = "behind"
    raise_cap: int = 3
    bet_unit: int = 1  # cents that sizes are rounded to
    merge_within: float = 0.0  # percent: a size goes if another is less than this much larger, with the pot in both
    lines: tuple[Totals, ...] = ()  # the whole tree, in place of sizes. `editing.py` sets this and the next two
    edits: tuple[Edit, ...] = ()
    edited: EditedNodes = field(default_factory=EditedNodes, compare=False, repr=False)  # what those come to
    rake: Rake = Rake()
    max_iterations: int = 1000
    target_exploitability: float = 0.5  # percent of the pot
    schedule: Schedule = USUAL_SCHEDULE
    locks: tuple[Lock, ...] = ()
    profiles: tuple[Profile | None, Profile | None] = (None, None)
    tournament: SpotTournament | None = None
    name: str = ""
    table: TableContext = TableContext()
    notes: tuple[Message, ...] = field(default=(), compare=False)  # where its file may not mean what was intended

    @property
    def streets(self) -> range:
        return range(len(self.board), RIVER + 1)

    @property
    def all_in_from(self) -> int | None:
        """Cents put in since the root, from which a size becomes all-in. None if it goes by the chips behind."""
        share = round(self.allin_threshold * self.stack / 100, 6)
        if self.allin_rule == "invested_with_pot":
            return math.floor(share - self.pot / 2) + 1
        return math.ceil(share) if self.allin_rule == "invested" else None

    @property
    def zero_sum(self) -> bool:
        return self.rake.percent == 0 and self.tournament is None

    @property
    def is_locked(self) -> bool:
        """Whether a lock or a profile keeps a player from playing freely."""
        return bool(self.locks or any(self.profiles))

    @property
    def has_quotas(self) -> bool:
        """Whether the solver has to steer some actions to an overall frequency."""
        return any(self.profiles) or any(lock.steered for lock in self.locks)

    @property
    def payoff_unit(self) -> str:
        return "cste" if self.tournament else "chips"

    @property
    def player_names(self) -> tuple[str, str]:
        return self.table.positions or PLAYER_NAMES

    @cached_property
    def weights(self) -> tuple[Doubles, Doubles]:
        """Each player's [combo] weights, less what the board blocks."""
        return self.ranges[OOP].without(self.board).weights, self.ranges[IP].without(self.board).weights

    @cached_property
    def combos(self) -> tuple[Ints, Ints]:
        """Each player's starting combos, in ascending order."""
        return np.flatnonzero(self.weights[OOP]), np.flatnonzero(self.weights[IP])

    @property
    def can_be_dealt(self) -> bool:
        """Card removal is done by subtraction, which 32-bit floats cannot resolve when almost nothing is left."""
        oop, ip = (each[combos] / (each.sum() or 1) for each, combos in zip(self.weights, self.combos, strict=True))
        return bool(oop @ disjoint(*self.combos) @ ip > 1e-4)

    @cached_property
    def symmetry(self) -> Symmetry:
        """The renamings of suits that change neither the board, the ranges nor the locks."""
        renamings = symmetry_of(self.board, self.weights)
        return tuple(each for each in renamings if all(lock.survives(each) for lock in self.locks))
