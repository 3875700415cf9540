"""The equity of any number of ranges, from dealt hands."""

from collections.abc import Sequence

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.cards import COMBO_CARDS, Cards
from pokertui.core.equity.exact import NO_DEAL
from pokertui.core.errors import PokerError
from pokertui.core.evaluator.strengths import evaluate
from pokertui.core.ranges import Range

_BATCH = 1 << 17
_TRIES_PER_DEAL = 100  # before giving up on ranges that block each other
_MIN_DEALS = 100  # with fewer, the standard error is itself unreliable
_BITS = (1 << COMBO_CARDS).sum(axis=1)


def sample_shares(
    ranges: Sequence[Range], board: Cards, dead: Cards, deals: int, seed: int
) -> tuple[Doubles, Doubles, int]:
    """[player] equities from 0 to 1, their [player] standard errors, and the number of deals that they come from.

    That is fewer than `deals` if the ranges often block each other. A deal in which two hands share a card is thrown
    away whole, because dealing again to one player would favour the others.
    """
    random, weights = np.random.default_rng(seed), [each.without(board + dead).weights for each in ranges]
    sums, dealt = np.zeros((2, len(ranges))), 0
    for _ in range(max(_TRIES_PER_DEAL * deals // _BATCH, _TRIES_PER_DEAL)):
        hands, taken = np.zeros((_BATCH, 0), np.int64), np.full(_BATCH, sum(1 << card for card in board + dead))
        for each in weights:
            held = np.flatnonzero(each)
            combos = random.choice(held, len(taken), p=each[held] / each.sum())
            fits = taken & _BITS[combos] == 0
            hands, taken = np.column_stack([hands[fits], combos[fits]]), (taken | _BITS[combos])[fits]
        shares = _shares(hands[: deals - dealt], taken[: deals - dealt], board, random)
        sums += shares.sum(axis=0), np.square(shares).sum(axis=0)
        if (dealt := dealt + len(shares)) == deals:
            break
    if dealt < min(_MIN_DEALS, deals):
        raise PokerError(NO_DEAL.replace("cannot all", "can hardly ever all"))
    mean, square = sums / dealt
    return mean, np.sqrt((square - mean**2).clip(0) / max(dealt - 1, 1)), dealt


def _shares(hands: Ints, taken: Ints, board: Cards, random: np.random.Generator) -> Doubles:
    """[deal, player]: the share of the pot won on one random runout. `taken` is [deal], a bit for each used card."""
    cards = np.empty((*hands.shape, 7), np.int8)
    cards[:, :, :2], cards[:, :, 2 : 2 + len(board)] = COMBO_CARDS[hands], board
    for place in range(2 + len(board), 7):
        card = random.integers(52, size=len(hands))
        while len(again := np.flatnonzero(taken >> card & 1)):
            card[again] = random.integers(52, size=len(again))
        cards[:, :, place], taken = card[:, None], taken | 1 << card
    strengths = evaluate(cards)
    wins = strengths == strengths.max(axis=1, keepdims=True)
    shares: Doubles = wins / wins.sum(axis=1, keepdims=True)
    return shares
