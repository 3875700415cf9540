"""What the seats at a table are called."""

from functools import cache


@cache
def position_names(seats: int, *, has_small_blind: bool = True) -> tuple[str, ...]:
    """From the first to act to the big blind."""
    if not has_small_blind:
        return tuple(name for name in position_names(seats + 1) if name != "SB")
    late = ("LJ", "HJ", "CO", "BTN", "SB", "BB")[-max(seats - (seats > 5), 2) :]
    return (*(f"UTG+{at}" if at else "UTG" for at in range(seats - len(late))), *late)
