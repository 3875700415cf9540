"""One tournament's result, and where its final table began, from its hands and its summaries."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pokertui.core.history.sites.summaries import Summary

FORMATS = SPIN, HEADS_UP, SIT_AND_GO, MTT, UNKNOWN = "spin", "heads-up", "sit-and-go", "mtt", "unknown"
_SPIN_TITLE = re.compile(r"\bspin|expresso|jackpot|\bblast\b|twister", re.IGNORECASE)
_ONE_TABLE = 10  # entrants, at most


class EventHand(NamedTuple):
    """Columns of the store, as in `Facts`."""

    site: str
    tournament: str
    hand_id: str
    time: str
    title: str
    table_name: str
    currency: str
    cost: int | None
    players: int
    table_chips: int
    players_left: int | None
    starting_stack: int | None
    expected_net: float | None
    place: int | None
    prize: int | None
    bounties_won: int


class TournamentResult(NamedTuple):
    """Money is in hundredths of the currency, and None is not known."""

    site: str
    tournament: str
    title: str
    began: str
    format: str
    currency: str
    buy_in: int | None  # of one entry, with its fee
    cost: int | None  # of every entry
    entrants: int | None
    place: int | None
    prize: int | None
    bounties_won: int
    hands: int  # with a hero
    chip_ev: float  # chips won, with all-ins taken at their equity
    final_hand: str | None  # the first of the final table

    @property
    def profit(self) -> int | None:
        return None if self.cost is None or self.prize is None else self.prize + self.bounties_won - self.cost


def result_of(hands: Sequence[EventHand], summaries: Sequence[Summary]) -> TournamentResult:
    """The hands are in the order of play. A summary is believed before them."""
    summaries = [each for each in summaries if each.place] or summaries[-1:]
    if summaries and summaries[0].site != "winamax":  # which writes one for each entry. Another's is a later copy
        summaries = [max(summaries, key=lambda each: (each.entrants, len(each.payouts)))]
    sources: list[Summary | EventHand] = [*summaries, *hands[:1]]
    entrants = max((each.entrants for each in summaries), default=0)
    # A session's result is repeated in each of its hands, so each place counts as one entry.
    entries: list[Summary | EventHand] = [each for each in summaries if each.place]
    entries = entries or list({each.place: each for each in hands if each.place}.values())
    buy_ins = [*(each.buy_in for each in summaries), *(each.cost for each in hands[:1])]
    buy_in = next((each for each in buy_ins if each is not None), None)
    costs = [buy_in if each.cost is None else each.cost for each in entries] or [buy_in]
    prizes = [each.prize for each in entries] or [None]
    places = [each.place for each in entries if each.place]
    if entries and isinstance(entries[0], EventHand) and _has_come_back(hands):
        costs, prizes, places = [*costs, buy_in], [None], []
    stated = [each.bounties_won for each in summaries if each.bounties_won is not None]
    final, title = final_table(hands, entrants), next((each.title for each in sources if each.title), "")
    if final == 0 and not entrants and hands[0].starting_stack:
        entrants = round(hands[0].table_chips / hands[0].starting_stack)
    return TournamentResult(
        site=sources[0].site,
        tournament=sources[0].tournament,
        title=title,
        began=next((each.began for each in summaries if each.began), hands[0].time if hands else ""),
        format=_format(hands, entrants, title),
        currency=next((each.currency for each in sources if each.currency), ""),
        buy_in=buy_in,
        cost=_total(costs),
        entrants=entrants or None,
        place=min(places, default=None),
        prize=_total(prizes),
        bounties_won=sum(stated) if stated else sum(each.bounties_won for each in hands),
        hands=sum(each.expected_net is not None for each in hands),
        chip_ev=sum(each.expected_net or 0 for each in hands) / 100,
        final_hand=None if final is None else hands[final].hand_id,
    )


def final_table(hands: Sequence[EventHand], entrants: int) -> int | None:
    """The first hand at which every chip of the tournament is at the hero's table.

    One hand shows it if somebody there finishes in the place of its last seat, or if it has every entrant's chips.
    Chips then neither come nor go, so the final table began when the table first had that many.
    """
    stack = next((each.starting_stack for each in hands if each.starting_stack), 0)
    for hand in reversed(hands):
        if hand.players in (hand.players_left, entrants) or hand.table_chips == entrants * stack:
            same = (each.table_name == hand.table_name and each.table_chips == hand.table_chips for each in hands)
            return next(at for at, is_same in enumerate(same) if is_same)
    return None


def _has_come_back(hands: Sequence[EventHand]) -> bool:
    """The hero has played on since it last finished, so it entered again."""
    return not next(each for each in reversed(hands) if each.expected_net is not None).place


def _total(amounts: Sequence[int | None]) -> int | None:
    return None if None in amounts else sum(filter(None, amounts))


def _format(hands: Sequence[EventHand], entrants: int, title: str) -> str:
    if not entrants and hands:
        first = hands[0]
        is_large = len({each.table_name for each in hands}) > 1 or any(
            max(each.players_left or 0, each.place or 0) > _ONE_TABLE for each in hands
        )
        if is_large:
            return MTT
        if first.players <= 3 and first.table_chips == first.players * (first.starting_stack or 0):
            entrants = first.players
    if entrants == 3 or (entrants <= _ONE_TABLE and _SPIN_TITLE.search(title)):
        return SPIN
    return UNKNOWN if not entrants else HEADS_UP if entrants == 2 else SIT_AND_GO if entrants <= _ONE_TABLE else MTT
