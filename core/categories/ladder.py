"""What a combo adds to the board: its made hand and its draw.

The ladder is the list of made hands from best to worst, and a rung is one of them, such as top pair. Each combo is on
exactly one rung, and has one draw at most. Some rungs and draws divide into finer ones.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Bools, Ints
from pokertui.core.cards import COMBO_CARDS, COMBO_COUNT, Cards
from pokertui.core.categories.holdings import Holdings, straights_to_come
from pokertui.core.evaluator import strengths as hand

RUNGS = (
    *("straight_flush", "quads", "full_house", "flush", "straight", "set", "trips", "two_pair", "overpair"),
    *("top_pair", "underpair", "second_pair", "weak_pair", "ace_high", "nothing", "plays_the_board"),
)
DRAWS = ("combo_draw", "flush_draw", "open_ended", "gutshot", "backdoor_flush_draw")
CATEGORIES = (*RUNGS, *DRAWS)
FINER = {
    "top_pair": ("top_pair_top_kicker", "top_pair_good_kicker", "top_pair_weak_kicker"),
    "weak_pair": ("third_pair", "lower_pair", "small_pocket_pair"),
    "nothing": ("two_overcards", "king_high", "air"),
    "combo_draw": ("nut_combo_draw", "other_combo_draw"),
    "flush_draw": ("nut_flush_draw", "other_flush_draw"),
    "backdoor_flush_draw": ("double_backdoor", "backdoor_flush_only"),
}
PARENT_OF = {part: name for name, parts in FINER.items() for part in parts}
_UNDER_THE_DRAWS = ("backdoor_straight_draw", "no_draw")
# Every live combo is in exactly one of each of these two. Stored reports number them, so their order is fixed.
FINE_RUNGS = tuple(part for name in RUNGS for part in FINER.get(name, (name,)))
FINE_DRAWS = tuple(part for name in (*DRAWS, *_UNDER_THE_DRAWS) for part in FINER.get(name, (name,)))
# Each category, followed by its finer ones.
EVERY_RUNG = tuple(each for name in RUNGS for each in (name, *FINER.get(name, ())))
EVERY_DRAW = tuple(each for name in (*DRAWS, *_UNDER_THE_DRAWS) for each in (name, *FINER.get(name, ())))
EVERY_CATEGORY = (*EVERY_RUNG, *EVERY_DRAW)
STRONG = dict(zip(RUNGS, (hand.STRAIGHT_FLUSH, hand.QUADS, hand.FULL_HOUSE, hand.FLUSH, hand.STRAIGHT), strict=False))

_GOOD_KICKERS = 3  # that come next after the best
_STRAIGHTS = np.array([0b1000000001111, *(0b11111 << low for low in range(9))])  # as sets of ranks
_BOARDS_AT_ONCE = 100  # so that the arrays stay in the cache


class Classes(NamedTuple):
    """Places in FINE_RUNGS and FINE_DRAWS, with the combo as the last axis. A blocked combo's are past the end."""

    rung: Array
    draw: Array

    def within(self, name: str) -> Bools:
        """Which are in this category, be it fine or not."""
        names, places = (FINE_RUNGS, self.rung) if name in EVERY_RUNG else (FINE_DRAWS, self.draw)
        parts = FINER.get(name, (name,))
        found: Bools = (places >= names.index(parts[0])) & (places <= names.index(parts[-1]))
        return found


def classify(boards: Ints) -> Classes:
    """[board, card] -> [board, combo]."""
    rungs, draws = np.empty((2, len(boards), COMBO_COUNT), np.uint8)
    for start in range(0, len(boards), _BOARDS_AT_ONCE):
        held = Holdings(boards[part := slice(start, start + _BOARDS_AT_ONCE)])
        rungs[part] = _first_matches(held, _rungs(held), FINE_RUNGS)
        draws[part] = _first_matches(held, _draws(held), FINE_DRAWS)
    return Classes(rungs, draws)


@lru_cache(64)
def classes_on(board: Cards) -> Classes:
    """[combo]."""
    rungs, draws = classify(np.array([board]))
    return Classes(rungs[0], draws[0])


@lru_cache(64)
def categories_on(board: Cards, names: tuple[str, ...] = CATEGORIES) -> dict[str, Bools]:
    """For each category, a read-only [combo] mask of the combos in it. Blocked combos are in none."""
    found = {name: classes_on(board).within(name) for name in names}
    for mask in found.values():
        mask.flags.writeable = False
    return found


def _first_matches(held: Holdings, rules: dict[str, Bools], names: tuple[str, ...]) -> Array:
    """The place among the names of the first rule that each live combo matches."""
    left, places = held.live.copy(), ~held.live * np.uint8(len(names))
    for name, fits in rules.items():
        taken = left & fits
        places += taken * np.uint8(names.index(name))
        left ^= taken
    return places


def _rungs(held: Holdings) -> dict[str, Bools]:
    high, low, pocket, top, second = held.high, held.low, held.pocket, held.top, held.second
    board_strength = hand.evaluate(held.boards)[:, None] if held.street == 5 else 0
    quads_on_board = (held.most_alike == 4) & (held.made == hand.QUADS)
    highest_pair = np.where(held.on_board > 1, np.arange(13, dtype=np.int8), -1).max(axis=1, keepdims=True)
    top_pair, is_free = (high == top) | (low == top), held.on_board == 0
    above = is_free[:, ::-1].cumsum(axis=1, dtype=np.int8)[:, ::-1] - is_free  # [board, rank]: higher ranks not on it
    better_kickers = np.where(high == top, above[:, low], above[:, high])
    return {
        "plays_the_board": (held.made >= hand.STRAIGHT) & (held.strength == board_strength),
        **{name: (held.made == made) & ~quads_on_board for name, made in STRONG.items()},
        "set": pocket & (held.with_high > 0),
        "trips": (held.with_high == 2) | (held.with_low == 2),
        "two_pair": (held.with_high > 0) & (held.with_low > 0) & (low > highest_pair),
        "overpair": pocket & (high > top),
        "top_pair_top_kicker": top_pair & (better_kickers == 0),
        "top_pair_good_kicker": top_pair & (better_kickers <= _GOOD_KICKERS),
        "top_pair_weak_kicker": top_pair,
        "underpair": pocket & (high > second) & (second >= 0),
        "second_pair": (high == second) | (low == second),
        "small_pocket_pair": pocket,
        "third_pair": (high == held.third) | (low == held.third),
        "lower_pair": (held.with_high > 0) | (held.with_low > 0),
        "ace_high": high == 12,
        "two_overcards": low > top,
        "king_high": high == 11,
        "air": held.live,
    }


def _draws(held: Holdings) -> dict[str, Bools]:
    """A rank is an out if it makes a better straight than it would give the board alone."""
    if held.street == 5:
        return {"no_draw": held.live}
    drawing = held.made < hand.STRAIGHT
    outs = (straights_to_come(held.masks) > straights_to_come(held.board_mask)).sum(axis=-1, dtype=np.int8)
    outs = outs[:, held.pair_of] * drawing
    with_hand, alone = (np.bitwise_count(each[..., None] & _STRAIGHTS) for each in (held.masks, held.board_mask))
    three_straight = ((with_hand == 3) & (with_hand > alone)).any(axis=-1)[:, held.pair_of] & drawing
    three_straight &= held.street == 3

    is_dealt = (held.boards[:, :, None] == np.arange(52)).any(axis=1).reshape(-1, 13, 4)
    nut_cards = np.where(is_dealt, 0, np.arange(52, dtype=np.int8).reshape(13, 4)).max(axis=1)  # [board, suit]
    four_flush, three_flush, to_the_nuts = np.zeros((3, *drawing.shape), bool)
    for card in COMBO_CARDS.T:
        suited = (held.board_suits[:, card & 3] + held.own_suits[np.arange(COMBO_COUNT), card & 3]) * drawing
        four_flush |= suited == 4
        three_flush |= (suited == 3) & (held.street == 3)
        to_the_nuts |= (suited == 4) & (nut_cards[:, card & 3] == card.astype(np.int8))
    return {
        "nut_combo_draw": to_the_nuts & (outs > 0),
        "other_combo_draw": four_flush & (outs > 0),
        "nut_flush_draw": to_the_nuts,
        "other_flush_draw": four_flush,
        "open_ended": outs > 1,
        "gutshot": outs == 1,
        "double_backdoor": three_flush & three_straight,
        "backdoor_flush_only": three_flush,
        "backdoor_straight_draw": three_straight,
        "no_draw": held.live,
    }
