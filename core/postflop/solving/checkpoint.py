"""The solver's whole state in a file beside the solution, for resuming after a crash or continuing further.

Unlike a solution, it is a plain copy of the kernels' memory. A program with another layout reads only its header,
and solves again from the start.
"""

import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import numpy as np

from pokertui.core.arrays import Array
from pokertui.core.errors import PokerError, errors_at
from pokertui.core.inputs.textfile import first_bytes
from pokertui.core.postflop.game.measurement import Measurement
from pokertui.core.postflop.solution.files import find_solution, open_solution
from pokertui.core.postflop.solution.library import in_library, spot_name
from pokertui.core.postflop.solving.task import Settings
from pokertui.core.postflop.spotfile.comparing import same_solve
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.postflop.storage import storage_like
from pokertui.core.system.files import ANOTHER_PLACE, atomic_write, has_contents
from pokertui.core.system.jsontext import from_json, to_json
from pokertui.core.system.versions import check_version

STATE_VERSION = 1
SUFFIX = ".state"
_MAGIC = b"pokertui state\n\0"
_PREAMBLE = struct.Struct("<16sIII")  # the magic, the version, and the header's length and CRC-32


class Checkpoint(msgspec.Struct, frozen=True):
    spot: dict[str, Any]
    settings: Settings
    iterations: int = 0
    seconds: float = 0.0
    measurements: tuple[Measurement, ...] = ()  # only those that were due, since they decide when the next is
    layout: str = ""  # a digest of where each value lies in the arrays
    sums: tuple[int, ...] = ()  # of each array's 64-bit words
    warm_up: int = 0  # the iteration at which it ends


@dataclass(frozen=True)
class Resumable:
    """A solve that can be carried on."""

    solution: Path  # where the solve saves; the file may not exist yet
    state: Path | None
    spot: dict[str, Any]
    settings: Settings


def state_path(solution: Path) -> Path:
    return solution.with_name(solution.name + SUFFIX)


def check_state_replaceable(path: Path) -> None:
    """A checkpoint takes the place only of another."""
    with errors_at(path):
        if has_contents(path) and not _MAGIC.startswith(first_bytes(path, len(_MAGIC))):
            raise PokerError(
                "a solve keeps its state here, but this is another file. Move it, or choose ", ANOTHER_PLACE
            )


def write_checkpoint(path: Path, checkpoint: Checkpoint, arrays: Sequence[Array], durable: bool = True) -> None:
    header = to_json(msgspec.structs.replace(checkpoint, sums=tuple(map(_word_sum, arrays))))
    with atomic_write(path, private=in_library(path), durable=durable) as draft, draft.open("wb") as file:
        file.write(_PREAMBLE.pack(_MAGIC, STATE_VERSION, len(header), zlib.crc32(header)) + header)
        for array in arrays:
            file.write(array.data)


def read_checkpoint(path: Path, layout: str = "", arrays: Sequence[Array] = ()) -> Checkpoint:
    """The header. If it is of this layout, the arrays are filled too."""
    with errors_at(path):
        try:
            with path.open("rb") as file:
                checkpoint = _read_header(file)
                if checkpoint.layout == layout:
                    for array, expected in zip(arrays, checkpoint.sums, strict=False):
                        if file.readinto(array.data) != array.nbytes or _word_sum(array) != expected:
                            raise _damaged()
        except OSError as error:
            raise PokerError(f"cannot be read ({error.strerror}). Check the path.") from None
    return checkpoint


def find_resumable(name: str) -> Resumable:
    """From the name of a solution, of its state file, or of a spot in the library."""
    solution = find_solution(name.removesuffix(SUFFIX), or_beside=SUFFIX)
    if solution.is_dir():
        raise PokerError(f"{name} is a folder. Name the solution inside it.")
    state = state_path(solution)
    found = None
    if state.exists():
        checkpoint = read_checkpoint(state)
        found = Resumable(solution, state, checkpoint.spot, checkpoint.settings)
        if not solution.exists() or solution.stat().st_mtime <= state.stat().st_mtime:
            return found
    # With no state, or with a solution that may have been copied over the one that the state belongs to.
    with open_solution(solution) as opened:
        if found and same_solve(opened.spot, spot_from(found.spot)):
            return found
        settings = Settings(spot_name(solution), storage_like(opened.header.storage), opened.header.kept)
        return Resumable(solution, None, opened.header.spot, settings)


def _read_header(file: BinaryIO) -> Checkpoint:
    try:
        magic, version, length, crc = _PREAMBLE.unpack(file.read(_PREAMBLE.size))
        if magic == _MAGIC:
            check_version(version, STATE_VERSION, "state")
        if magic != _MAGIC or length > 1 << 28 or zlib.crc32(header := file.read(length)) != crc:
            raise _damaged()
        checkpoint: Checkpoint = from_json(header, Checkpoint)
        return checkpoint
    except (struct.error, ValueError, RecursionError):
        raise _damaged() from None


def _damaged() -> PokerError:
    return PokerError("this saved state is damaged. Delete it, and the solve can be run again from the start.")


def _word_sum(array: Array) -> int:
    """A checksum that runs at the speed of memory."""
    return int(array.view(np.uint64).sum(dtype=np.uint64))
