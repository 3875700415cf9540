"""The prizes of a tournament, and the hand from which its table was the whole field."""

import re
from typing import NamedTuple

from pokertui.core.errors import Option, PokerError, errors_at, quoted
from pokertui.core.history.store.hands import Scope
from pokertui.core.tournament.icm import check_ladder
from pokertui.core.tournament.payouts import prizes


class Tournament(NamedTuple):
    site: str
    number: str
    title: str
    began: str
    hands: int
    tables: int
    has_bounties: bool
    prizes: str  # with commas, or empty
    from_hand: str  # where the final table begins. Empty for an event of one table


def tournaments(scope: Scope) -> list[Tournament]:
    """The newest first."""
    query = f"""SELECT h.site, h.tournament, max(title), min(time), count(*), count(DISTINCT table_name),
        max(has_bounties), coalesce(prizes, ''), coalesce(from_hand, '') FROM hands h LEFT JOIN payouts USING
        (site, tournament) WHERE h.tournament > '' AND {scope.condition} GROUP BY 1, 2 ORDER BY 4 DESC"""
    with scope.store.opened() as database:
        return list(map(Tournament._make, database.execute(query, scope.parameters)))


def find_tournament(scope: Scope) -> Tournament:
    found = tournaments(Scope(site=scope.site, tournament=scope.tournament, is_demo=scope.is_demo))
    if not found or not scope.tournament:
        raise PokerError(
            f"no imported tournament is numbered {quoted(scope.tournament)}. `pokertui payouts` lists them."
        )
    if len(found) > 1:
        raise PokerError(
            f"{' and '.join(each.site for each in found)} both have that number. Give ", Option("site", "the site"), "."
        )
    return found[0]


def typed_prizes(text: str) -> tuple[float, ...]:
    """The whole ladder. With fewer players left than it pays, only its top prizes count."""
    with errors_at("the payouts"):
        found = prizes(text)
        if list(found) != sorted(found, reverse=True) or not any(found):
            check_ladder(found, len(found))
    return found


def stored_prizes(text: str) -> tuple[float, ...]:
    """The ladder from a row's `prizes`. Empty means chips."""
    return tuple(map(float, re.findall("[^,]+", text)))


def attach(scope: Scope, ladder: tuple[float, ...], from_hand: str = "") -> None:
    """To the scope's tournament. No prizes take it back to chips, and no hand means that it had one table."""
    event = find_tournament(scope)
    with scope.store.opened(writing=True) as database:
        database.execute("DELETE FROM payouts WHERE (site, tournament) = (?, ?)", event[:2])
        if not ladder:
            return
        if not from_hand and event.tables > 1:
            raise PokerError(f"its hands are from {event.tables} tables. Give the hand that began the final table.")
        query = "SELECT time FROM hands WHERE (site, tournament, hand_id) = (?, ?, ?)"
        if not (time := database.execute(query, (*event[:2], from_hand)).fetchone() if from_hand else [""]):
            raise PokerError(f"this tournament has no hand {quoted(from_hand)}.")
        text = ",".join(f"{prize:.12g}" for prize in ladder)
        database.execute("INSERT INTO payouts VALUES (?, ?, ?, ?, ?)", (*event[:2], text, time[0], from_hand))
