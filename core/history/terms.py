"""The tournament that a played hand is priced in: from what the user attached, and from what its hands show."""

from dataclasses import replace
from typing import NamedTuple, Self

import msgspec

from pokertui.core.errors import PokerError
from pokertui.core.history.hand import Hand
from pokertui.core.tournament.field import MAX_PLAYERS, Field
from pokertui.core.tournament.payouts import typed_ladder
from pokertui.core.tournament.structure import Structure
from pokertui.core.tournament.tournament import PROGRESSIVE, Bounties, Tournament


class UnpricedBountyError(PokerError):
    """The hand has bounties, and too little is known to weigh them against its chips."""


class Terms(NamedTuple):
    """Amounts are in chips and in money, and whatever is 0 is not known."""

    structure: Structure
    is_whole_event: bool = False  # the prizes are the whole event's, and not only its final table's
    has_bounties: bool = False
    starting_stack: float = 0.0
    least_bounty: float = 0.0  # that any seat has shown
    is_plain: bool = False  # a knockout has paid a whole bounty

    @classmethod
    def stored_as(cls, text: str) -> Self:
        """With bars between: the prizes, whether they hold throughout, what the hands show, and the structure."""
        prizes, is_whole_event, shown, rest = text.split("|", 3)
        structure = msgspec.json.decode(rest, type=Structure) if rest else Structure()
        structure = replace(structure, payouts=typed_ladder(prizes) if prizes else ())
        stack, bounty, is_plain = map(int, (shown or "0 0 0").split())
        has_bounties = bool(shown) or any(structure.buy_in[1:])
        starting_stack = structure.starting_stack or stack / 100
        return cls(structure, is_whole_event == "1", has_bounties, starting_stack, bounty / 100, bool(is_plain))


def tournament_at(hand: Hand, terms: Terms) -> Tournament | None:
    """For stacks in chips. None means that only chips count."""
    structure, field = terms.structure, _field(hand, terms)
    players = len(hand.players) + (field.players if field else 0)
    if not terms.has_bounties:
        return Tournament(structure.payouts[:players], field) if structure.payouts else None
    prize_part, first_bounty = _buy_in(hand, terms)
    bounties = _bounties(hand, terms, first_bounty)
    if structure.payouts:
        return Tournament(_prize_money(hand, terms, prize_part)[:players], field, bounties)
    if prize_part is None or not terms.starting_stack:
        raise UnpricedBountyError("its bounties need the payouts, or else the buy-in and the starting stack.")
    return Tournament((), None, replace(bounties, prize_per_chip=prize_part / terms.starting_stack))


def _table_chips(hand: Hand) -> float:
    return sum(player.stack for player in hand.players) / 100


def _field(hand: Hand, terms: Terms) -> Field | None:
    """The chips that are not at the table, held by as many players as give them the table's average stack."""
    structure, seats, here = terms.structure, len(hand.players), _table_chips(hand)
    if structure.is_one_table or not (structure.payouts and structure.entrants and terms.starting_stack):
        return None
    elsewhere = structure.entrants * terms.starting_stack - here
    if elsewhere < -terms.starting_stack / 100:
        raise PokerError("the table has more chips than the structure's entrants began with.")
    if elsewhere < terms.starting_stack / 100 or structure.entrants <= seats:
        return None
    return Field(
        min(max(round(elsewhere * seats / here), 1), structure.entrants - seats, MAX_PLAYERS - seats), elsewhere
    )


def _buy_in(hand: Hand, terms: Terms) -> tuple[float | None, float]:
    """Its part for the prizes, or None; and its bounty, or 0."""
    parts = terms.structure.buy_in or [part / 100 for part in hand.buy_in]
    if len(parts) == 2:
        return parts[0], parts[1]
    # Where only their sum is given, a hand from the start of the event has shown the first bounty.
    if parts and terms.starting_stack and 0 < terms.least_bounty <= parts[0]:
        return parts[0] - terms.least_bounty, terms.least_bounty
    return None, 0


def _bounties(hand: Hand, terms: Terms, first_bounty: float) -> Bounties:
    shown, cash = [player.bounty / 100 for player in hand.players], terms.structure.bounty_cash
    if cash is None:
        cash = 1.0 if terms.is_plain else PROGRESSIVE
    if "mystery" in hand.title.lower():
        raise UnpricedBountyError("a mystery bounty has no known size.")
    if all(shown):
        # No whole bounty is ever less than the first one, so a site that shows less shows the cash part.
        is_cash_part = terms.least_bounty < first_bounty - 0.015 and cash > 0
        return Bounties(tuple(each / cash if is_cash_part else each for each in shown), cash)
    if cash == 1 and first_bounty:
        return Bounties((first_bounty,) * len(shown), cash)
    raise UnpricedBountyError("the hand does not show the bounty on each head.")


def _prize_money(hand: Hand, terms: Terms, prize_part: float | None) -> tuple[float, ...]:
    structure = terms.structure
    if not structure.unit and not structure.adds_up_to_100:  # when it was stored, only its shape mattered
        raise UnpricedBountyError("its payouts may not be in money. Attach them again.")
    entrants = structure.entrants
    if terms.is_whole_event and terms.starting_stack and not entrants:
        entrants = round(_table_chips(hand) / terms.starting_stack)
    if not (money := replace(structure, unit=structure.unit or "percent").money(entrants * (prize_part or 0))):
        raise UnpricedBountyError("its payouts are in percent, and the prize pool is not known. Give them in money.")
    if sum(money) < 0.9 * len(hand.players) * (prize_part or 0):
        raise UnpricedBountyError("its payouts are less than this table alone paid in. Give them in money.")
    return money
