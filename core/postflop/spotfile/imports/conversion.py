"""A spot's values as they are gathered from another solver's settings, which carry over exactly or are refused."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from itertools import product
from typing import Any, NamedTuple, TypeVar

from pokertui.core.cards import parse_board
from pokertui.core.errors import PokerError, errors_at, printable
from pokertui.core.inputs.textfile import STRAIGHT_QUOTES
from pokertui.core.inputs.values import number
from pokertui.core.postflop.game.sizes import ALL_IN, Size, format_sizes, parse_sizes
from pokertui.core.postflop.game.spot import MAX_CHIPS, RIVER, STREET_NAMES

T = TypeVar("T")

MAX_SETTINGS = 1000
NO_EQUIVALENT = "this has no equivalent here, and may change the game. To solve without it, remove its line."


class Setting(NamedTuple):
    line: int
    name: str  # as the file spells it
    value: str


class Conversion:
    def __init__(self, program: str, file: str, names: Mapping[str, str]) -> None:
        """`names` has that program's word for each key that a spot must have."""
        self.program, self._file, self._names = program, file, names
        self.values: dict[str, Any] = {}
        self._settings: dict[str, Setting] = {}  # not yet taken
        self._sources: dict[str, Setting] = {}  # by the spot's dotted key
        self._sizes: dict[tuple[str, str, str], tuple[Size, ...]] = {}
        self._notes: list[tuple[int, str]] = []

    def add(self, key: str, setting: Setting) -> None:
        """Of two with one key, the later counts."""
        value = setting.value.translate(STRAIGHT_QUOTES).strip().strip("\"'").strip()
        if (earlier := self._settings.get(key)) and earlier.value != value:
            self.note(earlier, f"replaced by line {setting.line}.")
        self._settings[key] = setting._replace(value=value)
        if len(self._settings) + len(self._notes) > MAX_SETTINGS:
            raise PokerError(f"{self._file}: more than the {MAX_SETTINGS:,} settings allowed. Is it the right file?")

    def take(self, key: str) -> Setting | None:
        """A setting with no value is as good as absent."""
        setting = self._settings.pop(key, None)
        return setting if setting and setting.value else None

    def read(self, setting: Setting, convert: Callable[[str], T]) -> T:
        with errors_at(f"{self._file}, {_where(setting)}"):
            return convert(setting.value)

    def errors_at(self, key: str) -> AbstractContextManager[None]:
        """Places an error at the setting that gave this key of the spot."""
        return errors_at(self.place(key))

    def put(self, key: str, setting: Setting, value: object) -> None:
        *tables, last = key.split(".")
        values = self.values
        for table in tables:
            values = values.setdefault(table, {})
        values[last], self._sources[key] = value, setting

    def take_game(self) -> None:
        for key, name in self._names.items():
            if not (setting := self.take(name.lower())):
                continue
            if key in ("starting_pot", "effective_stack"):
                self.put(key, setting, self.read(setting, number(0, MAX_CHIPS)))
            else:
                self.put(key, setting, setting.value.replace(",", " ") if key == "board" else setting.value)

    def put_sizes(self, seat: str, street: str, wager: str, setting: Setting) -> None:
        """In their files a bare number is always a percentage of the pot."""

        def read(text: str) -> tuple[Size, ...]:
            return parse_sizes(text, raising=wager == "raise", bare_is_percent=True)

        sizes = self.read(setting, read)
        self._put_sizes((seat, street, wager), setting, sizes)

    def add_all_in(self, seat: str, street: str, setting: Setting, size: Size = ALL_IN, *, leads: bool) -> None:
        """As a bet and as a raise. Unless it `leads`, it does not let OOP donk where it otherwise could not."""
        for wager in ("bet", "raise", "donk"):
            sizes = self._sizes.get((seat, street, wager), ())
            if ALL_IN not in sizes and (wager != "donk" or (seat == "oop" and (sizes or leads))):
                source = self._sources.get(f"sizings.{seat}.{street}.{wager}", setting)
                self._put_sizes((seat, street, wager), source, (*sizes, size))

    def forbid_reraises(self, seat: str, street: str, setting: Setting) -> None:
        self._put_sizes((seat, street, "reraise"), setting, ())

    def finish_sizes(self) -> None:
        """There, a street with no sizes is checked through, and nobody donks on the first."""
        with suppress(PokerError):
            first = len(parse_board(self.values.get("board", "")))
            for street, seat in product(range(first, RIVER + 1), ("oop", "ip")):
                wagers = self.values.setdefault("sizings", {}).setdefault(seat, {}).setdefault(STREET_NAMES[street], {})
                wagers.setdefault("bet", "")
                if street == first:
                    wagers.pop("donk", None)

    @property
    def sizings(self) -> dict[tuple[int, int, str], tuple[Size, ...]]:
        """As a Spot holds them."""
        streets = {name: number for number, name in STREET_NAMES.items()}
        return {(int(seat == "ip"), streets[name], wager): each for (seat, name, wager), each in self._sizes.items()}

    def _put_sizes(self, key: tuple[str, str, str], setting: Setting, sizes: tuple[Size, ...]) -> None:
        self._sizes[key] = sizes
        self.put(".".join(["sizings", *key]), setting, format_sizes(sizes))

    def note(self, setting: Setting | None, text: str) -> None:
        self._notes.append((setting.line, f"{_where(setting)}: {text}") if setting else (1 << 62, text))

    def refusal(self, setting: Setting, reason: str) -> PokerError:
        return PokerError(reason, place=f"{self._file}, {_where(setting)}")

    def refuse_the_rest(self) -> None:
        """A setting that is not known may change the game, unless it is switched off."""
        for setting in self._settings.values():
            if setting.value.lower() not in ("", "0", "false"):
                raise self.refusal(setting, NO_EQUIVALENT)

    @property
    def notes(self) -> tuple[str, ...]:
        """In the file's order."""
        return tuple(text for _, text in sorted(self._notes))

    def missing(self) -> Iterator[tuple[str, str]]:
        """The spot's key, and that program's name for it."""
        return ((key, name) for key, name in self._names.items() if key not in self.values)

    def place(self, key: str) -> str:
        sources = self._sources.items()
        setting = next((each for name, each in sources if f"{name}.".startswith(f"{key}.")), None)
        setting = setting or self._sources.get(re.split(r"[.\[]", key)[0])
        return f"{self._file}, {_where(setting) if setting else key}"


def _where(setting: Setting) -> str:
    return f"line {setting.line}, {printable(setting.name[:60])}"
