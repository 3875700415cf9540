"""The user's own tags and notes on hands."""

import re

from pokertui.core.errors import PokerError, printable, quoted
from pokertui.core.system.database import Database

MAX_TAGS, MAX_TAG_LENGTH, MAX_NOTE_LENGTH = 20, 40, 2000


def typed_tags(text: str) -> tuple[str, ...]:
    """Words, in lower case.

    >>> typed_tags("#Bluff, river;bluff")
    ('bluff', 'river')
    """
    tags = tuple(dict.fromkeys(re.findall(r"[^\s,;#]+", printable(text).casefold())))
    if len(tags) > MAX_TAGS:
        raise PokerError(f"a hand may have {MAX_TAGS} tags, and these are {len(tags)}.")
    for tag in tags:
        if len(tag) > MAX_TAG_LENGTH:
            raise PokerError(f"{quoted(tag)} is longer than the {MAX_TAG_LENGTH} characters allowed for a tag.")
    return tags


def typed_note(text: str) -> str:
    if len(text) > MAX_NOTE_LENGTH:
        raise PokerError(f"a note may have {MAX_NOTE_LENGTH:,} characters, and this has {len(text):,}.")
    return printable(text).strip()


def set_tags(store: Database, hand: int, tags: tuple[str, ...]) -> None:
    with store.opened(writing=True) as database:
        database.execute("DELETE FROM tags WHERE hand = ?", (hand,))
        database.executemany("INSERT INTO tags VALUES (?, ?)", [(hand, tag) for tag in tags])


def set_note(store: Database, hand: int, note: str) -> None:
    with store.opened(writing=True) as database:
        database.execute("DELETE FROM notes WHERE hand = ?", (hand,))
        if note:
            database.execute("INSERT INTO notes VALUES (?, ?)", (hand, note))


def known_tags(store: Database) -> dict[str, int]:
    """Each with its number of hands, the most used first."""
    with store.opened() as database:
        return dict(database.execute("SELECT tag, count(*) FROM tags GROUP BY tag ORDER BY 2 DESC, 1"))
