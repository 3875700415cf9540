"""The imported tournaments, and the prizes or the whole structure that the user attaches to them."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from pokertui.core.errors import Option, PokerError, quoted
from pokertui.core.history.facts import game_key
from pokertui.core.history.store.columns import HANDS, drop_columns
from pokertui.core.history.store.hands import STARTING_STACK
from pokertui.core.history.store.scope import Scope
from pokertui.core.tournament.payouts import ladder_text
from pokertui.core.tournament.structure import Structure

_ONE_TABLE = 10  # entrants, at most


class Event(NamedTuple):
    site: str
    number: str
    title: str
    began: str
    hands: int
    tables: int
    seats: int  # the most that a hand has
    has_bounties: bool
    starting_stack: int | None  # in hundredths, if a hand shows it
    prizes: str  # as they are typed, or empty
    from_hand: str  # where the final table begins. Empty if the prizes hold throughout
    structure: str  # the rest of it, as JSON, or empty
    final_hand: str  # where the hands show that the final table began, or empty

    @property
    def structure_name(self) -> str:
        return self._structure.name

    @property
    def typed_prizes(self) -> str:
        """Text that attaches the same prizes again."""
        if self._structure.unit == "percent" and self.prizes:
            return f"{self.prizes}%"
        return f"{self.prizes}$" if self._structure.unit == "money" and self.prizes else self.prizes

    @property
    def _structure(self) -> Structure:
        return msgspec.json.decode(self.structure, type=Structure) if self.structure else Structure()


def events(scope: Scope) -> list[Event]:
    """The newest first."""
    query = f"""SELECT h.site, h.tournament, max(title), min(time), count(*), count(DISTINCT table_name), max(players),
        max(has_bounties), {STARTING_STACK.format("h.site", "h.tournament")}, coalesce(prizes, ''),
        coalesce(from_hand, ''), coalesce(structure, ''),
        coalesce((SELECT final_hand FROM results WHERE game = h.game), '')
        FROM hands h LEFT JOIN payouts USING (site, tournament)
        WHERE h.tournament > '' AND {scope.condition} GROUP BY 1, 2 ORDER BY 4 DESC"""
    with scope.store.opened() as database:
        return list(map(Event._make, database.execute(query, scope.parameters)))


def find_event(scope: Scope) -> Event:
    found = events(Scope(site=scope.site, tournament=scope.tournament, is_demo=scope.is_demo))
    if not found or not scope.tournament:
        raise PokerError(
            f"no imported tournament is numbered {quoted(scope.tournament)}. `pokertui payouts` lists them."
        )
    if len(found) > 1:
        raise PokerError(
            f"{' and '.join(each.site for each in found)} both have that number. Give ", Option("site", "the site"), "."
        )
    return found[0]


def attach(scope: Scope, chosen: Sequence[Event], structure: Structure | None, from_hand: str = "") -> None:
    """To all of them or to none. None takes them back to chips. With a hand, the prizes hold from there on."""
    with scope.store.opened(writing=True) as database:
        for event in chosen:
            whole = structure and (structure if from_hand else _throughout(event, structure))
            write_payouts(database, event.site, event.number, whole, from_hand)


def write_payouts(
    database: sqlite3.Connection, site: str, number: str, structure: Structure | None, from_hand: str
) -> None:
    """The review of the tournament's hands is dropped, since it was made under other terms."""
    database.execute("DELETE FROM payouts WHERE (site, tournament) = (?, ?)", (site, number))
    hands = database.execute("SELECT id FROM hands WHERE game = ?", (game_key(site, number),)).fetchall()
    database.executemany("DELETE FROM decisions WHERE hand = ?", hands)
    drop_columns(database, (hand for (hand,) in hands), sparing=HANDS.name)
    if not structure:
        return
    query = "SELECT time FROM hands WHERE (site, tournament, hand_id) = (?, ?, ?)"
    if not (time := database.execute(query, (site, number, from_hand)).fetchone() if from_hand else [""]):
        raise PokerError(f"tournament {quoted(number)} has no hand {quoted(from_hand)}.")
    unit = structure.unit or ("percent" if structure.adds_up_to_100 else "money")
    stored = msgspec.json.encode(replace(structure, payouts=(), unit=unit)).decode()
    row = site, number, ladder_text(structure.payouts), time[0], from_hand, stored
    database.execute("INSERT INTO payouts VALUES (?, ?, ?, ?, ?, ?)", row)


def _throughout(event: Event, structure: Structure) -> Structure:
    """With more than one table, the entrants and the starting stack say how many chips the others hold."""
    name = f"tournament {quoted(event.number)}"
    entrants = 0 if structure.is_one_table else structure.entrants
    if 0 < entrants < event.seats:
        raise PokerError(f"{name} has {event.seats} players at a table, and the structure has {entrants} entrants.")
    if structure.payouts and entrants <= _ONE_TABLE and event.tables > 1:
        raise PokerError(
            f"the hands of {name} are from {event.tables} tables. "
            "Give the hand that began the final table, or a structure that has its entrants."
        )
    if not (entrants or structure.is_one_table) and len(structure.payouts) > event.seats:
        raise PokerError(f"the structure pays more places than {name} has seats. Add its entrants.")
    if not structure.payouts or entrants <= _ONE_TABLE:
        return structure
    if not (stack := structure.starting_stack or (event.starting_stack or 0) / 100):
        raise PokerError(f"no hand of {name} shows the starting stack. Add it to the structure.")
    return replace(structure, starting_stack=stack)
