"""Solved tables that are at hand: those that ship, and the cache of those that were solved here."""

import hashlib
import json
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.inputs.tomlfile import read_toml
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.templates import templates_path
from pokertui.core.preflop.model.flops import model_name
from pokertui.core.preflop.solution.files import SUFFIX, open_solution, save_solution
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.spotfile.keys import game_values, spot_from
from pokertui.core.system.paths import data_folder, make_data_folder
from pokertui.core.system.samples import sample_folder

_REVISION = 1  # raise it with any change to the rules, the model or the solver that changes a result
_FOLDER = "preflop-cache"
MAX_CACHE_BYTES = 1 << 30


@cache
def model_revision() -> str:
    """It changes whenever the same keys would give another solution."""
    return f"{_REVISION}-{model_name()}-{hashlib.sha256(templates_path().read_bytes()).hexdigest()[:6]}"


@cache
def shipped_tables() -> dict[str, PreflopSpot]:
    """By their short names, such as cash-6max-100bb."""
    tables = read_toml(sample_folder() / "preflop" / "tables.toml")[0]
    return {name: spot_from(values) for name, values in tables.items() if isinstance(values, dict)}


def shipped_path(name: str) -> Path:
    return sample_folder() / "preflop" / f"{name}{SUFFIX}"


def shipped_name(spot: PreflopSpot) -> str | None:
    """Of the table that ships and is the same game."""
    path = _shipped_paths().get(_digest(spot))
    return path.stem if path else None


def as_shipped(spot: PreflopSpot) -> PreflopSpot:
    """With the name of the table that ships, if it is the same game."""
    return replace(spot, name=shipped_tables()[name].name) if (name := shipped_name(spot)) else spot


def at_hand(spot: PreflopSpot) -> PreflopSolution | None:
    """Its solution, if that ships or is in the cache. A damaged one counts as missing."""
    if path := _path_at_hand(spot):
        with suppress(PokerError, OSError):
            found = _opened(path, path.stat().st_size)
            if path.parent == _folder():
                path.touch()
            return found.named(spot)
    return None


def is_at_hand(spot: PreflopSpot) -> bool:
    return _path_at_hand(spot) is not None


def keep(solution: PreflopSolution) -> None:
    """Put it in the cache if that can be written, and drop what has been unused for longest."""
    with suppress(PokerError, OSError):
        make_data_folder(_FOLDER)
        save_solution(solution, _cache_path(solution.spot), private=True)
        total = 0
        for path in sorted(_folder().glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime):
            if (total := total + path.stat().st_size) > MAX_CACHE_BYTES:
                path.unlink()


def _path_at_hand(spot: PreflopSpot) -> Path | None:
    path = _shipped_paths().get(_digest(spot)) or _cache_path(spot)
    with suppress(OSError):
        return path if path.is_file() else None
    return None


@cache
def _shipped_paths() -> dict[str, Path]:
    return {_digest(spot): shipped_path(name) for name, spot in shipped_tables().items()}


@lru_cache(4)
def _opened(path: Path, size: int) -> PreflopSolution:
    return open_solution(path)


def _digest(spot: PreflopSpot) -> str:
    return hashlib.sha256(json.dumps([model_revision(), game_values(spot)], sort_keys=True).encode()).hexdigest()[:24]


def _cache_path(spot: PreflopSpot) -> Path:
    return _folder() / f"{_digest(spot)}{SUFFIX}"


def _folder() -> Path:
    return data_folder(_FOLDER)
