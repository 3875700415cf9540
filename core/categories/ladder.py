"""What a combo adds to the board: its made hand and its draw.

The ladder is the list of made hands from best to worst, and a rung is one of them, such as top pair. Each combo is on
exactly one rung, and has one draw at most.
"""

from functools import lru_cache

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.cards import Cards
from pokertui.core.categories.holdings import Holdings, straights_to_come
from pokertui.core.evaluator import strengths as hand

RUNGS = (
    *("straight_flush", "quads", "full_house", "flush", "straight", "set", "trips", "two_pair", "overpair"),
    *("top_pair", "underpair", "second_pair", "weak_pair", "ace_high", "nothing", "plays_the_board"),
)
DRAWS = ("combo_draw", "flush_draw", "open_ended", "gutshot", "backdoor_flush_draw")
CATEGORIES = (*RUNGS, *DRAWS)
STRONG = dict(zip(RUNGS, (hand.STRAIGHT_FLUSH, hand.QUADS, hand.FULL_HOUSE, hand.FLUSH, hand.STRAIGHT), strict=False))


@lru_cache(64)
def categories_on(board: Cards) -> dict[str, Bools]:
    """For each rung and then each draw, a read-only [combo] mask of the combos in it. Blocked combos are in none."""
    held = Holdings(board)
    found = _first_matches(held, _rungs(held)) | _first_matches(held, _draws(held))
    return {name: found[name] for name in CATEGORIES}


def _first_matches(held: Holdings, rules: dict[str, Bools]) -> dict[str, Bools]:
    """The same masks without overlap: each live combo stays only in the first that it matches."""
    left, found = held.live, {}
    for name, fits in rules.items():
        found[name], left = left & fits, left & ~fits
        found[name].flags.writeable = False
    return found


def _rungs(held: Holdings) -> dict[str, Bools]:
    high, low, pocket, on_board = held.high, held.low, held.pocket, held.on_board
    top, second = [*held.board_ranks, -1][:2]
    board_strength = hand.evaluate(np.array([held.board]))[0] if len(held.board) == 5 else 0
    quads_on_board = (on_board.max() == 4) & (held.made == hand.QUADS)
    highest_pair = max((rank for rank in held.board_ranks if on_board[rank] > 1), default=-1)
    return {
        "plays_the_board": (held.made >= hand.STRAIGHT) & (held.strength == board_strength),
        **{name: (held.made == made) & ~quads_on_board for name, made in STRONG.items()},
        "set": pocket & (on_board[high] > 0),
        "trips": (on_board[high] == 2) | (on_board[low] == 2),
        "two_pair": (on_board[high] > 0) & (on_board[low] > 0) & (low > highest_pair),
        "overpair": pocket & (high > top),
        "top_pair": (high == top) | (low == top),
        "underpair": pocket & (high > second) & (second >= 0),
        "second_pair": (high == second) | (low == second),
        "weak_pair": pocket | (on_board[high] > 0) | (on_board[low] > 0),
        "ace_high": high == 12,
        "nothing": held.live,
    }


def _draws(held: Holdings) -> dict[str, Bools]:
    """A rank is an out if it makes a better straight than it would give the board alone."""
    drawing = (held.made < hand.STRAIGHT) & (len(held.board) < 5)
    outs = (straights_to_come(held.mask) > straights_to_come(held.board_mask)).sum(axis=1) * drawing
    suited = ((held.own_suits + held.board_suits) * (held.own_suits > 0)).max(axis=1) * drawing
    return {
        "combo_draw": (suited == 4) & (outs > 0),
        "flush_draw": suited == 4,
        "open_ended": outs > 1,
        "gutshot": outs == 1,
        "backdoor_flush_draw": (suited == 3) & (len(held.board) == 3),
    }
