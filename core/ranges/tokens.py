"""Which combos one word of a range names: `AKs`, `TT+`, `A5s-A2s`, `Qx+`, `AhKh`, `22%`."""

import re
from collections.abc import Iterable

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.cards import COMBO_COUNT, RANKS, parse_combo, plain_spelling
from pokertui.core.errors import PokerError
from pokertui.core.ranges.classes import class_combos, class_name
from pokertui.core.ranges.ranking import top_share

_R, _S = f"([{RANKS.lower()}])", "([cdhs])"
_ACE = 12


def named_combos(word: str) -> Bools:
    """[combo]: named by the word."""
    if share := re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)%", word):
        if float(share[1]) > 100:
            raise PokerError("a top share is at most 100%.")
        return top_share(float(share[1]))
    text = plain_spelling(word)
    if text in ("random", "any", "anytwo", "any2", "xx"):
        return np.ones(COMBO_COUNT, bool)
    if re.fullmatch(_R + _S + _R + _S, text):
        return _one_combo(text)
    if match := re.fullmatch(_R + _R + _S + _S, text):
        return _one_combo(match[1] + match[3] + match[2] + match[4])
    if match := re.fullmatch(rf"{_R}x([so]?)(\+?)", text):
        tops = range(_rank(match[1]), _ACE + 1) if match[3] else [_rank(match[1])]
        return _union([(high, low) for high in tops for low in range(high)], match[2])
    if match := re.fullmatch(rf"{_R}{_R}([so]?)(\+?)", text):
        high, low = _ranks(match[1], match[2])
        if not match[4]:
            return _union([(high, low)], match[3])
        return _run((high, low), (_ACE, _ACE) if high == low else (high, high - 1), match[3])
    if match := re.fullmatch(rf"{_R}{_R}([so]?)-{_R}?{_R}([so]?)", text):
        if match[3] and match[6] and match[3] != match[6]:
            raise PokerError("one end is suited and the other offsuit. Give both ends the same letter.")
        high, low = _ranks(match[1], match[2])
        end = _ranks(match[4] or (match[5] if high == low else RANKS[high]), match[5])
        return _run((high, low), end, match[3] or match[6])
    raise PokerError(f"not a hand. {_likely_meaning(text)}")


def connector_readings(word: str) -> tuple[str, str] | None:
    """For a word such as `76s+`, the hand that it names, and the run of connectors that it may be taken for."""
    if not (match := re.fullmatch(rf"{_R}{_R}([so]?)\+", plain_spelling(word))):
        return None
    high, low = _ranks(match[1], match[2])
    if low != high - 1 or high == _ACE:
        return None
    name = class_name(high, low, match[3])
    return name, f"{class_name(_ACE, _ACE - 1, match[3])}-{name}"


def _rank(letter: str) -> int:
    return RANKS.index(letter.upper())


def _ranks(first: str, second: str) -> tuple[int, int]:
    return max(_rank(first), _rank(second)), min(_rank(first), _rank(second))


def _one_combo(text: str) -> Bools:
    chosen: Bools = np.arange(COMBO_COUNT) == parse_combo(text.capitalize())
    return chosen


def _union(classes: Iterable[tuple[int, int]], kind: str) -> Bools:
    chosen = np.zeros(COMBO_COUNT, bool)
    for high, low in classes:
        if high == low and kind:
            raise PokerError(f"a pair is neither suited nor offsuit. Did you mean {class_name(high, low, '')}?")
        chosen |= class_combos(high, low, kind)
    return chosen


def _run(start: tuple[int, int], end: tuple[int, int], kind: str) -> Bools:
    (high, low), (top_high, top_low) = sorted([start, end])
    if high - low == top_high - top_low:
        return _union([(high + step, low + step) for step in range(top_low - low + 1)], kind)
    if high == top_high != top_low:
        return _union([(high, kicker) for kicker in range(low, top_low + 1)], kind)
    raise PokerError("a run keeps its top card (A5s-A2s) or its gap (76s-54s, 99-66). Split it into runs that do.")


def _likely_meaning(text: str) -> str:
    if re.fullmatch(r"[0-9]*\.[0-9]+|[01]", text):
        return "A weight follows its hand after a colon, as in AKs:0.5."
    if re.fullmatch(_R + _S + "?", text):
        return f"A hand has two cards: for any kicker, write {text[0].upper()}x."
    if match := re.fullmatch(rf"{_R}{_R}([cdh])", text):
        first, second = match[1].upper(), match[2].upper()
        return f"Did you mean {first}{second}s, or the combo {first}{match[3]}{second}{match[3]}?"
    if match := re.fullmatch(rf"({_R}{_R}[so]?\+?)({_R}{_R}.*)", text):
        return f"Is a comma missing after {match[1][:2].upper()}{match[1][2:]}?"
    if match := re.match(rf"{_R}{_R}([so0]?)", text):
        meant = class_name(*_ranks(match[1], match[2]), match[3].replace("0", "o"))
        return f"Did you mean {meant}+?" if "+" in text else f"Did you mean {meant}?"
    return "Hands look like AA, AKs, AhKh, TT+, A5s-A2s or 22%."
