"""How often a range makes each category, counted exactly over every flop or over those of some textures."""

from collections import defaultdict
from functools import cache, lru_cache

import numpy as np

from pokertui.core.arrays import Array, Doubles, ratio
from pokertui.core.cards import COMBO_COUNT, Cards, unblocked
from pokertui.core.categories.filters import HandFilter, Term
from pokertui.core.categories.ladder import FINE_DRAWS, FINE_RUNGS, Classes, classify
from pokertui.core.equity.exact import showdown
from pokertui.core.errors import PokerError
from pokertui.core.ranges import Range
from pokertui.core.reports.textures import fits, textures_text
from pokertui.core.suits import ALL_RENAMINGS, Renaming, flop_classes, renamed, renamed_combos

_SHAPE = len(FINE_RUNGS) + 1, len(FINE_DRAWS) + 1, COMBO_COUNT  # with room for blocked combos
# It stands for all flops as the classes of one board do for that board: [rung, draw, combo].
EVERY_CLASS = Classes(np.arange(len(FINE_RUNGS))[:, None, None], np.arange(len(FINE_DRAWS))[None, :, None])


class FlopHits:
    """A hand is dealt by its weight, and then any flop that misses it and the dead cards and has the textures."""

    def __init__(self, hands: Range, textures: tuple[str, ...] = (), dead: Cards = ()) -> None:
        self._counts, self.flops = _flop_counts(textures, dead)
        self._weights = hands.weights * unblocked(dead)
        self._by_combo = self._counts.sum(axis=(0, 1))
        self._total = float(self._by_combo @ self._weights)
        if not self._total:
            kind = f" that is {textures_text(textures)}" if textures else ""
            raise PokerError(f"no hand of the range can be dealt with a flop{kind}.")

    def share(self, kept: Doubles) -> float:
        """How often the hand is kept, by weights in the shape of `EVERY_CLASS`."""
        return float((self._counts * kept).sum(axis=(0, 1)) @ self._weights) / self._total

    def shares(self, names: tuple[str, ...], kept: HandFilter | None = None) -> dict[str, float]:
        """How often the hand is in each category, and is kept by the filter."""
        counts = self._counts * kept.weights(EVERY_CLASS) if kept else self._counts
        by_class = (counts @ self._weights)[:, :, None] / self._total
        return {name: float((by_class * EVERY_CLASS.within(name)).sum()) for name in names}

    def chances(self, chosen: HandFilter | Term) -> Doubles:
        """[combo]: how often each is among the chosen hands."""
        kept = (chosen if isinstance(chosen, HandFilter) else HandFilter((chosen,))).weights(EVERY_CLASS)
        return np.nan_to_num(ratio((self._counts * kept).sum(axis=(0, 1)), self._by_combo))


@cache
def _places() -> Array:
    """[distinct flop, combo]: where each counts in a flat table of `_SHAPE`."""
    rungs, draws = classify(np.array(list(flop_classes())))
    places: Array = (rungs.astype(np.int32) * _SHAPE[1] + draws) * COMBO_COUNT + np.arange(COMBO_COUNT, dtype=np.int32)
    return places


@lru_cache(4)
def _flop_counts(textures: tuple[str, ...], dead: Cards) -> tuple[Doubles, int]:
    """[rung, draw, combo]: on how many flops the combo makes that. It also gives the number of flops.

    Every flop is a distinct one with its suits renamed, and renaming changes no category and no texture.
    """
    flops = np.array(list(flop_classes()))
    sizes = np.array([size * fits(flop, textures) for flop, size in flop_classes().items()])
    by_dead: dict[frozenset[int], list[Renaming]] = defaultdict(list)
    for renaming in ALL_RENAMINGS:
        by_dead[frozenset(renamed(dead, renaming))].append(renaming)
    counts, total = np.zeros(_SHAPE), 0
    for gone, renamings in by_dead.items():
        weights = sizes * ~np.isin(flops, list(gone)).any(axis=1)
        found = np.zeros(counts.size)
        for size in np.unique(weights[weights > 0]):
            found += size * np.bincount(_places()[weights == size].ravel(), minlength=counts.size)
        for renaming in renamings:
            counts += found.reshape(_SHAPE)[:, :, renamed_combos(renaming)]
            total += int(weights.sum())
    return counts[:-1, :-1] / len(ALL_RENAMINGS), total // len(ALL_RENAMINGS)


def preflop_equity(hands: Range, other: Range, dead: Cards = ()) -> float | None:
    """Exact. None with dead cards, which the table of matchups knows nothing of."""
    return None if dead else showdown(hands, other, ()).equity[0]
