"""Lines such as `fold,fold,raise:2.5,call`: what each action is called, and which one a word means."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pokertui.core.errors import PokerError, quoted
from pokertui.core.preflop.game.betting import CALL, FOLD, RAISE

_SPELLINGS = {
    **dict.fromkeys(("f", "fold", "folds"), "fold"),
    **dict.fromkeys(("c", "x", "call", "calls", "check", "checks", "limp", "limps"), "call"),
    **dict.fromkeys(("a", "ai", "allin", "jam", "shove", "push"), "allin"),
}
_RAISE = re.compile(r"(?:r|raises?|opens?|bet|[345]bet|squeeze)(?:to)?[:=]?(\d{1,7}(?:\.\d*)?)?(?:bb)?")
_MAX_LINE = 2000  # characters


def raise_label(total: float) -> str:
    return f"raise:{total:.4f}".rstrip("0").rstrip(".")


def label_of(verb: int, total: float) -> str:
    """`total` is the seat's bet, in big blinds."""
    return raise_label(total) if verb == RAISE else "fold" if verb == FOLD else "call" if verb == CALL else "allin"


@lru_cache(1024)
def plain_word(word: str) -> str:
    """An action in its one spelling. A raise may leave out its size.

    >>> [plain_word(word) for word in ("Limp", "All-in", "raise 2.50", "r")]
    ['call', 'allin', 'raise:2.5', 'raise']
    """
    tidy = re.sub(r"[\s_-]", "", word.lower())
    if tidy in _SPELLINGS:
        return _SPELLINGS[tidy]
    if match := _RAISE.fullmatch(tidy):
        return raise_label(float(match[1])) if match[1] else "raise"
    raise PokerError(f"{quoted(word)} is not an action. Write fold, call, raise:2.5 or allin.")


def words_of(line: str) -> list[str]:
    """Its steps, which commas, semicolons or spaces divide."""
    if len(line) > _MAX_LINE:
        raise PokerError("it is longer than any hand can be.")
    if comma := re.search(r"(?i)\d+,\d+(?!\d|-?bet)", line):
        raise PokerError(f"{quoted(comma[0])} holds a decimal comma. Write {comma[0].replace(',', '.')}.")
    joined = re.sub(r"(?i)\s+(?=to\b|in\b|bb\b|[:.]|\d(?!-?bet))", "", line)
    return [plain_word(word) for word in re.findall(r"[^\s,;>›]+", joined) if word.lower() != "root"]


def is_raised(line: str) -> bool:
    return "raise" in line or "allin" in line


def chosen(word: str, labels: Sequence[str], seat: str) -> int:
    """The place among a seat's actions of a word in its plain spelling."""
    if word in labels:
        return labels.index(word)
    if word == "allin" and labels[-1:] == ["call"]:  # a call of every chip
        return len(labels) - 1
    raises = [at for at, label in enumerate(labels) if label.startswith("raise")]
    if word == "raise" and len(raises) == 1:
        return raises[0]
    if word.startswith("raise:"):
        for at in raises:
            if abs(float(labels[at][6:]) - float(word[6:])) < 0.0051:  # as it is shown, to two decimals
                return at
    if not labels:
        raise PokerError(f"the round is over before {quoted(word)}. End the line before that step.")
    raise PokerError(f"{seat} cannot {quoted(word)} here. Choose from: {', '.join(labels)}.")
