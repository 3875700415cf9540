"""A push/fold table from the keys of a tournament, whether flags, a file or a form gave them, and back again."""

from dataclasses import replace

from pokertui.core.errors import Option, PokerError
from pokertui.core.inputs.amounts import amount
from pokertui.core.inputs.tomlfile import Table as Keys
from pokertui.core.pushfold.table import MAX_SEATS, Table
from pokertui.core.tournament.form import TournamentForm
from pokertui.core.tournament.keys import (
    Blinds,
    blinds_from,
    stacks_from,
    tournament_from,
    tournament_values,
    typed_values,
)
from pokertui.core.tournament.saved import Description

_MAX_ANTE = 3  # big blinds. A larger one is in chips
_MAX_STACK = 1000  # the same, of the second largest stack


def table_from(keys: Keys) -> Table:
    """With blinds, the stacks and antes are in chips. Without, they are in big blinds."""
    stacks, blinds = stacks_from(keys), blinds_from(keys)
    antes = {key: keys.get(key, amount, 0.0) for key in ("ante", "bb_ante")}
    _check_unit(keys, stacks, antes, blinds)
    if all(antes.values()):
        cause = "a table has an ante from everyone, or a big-blind ante. Give one of them."
        raise PokerError(cause, place=keys.place("bb_ante"))
    small, big = blinds or (0.5, 1.0)
    tournament = found.scaled(1 / big) if (found := tournament_from(keys, stacks)) else None
    with keys.errors_at("stacks"):
        return Table(
            tuple(stack / big for stack in stacks),
            antes["ante"] / big,
            antes["bb_ante"] / big,
            small_blind=small / big,
            big_blind=None if big == 1 else big,
        ).within(tournament)


def _check_unit(keys: Keys, stacks: tuple[float, ...], antes: dict[str, float], blinds: Blinds | None) -> None:
    """Refuses amounts that can only be in the other unit."""
    add = "Add ", Option("blinds", "the blinds, as in 400/800", "400/800"), ", or give every amount in big blinds."
    leave = "Give it in chips, or leave out ", Option("blinds", "the blinds"), "."
    for key, ante in antes.items():
        if "%" in str(keys.raw(key)):
            unit = "chips" if blinds else "big blinds, as in 0.125"
            raise PokerError(f"give it in {unit}, and not in percent.", place=keys.place(key))
        if not blinds and ante > _MAX_ANTE:
            raise PokerError(f"{ante:,.12g} is too large for big blinds, so it is chips. ", *add, place=keys.place(key))
        if blinds and 0 < ante <= min(_MAX_ANTE, blinds.big / 50):
            raise PokerError(f"{ante:g} is too small for chips at these blinds. ", *leave, place=keys.place(key))
    with keys.errors_at("stacks"):
        if not blinds and sorted(stacks)[-2:][0] > _MAX_STACK:
            raise PokerError(f"stacks above {_MAX_STACK:,} are chips, and not big blinds. ", *add)
        if blinds and max(stacks) <= blinds.big:
            raise PokerError(f"the largest is {max(stacks):g}, which is no more than the big blind. ", *leave)


def table_values(table: Table) -> Description:
    """The keys that read back as this table, in chips if it was given in chips."""
    big = table.big_blind or 1.0
    values: Description = {"stacks": [round(stack * big, 6) for stack in table.stacks]}
    if table.big_blind or table.small_blind != 0.5:
        values["blinds"] = f"{table.small_blind * big:.10g}/{big:.10g}"
    values |= {key: round(ante * big, 6) for key, ante in [("ante", table.ante), ("bb_ante", table.bb_ante)] if ante}
    return values | (tournament_values(table.tournament.scaled(big)) if table.tournament else {})


def form_of(table: Table) -> TournamentForm:
    return TournamentForm(texts=typed_values(table_values(table)))


def retyped(table: Table, key: str, text: str) -> Table:
    """The table with this text for one key. One stack is everyone's, and one kind of ante replaces the other."""
    if key == "stacks" and len(stacks := stacks_from(form_of(table).with_text(key, text).keys)) == 1:
        text = ", ".join([text.strip(" ,")] * table.seats)
    elif key == "stacks" and table.bounties and len(stacks) <= MAX_SEATS:
        table = table.seating(max(len(stacks), 2))
    form = form_of(table).with_text(key, text)
    if key == "blinds" and not (text.strip() and table.big_blind):  # the amounts change their unit, and not their size
        small, big = blinds_from(form.keys) or (0.5, 1)
        return replace(table, small_blind=small / big, big_blind=None if big == 1 else big)
    if other := {"ante": "bb_ante", "bb_ante": "ante"}.get(key):
        form = form.with_text(other, "")
    return table_from(form.keys)
