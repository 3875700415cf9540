"""One parser for the range text of every common tool."""

import re
from decimal import Decimal

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import COMBO_COUNT
from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.ranges.tokens import named_combos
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

    weights, notes = np.zeros(COMBO_COUNT), list[str]()
    brackets: list[tuple[float, re.Match[str]]] = []
    for token in _TOKEN.finditer(text):
        with errors_at(_place(token)):
            if token["hands"]:
                if token["hands"].endswith("%") and re.search(r"[^\s,;\]] +$", text[: token.start()][-40:]):
                    notes.append(f"{_place(token)} is a top share of all hands. A weight needs a colon: AKs:50%.")
                combos = named_combos("".join(token["hands"].split()), notes.append)
                weights[combos] = brackets[-1][0] if brackets else 1.0
                if token["weight"] is not None:
                    weights[combos] = _colon_weight(token)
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
    return Range(weights, tuple(dict.fromkeys(notes)))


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
