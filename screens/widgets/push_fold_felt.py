"""A push/fold situation on the drawn table."""

from pokertui.core.cards import Cards
from pokertui.core.pushfold.table import Situation, Table
from pokertui.screens.text.words import blinds
from pokertui.screens.widgets.felt import Felt, Seat, button_of, pot_words


def owed_at(table: Table, situation: Situation) -> float:
    """What it costs to call the all-ins. 0 if there are none."""
    hero, all_in = situation
    most = max((table.posted[seat] + table.behind[seat] for seat in all_in), default=0)
    return max(float(min(most - table.posted[hero], table.behind[hero])), 0)


def push_fold_felt(table: Table, situation: Situation, cards: Cards) -> Felt:
    """The pot is what the hero can win of it."""
    (hero, all_in), seats = situation, list[Seat]()
    for seat in ((hero + step) % table.seats for step in range(table.seats)):
        is_out, pushed = seat < hero and seat not in all_in, table.behind[seat] * (seat in all_in)
        bet, behind = table.posted[seat] - min(table.ante, table.stacks[seat]) + pushed, table.behind[seat] - pushed
        seats.append(
            Seat(
                table.names[seat],
                blinds(behind),
                blinds(bet) if bet else "",
                "fold" if is_out else "" if behind else f"all-in {blinds(bet)}",
                cards if seat == hero else (),
                f"KO {blinds(table.bounty_worths[seat])}" if table.bounties else "",
                is_out,
                seat == hero,
                seat == button_of(table.names),
            )
        )
    covered = table.posted[hero] + table.behind[hero]
    pushed = sum(min(table.behind[seat], max(covered - table.posted[seat], 0)) for seat in all_in)
    return Felt(seats, pot_words(table.posted.sum() + table.dead.sum() + pushed, owed_at(table, situation)))
