"""Opening and saving solutions in either format, and the library where they go by default."""

import os
import re
from datetime import datetime
from pathlib import Path

from pokertui.core.cards import card_names
from pokertui.core.errors import PokerError, blaming
from pokertui.core.files import encoding_of, first_bytes, replacing
from pokertui.core.places import data_folder, made_data_folder
from pokertui.core.postflop.solution.header import damaged
from pokertui.core.postflop.solution.jsonfile import read_json, write_json
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.sqlitefile import MAGIC, read_sqlite, write_sqlite
from pokertui.core.postflop.spot import Spot

_LIBRARY, _SUFFIX = "solutions", ".solution"


def open_solution(path: Path) -> Solution:
    """The format is told by the contents, whatever the file is called."""
    with blaming(path):
        start = first_bytes(path, 256)
        if not start:
            raise damaged("it is empty")
        if MAGIC.startswith(start[: len(MAGIC)]):
            return read_sqlite(path)
        if start.decode(encoding_of(start), "ignore").lstrip().startswith("{"):
            return read_json(path, encoding_of(start))
        if path.suffix.lower() == ".toml":
            raise PokerError(f"this looks like a spot, not a solution. Solve it first: pokertui solve {path}")
        raise PokerError("not a pokertui solution. Give a file that `pokertui solve` or `pokertui export` wrote.")


def is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def save_solution(solution: Solution, path: Path, threads: int = 1) -> None:
    with replacing(path, private=path.parent == data_folder(_LIBRARY)) as draft:
        if is_json(path):
            write_json(solution, draft)
        else:
            write_sqlite(solution, draft, threads)


def library_path(spot: Spot, name: str) -> Path:
    """A new place in the library, named after the spot's file, or else its board, and the time."""
    stem = re.sub(r"[^\w.-]+", "-", name).strip("-.")[:60] or card_names(spot.board, "")
    return made_data_folder(_LIBRARY) / f"{stem}@{datetime.now():%Y%m%d-%H%M%S-%f}{_SUFFIX}"


def find_solution(name: str) -> Path:
    """A path, or the name of something in the library. Of several solves of one spot, the newest."""
    path = Path(name).expanduser()
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        return path
    saved = sorted(data_folder(_LIBRARY).glob(f"*{_SUFFIX}"), key=lambda each: each.stem.rpartition("@")[2])
    for each in reversed(saved):
        if name in (each.name, each.stem, each.stem.rpartition("@")[0]):
            return each
    names = [*dict.fromkeys(each.stem.rpartition("@")[0] or each.stem for each in reversed(saved))]
    advice = f"The library's newest are: {', '.join(names[:5])}." if names else "`pokertui solve` makes one."
    raise PokerError(f"{name}: no such file, and no solution of that name in the library. {advice}")
