"""The errors that a user can cause, and cure."""

import difflib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class PokerError(Exception):
    """A mistake in what the user gave. Its text names the place, the cause and the cure."""


@contextmanager
def errors_at(place: object) -> Iterator[None]:
    """Put `place` (a file, a key, a flag) in front of any PokerError raised inside."""
    try:
        yield
    except PokerError as error:
        raise PokerError(f"{place}: {error}") from None


def printable(text: str) -> str:
    """Users' text with nothing left in it that a terminal would obey."""
    return _CONTROLS.sub("?", text.replace("\t", " "))


def quoted(value: object) -> str:
    """A user's value, cut short enough for a message."""
    text = " ".join(str(value).split())
    return f"'{printable(text if len(text) <= 40 else text[:37] + '...')}'"


def nearest(word: str, known: Iterable[str]) -> str:
    """Advice for a word that is not known: the one probably meant, or else all of them."""
    choices = list(known)
    close = difflib.get_close_matches(word, choices, n=1) or [c for c in choices if len(word) > 2 and word in c]
    return f"Did you mean '{close[0]}'?" if close else f"Choose from: {', '.join(choices)}."
