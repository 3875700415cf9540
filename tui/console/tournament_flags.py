"""The flags that describe a tournament at one table, which `icm`, `pushfold`, `charts` and `preflop` share."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, TypeVar

import click

from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.tui.console.output import tell

if TYPE_CHECKING:
    from pokertui.core.inputs.tomlfile import Table

F = TypeVar("F", bound=Callable[..., None])
_FLAGS = {
    "--blinds": ("SB/BB", "Such as 400/800. Stacks and antes are then in chips."),
    "--ante": ("AMOUNT", "From every seat."),
    "--bb-ante": ("AMOUNT", "From the big blind alone."),
    "--payouts": ("PRIZES", "The prizes still to be won, as 50,30,20 or '1: 5000, 2-4: 900', or a structure's name."),
    "--prize-pool": ("MONEY", "For payouts in percent: what they are of, without the bounties."),
    "--entrants": ("N", "If the payouts are the whole event's, so that those already won are left out."),
    "--bounties": ("B,B,...", "The whole bounty on each seat's head, and not only its cash part."),
    "--bounty-cash": ("SHARE", "The part of a bounty that is paid in cash: 0.5 by default, and 1 for a plain one."),
    "--buy-in": ("PRIZE+BOUNTY", "With --starting-stack, it prices bounties when there are no payouts."),
    "--starting-stack": ("CHIPS", "What the buy-in bought."),
    "--other-stacks": ("S,S,...", "Every stack at the other tables."),
    "--other-players": ("N", "Or how many play at the other tables..."),
    "--other-chips": ("TOTAL", "...and their chips together."),
    "--other-bounties": ("TOTAL", "Their bounties together. By default each has this table's average."),
    "--tournament": ("NAME|FILE", "A saved table or structure, or a TOML file. Other flags replace its keys."),
    "--save": ("NAME", "Save all of this under a name, for --tournament and for the app."),
}


def tournament_options(command: F) -> F:
    for flag, (metavar, advice) in reversed(_FLAGS.items()):
        command = click.option(flag, metavar=metavar, help=advice)(command)
    return command


def tournament_keys(flags: Mapping[str, str | None], defaults: Mapping[str, object] | None = None) -> "Table":
    """The keys that the flags give, over those of --tournament, over the defaults."""
    from pokertui.core.tournament.keys import keys_of

    values, place = flag_values(flags)
    return keys_of({**(defaults or {}), **values}, place)


def flag_values(flags: Mapping[str, str | None]) -> tuple[dict[str, object], Callable[[str], str]]:
    """Those of the flags over those of --tournament, and where each was given."""
    from pokertui.core.tournament.keys import KEYS, find_description

    given = {key: value for key in KEYS if (value := flags.get(key)) is not None}
    with errors_at("--tournament"):
        base, place = find_description(name) if (name := flags["tournament"]) else ({}, str)
    return {
        **base,
        **given,
    }, lambda key: place(key) if key in base and key not in given else f"--{key.replace('_', '-')}"


def save_if_asked(flags: Mapping[str, str | None], keys: "Table") -> None:
    """Call it once the keys have been read without error."""
    from pokertui.core.tournament.keys import KEYS
    from pokertui.core.tournament.saved import new_name, save_tournament, saved_tournaments

    if (typed := flags["save"]) is None:
        return
    values = {key: keys.raw(key) for key in KEYS if key in keys}
    with errors_at("--save"):
        name = new_name(typed)
        is_updated = (flags["tournament"] or "").strip().casefold() == name.casefold()
        if saved_tournaments().get(name, values) != values and not is_updated:
            raise PokerError(f"{quoted(name)} is saved already. To change it, give it as --tournament too.")
        save_tournament(name, values)
    tell(f"Saved as {quoted(name)}.")
