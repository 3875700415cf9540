"""The [sizings] tables of a spot file."""

from collections.abc import Iterator, Mapping
from itertools import product

from pokertui.core.errors import Message, PokerError, errors_at
from pokertui.core.inputs.tomlfile import Table
from pokertui.core.inputs.values import flag, listed, number
from pokertui.core.postflop.game.sizes import Size, format_sizes, parse_sizes
from pokertui.core.postflop.game.spot import (
    AFTER_A_STREET,
    FALLING_BACK,
    FLOP,
    ONE_SIDED,
    PLAYER_NAMES,
    PLAYERS,
    STREET_NAMES,
    WAGERS,
    Spot,
)

SEATS = ("oop", "ip")
KEYS = (*SEATS, *STREET_NAMES.values())
_BETS = ("bet", *AFTER_A_STREET)
_VERBS = {"donk": "donks", "probe": "probes", "delayed": "makes a delayed bet"}

Sizings = dict[tuple[int, int, str], tuple[Size, ...]]  # by player, street and wager


def sizings_from(sizings: Table, first_street: int, notes: list[Message]) -> Sizings:
    """An empty list is left out, except where it stops the bet or raise sizes from standing in."""
    found, unused = {}, {}
    for player, (street, name), wager in product(PLAYERS, STREET_NAMES.items(), WAGERS):
        own, shared = _own(sizings, SEATS[player], name), sizings.table(name, WAGERS)
        sizes = _sizes(shared, wager)  # checked even if both players have their own
        table, sizes = (own, _sizes(own, wager)) if wager in own else (shared, sizes)
        if ONE_SIDED.get(wager, player) != player:
            if sizes and table is own:
                unused[table.place(wager)] = f"never used, since only {PLAYER_NAMES[1 - player]} {_VERBS[wager]}."
        elif sizes or (wager in FALLING_BACK and wager in table):
            found[player, street, wager] = sizes
            if sizes and wager in AFTER_A_STREET and street == first_street and (wager == "donk" or street == FLOP):
                unused[table.place(wager)] = (
                    f"never used, since {PLAYER_NAMES[player]} opens the first street with its bet sizes."
                )
    notes += [Message(cause, place=place) for place, cause in unused.items()]
    return found


def sizings_values(spot: Spot) -> dict[str, dict[str, dict[str, str]]]:
    values: dict[str, dict[str, dict[str, str]]] = {}
    for (player, street, wager), sizes in spot.sizings.items():
        values.setdefault(SEATS[player], {}).setdefault(STREET_NAMES[street], {})[wager] = format_sizes(sizes)
    return values


def check_streets(sizings: Table, spot: Spot) -> Iterator[Message]:
    """Refuses a spot whose sizes begin on a later street than it does. Other streets that are left out get a note."""
    betting = [street for _, street, wager in spot.sizings if wager in _BETS and street in spot.streets]
    left_out = [street for street in spot.streets if not _is_mentioned(sizings, STREET_NAMES[street])]
    if not (spot.stack and betting and left_out):
        return
    if left_out[0] < min(betting):
        name = STREET_NAMES[left_out[0]]
        with errors_at(sizings.place(name)):
            raise PokerError(
                f"the {name} has no sizes, so both players would have to check it through. To bet there, add "
                f'[sizings.{name}] to the spot file, with bet = "33, 75" for example. To check it through, add it with '
                'bet = "".'
            )
    names = " and the ".join(STREET_NAMES[street] for street in left_out)
    yield Message(f"No sizes are given for the {names}, so both players check there.")


def _own(sizings: Table, seat: str, street: str) -> Table:
    return sizings.table(seat, STREET_NAMES.values()).table(street, WAGERS)


def _is_mentioned(sizings: Table, street: str) -> bool:
    tables = [sizings.table(street, WAGERS), *(_own(sizings, seat, street) for seat in SEATS)]
    return any(wager in table for table in tables for wager in _BETS)


def _sizes(street: Table, wager: str) -> tuple[Size, ...]:
    written = street.raw(wager)
    if isinstance(written, Mapping):
        table = street.table(wager, ("percents", "allin"))
        percents: tuple[float, ...] = table.get("percents", listed(number(1e-6, 1e6)), ())
        all_in = ["a"] if table.get("allin", flag, False) else []
        # A fraction stays bare, and so is refused: it may be meant as a share of the pot.
        written = [*(f"{each:f}" if each <= 1 else Size("%", each) for each in percents), *all_in]
    words = ", ".join(map(str, written)) if isinstance(written, list) else str(written)
    return street.get(wager, lambda _: parse_sizes(words, raising=wager in ("raise", "reraise")), ())
