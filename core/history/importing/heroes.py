"""Whose hand it is, where its own text leaves that in doubt."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from pokertui.core.errors import quoted
from pokertui.core.history.importing.splitting import Piece
from pokertui.core.history.parsing.lines import first_dealt
from pokertui.core.history.sites import pokernow
from pokertui.core.system.database import Database

_DEALT = re.compile(r"\n[ \t]{0,99}dealt to (.{1,200}?) ?\[[^\[\]\n]{2,40}\][ \t]*(?=\n)", re.IGNORECASE)


class Guess(NamedTuple):
    hero: str = ""
    note: str = ""  # that tells the user


class KnownHeroes:
    """The user's names, from the hands in a store. It is asked only once a hand is in doubt."""

    def __init__(self, store: Database) -> None:
        self._store = store

    @cached_property
    def counts(self) -> Counter[str]:
        with self._store.opened() as database:
            return Counter(dict(database.execute("SELECT hero, count(*) FROM hands WHERE hero NOT NULL GROUP BY 1")))


class HeroFinder:
    """For the hands of one file. `others` reads that file again, and is called at most once."""

    def __init__(self, known: KnownHeroes, others: Callable[[], Iterable[Piece]] = tuple) -> None:
        self._known, self._others = known, others

    def guess(self, piece: Piece, given: str = "") -> Guess:
        """`given` is the name that the user gave, which settles any hand that it is in."""
        is_log = piece.site == "pokernow" and not piece.text.startswith("{")
        names = pokernow.may_own(piece.text) if is_log else _dealt_to(piece.text, least=2)
        if len(names) < 2 or given in names:
            return Guess(given)
        doubt = 'nothing shows whose "Your hand" is' if is_log else "a hand shows the cards of more than one player"
        for counts, source in [
            (Counter[str]() if is_log else self._in_file, "as in the file's other hands"),
            (self._known.counts, "as in your other hands"),
            (
                Counter(["Hero"] if is_log else [first_dealt(names)]),
                "by that name" if is_log else "who is dealt to first",
            ),
        ]:
            if counts[name := max(names, key=counts.__getitem__)]:
                return Guess(name, f"{doubt}, so the hero is taken to be {quoted(name)}, {source}")
        return Guess(given)

    @cached_property
    def _in_file(self) -> Counter[str]:
        dealt = (_dealt_to(piece.text, least=1) for piece in self._others())
        return Counter(names[0] for names in dealt if len(names) == 1)


def _dealt_to(text: str, least: int) -> list[str]:
    """The players whose cards the deal shows. Most hands are passed over at once, for having too few such lines."""
    if (text := text.replace("\xa0", " ")).lower().count("dealt to") < least:
        return []
    return list(dict.fromkeys(" ".join(name.split()) for name in _DEALT.findall(text)))
