"""Node locks: mixes that some hands must play at a node, or frequencies that they must keep between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.cards import COMBO_COUNT, Cards
from pokertui.core.categories.filters import HandFilter
from pokertui.core.categories.ladder import classes_on
from pokertui.core.suits import Renaming, renamed, renamed_combos

ANY_CARD = -1


class Quota(NamedTuple):
    """How often some actions are taken between them, over all the hands that arrive. The solver chooses the hands."""

    name: str  # an action's label, or a verb for all of its sizes
    actions: tuple[int, ...]
    share: float


@dataclass(frozen=True, eq=False)
class Lock:
    words: tuple[str, ...]  # its line, step by step, as `show` writes it
    path: tuple[int | None, ...]  # each step's place among the actions there; None where a card is dealt
    cards: Cards  # those dealt on the line; ANY_CARD stands for every runout
    player: int
    mixes: Doubles  # [action, combo of the 1,326], as written; all zero for a hand that is left free
    categories: HandFilter = field(default_factory=HandFilter)  # it holds only for hands in these, on each board
    overall: tuple[Quota, ...] = ()  # in place of mixes, which are then all zero
    among: Bools | None = None  # [combo]: the hands that those are counted over, if not all

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Lock)
            and (self.words, self.categories, self.overall) == (other.words, other.categories, other.overall)
            and np.array_equal(self.mixes, other.mixes)
            and np.array_equal(self.hands, other.hands)
        )

    @property
    def line(self) -> str:
        return ",".join(self.words)

    @property
    def hands(self) -> Bools:
        """[combo]: is locked, on a board where it is in the categories."""
        if self.overall:
            return np.ones(COMBO_COUNT, bool) if self.among is None else self.among
        locked: Bools = self.mixes.sum(axis=0) > 0
        return locked

    def hands_on(self, board: Cards) -> Bools:
        return self.hands & (self.categories.weights(classes_on(board)) > 0) if self.categories else self.hands

    def limited_to(self, held: Bools) -> "Lock":
        """For a range that has only these combos."""
        if self.categories and self.hands.all():  # it names no hands
            return self
        return replace(self, mixes=self.mixes * held, among=None if self.among is None else self.among & held)

    @property
    def part(self) -> object:
        """It is the same for two overall locks that count the same hands."""
        return self.categories, None if self.among is None else self.among.tobytes()

    @property
    def banned(self) -> set[int]:
        """The actions that its overall frequencies leave no room for."""
        taken = {action for quota in self.overall if quota.share for action in quota.actions}
        if sum(quota.share for quota in self.overall) > 1 - 1e-9:
            return set(range(len(self.mixes))) - taken
        return {action for quota in self.overall for action in quota.actions} - taken

    @property
    def steered(self) -> list[Quota]:
        """The overall frequencies that do not follow from the bans and from each other."""
        quotas = [quota for quota in self.overall if quota.share]
        return quotas[:-1] if sum(quota.share for quota in quotas) > 1 - 1e-9 else quotas

    def applies_to(self, dealt: Cards) -> bool:
        """Whether these first cards of a runout agree with the line's."""
        return all(card in (ANY_CARD, other) for card, other in zip(self.cards, dealt, strict=False))

    def passes_through(self, words: Sequence[str]) -> bool:
        """Whether its line begins with these steps."""
        pairs = zip(self.words, words, strict=False)
        return len(self.words) >= len(words) and all(own in ("*", word) for own, word in pairs)

    def survives(self, renaming: Renaming) -> bool:
        named = tuple(card for card in self.cards if card != ANY_CARD)
        by_combo = self.hands[None] if self.overall else self.mixes
        return renamed(named, renaming) == named and np.array_equal(by_combo[:, renamed_combos(renaming)], by_combo)


def locked_mixes(locks: Iterable[Lock], board: Cards, dealt: Cards) -> Doubles | None:
    """[action, combo] that one node's locks fix on a runout of this board, summing to 1 or 0. The later lock wins."""
    mixes = None
    for lock in locks:
        if lock.applies_to(dealt) and not lock.overall:
            mixes, hands = np.zeros_like(lock.mixes) if mixes is None else mixes, lock.hands_on(board + dealt)
            mixes[:, hands] = lock.mixes[:, hands] / lock.mixes[:, hands].sum(axis=0)
    return mixes


def overall_in_force(locks: Iterable[Lock], held: Bools) -> list[Lock]:
    """Of the locks that apply at one node of one board, in order: one overall lock for each part of the range.

    A later lock takes over the actions that it names, and the rest keep what room is left. One that fixes every combo
    that is `held` leaves no frequency to keep.
    """
    found: dict[object, Lock] = {}
    for lock in locks:
        if not lock.overall:
            found = found if lock.categories or not lock.hands[held].all() else {}
            continue
        quotas = list(lock.overall)
        for quota in found[lock.part].overall if lock.part in found else ():
            named = {action for each in quotas for action in each.actions}
            if named.isdisjoint(quota.actions) and len(named) + len(quota.actions) < len(lock.mixes):
                quotas.append(quota._replace(share=max(min(quota.share, 1 - sum(each.share for each in quotas)), 0)))
        found[lock.part] = replace(lock, overall=tuple(quotas)) if len(quotas) > len(lock.overall) else lock
    return list(found.values())
