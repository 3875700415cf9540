"""Every OOP combo against every IP combo: whether they can meet, and who wins on a board."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np

from pokertui.core.arrays import Floats
from pokertui.core.cards import Cards, disjoint
from pokertui.core.equity.edges import showdown_edge
from pokertui.core.postflop.game.spot import Spot


class Matchups:
    """Both matrices are [OOP combo, IP combo]."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self._recent: Callable[[Cards], Floats] = lru_cache(4)(self._work_out)

    @cached_property
    def apart(self) -> Floats:
        """1 where the two share no card."""
        return disjoint(*self._spot.combos).astype(np.float32)

    def edge(self, dealt: Cards) -> Floats:
        """OOP's chance of winning less that of losing, and 0 where the two cannot meet."""
        return self._recent(dealt) if dealt else self._first

    @cached_property
    def _first(self) -> Floats:
        """The first board has the most runouts by far, so it is never forgotten."""
        return self._work_out(())

    def _work_out(self, dealt: Cards) -> Floats:
        return showdown_edge(self._spot.board + dealt, *self._spot.combos) * self.apart
