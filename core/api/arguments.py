"""Checks on what a program passes in."""

from pokertui.core.errors import PokerError, errors_at
from pokertui.core.inputs.values import whole
from pokertui.core.system.machine import available_cores


def as_text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise PokerError(f"{what} is given as text, not as {type(value).__name__}.")
    return value


def thread_count(threads: int | None) -> int:
    with errors_at("threads"):
        return available_cores() if threads is None else whole(1, 4096)(threads)
