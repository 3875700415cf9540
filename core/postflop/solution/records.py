"""One board's part of a solution, in an order that owes nothing to the solver's memory."""

import zlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Doubles, Floats, Shorts

FULL = 65535  # a frequency of 1


class RecordShape(NamedTuple):
    cumulative: tuple[int, int]  # rows, per player
    exits: int
    combos: tuple[int, int]

    @property
    def frequency_count(self) -> int:
        return self.cumulative[0] * self.combos[0] + self.cumulative[1] * self.combos[1]

    @property
    def size(self) -> int:
        return 2 * self.frequency_count + 4 * self.exits * sum(self.combos)


@dataclass(frozen=True)
class Record:
    """Columns are a player's starting combos that miss the board, in ascending order.

    A decision with n actions has n - 1 rows: its cumulative frequencies, times 65,535.
    """

    cumulative: tuple[Shorts, Shorts]  # [row, combo], decisions in the tree's order
    exit_evs: tuple[Floats, Floats]  # [chance node, combo]: zero-sum EV against what the opponent brings there

    def to_bytes(self) -> bytes:
        """All high bytes, then all low bytes, which compresses better; then the EVs."""
        planes = (
            np.concatenate([cumulative.ravel() for cumulative in self.cumulative])
            .astype(">u2")
            .view(np.uint8)
            .reshape(-1, 2)
            .T
        )
        return planes.tobytes() + b"".join(evs.astype("<f4").tobytes() for evs in self.exit_evs)

    @classmethod
    def from_bytes(cls, data: bytes, shape: RecordShape) -> "Record":
        high, low = np.frombuffer(data, np.uint8, 2 * shape.frequency_count).reshape(2, -1)
        cumulative = high.astype(np.uint16) << 8 | low
        evs = np.frombuffer(data, "<f4", offset=2 * shape.frequency_count)
        return cls(
            _halves(cumulative, shape.cumulative, shape.combos), _halves(evs, (shape.exits, shape.exits), shape.combos)
        )


def _halves(values: Array, rows: tuple[int, int], columns: tuple[int, int]) -> tuple[Array, Array]:
    middle = rows[0] * columns[0]
    return values[:middle].reshape(rows[0], columns[0]), values[middle:].reshape(rows[1], columns[1])


def frequencies(cumulative: Shorts) -> Doubles:
    """One decision's [action - 1, combo] rows -> [action, combo] frequencies, which sum to exactly 1."""
    return np.diff(cumulative.astype(np.float64), axis=0, prepend=0, append=FULL) / FULL


def checksum(header_digest: str, name: str, data: bytes) -> int:
    """Ties a record to its board and to its solution."""
    return zlib.crc32(data, zlib.crc32(f"{header_digest} {name}".encode()))
