"""The tournament that a spot is played in, and what chips won or lost there are worth."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.tournament.tournament import Tournament


@dataclass(frozen=True, kw_only=True)
class SpotTournament(Tournament):
    """Prices are in `cste` chips: equity, scaled so that all the money equals all the chips. The field is in chips."""

    stacks: tuple[int, ...]  # cents behind at the root
    seats: tuple[int, int]  # of OOP and IP
    pot: int  # cents in the middle at the root
    _prices: dict[float, Doubles] = dataclasses.field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def base(self) -> Doubles:
        """[seat] chips, with the pot shared between the two players."""
        cents = np.array(self.stacks, np.float64)
        cents[list(self.seats)] += self.pot / 2
        return cents / 100

    def worth(self, oop_net: Doubles) -> Doubles:
        """[outcome] cents that OOP wins from IP -> [outcome, player] what each player's stack is then worth."""
        if new := sorted(set(oop_net.tolist()) - self._prices.keys()):
            money = self.equities_after_duels(self.base, np.tile(self.seats, (len(new), 1)), np.array(new) / 100)
            self._prices.update(zip(new, money / self.chip_value(self.base), strict=True))
        return np.array([self._prices[net] for net in oop_net.tolist()]).reshape(-1, 2)
