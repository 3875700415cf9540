"""The names of categories and suit patterns, as someone types them."""

from collections.abc import Collection

from pokertui.core.errors import PokerError, nearest, quoted


def known_name(text: str, names: Collection[str], noun: str) -> str:
    """One of the names, in any letter case, and with spaces, hyphens or underscores alike."""
    if (name := plain_name(text)) not in names:
        raise PokerError(f"{quoted(name)} is not {noun}. {nearest(name, names)}")
    return name


def plain_name(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").replace("_", " ").split())
