"""How each seat at a table stands between two hands: its equity, and its risk against every other."""

from dataclasses import dataclass

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import PokerError
from pokertui.core.inputs.amounts import amount
from pokertui.core.inputs.tomlfile import Table
from pokertui.core.tournament.keys import blinds_from, stacks_from, tournament_from
from pokertui.core.tournament.tournament import Tournament, check_seats


@dataclass(frozen=True, eq=False)
class Standing:
    tournament: Tournament
    stacks: Doubles
    big_blind: float | None  # in the unit of the stacks
    equities: Doubles  # [seat] money, with the bounties
    bubble_factors: Doubles  # [hero, villain]

    @property
    def prize_pool(self) -> float:
        return self.tournament.prize_pool(self.stacks)

    @property
    def bounty_worths(self) -> Doubles:
        """[seat]: the cash for knocking it out, in big blinds if they are known, and otherwise as its stack is."""
        return self.tournament.bounties_in_chips(self.stacks) / (self.big_blind or 1)


def standing_from(keys: Table) -> Standing:
    given, blinds = stacks_from(keys), blinds_from(keys)
    for key in ("ante", "bb_ante"):  # they change no equity, and are only checked
        keys.get(key, amount, 0.0)
    with keys.errors_at("stacks"):
        check_seats(given)
        if not all(given):
            raise PokerError(f"seat {given.index(0)} has no chips. Leave it out, and its prize too if it won one.")
    if not (tournament := tournament_from(keys, given)):
        cause = "missing. Give the prizes still to be won, as in 50, 30, 20, or the name of a structure."
        raise PokerError(cause, place=keys.place("payouts"))
    stacks = np.array(given)
    big_blind = blinds.big if blinds else None
    return Standing(tournament, stacks, big_blind, tournament.equities(stacks), tournament.bubble_factors(stacks))
