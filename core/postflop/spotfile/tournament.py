"""The [tournament] table, in a spot file or in a file of its own."""

from collections.abc import Callable
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.inputs.tomlfile import Table, file_version, plain_key, read_toml
from pokertui.core.inputs.values import pair, whole
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.game.tournament import Tournament
from pokertui.core.tournament.icm import check_ladder, check_seats
from pokertui.core.tournament.payouts import amounts, prizes
from pokertui.core.units import chips_text, to_cents

KEYS = ("payouts", "stacks", "seats")
TOURNAMENT_VERSION = 1


def read_tournament(path: Path) -> tuple[object, Callable[[str], str]]:
    """The table's values, and where a key such as `tournament.stacks` stands. The [tournament] line is optional."""
    values, place = read_toml(path)
    values = file_version(values, TOURNAMENT_VERSION, place)
    if "tournament" in (keys := list(map(plain_key, values))):
        return Table(values, keys if "board" in keys else ["tournament"], place).raw("tournament"), place  # or a spot's
    return values, lambda key: place(key.removeprefix("tournament."))


def tournament_from(table: Table, spot: Spot) -> Tournament:
    stacks = tuple(map(to_cents, table.require("stacks", amounts, "[20, 32, 45, 12]")))
    with table.errors_at("stacks"):
        check_seats(stacks)
    seats = table.require("seats", pair(whole(0, len(stacks) - 1)), "[0, 1], counting from 0")
    payouts = table.require("payouts", prizes, "[50, 30, 20]")
    tournament = Tournament(payouts, stacks, seats, spot.pot)
    with table.errors_at("seats"):
        if seats[0] == seats[1]:
            raise PokerError(f"OOP and IP are both seat {seats[0]}. Give two different seats, counting from 0.")
    with table.errors_at("stacks"):
        if (shorter := min(stacks[seat] for seat in seats)) != spot.stack:
            raise PokerError(
                f"the shorter of seats {seats[0]} and {seats[1]} has {chips_text(shorter)}, but effective_stack is "
                f"{chips_text(spot.stack)}. Stacks are the chips behind, without the pot: make the two agree."
            )
    with table.errors_at("payouts"):
        check_ladder(payouts, int((tournament.base > 0).sum()))
    return tournament


def tournament_values(tournament: Tournament) -> dict[str, object]:
    stacks = [cents / 100 for cents in tournament.stacks]
    return {"payouts": list(tournament.payouts), "stacks": stacks, "seats": list(tournament.seats)}
