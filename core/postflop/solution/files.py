"""Finding, opening and saving solutions, in either format."""

import json
import os
import shlex
from contextlib import ExitStack, suppress
from pathlib import Path

from pokertui.core.cards import card_names
from pokertui.core.errors import PokerError, errors_at
from pokertui.core.inputs.textfile import first_bytes
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.solution.formats.jsonfile import FORMAT_NAME, read_json, write_json
from pokertui.core.postflop.solution.formats.sqlitefile import MAGIC, is_marked_as_solution, read_sqlite, write_sqlite
from pokertui.core.postflop.solution.header import damaged
from pokertui.core.postflop.solution.library import in_library, library_files, new_library_file, spot_name
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.spotfile.source import is_spot_file
from pokertui.core.system.files import ANOTHER_PLACE, atomic_write, file_stem, has_contents
from pokertui.core.system.samples import solved_samples


def open_solution(path: Path) -> Solution:
    solution = _read(path)
    with ExitStack() as closing:
        closing.enter_context(solution).check_locks()
        closing.pop_all()
    return solution


def _read(path: Path) -> Solution:
    """The format is told by the contents, whatever the file is called."""
    with errors_at(path):
        start = first_bytes(path, 256)
        if not start:
            raise damaged("it is empty")
        if MAGIC.startswith(start[: len(MAGIC)]):
            return read_sqlite(path)
        if start.decode(encoding := json.detect_encoding(start), "ignore").lstrip().startswith("{"):
            return read_json(path, encoding)
        if path.suffix == ".state":
            raise PokerError(f"this is a solver's state, not a solution. Finish it: pokertui solve --resume {path}")
        if path.suffix.lower() == ".cfr":
            raise PokerError(
                "this looks like one of PioSOLVER's own saves, whose format is not public. Save the tree's "
                "configuration there, and solve that here."
            )
        if is_spot_file(path):
            raise PokerError(f"this looks like a spot, not a solution. Solve it first: pokertui solve {path}")
        raise PokerError("not a pokertui solution. Give a file that `pokertui solve` or `pokertui export` wrote.")


def is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def short_name(path: Path) -> str:
    """What to type for this solution: its spot's name, if that finds it."""
    return name if in_library(path) and find_solution(name := spot_name(path)) == path else str(path)


def check_solution_name(path: Path) -> None:
    if path.suffix.lower() in (".csv", ".toml", ".state"):
        raise PokerError(f"{path}: a solution is not a {path.suffix} file. End the name in .solution or .json.")


def check_replaceable(path: Path) -> None:
    """A solution takes the place only of another solution, even a damaged one, or of an empty file."""
    if not has_contents(path):
        return
    with errors_at(path):
        start = first_bytes(path, 256)
    if is_marked_as_solution(start) or f'"{FORMAT_NAME}"' in start.decode(json.detect_encoding(start), "ignore"):
        return
    with suppress(PokerError), _read(path):  # JSON whose keys have been sorted
        return
    raise PokerError(f"{path} is not a solution, so it is left alone. Remove it yourself, or choose ", ANOTHER_PLACE)


def save_solution(solution: Solution, path: Path, threads: int = 1) -> None:
    check_replaceable(path)
    with atomic_write(path, private=in_library(path)) as draft:
        if is_json(path):
            write_json(solution, draft)
        else:
            write_sqlite(solution, draft, threads)


def library_path(spot: Spot, name: str) -> Path:
    """A new place in the library, named after the spot's file, or else its board, and the time."""
    return new_library_file(file_stem(name) or card_names(spot.board, ""))


def find_solution(name: str, or_beside: str = "") -> Path:
    """A path, or the name of something in the library or of a solved sample. Of several solves of one spot, the newest.

    A solution that is not written yet is found too, if there is a file of its name plus `or_beside`.
    """
    path = Path(name).expanduser()
    # os.path.exists, since Path.exists raises for a name that is too long.
    exists = os.path.exists(path) or os.path.exists(f"{path}{or_beside}")  # noqa: PTH110
    is_spot = is_spot_file(path)
    if exists and not is_spot:
        return path
    saved = library_files(or_beside)
    names = [spot_name(each) for each in saved]
    if is_spot and path.stem in names and name != path.stem:
        raise PokerError(f"{name} is a spot, not a solution. For its newest solve in the library, give {path.stem}.")
    if exists and name not in names:
        return path
    for each in saved:
        if name in (each.name, each.stem, spot_name(each)):
            return each
    if not or_beside and (os.path.exists(f"{path}.state") or name in map(spot_name, library_files(".state"))):  # noqa: PTH110
        raise PokerError(
            f"{name} is not saved yet: its solve is under way (see `pokertui jobs`), or was cut off. To finish one "
            f"that was cut off: pokertui solve --resume {shlex.quote(name)}"
        )
    if not or_beside and name in solved_samples():
        return solved_samples()[name]
    newest = ", ".join([*dict.fromkeys(names)][:5])
    advice = f"The library's newest are: {newest}." if names else "`pokertui solve` makes one."
    raise PokerError(f"{name}: no such file, and no solution of that name in the library. {advice}")
