"""A player profile: how often a player does each usual thing, wherever in a tree it comes up."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# The first three open a street's betting: as the last street's aggressor, into him, and in any other case.
OPENINGS = ("cbet", "donk", "stab")
FOLDS_BY_SIZE = ("fold_to_small_bet", "fold_to_medium_bet", "fold_to_large_bet")
TENDENCIES = (*OPENINGS, "fold_to_bet", *FOLDS_BY_SIZE, "raise", "check_raise", "fold_to_raise")
SMALL_BET, LARGE_BET = 0.45, 0.85  # of the pot: a small bet is under the first, and a large one is over the second


@dataclass(frozen=True)
class Profile:
    name: str
    tendencies: Mapping[tuple[int, str], float]  # shares, by street and name. The solver chooses any that is left out
    aggressor: int | None = None  # who bet or raised last before the spot's first street
    samples: Mapping[tuple[int, str], int] = field(default_factory=dict, compare=False)  # if it is of played hands

    @property
    def streets(self) -> set[int]:
        return {street for street, _ in self.tendencies}

    def with_tendency(self, street: int, name: str, share: float | None) -> "Profile":
        """A changed copy. None leaves it to the solver, and a figure for folding to any bet replaces those by size."""
        gone = {
            (street, each) for each in (name, *(FOLDS_BY_SIZE if name == "fold_to_bet" and share is not None else ()))
        }
        kept = {key: each for key, each in self.tendencies.items() if key not in gone}
        return Profile(
            f"{self.name.removesuffix(', changed')}, changed"
            if self.tendencies and self.name != "custom"
            else self.name,
            kept if share is None else kept | {(street, name): share},
            self.aggressor,
            {key: each for key, each in self.samples.items() if key not in gone},  # they are of what was counted
        )


def opening_name(player: int, aggressor: int | None) -> str:
    """The tendency for the first bet of a street. Player 0 is out of position."""
    return "cbet" if player == aggressor else "donk" if player == 0 and aggressor is not None else "stab"


def fold_name(bet: float, pot: float) -> str:
    """The tendency for folding to the first bet of a street. The pot is as it was before the bet."""
    return FOLDS_BY_SIZE[int(bet >= SMALL_BET * pot) + int(bet > LARGE_BET * pot)]


def raise_name(player: int) -> str:
    """The tendency for raising the first bet of a street."""
    return "raise" if player else "check_raise"
