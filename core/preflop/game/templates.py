"""Tree templates: the sizes for each situation, and who may limp or call."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache, partial
from pathlib import Path
from typing import Any

from pokertui.core.errors import PokerError, nearest, quoted
from pokertui.core.inputs.tomlfile import read_toml
from pokertui.core.inputs.values import listed, number, percentage, text, whole
from pokertui.core.preflop.game.sizes import RaiseSize, format_sizes, parse_sizes
from pokertui.core.pushfold.table import MAX_SEATS, Table
from pokertui.core.system.samples import sample_folder
from pokertui.core.table.positions import position_named, position_names

POSITIONS = position_names(MAX_SEATS)
OPEN_KEYS = {position: "open_" + position.lower().replace("+", "") for position in POSITIONS[:-1]}
Sizes = tuple[RaiseSize, ...]


@dataclass(frozen=True)
class Rules:
    """A template at one depth. `ip` and `oop` say whether the raiser acts after the last aggressor or limper."""

    open: Sizes
    isolate_ip: Sizes
    isolate_oop: Sizes
    three_bet_ip: Sizes
    three_bet_oop: Sizes
    squeeze_ip: Sizes
    squeeze_oop: Sizes
    four_bet_ip: Sizes
    four_bet_oop: Sizes
    five_bet: Sizes  # and any later raise
    allin_threshold: float  # percent of the effective stack, from which a size becomes all-in
    allin_within: float  # all-in is added to the sizes when it raises by at most this many pots
    limp: frozenset[str]
    cold_call: frozenset[str]  # of an open
    cold_call_reraise: frozenset[str]
    max_players: int  # who may match one bet
    opens: Mapping[str, Sizes]  # by position, where it has its own
    call_when_full: frozenset[str] = frozenset()  # who, once in, may call although that many have


def _positions(value: object) -> frozenset[str]:
    words = listed(text)(value) if isinstance(value, list | tuple) else re.findall(r"[^\s,;]+", text(value))
    if [word.lower() for word in words] in (["all"], ["none"]):
        return frozenset(POSITIONS if words[0].lower() == "all" else ())
    return frozenset(map(position_named, words))


_READERS: dict[str, Callable[[object], Any]] = {
    **{each.name: partial(parse_sizes, bare_is_total=False) for each in fields(Rules) if each.type is Sizes},
    **dict.fromkeys(("open", "isolate_ip", "isolate_oop"), partial(parse_sizes, bare_is_total=True)),
    "allin_threshold": percentage(1, 100),
    "allin_within": number(0, 1000),
    **dict.fromkeys(("limp", "cold_call", "cold_call_reraise", "call_when_full"), _positions),
    "max_players": whole(2, MAX_SEATS),
    **dict.fromkeys(OPEN_KEYS.values(), partial(parse_sizes, bare_is_total=True)),
}
RULE_KEYS = tuple(_READERS)


def rule_text(key: str, value: object) -> str:
    """A key's value, checked, in its one spelling."""
    found = _READERS[key](value)
    if isinstance(found, frozenset):
        return "all" if len(found) == len(POSITIONS) else ", ".join(sorted(found, key=POSITIONS.index)) or "none"
    return format_sizes(found) if isinstance(found, tuple) else f"{found:g}"


@dataclass(frozen=True)
class Template:
    """One that ships, and the user's changes to it. A change holds at every depth."""

    name: str
    changes: Mapping[str, str] = field(default_factory=dict)

    def texts_at(self, depth: float) -> dict[str, str]:
        """Each key, for an effective stack of this many big blinds."""
        shipped = _shipped()[self.name]
        values = {key: value for key, value in shipped.items() if key not in ("below", "about")}
        for limit, tier in sorted(shipped.get("below", {}).items(), key=lambda each: -float(each[0])):
            if depth < float(limit):
                values |= tier
        if "open" in self.changes:  # it replaces the template's opens by position too
            values = {key: value for key, value in values.items() if not key.startswith("open_")}
        return {key: rule_text(key, value) for key, value in values.items()} | dict(self.changes)

    def rules_at(self, depth: float) -> Rules:
        found = {key: _READERS[key](value) for key, value in self.texts_at(depth).items()}
        opens = {position: found.pop(key) for position, key in OPEN_KEYS.items() if key in found}
        return Rules(**found, opens=opens)


def templates() -> dict[str, str]:
    """Each one that ships, with what it is for."""
    return {name: values["about"] for name, values in _shipped().items()}


def template_named(value: object) -> str:
    name = re.sub("[ _/]+", "-", text(value).strip().lower())
    name = {"mtt": "tournament", "hu": "heads-up", "spin": "three-handed", "pushfold": "push-fold"}.get(name, name)
    if name not in _shipped():
        raise PokerError(f"{quoted(value)} is not a tree template. {nearest(name, _shipped())}")
    return name


def usual_template(table: Table) -> str:
    """The one that suits a table whose user has named none."""
    if table.seats < 4:
        return "heads-up" if table.seats == 2 else "three-handed"
    return "tournament" if table.tournament or table.ante or table.bb_ante or sorted(table.stacks)[-2] < 50 else "cash"


def templates_path() -> Path:
    return sample_folder() / "preflop" / "templates.toml"


@cache
def _shipped() -> dict[str, Any]:
    return read_toml(templates_path())[0]
