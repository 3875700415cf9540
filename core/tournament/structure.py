"""What holds for a whole event: its prizes, its entrants, its buy-in and its kind of bounty."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from pokertui.core.errors import PokerError, quoted
from pokertui.core.inputs.amounts import CURRENCY, amount, amounts
from pokertui.core.inputs.tomlfile import Table
from pokertui.core.inputs.values import number, whole
from pokertui.core.tournament.field import MAX_PLAYERS
from pokertui.core.tournament.payouts import check_ladder, typed_ladder
from pokertui.core.tournament.saved import is_name, named
from pokertui.core.tournament.tournament import PROGRESSIVE

STRUCTURE_KEYS = ("payouts", "prize_pool", "entrants", "starting_stack", "buy_in", "bounty_cash")


@dataclass(frozen=True)
class Structure:
    """Whatever is 0 or None is not known."""

    payouts: tuple[float, ...] = ()
    unit: Literal["percent", "money", ""] = ""  # of the payouts, if they said
    prize_pool: float = 0.0  # without the bounties
    entrants: int = 0
    starting_stack: float = 0.0
    buy_in: tuple[float, ...] = ()  # its part for the prizes, and then its bounty
    bounty_cash: float | None = None
    name: str = ""
    is_one_table: bool = False  # for played hands: their table is the whole field, whatever the entrants

    @property
    def adds_up_to_100(self) -> bool:
        return abs(sum(self.payouts) - 100) < 0.5

    def money(self, pool: float = 0.0) -> tuple[float, ...] | None:
        """The payouts in money, or None if they are percentages of nothing known. The pool is for if it has none."""
        if self.unit != "percent":
            return self.payouts
        pool = self.prize_pool or (self.entrants * self.buy_in[0] if self.buy_in else 0) or pool
        return tuple(round(prize * pool / 100, 9) for prize in self.payouts) if pool else None


def structure_from(keys: Table) -> Structure:
    """If the payouts are a name, that structure supplies whatever the other keys leave out."""
    with keys.errors_at("payouts"):
        base = structure_of(keys.raw("payouts")) if "payouts" in keys else Structure()
    pool = keys.get("prize_pool", amount, base.prize_pool)
    # A prize pool beside a ladder that adds up to 100 can only mean that it is in percent.
    unit = base.unit or ("percent" if pool and base.adds_up_to_100 else "")
    structure = replace(
        base,
        unit=unit,
        prize_pool=pool,
        entrants=keys.get("entrants", player_count(2), base.entrants),
        starting_stack=keys.get("starting_stack", amount, base.starting_stack),
        buy_in=keys.get("buy_in", _buy_in, base.buy_in),
        bounty_cash=keys.get("bounty_cash", _cash_share, base.bounty_cash),
    )
    if pool and unit != "percent":
        raise PokerError("it applies only to payouts in percent. Leave it out.", place=keys.place("prize_pool"))
    if structure.entrants and structure.payouts:
        with keys.errors_at("entrants"):
            check_ladder(structure.payouts, structure.entrants)
    return structure


def structure_of(payouts: object) -> Structure:
    """From a ladder of prizes, or from the name of a structure."""
    if not is_name(payouts):
        check_ladder(ladder := typed_ladder(payouts), MAX_PLAYERS)
        text = re.sub(r"\([^()]*\)", "", str(payouts)) if isinstance(payouts, str) else ""
        if "%" in text and sum(ladder) > 100.5:
            raise PokerError(f"the percentages add up to {sum(ladder):g}, which is more than the prize pool.")
        return Structure(ladder, "percent" if "%" in text else "money" if re.search(CURRENCY, text) else "")
    name = str(payouts).strip()
    values = {key: value for key, value in named(name).items() if key in STRUCTURE_KEYS}
    if is_name(inner := values.get("payouts")) and is_name(named(str(inner)).get("payouts")):
        raise PokerError(f"{quoted(name)} takes its payouts from {quoted(inner)}, which must then list its own.")
    return replace(structure_from(Table(values, STRUCTURE_KEYS, lambda key: f"{quoted(name)}, {key}")), name=name)


def player_count(least: int) -> Callable[[object], int]:
    """Reads a number of players, which may be written as 1,000 or 2.5k."""
    return lambda value: whole(least, MAX_PLAYERS)(f"{amount(value):.15g}")


def _buy_in(value: object) -> tuple[float, ...]:
    parts = tuple(map(amount, value.split("+"))) if isinstance(value, str) else amounts(value)
    if len(parts) not in (2, 3) or not any(parts[:2]):
        raise PokerError(f"expected the prize part and the bounty, as in 45+45, not {quoted(value)}.")
    if len(parts) == 2 and parts[1] < 0.16 * parts[0]:
        raise PokerError(
            f"in {quoted(value)}, the second part may be the bounty or the fee. "
            "Give all three, as prize+bounty+fee, with 0 for one that there is none of."
        )
    return parts[:2]


def _cash_share(value: object) -> float:
    word = str(value).strip().lower()
    if found := {"progressive": PROGRESSIVE, "plain": 1.0}.get(word):
        return found
    if re.fullmatch(r"[\d.]+ ?%", word):
        return number(0, 100)(word[:-1]) / 100
    return number(0, 1)(value)
