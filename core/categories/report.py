"""How much of a range falls in each category."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.cards import COMBO_COUNT, Cards
from pokertui.core.categories.ladder import DRAWS, EVERY_CATEGORY, PARENT_OF, RUNGS, categories_on
from pokertui.core.categories.names import known_name
from pokertui.core.categories.tags import GROUP_OF, tags_on
from pokertui.core.ranges import Range


@dataclass(frozen=True)
class Hit:
    """The part of a range that is in one category. Shares are from 0 to 1."""

    hands: Range
    combos: float  # counted by weight
    share: float  # of the range
    group: str | None
    share_of_group: float  # of the range's hands in that group, or of the whole range if there is no group


def ladder_hits(live: Range, board: Cards, *, fine: bool = False) -> dict[str, Hit]:
    """The part of the range in each rung (group `ladder`) and each draw (group `draws`), by name.

    With `fine`, the finer categories are there too. The group of one is the category that it divides, if any.
    """
    masks = categories_on(board, EVERY_CATEGORY) if fine else categories_on(board)
    groups = {"ladder": live.weights > 0, "draws": hands_in(DRAWS, board)} | masks
    return _hits(live, masks, dict.fromkeys(RUNGS, "ladder") | dict.fromkeys(DRAWS, "draws") | PARENT_OF, groups)


def tag_hits(live: Range, board: Cards) -> dict[str, Hit]:
    """The part of the range that has each tag, by name. Tags overlap, so their shares can sum to more than 1."""
    masks = tags_on(board)
    return _hits(live, masks, GROUP_OF, masks)


def hands_in(names: Iterable[str], board: Cards) -> Bools:
    """[combo]: True for the combos that are in any of the named rungs or draws."""
    masks = categories_on(board, EVERY_CATEGORY)
    found: Bools = np.logical_or.reduce([np.zeros(COMBO_COUNT, bool), *(masks[name] for name in names)])
    return found


def category_names(text: str) -> frozenset[str]:
    """The rungs and draws in a comma-separated list, in their standard spelling. An unknown name is an error.

    >>> sorted(category_names("Top pair, flush-draw"))
    ['flush_draw', 'top_pair']
    """
    return frozenset(known_name(word, EVERY_CATEGORY, "a rung or a draw") for word in text.split(",") if word.strip())


def _hits(live: Range, masks: dict[str, Bools], group_of: dict[str, str], groups: dict[str, Bools]) -> dict[str, Hit]:
    total, hits = float(live.weights.sum()), {}
    for name, mask in masks.items():
        combos, group = float(live.weights[mask].sum()), group_of.get(name)
        whole = float(live.weights[groups[group]].sum()) if group else total
        hits[name] = Hit(Range(live.weights * mask), combos, combos / (total or 1), group, combos / (whole or 1))
    return hits
