"""The equity of any number of ranges, from dealt hands.

Where ranges seldom clash, a deal in which two hands share a card is thrown away whole. Where they often do, each player
is dealt from what is left of its range, and the deal is weighted by how much that was (importance sampling). Without
those weights, dealing in turn would favour the first player.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.cards import COMBO_CARDS, Cards
from pokertui.core.equity.exact import NO_DEAL
from pokertui.core.errors import PokerError
from pokertui.core.evaluator.strengths import evaluate
from pokertui.core.ranges import Range

_BATCH = 1 << 17
_TIGHT_BATCH = 1 << 13
_LEAST_FITTING = 0.1  # the share of deals without a clash, under which hands are dealt in turn
_TRIES_PER_DEAL = 4  # of deals in turn, which fail when a player has no hand left
_MIN_DEALS = 100  # with fewer, the standard error is itself unreliable
_MOST_SEARCHED = 1 << 22  # pairs of a combo and a set of cards, in looking for one deal that fits
_BITS = (1 << COMBO_CARDS).sum(axis=1)
_RARE = NO_DEAL.replace("cannot all", "can hardly ever all")


class _Deals(NamedTuple):
    hands: Ints  # [deal, player] combos
    taken: Ints  # [deal], a bit for each used card
    weights: Doubles  # [deal]


def sample_shares(
    ranges: Sequence[Range],
    board: Cards,
    dead: Cards,
    deals: int,
    seed: int,
    tell: Callable[[float], None] = lambda share: None,
) -> tuple[Doubles, Doubles, int]:
    """[player] equities from 0 to 1, their [player] standard errors, and the number of deals that they come from.

    That is fewer than `deals` only if most deals leave some player with no hand. `tell` hears the share that is done.
    """
    random, weights = np.random.default_rng(seed), [each.without(board + dead).weights for each in ranges]
    gone = sum(1 << card for card in board + dead)
    deal = partial(_at_once, weights, gone, random)
    batch, tries = deal(), deals
    if len(batch.taken) < _LEAST_FITTING * _BATCH:
        _check_possible(weights)
        deal, tries = partial(_in_turn, weights, gone, random), max(_TRIES_PER_DEAL * deals // _TIGHT_BATCH, 16)
        batch = deal()
    # Of each player's share x, with each deal's weight w: the sums of wx, w²x and w²x². Then those of w and w².
    sums, totals, dealt = np.zeros((3, len(ranges))), np.zeros(2), 0
    for tried in range(1, tries + 1):
        hands, taken, weight = _Deals._make(each[: deals - dealt] for each in batch)
        shares, square = _shares(hands, taken, board, random), np.square(weight)
        sums += weight @ shares, square @ shares, square @ np.square(shares)
        totals += weight.sum(), square.sum()
        if (dealt := dealt + len(shares)) == deals:
            break
        tell(max(dealt / deals, tried / tries))
        batch = deal()
    if not totals[1] or (dealt < deals and totals[0] ** 2 / totals[1] < _MIN_DEALS):
        raise PokerError(_RARE)
    mean = sums[0] / totals[0]
    spread = (sums[2] - 2 * mean * sums[1] + mean**2 * totals[1]).clip(0)
    return mean, np.sqrt(spread * dealt / max(dealt - 1, 1)) / totals[0], dealt


def _at_once(weights: list[Doubles], gone: int, random: np.random.Generator) -> _Deals:
    hands, taken = np.zeros((_BATCH, 0), np.int64), np.full(_BATCH, gone)
    for each in weights:
        held = np.flatnonzero(each)
        combos = random.choice(held, len(taken), p=each[held] / each.sum())
        fits = taken & _BITS[combos] == 0
        hands, taken = np.column_stack([hands[fits], combos[fits]]), (taken | _BITS[combos])[fits]
    return _Deals(hands, taken, np.ones(len(taken)))


def _in_turn(weights: list[Doubles], gone: int, random: np.random.Generator) -> _Deals:
    """The tightest range goes first. A hand is drawn a card at a time, from the cards that its range uses."""
    hands, weight = np.zeros((len(weights), _TIGHT_BATCH), np.int64), np.ones(_TIGHT_BATCH)
    taken = np.full(_TIGHT_BATCH, gone)
    for player in sorted(range(len(weights)), key=lambda at: np.count_nonzero(weights[at])):
        held = np.flatnonzero(weights[player])
        cards, places = np.unique(COMBO_CARDS[held], return_inverse=True)
        low, high = places.reshape(-1, 2).T
        pairs, combos = np.zeros((len(cards), len(cards))), np.zeros((len(cards), len(cards)), np.int64)
        pairs[low, high] = pairs[high, low] = weights[player][held] / weights[player].sum()
        combos[low, high] = combos[high, low] = held
        free = (~taken >> cards[:, None] & 1).astype(float)  # [card, deal]
        first, twice_left = _drawn(pairs @ free * free, random)
        second, _ = _drawn(pairs[:, first] * free, random)
        hands[player], weight = combos[first, second], weight * twice_left / 2
        taken = taken | _BITS[hands[player]]
    return _Deals(hands.T[weight > 0], taken[weight > 0], weight[weight > 0])


def _drawn(chances: Doubles, random: np.random.Generator) -> tuple[Ints, Doubles]:
    """From [card, deal] weights, which it overwrites: a card for each deal, and the sum of that deal's weights."""
    for at in range(1, len(chances)):
        chances[at] += chances[at - 1]
    return (chances[:-1] <= random.random(chances.shape[1]) * chances[-1]).sum(axis=0), chances[-1]


def _check_possible(weights: list[Doubles]) -> None:
    """Lists the sets of cards that the ranges can hold together, tightest first. It gives up if they grow many."""
    sets, cards = np.zeros(1, np.int64), 0
    held = sorted((_BITS[np.flatnonzero(each)] for each in weights), key=len)
    for count, bits in enumerate(held, 1):
        if (cards := cards | int(np.bitwise_or.reduce(bits))).bit_count() < 2 * count:
            raise PokerError(NO_DEAL)
    for bits in held:
        if len(sets) * len(bits) > _MOST_SEARCHED:
            return
        if not len(sets := np.unique((sets[:, None] | bits)[sets[:, None] & bits == 0])):
            raise PokerError(NO_DEAL)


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
