"""Cards, boards and the 1,326 combos.

A card is 4 * rank + suit, from 2c = 0 to As = 51. The combo of cards high > low is high * (high - 1) / 2 + low.
"""

import re
from collections.abc import Iterable

import numpy as np

from pokertui.core.arrays import Bools, Ints
from pokertui.core.errors import PokerError, quoted

RANKS = "23456789TJQKA"
SUITS = "cdhs"
COMBO_COUNT = 1326

Cards = tuple[int, ...]

COMBO_CARDS: Ints = np.column_stack(np.tril_indices(52, -1))  # [combo, (high, low)]
COMBO_OF: Ints = np.full((52, 52), -1)  # [card, card]
COMBO_OF[COMBO_CARDS[:, 0], COMBO_CARDS[:, 1]] = COMBO_OF[COMBO_CARDS[:, 1], COMBO_CARDS[:, 0]] = np.arange(COMBO_COUNT)
HOLDS: Bools = (np.arange(52)[:, None, None] == COMBO_CARDS).any(axis=2)  # [card, combo]

_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_CARD = re.compile(f"([{RANKS.lower()}])([{SUITS}])")


def plain_spelling(text: str) -> str:
    """Card text in lower case, with letters for suit symbols and `t` for `10`."""
    return text.translate(_SUIT_SYMBOLS).lower().replace("10", "t")


def card_name(card: int) -> str:
    return RANKS[card >> 2] + SUITS[card & 3]


def card_names(cards: Iterable[int], separator: str = " ") -> str:
    return separator.join(card_name(card) for card in cards)


def combo_name(combo: int) -> str:
    """Such as AhKh, with the higher card first."""
    return card_names(COMBO_CARDS[combo].tolist(), "")


def parse_cards(text: str) -> Cards:
    """Distinct cards, however they are separated or spelled."""
    cards: list[int] = []
    for word in re.findall(r"[^\s,;\[\]/|-]+", plain_spelling(text)):
        for at in range(0, len(word), 2):
            match = _CARD.fullmatch(word[at : at + 2])
            if not match:
                raise PokerError(
                    f"{quoted(word[at : at + 2].capitalize())} (card {len(cards) + 1} of {quoted(text)}) is not a "
                    "card. Write a rank (2-9, T, J, Q, K, A), then a suit (c, d, h, s), as in Qs."
                )
            card = 4 * RANKS.index(match[1].upper()) + SUITS.index(match[2])
            if card in cards:
                raise PokerError(f"{card_name(card)} appears twice in {quoted(text)}. Change one of them.")
            cards.append(card)
    return tuple(cards)


def parse_board(text: str) -> Cards:
    cards = parse_cards(text)
    if not 3 <= len(cards) <= 5:
        raise PokerError(f"a board has 3 to 5 cards, and {quoted(text)} has {len(cards)}. Write it like 'Qs Jh 2h'.")
    return cards


def parse_combo(text: str) -> int:
    """The combo's number, of the 1,326."""
    cards = parse_cards(text)
    if len(cards) != 2:
        raise PokerError(f"a combo is two cards, and {quoted(text)} has {len(cards)}. Write it like AhKh.")
    return int(COMBO_OF[cards])


def unblocked(cards: Iterable[int]) -> Bools:
    """[combo]: holds none of these cards."""
    blocked: Bools = np.logical_or.reduce(HOLDS[list(cards)], axis=0)
    return ~blocked


def disjoint(first: Ints, second: Ints) -> Bools:
    """[first, second]: the two combos share no card."""
    held = HOLDS[:, second]
    shared: Bools = held[COMBO_CARDS[first, 0]] | held[COMBO_CARDS[first, 1]]
    return ~shared
