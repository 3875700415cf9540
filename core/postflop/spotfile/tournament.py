"""The [tournament] table of a spot."""

from pokertui.core.errors import PokerError
from pokertui.core.inputs.amounts import amounts
from pokertui.core.inputs.tomlfile import Table
from pokertui.core.inputs.values import pair, whole
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.game.tournament import SpotTournament
from pokertui.core.tournament import keys
from pokertui.core.tournament.tournament import check_seats
from pokertui.core.units import chips_text, to_cents

KEYS = ("payouts", "stacks", "seats", "prize_pool", "bounties", "bounty_cash", *keys.FIELD_KEYS)


def tournament_from(table: Table, spot: Spot) -> SpotTournament:
    stacks = tuple(map(to_cents, table.require("stacks", amounts, "[20, 32, 45, 12]")))
    with table.errors_at("stacks"):
        check_seats(stacks)
    seats = table.require("seats", pair(whole(0, len(stacks) - 1)), "[0, 1], counting from 0")
    table.require("payouts", str, "[50, 30, 20]")
    with table.errors_at("seats"):
        if seats[0] == seats[1]:
            raise PokerError(f"OOP and IP are both seat {seats[0]}. Give two different seats, counting from 0.")
    with table.errors_at("stacks"):
        if (shorter := min(stacks[seat] for seat in seats)) != spot.stack:
            raise PokerError(
                f"the shorter of seats {seats[0]} and {seats[1]} has {chips_text(shorter)}, but effective_stack is "
                f"{chips_text(spot.stack)}. Stacks are the chips behind, without the pot: make the two agree."
            )
    with_pot = tuple((stack + spot.pot / 2 * (seat in seats)) / 100 for seat, stack in enumerate(stacks))
    found = keys.tournament_from(table, with_pot)
    assert found
    return SpotTournament(found.payouts, found.field, found.bounties, stacks=stacks, seats=seats, pot=spot.pot)


def tournament_values(tournament: SpotTournament) -> dict[str, object]:
    stacks = [cents / 100 for cents in tournament.stacks]
    return keys.tournament_values(tournament) | {"stacks": stacks, "seats": list(tournament.seats)}
