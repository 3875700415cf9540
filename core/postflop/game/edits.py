"""The parts of a tree that are set node by node, instead of by the lists of sizes."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Ints
from pokertui.core.postflop.game.sizes import Size

Totals = tuple[int, ...]  # a line with no cards: the cents that the player has put in since the root, after each action
UNMARKED = 0  # the mark of a node that has no edited node at or below it


class Edit(NamedTuple):
    """A change to one node, on every runout. Its sizes are replaced first, then actions removed, then sizes added."""

    words: tuple[str, ...]  # its line, with `*` for each card
    sizes: tuple[Size, ...] | None = None
    remove: tuple[str, ...] = ()
    add: tuple[Size, ...] = ()
    totals: Totals = ()  # its line again, once it has been applied


class Offer(NamedTuple):
    """A node's actions. Facing a bet, there is always a fold as well."""

    can_match: bool  # the opponent's total, by a check or a call
    wagers: tuple[
        tuple[int, int], ...
    ]  # ascending: each one's total, and its sizes as `betting.asked_sizes` reads them


@dataclass
class EditedNodes:
    """Each edited node, and each node above one, has a number: its mark."""

    marks: dict[Totals, int] = field(default_factory=dict)
    offers: dict[int, Offer] = field(default_factory=dict)  # by mark
    sizes: list[tuple[Size, ...]] = field(default_factory=list)  # that edits have asked for
    _next_marks: dict[tuple[int, int], int] = field(default_factory=dict)  # by mark and the action's total

    def put(self, line: Totals, offer: Offer) -> None:
        self.offers[self._mark(line)] = offer

    def _mark(self, line: Totals) -> int:
        if line not in self.marks:
            above = self._mark(line[:-1]) if line else UNMARKED
            self.marks[line] = len(self.marks) + 1
            if line:
                self._next_marks[above, line[-1]] = self.marks[line]
        return self.marks[line]

    def marks_after(self, marks: Ints, totals: Ints) -> Ints:
        """Of the nodes that follow these, once the player has put in these totals."""
        after, marked = np.full(len(marks), UNMARKED), np.flatnonzero(marks != UNMARKED)
        steps = zip(marks[marked].tolist(), totals[marked].tolist(), strict=True)
        after[marked] = [self._next_marks.get(step, UNMARKED) for step in steps]
        return after

    def asking(self, sizes: tuple[Size, ...]) -> int:
        """The number that stands for these sizes in an offer. It is negative, unlike those of the spot's own lists."""
        self.sizes.append(sizes)
        return -len(self.sizes)
