"""The errors that a user can cause, and cure."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Option(NamedTuple):
    """Something that the user can set, as a message names it. A command shows its flag in place of the words."""

    name: str
    words: str
    value: str = ""


class Message(str):
    """Text in plain words, which keeps its place and its options as data, so that each surface can word them.

    >>> message = Message("too large. Use ", Option("storage", "16-bit storage", "i16"), ".", place="my.toml")
    >>> message, message.place, message.worded(lambda option: f"--{option.name} {option.value}")
    ('my.toml: too large. Use 16-bit storage.', 'my.toml', 'my.toml: too large. Use --storage i16.')
    """

    place: object  # a file, a key or an option. None if it is about no one place
    cause: tuple[str | Option, ...]  # what follows the place

    def __new__(cls, *cause: str | Option, place: object = None) -> Self:
        message = super().__new__(cls, _worded(cause, place, lambda option: option.words))
        message.place, message.cause = place, cause
        return message

    def worded(self, name_of: Callable[[Option], str]) -> str:
        return _worded(self.cause, self.place, name_of)


def _worded(cause: Iterable[str | Option], place: object, name_of: Callable[[Option], str]) -> str:
    def text_of(part: object) -> str:
        if isinstance(part, Message):
            return part.worded(name_of)
        return name_of(part) if isinstance(part, Option) else str(part)

    text = "".join(map(text_of, cause))
    return text if place is None else f"{text_of(place)}: {text}"


class PokerError(Exception):
    """A mistake in what the user gave. Its message names the place, the cause and the cure."""

    def __init__(self, *cause: str | Option, place: object = None) -> None:
        self.message = Message(*cause, place=place)
        super().__init__(str(self.message))


@contextmanager
def errors_at(place: object) -> Iterator[None]:
    """Put `place` (a file, a key, an option) in front of any PokerError raised inside."""
    try:
        yield
    except PokerError as error:
        raise PokerError(error.message, place=place) from None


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
