"""One board's part of a solution, in an order that owes nothing to the solver's memory."""

import zlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Doubles, Floats, Shorts

FULL = 65535  # a frequency of 1


class RecordShape(NamedTuple):
    cuts: tuple[int, int]  # rows, per player
    exits: int
    combos: tuple[int, int]

    @property
    def cut_count(self) -> int:
        return self.cuts[0] * self.combos[0] + self.cuts[1] * self.combos[1]

    @property
    def size(self) -> int:
        return 2 * self.cut_count + 4 * self.exits * sum(self.combos)


@dataclass(frozen=True)
class Record:
    """Columns are a player's starting combos that miss the board, in ascending order.

    A decision with n actions has n - 1 rows of cuts: the running totals of its frequencies, times 65,535.
    """

    cuts: tuple[Shorts, Shorts]  # [row, combo], decisions in the tree's order
    exit_evs: tuple[Floats, Floats]  # [chance node, combo]: zero-sum EV against what the opponent brings there

    def to_bytes(self) -> bytes:
        """All high bytes, then all low bytes, which compresses better; then the EVs."""
        planes = np.concatenate([cuts.ravel() for cuts in self.cuts]).astype(">u2").view(np.uint8).reshape(-1, 2).T
        return planes.tobytes() + b"".join(evs.astype("<f4").tobytes() for evs in self.exit_evs)

    @classmethod
    def from_bytes(cls, data: bytes, shape: RecordShape) -> "Record":
        high, low = np.frombuffer(data, np.uint8, 2 * shape.cut_count).reshape(2, -1)
        cuts = high.astype(np.uint16) << 8 | low
        evs = np.frombuffer(data, "<f4", offset=2 * shape.cut_count)
        return cls(_halves(cuts, shape.cuts, shape.combos), _halves(evs, (shape.exits, shape.exits), shape.combos))


def _halves(values: Array, rows: tuple[int, int], columns: tuple[int, int]) -> tuple[Array, Array]:
    middle = rows[0] * columns[0]
    return values[:middle].reshape(rows[0], columns[0]), values[middle:].reshape(rows[1], columns[1])


def frequencies(cuts: Shorts) -> Doubles:
    """One decision's [action - 1, combo] cuts -> [action, combo] frequencies, which sum to exactly 1."""
    return np.diff(cuts.astype(np.float64), axis=0, prepend=0, append=FULL) / FULL


def checksum(header_digest: str, name: str, data: bytes) -> int:
    """Ties a record to its board and to its solution."""
    return zlib.crc32(data, zlib.crc32(f"{header_digest} {name}".encode()))
