"""Choosing part of a range by what it makes, as in `set, top_pair+flush_draw, gutshot:50%, -AhKh`."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.cards import COMBO_COUNT, combo_name, parse_combo
from pokertui.core.categories.ladder import EVERY_CATEGORY, FINE_RUNGS, Classes
from pokertui.core.categories.names import known_name, plain_name
from pokertui.core.categories.suit_patterns import SUIT_PATTERNS
from pokertui.core.errors import PokerError, quoted
from pokertui.core.inputs.values import share
from pokertui.core.ranges.classes import CELL_NAMES, cell_combos

MAX_TERMS = 2000
_NOT = "not_"
_CELLS = {name.lower(): name for name in CELL_NAMES}


class Term(NamedTuple):
    """The hands that have all of some traits. A trait is a category, a suit pattern, a hand, or not one of those."""

    traits: tuple[str, ...]
    share: float = 1.0  # of each such hand. 0 drops it, whatever other terms keep

    def __str__(self) -> str:
        name = "+".join(self.traits)
        return f"-{name}" if not self.share else name if self.share == 1 else f"{name}:{100 * self.share:.6g}%"

    def matches(self, classes: Classes) -> Bools:
        return reduce(np.logical_and, (_having(trait, classes) for trait in self.traits), _live(classes))


@dataclass(frozen=True)
class HandFilter:
    """It keeps the hands that any term keeps, or every hand if none keeps any. Then it leaves out the dropped."""

    terms: tuple[Term, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __str__(self) -> str:
        return ",".join(map(str, self.terms))

    def weights(self, classes: Classes) -> Doubles:
        """The share of each combo that is kept, in the shape of the classes."""
        kept = [term for term in self.terms if term.share]
        weights: Doubles = np.where(_live(classes), 0.0 if kept else 1.0, 0.0)
        for term in kept:
            weights = np.maximum(weights, term.share * term.matches(classes))
        for term in self.terms:
            if not term.share:
                weights = weights * ~term.matches(classes)
        return weights

    def share_of(self, traits: tuple[str, ...]) -> float | None:
        """That of the term with just these traits, if there is one."""
        return next((term.share for term in self.terms if set(term.traits) == set(traits)), None)

    def setting(self, traits: tuple[str, ...], part: float | None) -> "HandFilter":
        """A copy in which the term with these traits has this share, or with None, is left out."""
        others = tuple(term for term in self.terms if set(term.traits) != set(traits))
        return HandFilter(others if part is None else (*others, Term(traits, part)))


def parse_filter(text: str) -> HandFilter:
    """Terms are separated by commas.

    >>> str(parse_filter("Top pair & not flush-draw: 0.5, -khah"))
    'top_pair+not_flush_draw:50%,-AhKh'
    """
    if decimal := re.search(r":\s*\d+,\d+%?\s*(,|$)", text):
        raise PokerError(f"{quoted(decimal[0].strip(':, '))} may hold a decimal comma. Use a point.")
    words = [word.strip() for word in re.split(r"[,;\n]", text) if word.strip()]
    if len(words) > MAX_TERMS:
        raise PokerError(f"{len(words):,} terms are more than the {MAX_TERMS:,} allowed.")
    terms: dict[frozenset[str], Term] = {}
    for word in words:
        names, colon, part = word.removeprefix("-").partition(":")
        if colon and word.startswith("-"):
            raise PokerError(f"{quoted(word)} both drops hands and keeps a share of them. Choose one.")
        traits = tuple(dict.fromkeys(map(_trait, re.split(r"(?i)[+&]|\band\b", names))))
        terms[frozenset(traits)] = Term(traits, 0.0 if word.startswith("-") else share(part) if colon else 1.0)
    return HandFilter(tuple(terms.values()))


def is_category(trait: str) -> bool:
    return trait.removeprefix(_NOT) in EVERY_CATEGORY


def _trait(text: str) -> str:
    name = plain_name(text).removeprefix(_NOT)
    negation = _NOT if plain_name(text).startswith(_NOT) else ""
    if not name:
        raise PokerError("a + needs a name on each side, as in top_pair+flush_draw. Name hands one by one, as AKs.")
    with suppress(PokerError):
        return negation + (_CELLS.get(name) or combo_name(parse_combo(name.replace("_", ""))))
    return negation + known_name(name, (*EVERY_CATEGORY, *SUIT_PATTERNS), "a category, a suit pattern or a hand")


def _having(trait: str, classes: Classes) -> Bools:
    if trait.startswith(_NOT):
        return ~_having(trait.removeprefix(_NOT), classes)
    if trait in EVERY_CATEGORY:
        return classes.within(trait)
    if trait in SUIT_PATTERNS:
        return SUIT_PATTERNS[trait]
    return cell_combos(CELL_NAMES.index(trait)) if trait in CELL_NAMES else np.arange(COMBO_COUNT) == parse_combo(trait)


def _live(classes: Classes) -> Bools:
    shape = np.broadcast_shapes(classes.rung.shape, classes.draw.shape, (COMBO_COUNT,))
    return np.broadcast_to(classes.rung < len(FINE_RUNGS), shape)
