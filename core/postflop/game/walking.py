"""The betting tree one node at a time, straight from the rules. It follows a line in a tree too large to build."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from pokertui.core.cards import card_name
from pokertui.core.errors import PokerError, quoted
from pokertui.core.postflop.game.betting import Decisions, Expansion, expand, first_decision, opening
from pokertui.core.postflop.game.edits import UNMARKED, Offer, Totals
from pokertui.core.postflop.game.lines import (
    HAND_OVER,
    Action,
    errors_at_step,
    find_action,
    find_card,
    name_actions,
)
from pokertui.core.postflop.game.locks import ANY_CARD
from pokertui.core.postflop.game.spot import RIVER, Spot


class Node:
    """A decision, or with no `depth`, the end of a street. Its `state` is then that of the next street's opening."""

    def __init__(self, spot: Spot, street: int, depth: int | None, state: Decisions, totals: Totals) -> None:
        self.spot, self.street, self.state, self.totals = spot, street, state, totals
        self._depth = None if depth == 0 and state.mine[0] == spot.stack else depth
        self._children: dict[int | None, Node] = {}  # by the action's total, or None for the next card

    @classmethod
    def root(cls, spot: Spot) -> "Node":
        return cls(spot, len(spot.board), 0, first_decision(spot), ())

    @property
    def player(self) -> int:
        return (self._depth or 0) % 2

    @cached_property
    def _expansion(self) -> Expansion:
        mark = np.array([self.spot.edited.marks.get(self.totals, UNMARKED)])
        return expand(self.spot, self.street, self._depth or 0, self.state._replace(mark=mark))

    @property
    def offer(self) -> Offer:
        after, theirs = self._expansion, int(self.state.theirs[0])
        following = list(zip(after.following.theirs.tolist(), after.asked.tolist(), strict=True))
        wagers = tuple(each for each in following if each[0] > theirs)
        return Offer(bool(after.closes[0]) or len(wagers) < len(following), wagers)

    @cached_property
    def actions(self) -> list[Action]:
        """None between streets, or once the hand is over."""
        if self._depth is None:
            return []
        return name_actions(self.spot, int(self.state.base[0]), int(self.state.mine[0]), self.theirs, self.offer)

    @property
    def theirs(self) -> int:
        """The cents that the opponent has put in since the root."""
        return int(self.state.theirs[0])

    def total_of(self, action: Action) -> int:
        return int(self.state.base[0]) + action.total

    def change_to(self, offer: Offer) -> None:
        """Only for a spot that is still being made."""
        self.spot.edited.put(self.totals, offer)
        for stale in ("_expansion", "actions"):
            vars(self).pop(stale, None)

    def playing(self, action: Action) -> "Node":
        if (total := self.total_of(action)) not in self._children:
            after, totals = self._expansion, (*self.totals, total)
            if action.verb == "fold":
                child = Node(self.spot, RIVER, None, self.state, totals)
            elif total == self.theirs and after.closes[0]:
                child = Node(self.spot, self.street, None, opening(self.state.theirs, *after.passed_on), totals)
            else:
                state = after.following.pick(after.following.theirs == total)
                child = Node(self.spot, self.street, (self._depth or 0) + 1, state, totals)
            self._children[total] = child
        return self._children[total]

    def dealing(self) -> "Node":
        if None not in self._children:
            self._children[None] = Node(self.spot, self.street + 1, 0, self.state, self.totals)
        return self._children[None]


class Walk:
    """A line followed to a decision. `*` stands for any card."""

    def __init__(self, root: Node, words: Sequence[str]) -> None:
        self.node = root
        self.words: list[str] = []  # as `show` writes them
        self.path: list[int | None] = []  # each step's place among the actions there; None where a card is dealt
        self.cards: list[int] = []
        for word in words:
            with errors_at_step(self.words, word):
                self._act(word) if self.node.actions else self._deal(word)
        if not self.node.actions:
            raise PokerError(f"nobody acts after {quoted(','.join(words))}. End the line where the player is to act.")

    @property
    def actions(self) -> list[Action]:
        return self.node.actions

    @property
    def player(self) -> int:
        return self.node.player

    def _act(self, word: str) -> None:
        action = find_action(self.actions, word, self.node.spot.player_names[self.player])
        self.words.append(action.label)
        self.path.append(action.node)
        self.node = self.node.playing(action)

    def _deal(self, word: str) -> None:
        if self.node.street == RIVER:
            raise PokerError(HAND_OVER)
        self.cards.append(ANY_CARD if word == "*" else find_card(word, (*self.node.spot.board, *self.cards)))
        self.words.append(word if word == "*" else card_name(self.cards[-1]))
        self.path.append(None)
        self.node = self.node.dealing()
