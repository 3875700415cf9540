"""Node locks: mixes that some hands must play at a node, whatever the solver would prefer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.cards import Cards
from pokertui.core.suits import Renaming, renamed, renamed_combos

ANY_CARD = -1


@dataclass(frozen=True, eq=False)
class Lock:
    words: tuple[str, ...]  # its line, step by step, as `show` writes it
    path: tuple[int | None, ...]  # each step's place among the actions there; None where a card is dealt
    cards: Cards  # those dealt on the line; ANY_CARD stands for every runout
    player: int
    mixes: Doubles  # [action, combo of the 1,326], as written; all zero for a hand that is left free

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lock) and self.words == other.words and np.array_equal(self.mixes, other.mixes)

    @property
    def line(self) -> str:
        return ",".join(self.words)

    @property
    def hands(self) -> Bools:
        """[combo]: is locked."""
        locked: Bools = self.mixes.sum(axis=0) > 0
        return locked

    def applies_to(self, dealt: Cards) -> bool:
        """Whether these first cards of a runout agree with the line's."""
        return all(card in (ANY_CARD, other) for card, other in zip(self.cards, dealt, strict=False))

    def passes_through(self, words: Sequence[str]) -> bool:
        """Whether its line begins with these steps."""
        pairs = zip(self.words, words, strict=False)
        return len(self.words) >= len(words) and all(own in ("*", word) for own, word in pairs)

    def survives(self, renaming: Renaming) -> bool:
        named = tuple(card for card in self.cards if card != ANY_CARD)
        return renamed(named, renaming) == named and np.array_equal(self.mixes[:, renamed_combos(renaming)], self.mixes)


def locked_mixes(locks: Iterable[Lock], dealt: Cards) -> Doubles | None:
    """[action, combo] that one node's locks fix on this runout, summing to 1 or 0. The later lock wins."""
    mixes = None
    for lock in locks:
        if lock.applies_to(dealt):
            mixes = np.zeros_like(lock.mixes) if mixes is None else mixes
            mixes[:, lock.hands] = lock.mixes[:, lock.hands] / lock.mixes[:, lock.hands].sum(axis=0)
    return mixes
