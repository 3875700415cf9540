"""The TOML files that people write, with errors that name the key and its line."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pokertui.core.errors import PokerError, errors_at, nearest, printable, quoted
from pokertui.core.inputs.textfile import STRAIGHT_QUOTES, read_text
from pokertui.core.inputs.values import whole
from pokertui.core.system.versions import check_version

T = TypeVar("T")

# tomllib's memory grows with the square of a key's parts.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){64}""")
_FLAG = re.compile(r"=[ \t]*+(?:true|false)\b", re.IGNORECASE)


class Table:
    """One table of a file. Keys match in any letter case, and an unknown key is refused."""

    def __init__(
        self,
        values: object,
        known: Iterable[str],
        place: Callable[[str], str],
        prefix: str = "",
        top_keys: Iterable[str] = (),
    ) -> None:
        """`place` says where a dotted key was given: a file and line, or a flag."""
        self._place, self._prefix = place, prefix
        self._top_keys = top_keys if prefix else known
        self._values: dict[str, object] = {}
        if not isinstance(values, Mapping):
            raise PokerError(
                f"expected a table such as [{prefix[:-1]}], not {quoted(values)}.", place=place(prefix[:-1])
            )
        for written, value in values.items():
            key = plain_key(written)
            if key not in known:
                raise PokerError(f"unknown key. {self._advice(key, known)}", place=place(prefix + key))
            earlier = self._values.get(key)
            if isinstance(earlier, Mapping) and isinstance(value, Mapping) and not earlier.keys() & value.keys():
                value = {**earlier, **value}  # [Sizings.ip] beside [sizings.oop]
            elif key in self._values:
                raise PokerError("given twice, in different spellings. Remove one.", place=place(prefix + key))
            self._values[key] = value

    def _advice(self, key: str, known: Iterable[str]) -> str:
        return "It belongs above the first [table]." if key in self._top_keys else nearest(key, known)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def place(self, key: str) -> str:
        return self._place(self._prefix + key)

    @contextmanager
    def errors_at(self, key: str) -> Iterator[None]:
        try:
            yield
        except PokerError as error:
            raise PokerError(error.message, place=self.place(key)) from None

    def get(self, key: str, convert: Callable[[object], T], default: T) -> T:
        if key not in self._values:
            return default
        with self.errors_at(key):
            return convert(self._values[key])

    def require(self, key: str, convert: Callable[[object], T], example: str) -> T:
        with self.errors_at(key):
            if key not in self._values:
                raise PokerError(f"missing. Add it, as in {key} = {example}.")
            return convert(self._values[key])

    def raw(self, key: str) -> object:
        return self._values.get(key)

    def table(self, key: str, known: Iterable[str]) -> "Table":
        return Table(self._values.get(key, {}), known, self._place, f"{self._prefix}{key}.", self._top_keys)

    def tables(self, key: str, known: Iterable[str], most: int) -> list["Table"]:
        """An array of tables. They are numbered from 1 in messages."""
        values = self._values.get(key, [])
        with self.errors_at(key):
            if not isinstance(values, list):
                raise PokerError(f"each one needs double brackets: [[{key}]].")
            if len(values) > most:
                raise PokerError(f"{len(values):,} is more than the {most:,} allowed. Merge or remove some.")
        return [
            Table(each, known, self._place, f"{self._prefix}{key}[{at}].", self._top_keys)
            for at, each in enumerate(values, 1)
        ]


def file_version(values: Mapping[str, object], newest: int, place: Callable[[str], str]) -> dict[str, object]:
    """The values less `version`, which is checked before them, since a newer file's keys are not mistakes."""
    named = {key: value for key, value in values.items() if plain_key(key) == "version"}
    version = Table(named, ["version"], place).get("version", whole(1, 1_000_000), 1)
    check_version(version, newest, "file", place("version"))
    return {key: value for key, value in values.items() if key not in named}


def plain_key(key: str) -> str:
    """A key as it is compared: in lower case, with underscores for hyphens."""
    return key.strip().lower().replace("-", "_")


def read_toml(path: Path) -> tuple[dict[str, object], Callable[[str], str]]:
    """A file's values, and a function that says where a dotted key stands in it."""
    with errors_at(path):
        text = read_text(path)
        return parse_toml(text), placing(path, text)


def placing(path: Path, text: str) -> Callable[[str], str]:
    """A function that names the file, the line and the key, for a dotted key of this text."""

    def place(key: str) -> str:
        line = _line_of(key, text)
        return f"{path}, {f'line {line}, ' if line else ''}{printable(key[:80])}"

    return place


def parse_toml(text: str) -> dict[str, object]:
    if _ENDLESS_KEY.search(text.translate(STRAIGHT_QUOTES)):
        raise PokerError("its keys are nested too deeply. Is it the right file?")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(repaired(text))
    except RecursionError:
        raise PokerError("its brackets are nested too deeply. Is it the right file?") from None
    except ValueError as error:
        found = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1] if found else ""
        if re.search(r"=\s*\d+,\d", line):
            advice = "Write decimals with a point, and a list of sizes in quotes."
        elif re.search("overwrite|twice", str(error)):
            advice = "Give each key once."
        else:
            advice = 'Write key = value, with text in "quotes".'
        raise PokerError(f"not valid TOML: {error}{f', in {quoted(line)}' if line else ''}. {advice}") from None


def repaired(text: str) -> str:
    """For a text that is not TOML as it stands: straight quotes, and true and false in lower case."""
    return _FLAG.sub(lambda found: found[0].lower(), text.translate(STRAIGHT_QUOTES))


def _line_of(key: str, text: str) -> int | None:
    """The line that sets a dotted key, or else the inline table that holds it."""
    table, holder, seen = "", None, Counter[str]()
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(r"\s*\[+([\w. -]+)\]", line):
            name = plain_key(header[1].replace(" ", ""))
            seen[name] += 1
            table = name = f"{name}[{seen[name]}]." if "[[" in line else f"{name}."
            holder = number if key.startswith(name) else holder
        elif assignment := re.match(r"\s*([\w.-]+)\s*=", line):
            name = table + plain_key(assignment[1]) + "."
            holder = number if key.startswith(name) else holder
        else:
            continue
        if name.startswith(key + "."):
            return number
    return holder
