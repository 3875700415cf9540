"""The strength of five to seven cards: 1 (7-5-4-3-2) to 7,462 (a royal flush), by table look-up.

A card's key counts its rank in base 5 and its suit in base 16, so a hand's key is the sum of its cards' keys.
The low seven and the high six ranks are counted apart, and one look-up for each gives a perfect hash of the ranks.
It is plain numpy, so that reading a solution needs no compiled kernel. Only large batches go to one.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Bools, Ints
from pokertui.core.cards import COMBO_CARDS

HIGH_SHIFT, SUIT_SHIFT = 17, 32
LOW_MASK, HIGH_MASK = (1 << HIGH_SHIFT) - 1, 0x3FFF
FIVE_OF_A_SUIT, SUIT_FLAGS = 0x3333, 0x8888  # adding the first carries a count of five into the second
MIN_HANDS_FOR_KERNEL = 50_000  # for fewer, loading the kernel takes longer than it saves
_RANK, _SUIT = np.divmod(np.arange(52), 4)
_KEYS = np.where(_RANK < 7, 5**_RANK, 5 ** np.maximum(_RANK - 7, 0) << HIGH_SHIFT) + (1 << SUIT_SHIFT + 4 * _SUIT)
_BITS = 1 << 13 * _SUIT + _RANK
_MASKS = np.arange(1 << 13)  # every set of ranks

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
_CLASS_ENDS = np.cumsum([1277, 2860, 858, 858, 10, 1277, 156, 156, 10])  # the highest strength in each class


class Tables(NamedTuple):
    keys: Array  # [card]
    bits: Array  # [card]: one bit, with thirteen to a suit
    low: Array  # [key of the low ranks] -> where its block starts in `plain`
    high: Array  # [key of the high ranks] -> place in that block
    plain: Array  # [hash] -> strength, ignoring suits
    flush: Array  # [ranks of the flush suit] -> strength


def evaluate(hands: Array) -> Array:
    """The [...] strengths of [..., 5 to 7] distinct cards. The higher strength wins.

    >>> from pokertui.core.cards import parse_cards
    >>> evaluate(np.array([parse_cards("7s 5h 4d 3c 2s"), parse_cards("As Ks Qs Js Ts")])).tolist()
    [1, 7462]
    """
    flat = hands.reshape(-1, hands.shape[-1])
    strengths = np.empty(len(flat), np.int16)
    if len(flat) >= MIN_HANDS_FOR_KERNEL and flat.shape[1] == 7:
        from pokertui.core.compiler.native import Call

        if (cards := np.ascontiguousarray(flat, np.int8).view(np.uint8)).max() >= 52:
            raise IndexError("a card is a number from 0 to 51")
        Call("pokertui.core.evaluator.kernel:rank_sevens", _tables(), cards, strengths)()
        return strengths.reshape(hands.shape[:-1])
    for start in range(0, len(flat), 1 << 14):  # blocks that stay in the cache
        block = flat[start : start + (1 << 14)]
        keys = _KEYS.take(block[:, 0])
        for column in block.T[1:]:
            keys += _KEYS.take(column)
        found, flushes = _look_up(keys)
        found[flushes] = _flush_strength(_BITS[block[flushes]].sum(axis=1))
        strengths[start : start + len(block)] = found
    return strengths.reshape(hands.shape[:-1])


def showdown_strengths(boards: Ints, combos: Ints) -> Array:
    """[board, 5 cards], [combo] -> [board, combo] strengths; 0 where the board blocks the combo."""
    board_bits, hole_bits = _BITS[boards].sum(axis=1), _BITS[COMBO_CARDS[combos]].sum(axis=1)
    live = board_bits[:, None] & hole_bits == 0
    strengths, flushes = _look_up((_KEYS[boards].sum(axis=1)[:, None] + _KEYS[COMBO_CARDS[combos]].sum(axis=1)) * live)
    board, combo = flushes.nonzero()
    strengths[board, combo] = _flush_strength(board_bits[board] | hole_bits[combo])
    return strengths


def hand_class(strengths: Array) -> Ints:
    """The class of each strength, from HIGH_CARD (0) to STRAIGHT_FLUSH (8)."""
    return np.searchsorted(_CLASS_ENDS, strengths).astype(np.int64)


def _look_up(keys: Ints) -> tuple[Array, Bools]:
    """Strengths that ignore suits, and which hands hold a flush. Seven cards with a flush make nothing better."""
    tables = _tables()
    hashed = tables.low.take(keys & LOW_MASK) + tables.high.take(keys >> HIGH_SHIFT & HIGH_MASK)
    return tables.plain.take(hashed), (keys >> SUIT_SHIFT) + FIVE_OF_A_SUIT & SUIT_FLAGS != 0


def _flush_strength(bits: Ints) -> Array:
    best: Array = np.maximum.reduce([_tables().flush.take(bits >> 13 * suit & 0x1FFF) for suit in range(4)])
    return best


@cache
def _tables() -> Tables:
    low_keys, low_sizes, low_sets = _rank_counts(7)
    high_keys, high_sizes, high_sets = _rank_counts(6)
    room = np.searchsorted(high_sizes, 7 - low_sizes, side="right")  # the high halves that fit beside each low half
    low, high = np.zeros(5**7, np.int32), np.zeros(5**6, np.int32)
    low[low_keys], high[high_keys] = np.cumsum(room) - room, np.arange(len(high_keys))

    lows = np.repeat(np.arange(len(room)), room)
    highs = np.arange(len(lows)) - low[low_keys[lows]]
    plain = _plain_scores(low_sets[:, lows] | high_sets[:, highs] << 7) * (low_sizes[lows] + high_sizes[highs] >= 5)
    straight = best_straight(_MASKS)
    flush = np.where(straight, _score(STRAIGHT_FLUSH, straight), _score(FLUSH, _top(_MASKS, 5)))
    flush *= np.bitwise_count(_MASKS) >= 5
    strengths = np.unique(np.concatenate([plain, flush]), return_inverse=True)[1].astype(np.int16)
    return Tables(_KEYS, _BITS, low, high, strengths[: len(plain)], strengths[len(plain) :])


def _rank_counts(ranks: int) -> tuple[Ints, Ints, Ints]:
    """Every way to hold up to seven cards of this many ranks, fewest cards first.

    Gives each way's key, its number of cards, and [4, way] the sets of ranks held at least 1, 2, 3 and 4 times.
    """
    sizes = np.zeros(1, np.int64)
    for _ in range(ranks):
        sizes = (np.arange(5)[:, None] + sizes).ravel()
    keys = np.flatnonzero(sizes <= 7)
    keys = keys[np.argsort(sizes[keys], kind="stable")]
    counts = keys[:, None] // 5 ** np.arange(ranks) % 5
    return keys, sizes[keys], (counts > np.arange(4)[:, None, None]) @ (1 << np.arange(ranks))


def _plain_scores(rank_sets: Ints) -> Ints:
    """Numbers that order hands with no flush."""
    held, paired, tripled, quads = rank_sets
    trips, pairs, straight = _top(tripled, 1), _top(paired, 2), best_straight(held)
    ladder = [
        (quads > 0, _score(QUADS, quads, _top(held & ~quads, 1))),
        ((trips > 0) & (paired != trips), _score(FULL_HOUSE, trips, _top(paired & ~trips, 1))),
        (straight > 0, _score(STRAIGHT, straight)),
        (trips > 0, _score(TRIPS, trips, _top(held & ~trips, 2))),
        (np.bitwise_count(pairs) == 2, _score(TWO_PAIR, pairs, _top(held & ~pairs, 1))),
        (pairs > 0, _score(PAIR, pairs, _top(held & ~pairs, 3))),
    ]
    return np.select([fits for fits, _ in ladder], [score for _, score in ladder], _score(HIGH_CARD, _top(held, 5)))


def _score(category: int, main: Ints, kickers: Ints | int = 0) -> Ints:
    return category << 26 | main << 13 | kickers


def _top(ranks: Ints, count: int) -> Ints:
    """The highest `count` of each set of ranks."""
    return _top_table(count).take(ranks)


@cache
def _top_table(count: int) -> Ints:
    kept = _MASKS
    for _ in range(13 - count):
        kept = np.where(np.bitwise_count(kept) > count, kept & kept - 1, kept)
    return kept


def best_straight(ranks: Ints) -> Ints:
    """For each 13-bit set of ranks, its best straight as one bit (a higher bit for a higher straight), or 0."""
    run = ranks << 1 | ranks >> 12  # the ace also plays low
    return _top(run & run >> 1 & run >> 2 & run >> 3 & run >> 4, 1)
