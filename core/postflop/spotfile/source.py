"""The text that a spot comes from, in our format or another solver's, and the text that it is saved as."""

import os
import textwrap
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from pokertui.core.cards import parse_board
from pokertui.core.errors import PokerError, errors_at, printable
from pokertui.core.inputs.textfile import first_bytes, read_text
from pokertui.core.inputs.tomlfile import parse_toml, placing
from pokertui.core.postflop.game.spot import ONE_SIDED, RIVER, SHORTCUT_KEYS, STREET_NAMES, USUAL_SCHEDULE, Schedule
from pokertui.core.postflop.spotfile.imports.detection import converter_for
from pokertui.core.postflop.spotfile.sizings import SEATS
from pokertui.core.system.files import atomic_write

SPOT_VERSION = 1
_ORDER = ("flop", "turn", "river", "oop", "ip")  # of the tables of sizes


class Source(NamedTuple):
    text: str  # the file's own, whoever wrote it
    values: dict[str, object]
    place: Callable[[str], str]  # where a dotted key was given
    program: str = ""  # the other solver, if it is another's
    notes: tuple[str, ...] = ()  # on what did not carry over exactly

    @property
    def remarks(self) -> list[str]:
        """What a spot file that is saved from this should say at its head."""
        return [f"Converted from a {self.program} file.", *self.notes] if self.program else []


def read_source(path: Path, supplied: Collection[str] | None = None) -> Source:
    """With `supplied`, the keys that will come from elsewhere, another solver's file must give the rest of a game."""
    with errors_at(path):
        text = read_text(path)
        if not (convert := converter_for(text)):
            return Source(text, parse_toml(text), placing(path, text))
    found = convert(text, str(path))
    for key, name in found.missing():
        if supplied is not None and key not in supplied:
            raise PokerError(f"{path}, {name}: missing. Add it, or open the file in the editor: pokertui open {path}")
    return Source(text, {"version": SPOT_VERSION} | found.values, found.place, found.program, found.notes)


def is_spot_file(path: Path) -> bool:
    """Ours is told by its name, and another solver's by its contents."""
    if path.suffix.lower() == ".toml":
        return True
    with suppress(PokerError, OSError):
        return path.is_file() and converter_for(read_text(path)) is not None
    return False


def spot_text(values: Mapping[str, Any], remarks: Iterable[str] = ()) -> str:
    """As a person would write it: with shared sizes once, and without the schedule's defaults.

    It spells out whatever would have two readings.
    """
    import tomlkit

    usual = asdict(Schedule()) | {"rake": {"percent": 0, "cap": 0}, "name": "", "table": {}, "locks": []}
    kept = {key: _tidy(value) for key, value in values.items() if key not in usual or usual[key] != value}
    if schedule := {key: values[key] for key in asdict(Schedule()) if key in values}:
        if Schedule(**schedule) == USUAL_SCHEDULE:
            kept = {key: value for key, value in kept.items() if key not in SHORTCUT_KEYS}
        elif Schedule(**schedule) == Schedule():
            kept["optimism"] = 0  # with none of its keys, the spot would have the usual schedule
    lines = (line for remark in remarks for line in textwrap.wrap(printable(remark), 110, subsequent_indent="  "))
    head = "".join(f"# {line}\n" for line in lines)
    if 0 < kept.get("allin_threshold", 0) <= 1:
        kept["allin_threshold"] = f"{kept['allin_threshold']}%"
    if 0 < kept.get("rake", {}).get("percent", 0) <= 0.1:
        kept["rake"] = kept["rake"] | {"percent": f"{kept['rake']['percent']}%"}
    if "lines" in kept:
        kept["lines"] = tomlkit.item(kept["lines"]).multiline(True)
        return head + tomlkit.dumps({key: value for key, value in kept.items() if key != "sizings"})
    return head + tomlkit.dumps(kept | {"sizings": shared_sizes(with_every_street(values))})


def check_spot_name(path: Path) -> None:
    if path.suffix.lower() != ".toml":
        raise PokerError("a spot file's name ends in .toml.")


def save_spot(text: str, path: Path) -> None:
    """It never replaces a different file."""
    check_spot_name(path)
    data = text.encode()
    if os.path.isfile(path) and first_bytes(path, len(data) + 1) != data:  # noqa: PTH113 (Path.is_file can raise)
        raise PokerError("a different file has that name. Remove it, or choose another name.")
    with atomic_write(path) as draft:
        draft.write_bytes(data)


def _tidy(value: object) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def with_every_street(values: Mapping[str, Any]) -> dict[str, Any]:
    """The sizes by seat, with an empty list of bets on each street of the game that has none."""
    by_seat = _by_seat(values.get("sizings", {}))
    with suppress(PokerError):
        for street in range(len(parse_board(values.get("board", ""))), RIVER + 1):
            tables = [by_seat.setdefault(seat, {}).setdefault(STREET_NAMES[street], {}) for seat in ("oop", "ip")]
            if not any("bet" in table for table in tables):
                for table in tables:
                    table["bet"] = ""
    return by_seat


def _by_seat(sizings: Mapping[str, Any]) -> dict[str, Any]:
    """A copy in which each seat has the lists that both share."""
    by_seat = {seat: deepcopy(sizings.get(seat, {})) for seat in SEATS}
    for street in STREET_NAMES.values():
        for wager, sizes in sizings.get(street, {}).items():
            for seat in [SEATS[ONE_SIDED[wager]]] if wager in ONE_SIDED else SEATS:
                by_seat[seat].setdefault(street, {}).setdefault(wager, sizes)
    return by_seat


def shared_sizes(by_seat: Mapping[str, Mapping[str, Mapping[str, str]]]) -> dict[str, Any]:
    """The [sizings] tables, with each list that both players have written once."""
    sizings: dict[str, Any] = {}
    for seat, streets in by_seat.items():
        for street, wagers in streets.items():
            for wager, sizes in wagers.items():
                both = {by_seat.get(each, {}).get(street, {}).get(wager) for each in ("oop", "ip")}
                is_shared = len(both) == 1 or ONE_SIDED.get(wager) == SEATS.index(seat)
                (sizings if is_shared else sizings.setdefault(seat, {})).setdefault(street, {})[wager] = sizes
    return dict(sorted(sizings.items(), key=lambda item: _ORDER.index(item[0])))
