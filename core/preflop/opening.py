"""What a name or a file stands for: a table that ships, a preflop file, a HoldemResources export, or a solution."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pokertui.core.errors import PokerError, errors_at, nearest
from pokertui.core.inputs.tomlfile import Table, file_version, plain_key, read_toml
from pokertui.core.inputs.values import label
from pokertui.core.preflop.game.overrides import in_full
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.templates import RULE_KEYS
from pokertui.core.preflop.solution.files import is_solution_file, open_solution
from pokertui.core.preflop.solution.library import shipped_tables
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.spotfile import hrc
from pokertui.core.preflop.spotfile.keys import FILE_VERSION, KEYS, TREE_KEYS, spot_from, spot_values
from pokertui.core.preflop.spotfile.locks import nodes_values
from pokertui.core.tournament import keys as tournament


class Source(NamedTuple):
    values: Mapping[str, object]
    place: Callable[[str], str] = str  # says where a dotted key was given
    solution: PreflopSolution | None = None  # if the file holds one
    notes: tuple[str, ...] = ()

    def under(self, other: "Source") -> "Source":
        """With the other's keys in place of its own. The rake goes key by key, and a new tree drops the old nodes."""
        values, given = dict(self.values), dict(other.values)
        if isinstance(before := values.get("rake"), Mapping) and isinstance(after := given.get("rake"), Mapping):
            given["rake"] = {**{plain_key(key): value for key, value in before.items()}, **after}
        for key, displaced in (("tree", "nodes"), ("ante", "bb_ante"), ("bb_ante", "ante"), ("stacks", "name")):
            if key in given:
                values.pop(displaced, None)

        def place(key: str) -> str:
            return (other if key.partition(".")[0].partition("[")[0] in given or not values else self).place(key)

        return (
            Source(values | given, place, None if given else self.solution, self.notes) if given or not values else self
        )

    @property
    def spot(self) -> PreflopSpot:
        return self.solution.spot if self.solution else in_full(spot_from(self.values, self.place))


def is_table(name: str) -> bool:
    """Whether this is for the preflop solver, and not a postflop spot, solution or report."""
    path = Path(name).expanduser()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        return name.lower() in shipped_tables()
    with suppress(PokerError, OSError):
        if path.suffix.lower() == ".toml":
            keys = set(map(plain_key, read_toml(path)[0]))
            return "stacks" in keys and not keys & {"board", "oop_range"}
        return (
            any(path.glob("*/settings.json")) or (path / "settings.json").exists()
            if path.is_dir()
            else is_solution_file(path) or hrc.is_export(path)
        )
    return False


def read_table(name: str, *, has_stakes: bool = False) -> Source:
    """`has_stakes` says that the user gives a tournament in place of the file's own."""
    path = Path(name).expanduser()
    if not os.path.exists(path):  # noqa: PTH110
        if spot := shipped_tables().get(name.lower()):
            values = {key: value for key, value in spot_values(spot).items() if key != "tree"}  # it is the usual one
            return Source(values, lambda key: f"{name}, {key}")
        advice = "Check the path." if len(path.parts) > 1 or path.suffix else nearest(name.lower(), shipped_tables())
        raise PokerError(f"no such file, and no table of that name ships. {advice}", place=name)
    if hrc.is_export(path):
        return _export(path, has_stakes)
    with errors_at(path):
        is_solved = is_solution_file(path)
    if is_solved:
        solution = open_solution(path)
        return Source(solution.summary.spot, lambda key: f"{path}, {key}", solution)
    values, place = read_toml(path)
    values = file_version(values, FILE_VERSION, place)
    if "board" in map(plain_key, values):
        raise PokerError("this is a postflop spot. Solve it with `pokertui solve`.", place=path)
    return source_of(values, place)


def source_of(values: Mapping[str, object], place: Callable[[str], str]) -> Source:
    """The table's keys may stand at the top, or under `tournament`."""
    top = Table(values, (*KEYS, "tournament"), place)
    inner = top.table("tournament", tournament.KEYS)
    for key in (key for key in tournament.KEYS if key in top and key in inner):
        raise PokerError("given twice: here, and under [tournament]. Remove one.", place=place(key))
    found = {key: (inner if key in inner else top).raw(key) for key in KEYS if key in inner or key in top}
    return Source(found, lambda key: inner.place(key) if key in inner else place(key))


def read_tree(name: str) -> Source:
    """A template's name, or a file with a tree: its keys alone, or a whole table, whose tree is taken."""
    path = Path(name).expanduser()
    if not (path.suffix or len(path.parts) > 1):
        return Source({"tree": name}, lambda key: "--tree")
    values, place = read_toml(path)
    values = file_version(values, FILE_VERSION, place)
    rules = ("template", *RULE_KEYS)
    top = Table(values, (*KEYS, "tournament", *rules), place)
    loose = {key: top.raw(key) for key in rules if key in top}
    if loose and "tree" in top:
        raise PokerError("it belongs under [tree], with the other sizes.", place=place(next(iter(loose))))
    if not (found := ({"tree": loose} if loose else {}) | {key: top.raw(key) for key in TREE_KEYS if key in top}):
        raise PokerError('it has no tree. Give it sizes such as open = "2.5", [[nodes]] or [[locks]].', place=path)
    return Source(found, lambda key: place(key.removeprefix("tree.") if loose else key))


def _export(path: Path, has_stakes: bool) -> Source:
    def place(key: str) -> str:
        return f"{path}, {key}"

    values = hrc.table_values(path, has_stakes=has_stakes)
    nodes, missing = hrc.tree_nodes(path, spot := spot_from(values, place))
    notes = (f"The export leaves out {missing:,} branches, which get the template's sizes.",) if missing else ()
    whole = (path.parent if path.name.lower() == "settings.json" else path).absolute()
    name = label(whole.name if whole.is_dir() else whole.stem)
    return Source(values | {"name": name, "nodes": nodes_values(replace(spot, nodes=nodes))}, place, None, notes)
