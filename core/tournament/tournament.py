"""The one model of a tournament, which prices a table's stacks wherever chips are not money."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.errors import PokerError
from pokertui.core.tournament.field import Field
from pokertui.core.tournament.icm import prize_equities

MAX_SEATS = 32
PROGRESSIVE = 0.5  # the share of a bounty that is paid in cash


@dataclass(frozen=True)
class Bounties:
    """In the same money as the prizes."""

    heads: tuple[float, ...]  # by seat: the whole bounty, of which a knockout pays a share
    cash: float = PROGRESSIVE  # that share. The rest goes onto the winner's head
    elsewhere: float | None = None  # on all the other tables together. By default, this table's average each
    prize_per_chip: float = 0.0  # with no payouts: the prize money that one unit of a stack was bought for


@dataclass(frozen=True)
class Tournament:
    """A seat's equity is its ICM value, its share of the chips times the bounties in play, and the cash it has won.

    With bounties and no payouts, the end is taken to be far off, so every chip is worth the same.

    >>> Tournament((70, 30)).equities(np.array([50.0, 30, 20])).round(2).tolist()
    [45.18, 32.25, 22.57]
    """

    payouts: tuple[float, ...]
    field: Field | None = None
    bounties: Bounties | None = None

    def scaled(self, factor: float) -> "Tournament":
        """For stacks that have been multiplied by this, as from chips to big blinds."""
        bounties = self.bounties and replace(self.bounties, prize_per_chip=self.bounties.prize_per_chip / factor)
        return Tournament(self.payouts, self.field and self.field.scaled(factor), bounties)

    def bounty_pool(self, stacks: Doubles) -> float:
        """All the bounty money still in play."""
        if not self.bounties:
            return 0.0
        heads, elsewhere = np.array(self.bounties.heads)[stacks > 0], self.bounties.elsewhere
        if elsewhere is None:
            elsewhere = heads.mean() * self.field.players if self.field else 0.0
        return float(heads.sum() + elsewhere)

    def all_chips(self, stacks: Doubles) -> float:
        return float(stacks.sum()) + (self.field.chips if self.field else 0)

    def prize_pool(self, stacks: Doubles) -> float:
        """All the money still to be won, bounties included."""
        per_chip = self.bounties.prize_per_chip if self.bounties else 0
        return (sum(self.payouts) or per_chip * self.all_chips(stacks)) + self.bounty_pool(stacks)

    def chip_value(self, stacks: Doubles) -> float:
        """The money that one unit of a stack is worth on average. It converts equity to `cste` chips."""
        return self.prize_pool(stacks) / self.all_chips(stacks)

    def equities(self, stacks: Doubles) -> Doubles:
        """[seat] money, between two hands."""
        equities: Doubles = self.equities_after(stacks, stacks[None], np.zeros((1, len(stacks))))[0]
        return equities

    def equities_after(self, before: Doubles, after: Doubles, taken: Doubles, seats: Ints | None = None) -> Doubles:
        """[outcome, seat] money, for each outcome of one hand. With [outcome, n] `seats`, only theirs.

        `before` is [seat] stacks, and `after` is [outcome, seat]. So is `taken`, the whole bounties that a seat took.
        """
        cash = taken * (self.bounties.cash if self.bounties else 0)
        if self.payouts:
            in_play = self.bounty_pool(before) - cash.sum(axis=1, keepdims=True)
            money = cash + after / self.all_chips(before) * in_play
        else:
            money = cash + after * self.chip_value(before)
        if seats is not None:
            money = np.take_along_axis(money, seats, axis=1)
        prizes = prize_equities(after, before, self.payouts, self.field, seats) if self.payouts else 0
        return np.asarray(money + prizes)

    def equities_after_duels(self, before: Doubles, pairs: Ints, won: Doubles) -> Doubles:
        """[duel, 2] money, for [duel, 2] seats of which the first wins [duel] chips from the second, or loses them."""
        rows, after, taken = np.arange(len(won))[:, None], *np.zeros((2, len(won), len(before)))
        after += before
        after[rows, pairs] += np.outer(won, [1, -1])
        if self.bounties:
            is_out = (after[rows, pairs] <= 0) & (before[pairs] > 0)
            taken[rows, pairs[:, ::-1]] = is_out * np.array(self.bounties.heads)[pairs]
        return self.equities_after(before, after, taken, pairs)

    def bubble_factors(self, stacks: Doubles) -> Doubles:
        """[hero, villain]: what hero's equity falls by losing an all-in, over what it rises by winning it.

        The diagonal is 1. NaN means that winning gains nothing, as when every seat left is paid the same.
        """
        is_diagonal = np.eye(len(stacks), dtype=bool)
        pairs = np.argwhere(~is_diagonal)
        change = self.equities_after_duels(stacks, pairs, stacks[pairs].min(axis=1)) - self.equities(stacks)[pairs]
        (rise, fall), (winner, loser) = np.ones((2, *is_diagonal.shape)), pairs.T
        rise[winner, loser], fall[loser, winner] = change[:, 0], -change[:, 1]
        gains = (rise > 1e-10 * max(self.payouts, default=0)) | is_diagonal
        factors: Doubles = np.divide(fall, rise, out=np.full_like(rise, np.nan), where=gains)
        return factors

    def bounties_in_chips(self, stacks: Doubles) -> Doubles:
        """[seat]: the cash for knocking it out, in the unit of the stacks, at the average worth of a chip."""
        if not self.bounties:
            return np.zeros(len(stacks))
        return np.asarray(np.array(self.bounties.heads) * self.bounties.cash / self.chip_value(stacks))

    @property
    def approximations(self) -> tuple[str, ...]:
        """What is assumed beyond ICM itself."""
        field, bounties = self.field, self.bounties
        found = {
            "the other tables' stacks are spread log-normally": field and not field.stacks and self.payouts,
            "the other tables carry this table's average bounty": field and bounties and bounties.elsewhere is None,
            "bounties still to be won are shared in proportion to chips": bounties,
            "with no payouts, every chip is worth the same": bounties and not self.payouts,
        }
        return tuple(words for words, applies in found.items() if applies)


def required_equity(bubble_factor: float) -> float:
    """The chance of winning at which an even-money all-in breaks even."""
    return bubble_factor / (bubble_factor + 1)


def risk_premium(bubble_factor: float) -> float:
    """How much more than half that chance is. A bounty can make it negative."""
    return required_equity(bubble_factor) - 0.5


def check_seats(stacks: Sequence[float]) -> None:
    if not 2 <= len(stacks) <= MAX_SEATS:
        more = " List the rest of the field as the other stacks." if len(stacks) > 2 else " Give one stack for each."
        raise PokerError(f"a table has 2 to {MAX_SEATS} seats, not {len(stacks):,}.{more}")
