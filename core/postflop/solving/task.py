"""A solve to be done: the spot, how to hold and save it, and where."""

from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from pokertui.core.errors import Option, PokerError
from pokertui.core.postflop.engine.footprint import Footprint, footprint_within
from pokertui.core.postflop.game.spot import RIVER, STREET_NAMES, Spot
from pokertui.core.postflop.storage import Storage
from pokertui.core.system.machine import available_cores


class Settings(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a resumed solve inherits, beside its spot."""

    name: str = ""  # in the library
    storage: Storage | None = None  # by default, 32 bits if they fit. A checkpoint always names one
    keep: int = RIVER  # the last street to save
    report_every: int | None = None
    keep_state: bool | None = None  # once finished; by default, unless the save is a small one


@dataclass(frozen=True)
class Task:
    spot: Spot
    settings: Settings
    out: Path | None  # None saves nothing, and takes no checkpoints
    threads: int | None = None
    resume: Path | None = None  # a checkpoint to start from

    def __post_init__(self) -> None:
        if self.settings.keep < len(self.spot.board):
            first, kept = STREET_NAMES[len(self.spot.board)], STREET_NAMES[self.settings.keep]
            raise PokerError(
                f"this spot starts on the {first}, so nothing would be kept. Use ",
                Option("keep", f"a save up to the {first}", first),
                ".",
                place=Option("keep", f"A save up to the {kept}", kept),
            )

    @property
    def thread_count(self) -> int:
        return self.threads or available_cores()

    def footprint(self, memory: int) -> Footprint:
        return footprint_within(memory, self.spot, self.thread_count, self.settings.storage)

    def stored_in(self, storage: Storage | None) -> "Task":
        """The same task with this storage, unless it has named one."""
        return replace(self, settings=msgspec.structs.replace(self.settings, storage=self.settings.storage or storage))
