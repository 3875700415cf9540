"""The file of a solved table: one line that names the format and its version, and then compressed MessagePack.

It holds its own tree and its EVs, so it opens the same whatever later happens to the templates or the flop model.
"""

import re
from pathlib import Path

import msgspec
import numpy as np
import zstandard

from pokertui.core.arrays import Array, Doubles, Floats
from pokertui.core.errors import PokerError, errors_at
from pokertui.core.inputs.textfile import first_bytes
from pokertui.core.preflop.game.betting import NOBODY, SHOVE
from pokertui.core.preflop.game.tree import Tree
from pokertui.core.preflop.solution.model import PreflopSolution, Summary
from pokertui.core.preflop.spotfile.keys import spot_from
from pokertui.core.system.files import ANOTHER_PLACE, atomic_write, has_contents
from pokertui.core.system.versions import check_version

VERSION = 1
SUFFIX = ".preflop"
STEPS = 1000  # that a frequency is rounded to
_EV_STEP = 0.001  # big blinds, that an EV is rounded to
_RARE_REACH, _RARE_EV_STEP = 1e-4, 0.002  # and at a decision that is rarer than this, the share of the pot
_MAGIC = b"pokertui preflop "
_MAX_BYTES = 1 << 29  # over twice what the largest tree needs


class _Contents(msgspec.Struct):
    summary: Summary
    parent: bytes
    actor: bytes
    verb: bytes
    put: bytes
    strategy: bytes  # without each decision's first action, which has the rest
    ev_steps: bytes  # by node
    evs: bytes  # in those steps: each hand's less that of the hand before it
    frequencies: bytes


def is_solution_file(path: Path) -> bool:
    return has_contents(path) and first_bytes(path, len(_MAGIC)) == _MAGIC


def check_name(path: Path) -> None:
    if path.suffix.lower() in (".toml", ".csv", ".json", ".zip"):
        raise PokerError(f"a solved table is not a {path.suffix} file. End the name in {SUFFIX}.", place=path)


def check_replaceable(path: Path) -> None:
    with errors_at(path):
        if has_contents(path) and not is_solution_file(path):
            raise PokerError(
                "it is not a solved table, so it is left alone. Remove it yourself, or choose ", ANOTHER_PLACE
            )


def save_solution(solution: PreflopSolution, path: Path, *, level: int = 3, private: bool = False) -> None:
    check_replaceable(path)
    tree, steps = solution.tree, _ev_steps(solution.tree, solution.reach)
    contents = _Contents(
        solution.summary,
        *(_packed(tree.parent, "<i4"), _packed(tree.actor, "i1"), _packed(tree.verb, "i1"), _packed(tree.put, "<f8")),
        _packed((solution.strategy[_later_actions(tree)] * STEPS).round(), "<u2"),
        _packed(steps, "<f4"),
        _packed(_signs_last(np.diff((solution.evs / steps).round().astype(np.int32), prepend=0)), "<u4"),
        _packed(solution.frequencies, "<f8"),
    )
    body = zstandard.ZstdCompressor(level, write_checksum=True).compress(msgspec.msgpack.encode(contents))
    with atomic_write(path, private=private) as draft:
        draft.write_bytes(b"%s%d\n%s" % (_MAGIC, VERSION, body))


def open_solution(path: Path) -> PreflopSolution:
    with errors_at(path):
        if not (heading := re.match(re.escape(_MAGIC) + rb"(\d{1,6})\n", first_bytes(path, 32))):
            raise PokerError("not a solved table. Give a file that `pokertui preflop --out` wrote.")
        check_version(int(heading[1]), VERSION, "preflop")
        try:
            body = first_bytes(path, _MAX_BYTES)[heading.end() :]
            if not 0 < zstandard.frame_content_size(body) <= _MAX_BYTES:
                raise ValueError
            return _unpacked_solution(msgspec.msgpack.decode(zstandard.decompress(body), type=_Contents))
        except (zstandard.ZstdError, msgspec.DecodeError, ValueError, IndexError):
            raise PokerError("it is damaged or cut short. Solve the table again.") from None


def _unpacked_solution(contents: _Contents) -> PreflopSolution:
    spot = spot_from(contents.summary.spot, lambda key: f"its table, {key}")
    parent, actor, verb = (
        _unpacked(data, kind).astype(np.int64)
        for data, kind in ((contents.parent, "<i4"), (contents.actor, "i1"), (contents.verb, "i1"))
    )
    put = _unpacked(contents.put, "<f8").reshape(len(parent), spot.table.seats)
    tree = Tree(spot.table.names, spot.table.ante, parent, actor, verb, put)
    is_in_order = (np.diff(parent) >= 0).all() and (parent[1:] < np.arange(1, len(tree))).all() and not parent[0]
    is_known = NOBODY <= actor.min() <= actor.max() < spot.table.seats and 0 <= verb.min() <= verb.max() <= SHOVE
    if not (
        is_in_order and is_known and len(verb) == len(tree) and np.array_equal(actor != NOBODY, tree.child_count > 0)
    ):
        raise ValueError
    steps = np.zeros((len(tree), 169), np.int32)
    steps[_later_actions(tree)] = _unpacked(contents.strategy, "<u2").reshape(-1, 169)
    coded = _unpacked(contents.evs, "<u4").reshape(len(tree), 169)
    evs = ((coded >> 1) ^ -(coded & 1)).view(np.int32).cumsum(axis=1, dtype=np.int32).astype(np.float32)
    evs *= _unpacked(contents.ev_steps, "<f4").reshape(len(tree), 1)
    frequencies = _unpacked(contents.frequencies, "<f8").reshape(len(tree))
    return PreflopSolution(contents.summary, spot, tree, _with_first_actions(tree, steps), evs, frequencies)


def stored_strategy(tree: Tree, strategy: Floats) -> Floats:
    """As a file keeps it. Running sums are rounded, so that a hand's frequencies still add up to 1."""
    steps, sums = np.zeros(strategy.shape, np.int32), np.zeros((len(tree.decisions), 169), np.float32)
    for action in range(tree.child_count.max() - 1, 0, -1):
        has = tree.child_count[tree.decisions] > action
        nodes, before = tree.first_child[tree.decisions[has]] + action, sums[has]
        sums[has] = after = (before + STEPS * strategy[nodes]).clip(max=STEPS)
        steps[nodes] = after.round() - before.round()
    return _with_first_actions(tree, steps)


def stored_evs(tree: Tree, reach: Doubles, evs: Floats) -> Floats:
    steps = _ev_steps(tree, reach)
    return np.asarray((evs / steps).round() * steps + 0)  # the sum makes -0 into 0


def _ev_steps(tree: Tree, reach: Doubles) -> Floats:
    """[node, 1]"""
    coarse = (_RARE_EV_STEP * tree.put.sum(axis=1) / _EV_STEP).round().clip(1)
    return np.asarray(_EV_STEP * np.where(reach < _RARE_REACH, coarse, 1)[tree.parent, None], np.float32)


def _with_first_actions(tree: Tree, steps: Array) -> Floats:
    steps[0] = steps[tree.first_child[tree.decisions]] = STEPS
    for action in range(1, tree.child_count.max()):
        firsts = tree.first_child[tree.child_count > action]
        steps[firsts] -= steps[firsts + action]
    if steps.min() < 0:
        raise ValueError
    return np.asarray(steps.astype(np.float32) / STEPS)


def _later_actions(tree: Tree) -> Array:
    return np.flatnonzero(np.diff(tree.parent[1:], prepend=-1) == 0) + 1


def _signs_last(values: Array) -> Array:
    """Small numbers of either sign become small numbers, whose high bytes are all 0."""
    return np.asarray((values << 1) ^ (values >> 31))


def _packed(values: Array, kind: str) -> bytes:
    """Every value's first byte, then every second byte and so on, which compresses better."""
    return values.astype(kind).ravel().view(np.uint8).reshape(values.size, np.dtype(kind).itemsize).T.tobytes()


def _unpacked(data: bytes, kind: str) -> Array:
    planes = np.frombuffer(data, np.uint8).reshape(np.dtype(kind).itemsize, -1)
    return np.stack(list(planes), axis=1).view(kind).ravel()
