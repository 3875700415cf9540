"""The file that holds one flop's survey. One decision can be read from it alone.

It begins with a preamble and the offset of each decision, in the tree's order. A decision is a zstd frame: its whole
figures in 32 bits, and then those of each player's groups in 16.
"""

import os
import struct
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
import zstandard

from pokertui.core.arrays import Array
from pokertui.core.categories.card_groups import CARD_GROUPS
from pokertui.core.categories.ladder import FINE_DRAWS, FINE_RUNGS
from pokertui.core.postflop.game.tree import DECISION, Tree, structure_digest
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.core.system.versions import check_version

SURVEY_VERSION = 1
SURVEY_SUFFIX = ".survey"
# Categories are those on the decision's street, and card groups are of the last card dealt. Only the player to act has
# figures for hands.
GROUPS = (*CELL_NAMES, *FINE_RUNGS, *FINE_DRAWS, *(f"{name} card" for name in CARD_GROUPS))
_MAGIC = b"pokertui survey\0"
_PREAMBLE = struct.Struct("<16sI32s")  # the magic, the version, and the digest of the betting tree
_SPAN = struct.Struct("<2I")


class Surveyed(NamedTuple):
    """One decision. EVs count from it. A figure that does not exist is 0, and so is its share or reach."""

    whole: Array  # the chance of getting here, both EVs in chips, both equities, and each action's frequency
    groups: Array  # [player, group, figure]: its share of the range, its EV in pots, its equity, and the frequencies


def survey_bytes(tree: Tree, decisions: Sequence[Surveyed]) -> bytes:
    packer = zstandard.ZstdCompressor(write_checksum=True)
    frames = [
        packer.compress(each.whole.astype("<f4").tobytes() + each.groups.astype("<f2").tobytes()) for each in decisions
    ]
    offsets = np.array([*accumulate(map(len, frames), initial=_PREAMBLE.size + 4 * (len(frames) + 1))], "<u4")
    return b"".join([_PREAMBLE.pack(_MAGIC, SURVEY_VERSION, _digest(tree)), offsets.tobytes(), *frames])


class SurveyReader:
    """For the flops of one report. A file that is missing, damaged or of another tree has nothing to give."""

    def __init__(self, folder: Path, tree: Tree) -> None:
        self._folder, self._tree, self._digest = f"{folder}/flops", tree, _digest(tree)
        self._count = sum(int((street.kind == DECISION).sum()) for street in tree.values())

    def is_whole(self, board: str) -> bool:
        """It looks at the last decision, and damage to another shows only on reading that."""
        return self._frame(board, self._count - 1, zstandard.ZstdDecompressor()) is not None

    def read(self, boards: Sequence[str], street: int, node: int) -> tuple[list[str], Surveyed]:
        """The boards that have this decision's figures, and those, with the board as the first axis."""
        before = [
            each.kind if number < street else each.kind[:node]
            for number, each in self._tree.items()
            if number <= street
        ]
        place, actions = (
            sum(int((kinds == DECISION).sum()) for kinds in before),
            int(self._tree[street].child_count[node]),
        )
        layout = np.dtype([("whole", "<f4", 5 + actions), ("groups", "<f2", (2, len(GROUPS), 3 + actions))])
        unpacker = zstandard.ZstdDecompressor()
        frames = {board: self._frame(board, place, unpacker) for board in boards}
        found = {board: frame for board, frame in frames.items() if frame and len(frame) == layout.itemsize}
        rows = np.frombuffer(b"".join(found.values()), layout)
        return list(found), Surveyed(rows["whole"], rows["groups"])

    def _frame(self, board: str, place: int, unpacker: zstandard.ZstdDecompressor) -> bytes | None:
        path = f"{self._folder}/{board}{SURVEY_SUFFIX}"
        try:
            with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path would double the time)
                magic, version, digest = _PREAMBLE.unpack(file.read(_PREAMBLE.size))
                if magic == _MAGIC:
                    check_version(version, SURVEY_VERSION, "survey", path)
                start, end = _SPAN.unpack(os.pread(file.fileno(), _SPAN.size, _PREAMBLE.size + 4 * place))
                if (magic, digest) != (_MAGIC, self._digest) or not 0 < end - start < 1 << 20:
                    return None
                frame = os.pread(file.fileno(), end - start, start)
            return unpacker.decompress(frame) if zstandard.frame_content_size(frame) < 1 << 20 else None
        except (OSError, struct.error, zstandard.ZstdError):
            return None


def _digest(tree: Tree) -> bytes:
    return bytes.fromhex(structure_digest(tree))
