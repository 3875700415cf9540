"""The tags and groups of the rangetools report. They overlap, and describe the best five cards, whoever's they are."""

import numpy as np

from pokertui.core.arrays import Bools, Ints
from pokertui.core.cards import Cards
from pokertui.core.categories.holdings import Holdings, straights_to_come
from pokertui.core.categories.ladder import STRONG
from pokertui.core.evaluator import strengths as hand

_STRAIGHT_DRAWS = ("oesd", "doublegut", "gutshot")
_DRAWS = ("flush_draw", *_STRAIGHT_DRAWS)
UNIONS = {
    "full_house_plus": ("straight_flush", "quads", "full_house"),
    "draws": ("combo_draw", *_DRAWS, *(f"{draw}_on_board" for draw in _DRAWS)),
    "pair_plus_draw": tuple(f"pair_plus_{draw}" for draw in _DRAWS),
    "overcards": ("over_cards", "one_over_card"),
    "premium": ("premium_pocket", "premium_overs"),
}
_PAIRS = (
    "over_pair",
    "top_pair",
    "pocket_pair",
    "premium_pocket",
    "high_pair",
    "mid_pair",
    "low_pair",
    "pair_on_board",
)
GROUP_OF = {tag: group for group, tags in UNIONS.items() for tag in tags} | dict.fromkeys(_PAIRS, "pair")
_HEADINGS = (
    "full_house_plus",
    "flush",
    "straight",
    "trips",
    "two_pair",
    "pair",
    "ace_high",
    "overcards",
    "premium",
    "draws",
    "pair_plus_draw",
)


def _tags_under(heading: str) -> tuple[str, ...]:
    if heading == "pair":
        return _PAIRS
    return tuple(tag for tag in UNIONS.get(heading, ()) if GROUP_OF[tag] == heading)


TAGS = tuple(name for heading in _HEADINGS for name in (heading, *_tags_under(heading)))


def tags_on(board: Cards) -> dict[str, Bools]:
    """For each tag and group, a [combo] mask of the live combos that have it. A group comes before its tags."""
    held = Holdings(np.array([board]))
    high, low, top, pair = held.high, held.low, held.top, held.made == hand.PAIR
    own, unpaired = pair & (held.most_alike == 1), held.made == hand.HIGH_CARD
    rank = np.where(held.pocket | (held.with_high > 0), high, low)  # of the pair, where it is the hand's own
    tags = {name: held.made == made for name, made in STRONG.items()} | {
        "trips": held.made == hand.TRIPS,
        "two_pair": held.made == hand.TWO_PAIR,
        "pair": pair,
        "pair_on_board": pair & ~own,
        "pocket_pair": own & held.pocket,
        "premium_pocket": own & held.pocket & (high >= 10),
        "over_pair": own & (rank > top),
        "top_pair": own & (rank == top),
        "low_pair": own & (rank <= 4),
        "mid_pair": own & (rank > 4) & (rank < 8),
        "high_pair": own & (rank >= 8),
        "ace_high": unpaired & (high == 12),
        "over_cards": unpaired & (low > top),
        "one_over_card": unpaired & (high > top) & (low <= top),
        "premium_overs": unpaired & (low >= 10),
    }
    drawing = (held.made < hand.STRAIGHT) & (len(board) < 5)
    board_draws = _draws(held.board_mask[0], held.board_suits)
    for draw, has in _draws(held.masks[0, held.pair_of], held.own_suits + held.board_suits).items():
        tags[draw], tags[f"{draw}_on_board"] = has & drawing, board_draws[draw] & drawing
        tags[f"pair_plus_{draw}"] = tags[draw] & pair
    tags["combo_draw"] = tags["flush_draw"] & (tags["oesd"] | tags["doublegut"] | tags["gutshot"])
    tags = {name: (mask & held.live)[0] for name, mask in tags.items()}
    tags |= {group: np.logical_or.reduce([tags[tag] for tag in members]) for group, members in UNIONS.items()}
    return {name: tags[name] for name in TAGS}


def _draws(masks: Ints, suits: Ints) -> dict[str, Bools]:
    """Which hands have each draw, from their [hand] sets of ranks and [hand, suit] counts of cards."""
    outs = (straights_to_come(masks) > 0).sum(axis=1)
    open_ended = masks & masks >> 1 & masks >> 2 & masks >> 3 & 0x1FF > 0  # from 2345 to TJQK
    return {
        "flush_draw": suits.max(axis=1) == 4,
        "oesd": open_ended,
        "doublegut": (outs > 1) & ~open_ended,
        "gutshot": outs == 1,
    }
