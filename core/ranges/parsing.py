"""One parser for the range text of every common tool."""

import re
from decimal import Decimal

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import COMBO_COUNT
from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.ranges.tokens import connector_readings, named_combos
from pokertui.core.ranges.weights import Range

MAX_LENGTH = 200_000  # characters; every combo with a long weight of its own takes 40,000

_TYPOGRAPHY = str.maketrans("‐‑‒–—―−\ufeff\u200b", "-------  ")  # one for one, so that positions hold
_NUMBER = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,3})?", re.IGNORECASE)
_TOKEN = re.compile(
    r"""\[(?P<closing>/?)(?P<bracket>[^\[\]]*)\]
      | (?P<hands>any\s+two|[^\s,;:\[\]-]+(?:\ *-\ *[^\s,;:\[\]-]*)*(?:\ +[+%])?)
        (?:\s*:\s*(?P<weight>[^\s,;\[\]]*(?:\ %)?))?
      | [^\s,;]+""",
    re.IGNORECASE | re.VERBOSE,
)
_DECIMALS = re.compile(r",([0-9]+%?)(?![^\s,;\[\]])")


def parse_range(text: str) -> Range:
    """A later token overwrites an earlier one. What is ambiguous is refused, with its position."""
    if len(text) > MAX_LENGTH:
        raise PokerError(f"a range is at most {MAX_LENGTH:,} characters long, and this one has {len(text):,}.")
    text = text.translate(_TYPOGRAPHY)
    words = re.findall(r"[^\s,;]+", text)
    if _is_weight_list(words):
        return Range(_weight_list(words))

    weights, brackets = np.zeros(COMBO_COUNT), list[tuple[float, re.Match[str]]]()
    # The range if 76s+ meant the connectors from it up, and the word that last set each combo. Any change gets a note.
    climbing, setters = np.zeros(COMBO_COUNT), np.zeros(COMBO_COUNT, np.int64)
    tokens = list(_TOKEN.finditer(text))
    for number, token in enumerate(tokens):
        with errors_at(_place(token)):
            if token["hands"]:
                word = "".join(token["hands"].split())
                combos, weight = named_combos(word), brackets[-1][0] if brackets else 1.0
                if number:
                    _check_share_apart(tokens[number - 1], token)
                weights[combos] = weight = weight if token["weight"] is None else _colon_weight(token)
                if readings := connector_readings(word):
                    combos = named_combos(readings[1])
                climbing[combos], setters[combos] = weight, number
            elif token["bracket"] is None:
                raise PokerError("not a hand or a weight. Weights look like AKs:0.5 or [50]AKs[/50].")
            elif not token["closing"]:
                brackets.append((_bracket_weight(token["bracket"]), token))
            elif not brackets:
                raise PokerError("this closes a weight that was never opened. Open it first, as in [50]AKs[/50].")
            else:
                weight, opening = brackets.pop()
                if token["bracket"].strip() and _bracket_weight(token["bracket"]) != weight:
                    raise PokerError(f"this closes {quoted(opening[0])}. Give both the same number.")
    if brackets:
        opening = brackets[-1][1]
        raise PokerError(f"{_place(opening)}: never closed. End its hands with [/{opening['bracket']}].")
    notes = []
    for number in np.unique(setters[weights != climbing]).tolist():
        if readings := connector_readings("".join(tokens[number]["hands"].split())):
            alone, run = readings
            notes.append(f"{alone}+ is {alone} alone, since only the kicker climbs. For the connectors, write {run}.")
    return Range(weights, tuple(dict.fromkeys(notes)))


def _check_share_apart(before: re.Match[str], token: re.Match[str]) -> None:
    """A percentage with only a space between it and a hand may be that hand's weight, or a top share of all hands."""
    if not before["hands"] or token.string[before.end() : token.start()].strip():
        return
    first, second = ("".join(each["hands"].split()) for each in (before, token))
    if second.endswith("%"):
        hands, share = first, second
    elif first.endswith("%") and token["weight"] is None and not (named_combos(second) & ~named_combos(first)).any():
        hands, share = second, first  # the share holds the hand already, so naming it too would add nothing
    else:
        return
    raise PokerError(
        f"this has two readings. For {hands} at a weight of {share}, write {hands}:{share}. "
        f"For {hands} and the top {share} of all hands, put a comma between them: {hands}, {share}."
    )


def _place(token: re.Match[str]) -> str:
    return f"{quoted(token[0])} at character {token.start() + 1}"


def _number(text: str) -> Decimal:
    if not _NUMBER.fullmatch(text):
        advice = "Write decimals with a point." if "," in text else "Write 0.4 or 40%."
        raise PokerError(f"{quoted(text)} is not a weight. {advice}")
    return Decimal(text)


def _percent(text: str) -> float:
    number = _number(text.strip().removesuffix("%").strip())
    if number > 100:
        raise PokerError("a weight is at most 100%.")
    return float(number / 100)


def _bracket_weight(text: str) -> float:
    with errors_at("brackets hold a percentage, as in [37.5]TT[/37.5]"):
        return _percent(text)


def _colon_weight(token: re.Match[str]) -> float:
    hands, text = token["hands"], token["weight"]
    if text.endswith("%"):
        return _percent(text)
    number = _number(text)
    if text == "0" and (decimals := _DECIMALS.match(token.string, token.end())):
        raise PokerError(
            f"'0,{decimals[1]}' may be a decimal comma. Write {hands}:0.{decimals[1]} for a weight, "
            "or put a space after the comma if the next word is a hand."
        )
    if number > 1:
        meant = f" Did you mean {hands}:{text}% ({hands}:{number / 100})?" if number <= 100 else ""
        raise PokerError(f"a weight runs from 0 to 1.{meant}")
    return float(number)


def _is_weight_list(words: list[str]) -> bool:
    """Bare numbers are PioSOLVER's weights, unless they all read as hands, like `99 88 76`."""
    return (
        len(words) > 13
        and sum(bool(_NUMBER.fullmatch(word)) for word in words) > 0.9 * len(words)
        and sum(bool(re.fullmatch("([2-9]|10){2}", word)) for word in words) < 0.5 * len(words)
    )


def _weight_list(words: list[str]) -> Doubles:
    if len(words) != COMBO_COUNT:
        raise PokerError(f"a list of weights has 1,326 numbers, and this one has {len(words):,}. Copy it again, whole.")
    for place, word in enumerate(words, 1):
        if not _NUMBER.fullmatch(word) or float(word) > 1:
            raise PokerError(f"{quoted(word)}, number {place} of 1,326: a weight runs from 0 to 1.")
    return np.array([float(word) for word in words])
