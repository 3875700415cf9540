"""What the seats at a table are called."""

from functools import cache

from pokertui.core.errors import PokerError, quoted


@cache
def position_names(seats: int, *, has_small_blind: bool = True) -> tuple[str, ...]:
    """From the first to act to the big blind."""
    if not has_small_blind:
        return tuple(name for name in position_names(seats + 1) if name != "SB")
    late = ("LJ", "HJ", "CO", "BTN", "SB", "BB")[-max(seats - (seats > 5), 2) :]
    return (*(f"UTG+{at}" if at else "UTG" for at in range(seats - len(late))), *late)


def position_named(word: str) -> str:
    """A position in any of its usual spellings."""
    name = word.upper().replace("UTG1", "UTG+1").replace("UTG2", "UTG+2").replace("UTG3", "UTG+3")
    name = {"BU": "BTN", "BUTTON": "BTN", "CUTOFF": "CO", "HIJACK": "HJ", "LOJACK": "LJ"}.get(name, name)
    if name not in position_names(10):
        raise PokerError(f"{quoted(word)} is not a position. Choose from: {', '.join(position_names(10))}.")
    return name
