"""Chips, bytes and seconds as people read them."""


def to_cents(chips: float) -> int:
    """Chips as whole hundredths. Halves round up, also when a binary fraction falls just short of one."""
    return int(100 * chips * (1 + 1e-15) + 0.5)


def chips_text(cents: int) -> str:
    """Hundredths as chips, with no trailing zeros."""
    return f"{cents / 100:.2f}".rstrip("0").rstrip(".")


def bytes_text(count: float) -> str:
    for power, unit in enumerate(["bytes", "kB", "MB", "GB", "TB", "PB", "EB"]):
        if count < 999.5 * 1000**power:
            return f"{count / 1000**power:.3g} {unit}"
    return f"{count:.2g} bytes"


def duration_text(seconds: float) -> str:
    if seconds < 59.5:
        return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest:02} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60:02} min"
