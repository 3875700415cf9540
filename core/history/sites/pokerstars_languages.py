"""PokerStars in other languages: a table of phrases for each, which puts a hand into English.

A phrase of play is tied to the end of its line, so that no name is changed. The replay then checks the hand as any
other, so a phrase that is missing or wrong gets the hand skipped.
"""

import re
import unicodedata
from typing import NamedTuple

from pokertui.core.history.parsing.lines import lines_of

_SUM = r"([^\w\s]{0,2}\d[\d., ]{0,24}?(?: ?[^\w\s)]{1,2})?)"
_ALL_IN = r"(?: e est. all-in)?"
_CARDS = r"(\[[^\[\]]*\])"

_Phrases = list[tuple[re.Pattern[str], str]]


class Language(NamedTuple):
    start: re.Pattern[str]  # of a hand, in lower-case text. A dot stands for a letter that is not ASCII
    header: _Phrases  # all that fit the first line are applied
    lines: _Phrases  # the first that fits a line is


def _phrases(*pairs: tuple[str, str]) -> _Phrases:
    return [(re.compile(pattern, re.IGNORECASE), english) for pattern, english in pairs]


_PORTUGUESE = Language(
    re.compile(r"m..?o {1,9}(?:zoom {1,9})?pokerstars {1,9}(?:zoom {1,9})?#\d+ {0,9}:"),
    _phrases((r"^[^#]*#", "PokerStars Hand #"), (r"torneio #", "Tournament #")),
    _phrases(
        (r"^mesa (['‘].*['’].*) lugar #(\d+) . o bot.o$", r"Table \1 Seat #\2 is the button"),
        (r"^lugar (\d+):(.*) em fichas(.*)\) est. (?:ausente|sit out)$", r"Seat \1:\2 in chips\3) is sitting out"),
        (r"^lugar (\d+):(.*) em fichas", r"Seat \1:\2 in chips"),
        (rf"^lugar (\d+):(.*) (?:mostrou|escondeu) {_CARDS}", r"Seat \1:\2 showed \3"),
        (r"^\*+ cartas da m.o \*+$", "*** HOLE CARDS ***"),
        (r"^\*+ sum.rio \*+$", "*** SUMMARY ***"),
        (r"^total pote (.*)\| comiss.o", r"Total pot \1| Rake"),
        (r"^aposta n.o-igualada (\([^)]*\)) voltou para ", r"Uncalled bet \1 returned to "),
        (rf"^(.*) recebe {_CARDS}$", r"Dealt to \1 \2"),
        (rf": coloca ante {_SUM}{_ALL_IN}$", r": posts the ante \1"),
        (rf": paga o (small|big) blind {_SUM}{_ALL_IN}$", r": posts \1 blind \2"),
        (rf": desiste(?: {_CARDS})?$", ": folds"),
        (rf": iguala {_SUM}{_ALL_IN}$", r": calls \1"),
        (rf": aposta {_SUM}{_ALL_IN}$", r": bets \1"),
        (rf": aumenta {_SUM} para {_SUM}{_ALL_IN}$", r": raises to \2"),
        (rf" recebeu {_SUM} do pote(?: [\w-]+)?$", r" collected \1 from pot"),
        # No sample confirms these two, nor the phrases above for sitting out and for the summary's cards.
        (r": passa$", ": checks"),
        (rf": mostra {_CARDS}(?: \([^()]*\))?$", r": shows \1"),
    ),
)
_FRENCH = Language(
    re.compile(r"main {1,9}(?:zoom {1,9})?pokerstars {1,9}(?:zoom {1,9})?n. {0,9}\d+ {0,9}:"),
    _phrases((r"^\D*", "PokerStars Hand #"), (r"tournoi n. ?", "Tournament #")),
    _phrases((r" : (?=(?:posts|folds|checks|calls|bets|raises|shows|mucks|doesn.t|sits)\b[^:]*$)", ": ")),
)
LANGUAGES = (_PORTUGUESE, _FRENCH)


def in_english(text: str) -> str:
    """A hand in no language of the table is left as it is."""
    start = text[:200].lower()
    if not (language := next((each for each in LANGUAGES if each.start.match(start)), None)):
        return text
    first, *lines = lines_of(unicodedata.normalize("NFC", text))
    for pattern, english in language.header:
        first = pattern.sub(english, first, count=1)
    return "\n".join([first, *(_translated(line, language.lines) for line in lines)])


def _translated(line: str, phrases: _Phrases) -> str:
    for pattern, english in phrases:
        translated, count = pattern.subn(english, line, count=1)
        if count:
            return translated
    return line
