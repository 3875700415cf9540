"""A spot's values as they are gathered from another solver's settings, with all that did not carry over."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from pokertui.core.errors import PokerError, errors_at, printable
from pokertui.core.inputs.textfile import STRAIGHT_QUOTES
from pokertui.core.inputs.values import number
from pokertui.core.postflop.game.sizes import ALL_IN, Size, format_sizes, parse_sizes
from pokertui.core.postflop.game.spot import MAX_CHIPS

T = TypeVar("T")

MAX_SETTINGS = 1000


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
        sizes = self.read(setting, lambda text: parse_sizes(text, raising=wager == "raise"))
        self._put_sizes((seat, street, wager), setting, sizes)

    def add_all_in(self, seat: str, street: str, setting: Setting) -> None:
        """As a bet and as a raise. It does not let OOP donk where it otherwise could not."""
        for wager in ("bet", "raise", "donk"):
            if (sizes := self._sizes.get((seat, street, wager), ())) or wager != "donk":
                source = self._sources.get(f"sizings.{seat}.{street}.{wager}", setting)
                self._put_sizes((seat, street, wager), source, (*dict.fromkeys([*sizes, ALL_IN]),))

    def _put_sizes(self, key: tuple[str, str, str], setting: Setting, sizes: tuple[Size, ...]) -> None:
        self._sizes[key] = sizes
        self.put(".".join(["sizings", *key]), setting, format_sizes(sizes))

    def note(self, setting: Setting | None, text: str) -> None:
        self._notes.append((setting.line, f"{_where(setting)}: {text}") if setting else (1 << 62, text))

    def note_the_rest(self) -> None:
        for setting in self._settings.values():
            self.note(setting, "not known here, so it is left out.")

    @property
    def notes(self) -> tuple[str, ...]:
        """In the file's order."""
        return tuple(text for _, text in sorted(self._notes))

    def missing(self) -> Iterator[tuple[str, str]]:
        """The spot's key, and that program's name for it."""
        return ((key, name) for key, name in self._names.items() if key not in self.values)

    def place(self, key: str) -> str:
        setting = next((each for name, each in self._sources.items() if f"{name}.".startswith(f"{key}.")), None)
        return f"{self._file}, {_where(setting) if setting else key}"


def _where(setting: Setting) -> str:
    return f"line {setting.line}, {printable(setting.name[:60])}"
