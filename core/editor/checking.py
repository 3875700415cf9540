"""Everything that is wrong with a spot's values, key by key, or else the spot and its size."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from pokertui.core.errors import Message, PokerError
from pokertui.core.inputs.tomledit import Key
from pokertui.core.inputs.tomlfile import plain_key
from pokertui.core.postflop.engine.footprint import Footprint, footprint_within
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.solving.pacing import floor_warning
from pokertui.core.postflop.solving.task import Settings
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.system.machine import available_cores, total_memory

# What stands in for a refused value, so that the keys after it are checked too.
_STAND_INS = {"board": "Ks7d2c", "oop_range": "random", "ip_range": "random", "starting_pot": 1, "effective_stack": 1}


@dataclass(frozen=True)
class Checked:
    spot: Spot | None = None
    footprint: Footprint | None = None
    memory: int = 0  # of this machine
    errors: dict[Key, str] = field(default_factory=dict)  # under () if it is no one key's fault
    notes: dict[Key, str] = field(default_factory=dict)


def check(values: Mapping[str, object], settings: Settings, threads: int) -> Checked:
    errors: dict[Key, str] = {}
    while True:
        try:
            spot = spot_from(values, is_typed=True)
            break
        except PokerError as error:
            key, reason = _key_and_cause(error.message)
            errors.setdefault(key, reason)
            if (rest := _without(values, key)) == values or len(errors) > 20:
                return Checked(errors=errors)
            values = rest
    if errors:
        return Checked(errors=errors)
    notes = dict(map(_key_and_cause, spot.notes))
    try:
        footprint = footprint_within(memory := total_memory(), spot, threads or available_cores(), settings.storage)
    except PokerError as error:
        return Checked(errors={(): str(error)})
    if warning := floor_warning(spot, footprint.storage):
        notes["target_exploitability",] = warning
    return Checked(spot, footprint, memory, notes=notes)


def _key_and_cause(message: Message) -> tuple[Key, str]:
    """Its place is a dotted key, such as `locks[1].line`, whose numbers count from 1."""
    parts = re.findall(r"\[(\d+)\]|([^.\[]+)", str(message.place or ""))
    return tuple(name or int(number) - 1 for number, name in parts), Message(*message.cause)


def _without(values: Mapping[str, object], key: Key) -> Mapping[str, object]:
    """Edits, locks and tournaments depend on the game, so they go with a stand-in or a part of the tree."""
    top = key[0] if key else None
    if top in _STAND_INS:
        gone = (top, "lines", "edits", "locks", "tournament")
        return {name: each for name, each in values.items() if plain_key(name) not in gone} | {top: _STAND_INS[top]}
    if top in ("sizings", "lines", "edits"):
        later = ("locks",) if top == "edits" else ("edits", "locks")
        values = {name: each for name, each in values.items() if plain_key(name) not in later}
    kept = {}
    for name, each in values.items():
        if plain_key(name) != top:
            kept[name] = each
        elif isinstance(each, Mapping) and top != "tournament" and (inner := _without(each, key[1:])) != each:
            kept[name] = inner
    return kept
