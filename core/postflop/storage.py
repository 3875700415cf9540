"""How the solver holds its values: in 32 bits or in 16."""

from typing import Literal

from pokertui.core.errors import Option

Storage = Literal["f32", "i16"]
STORAGES: tuple[Storage, ...] = ("f32", "i16")

USE_F32 = Option("storage", "f32 storage", "f32")
USE_I16 = Option("storage", "i16 storage", "i16")


def storage_like(earlier: Storage) -> Storage | None:
    """For solving afresh what was solved in this storage. 32 bits are not named, so that 16 stand in if need be."""
    return None if earlier == "f32" else earlier
