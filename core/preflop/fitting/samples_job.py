"""Solving the flops that the model is fitted on, into a folder. Whatever is there already is kept, so it resumes.

The folder has one numbered folder for each set of pots. That holds `pots.json`, and a file POT-TURN.npz for each flop.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from pokertui.core.errors import PokerError
from pokertui.core.preflop.fitting.pots import TABLES, drawn_pots, varied
from pokertui.core.preflop.fitting.samples import Pot, sample_bytes, solve_sample
from pokertui.core.preflop.solution.wording import table_name
from pokertui.core.preflop.solving import solved
from pokertui.core.preflop.spotfile.keys import spot_from
from pokertui.core.processes.cluster import Cluster, Stalled, map_on_cluster
from pokertui.core.processes.pool import parallel_map
from pokertui.core.system.files import atomic_write, write_errors_at

Report = Callable[[float, str], None]  # the share that is done, and a few words
_POTS_FILE = "pots.json"
_VARIANTS = 2  # of each pot


def pot_sets(folder: Path) -> dict[int, list[Pot]]:
    """By their numbers, the oldest first."""
    found = {}
    for path in (path for path in folder.glob(f"*/{_POTS_FILE}") if path.parent.name.isdecimal()):
        try:
            found[int(path.parent.name)] = msgspec.json.decode(path.read_bytes(), type=list[Pot])
        except (OSError, msgspec.DecodeError) as error:
            raise PokerError(f"cannot be read ({error}). Remove its folder.", place=path) from None
    return dict(sorted(found.items()))


def add_pots(folder: Path, report: Report) -> None:
    """A new set, with the ranges that the preflop solver finds over the model that it has now."""
    number, pots = max(pot_sets(folder), default=0) + 1, list[Pot]()
    with write_errors_at(folder):
        (folder / str(number)).mkdir(parents=True, exist_ok=True)
    for at, (keys, counts) in enumerate(TABLES):
        report(at / len(TABLES), f"solving {(name := table_name(spot := spot_from(keys)))}")
        pots += drawn_pots(solved(spot), counts, name, (number, at))
    random = np.random.default_rng(number)
    pots += [varied(pot, random) for pot in pots for _ in range(_VARIANTS)]
    pots = [pots[at] for at in random.permutation(len(pots))]  # so that a set which is cut short has all kinds
    with atomic_write(folder / str(number) / _POTS_FILE) as draft:
        draft.write_bytes(msgspec.json.encode(pots))


def sample_files(folder: Path) -> Iterator[tuple[Pot, list[Path]]]:
    for number, pots in pot_sets(folder).items():
        for at, pot in enumerate(pots):
            if paths := sorted((folder / str(number)).glob(f"{at}-*.npz")):
                yield pot, paths


def solve_flops(folder: Path, count: int, cluster: Cluster | None, report: Report) -> None:
    """Until each pot of the newest set has this many. Every pot gets its first flop before any gets its second."""
    number, pots = max(pot_sets(folder).items())
    names = [f"{at}-{turn}" for turn in range(count) for at in range(len(pots))]
    left = [name for name in names if not (folder / str(number) / f"{name}.npz").exists()]
    solve = partial(_solve, msgspec.json.encode(pots), number)
    results = (
        map_on_cluster(cluster, solve, left, lambda: False)
        if cluster and left
        else zip(left, parallel_map(solve, left), strict=True)
    )
    done = len(names) - len(left)
    for result in results:
        if isinstance(result, Stalled):
            report(done / len(names), result.reason)
        elif data := result[1]:
            with atomic_write(folder / str(number) / f"{result[0]}.npz") as draft:
                draft.write_bytes(data)
            report((done := done + 1) / len(names), f"flop {done:,} of {len(names):,}")


def _solve(pots: bytes, number: int, name: str) -> bytes:
    """Empty if the flop blocks a range."""
    at, turn = map(int, name.split("-"))
    try:
        return sample_bytes(solve_sample(msgspec.json.decode(pots, type=list[Pot])[at], (number, at, turn)))
    except PokerError:
        return b""
