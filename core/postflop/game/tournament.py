"""The tournament that a spot is played in, and what chips won or lost there are worth."""

from dataclasses import dataclass, field

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.tournament.icm import bubble_factors, equities


@dataclass(frozen=True)
class Tournament:
    """Prices are in `cste` chips: prize equity, scaled so that all the prizes equal all the chips."""

    payouts: tuple[float, ...]
    stacks: tuple[int, ...]  # cents behind at the root
    seats: tuple[int, int]  # of OOP and IP
    pot: int  # cents in the middle at the root
    _prices: dict[float, Doubles] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def base(self) -> Doubles:
        """[seat] cents, with the pot shared between the two players."""
        base = np.array(self.stacks, np.float64)
        base[list(self.seats)] += self.pot / 2
        return base

    def worth(self, oop_net: Doubles) -> Doubles:
        """[outcome] cents that OOP wins from IP -> [outcome, player] what each player's stack is then worth."""
        if new := sorted(set(oop_net.tolist()) - self._prices.keys()):
            base, (oop, ip) = self.base, self.seats
            tables = np.tile(base, (len(new), 1))
            tables[:, oop] += new
            tables[:, ip] -= new
            shares = [prize / sum(self.payouts) for prize in self.payouts]
            self._prices.update(zip(new, equities(tables, shares, base)[:, [oop, ip]] * base.sum() / 100, strict=True))
        return np.array([self._prices[net] for net in oop_net.tolist()]).reshape(-1, 2)

    def bubble_factors(self) -> Doubles:
        """[hero's seat, villain's], at the base stacks."""
        return bubble_factors(self.base, self.payouts)
