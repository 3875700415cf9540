"""The one definition of the same game. Every key of a spot is part of its game, unless it is listed here."""

from collections.abc import Mapping
from dataclasses import fields, replace

from pokertui.core.postflop.game.spot import USUAL_SCHEDULE, Schedule, Spot
from pokertui.core.postflop.spotfile.keys import spot_values

LABEL_KEYS = ("version", "name", "table")  # they change no result
SCHEDULE_KEYS = tuple(field.name for field in fields(Schedule))  # the steps that the solver takes
LIMIT_KEYS = ("max_iterations", "target_exploitability")  # where it stops


def differing_keys(first: Mapping[str, object], second: Mapping[str, object], also: tuple[str, ...] = ()) -> list[str]:
    """Of two results of `spot_values`: the keys in which their games differ, and those of `also` that do."""
    ignored = {*LABEL_KEYS, *SCHEDULE_KEYS, *LIMIT_KEYS} - set(also)
    return [key for key in {**first, **second} if key not in ignored and first.get(key) != second.get(key)]


def carrying_on(kept: Spot, given: Spot) -> Spot:
    """A spot with the usual schedule carries on work that was begun without its shortcuts, just as it was begun."""
    return (
        replace(given, schedule=Schedule())
        if (kept.schedule, given.schedule) == (Schedule(), USUAL_SCHEDULE)
        else given
    )


def same_solve(first: Spot, second: Spot, also: tuple[str, ...] = ()) -> bool:
    """The same game under the same schedule, so that a solve of one can carry on a solve of the other."""
    return not differing_keys(spot_values(first), spot_values(second), SCHEDULE_KEYS + also)
