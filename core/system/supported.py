"""Whether pokertui can run on this system. It is asked before anything else is imported."""

import sys


def why_unsupported() -> str:
    """A line for the user, or nothing. File locks, terminals and background jobs all need a Unix."""
    advice = "pokertui does not run on Windows itself. Run `wsl --install`, and install it inside WSL."
    try:
        import fcntl  # noqa: F401
    except ImportError:
        return advice
    return advice if sys.platform == "win32" else ""
