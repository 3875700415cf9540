"""The betting tree as flat arrays. Nodes are numbered breadth first, so that siblings are neighbours."""

import random
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pokertui.core.arrays import Bools, Doubles, Ints
from pokertui.core.errors import Option, PokerError, errors_at
from pokertui.core.preflop.game.betting import FOLD, NOBODY, RAISE, UNIT, Betting
from pokertui.core.preflop.game.lines import chosen, label_of, words_of
from pokertui.core.preflop.game.overrides import NO_OVERRIDES, Overrides, overrides_of
from pokertui.core.preflop.game.spot import PreflopSpot

MAX_DECISIONS = 60_000
_PROBES = 200


@dataclass(frozen=True)
class Tree:
    """A node is a decision or an ending. The root is 0. Any other also stands for the action that leads to it."""

    names: tuple[str, ...]  # [seat]
    ante: float
    parent: Ints  # [node]: 0 at the root
    actor: Ints  # [node]: NOBODY at an ending
    verb: Ints  # [node]: of the action that leads here
    put: Doubles  # [node, seat]: big blinds, with the seat's own ante

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def child_count(self) -> Ints:
        return np.bincount(self.parent[1:], minlength=len(self))

    @cached_property
    def first_child(self) -> Ints:
        return np.cumsum(self.child_count) - self.child_count + 1

    @cached_property
    def decisions(self) -> Ints:
        return np.flatnonzero(self.actor != NOBODY)

    @cached_property
    def endings(self) -> Ints:
        return np.flatnonzero(self.actor == NOBODY)

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes at each depth below the root."""
        found, start, stop = [], 1, 1 + int(self.child_count[0])
        while start < stop:
            found.append(slice(start, stop))
            start, stop = stop, stop + int(self.child_count[start:stop].sum())
        return found

    @cached_property
    def mover(self) -> Ints:
        """[node]: the seat whose action leads here."""
        return np.append(NOBODY, self.actor[self.parent[1:]])

    @cached_property
    def latest(self) -> Ints:
        """[node, seat]: the node of the seat's latest action, or the root if it has taken none."""
        latest = np.zeros(self.put.shape, np.int64)
        for level in self.levels:
            latest[level], nodes = latest[self.parent[level]], np.arange(level.start, level.stop)
            latest[nodes, self.mover[level]] = nodes
        return latest

    @cached_property
    def live(self) -> Bools:
        """[node, seat]: it has not folded."""
        live: Bools = (self.latest == 0) | (self.verb[self.latest] != FOLD)
        return live

    @cached_property
    def raises(self) -> Ints:
        """[node]: how many there have been."""
        raises = (self.verb >= RAISE).astype(np.int64)
        for level in self.levels:
            raises[level] += raises[self.parent[level]]
        return raises

    @cached_property
    def raiser(self) -> Ints:
        """[node]: the last seat to raise, or NOBODY."""
        raiser = np.where(self.verb >= RAISE, self.mover, NOBODY)
        for level in self.levels:
            raiser[level] = np.where(raiser[level] == NOBODY, raiser[self.parent[level]], raiser[level])
        return raiser

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.child_count[node])

    def path(self, node: int) -> list[int]:
        """The actions from the root to here."""
        found = []
        while node:
            found.append(node)
            node = int(self.parent[node])
        return found[::-1]

    def total(self, node: int) -> float:
        """The bet of the seat whose action leads here, in big blinds."""
        return round(max(float(self.put[node, self.mover[node]]) - self.ante, 0), 4)

    def label(self, node: int) -> str:
        return label_of(int(self.verb[node]), self.total(node))

    def labels(self, node: int) -> list[str]:
        """Of the actions at a node."""
        return [self.label(child) for child in self.children(node)]

    def line(self, node: int) -> str:
        return ",".join(map(self.label, self.path(node)))

    def child(self, node: int, word: str) -> int:
        """Where an action in its plain spelling leads."""
        return int(self.first_child[node]) + chosen(word, self.labels(node), self.names[self.actor[node]])

    def find(self, line: str) -> int:
        node = 0
        for at, word in enumerate(words_of(line)):
            with errors_at(f"step {at + 1}"):
                node = self.child(node, word)
        return node

    def nearest(self, line: str) -> int:
        """As much of a line as this tree has, with the nearest size for each raise."""
        node = 0
        for word in words_of(line):
            raises = [each for each in self.children(node) if self.verb[each] == RAISE]
            if word.startswith("raise:") and raises:
                word = self.label(min(raises, key=lambda each: abs(self.total(each) - float(word[6:]))))
            try:
                node = self.child(node, word)
            except PokerError:
                break
        return node

    def past_forced(self, node: int) -> int:
        """The first node from here on that is an ending, or a decision with a choice."""
        while self.child_count[node] == 1:
            node = int(self.first_child[node])
        return node


def build_tree(spot: PreflopSpot) -> Tree:
    """Refuses a tree of more than MAX_DECISIONS, and sizes for a node that the tree does not have."""
    betting = Betting(spot)
    if betting.start().actor == NOBODY:
        raise PokerError("the blinds take every chip that can be won, so nobody has a choice. Give deeper stacks.")
    top = overrides_of(spot, betting)
    if (estimate := _estimated_decisions(betting, top)) > 2 * MAX_DECISIONS:
        raise _too_large(f"about {float(f'{estimate:.1g}'):,.0f}")
    states, overrides, parents, verbs, decisions = [betting.start()], [top], [0], [FOLD], 0
    for node, state in enumerate(states):
        if state.actor != NOBODY:
            if (decisions := decisions + 1) > MAX_DECISIONS:
                raise _too_large(f"over {MAX_DECISIONS:,}")
            for action in betting.actions(state, overrides[node].own):
                states.append(betting.after(state, action))
                overrides.append(overrides[node].after.get(action, NO_OVERRIDES))
                parents.append(node)
                verbs.append(action.verb)
    actors, put = np.array([state.actor for state in states]), np.array([state.put for state in states]) / UNIT
    return Tree(spot.table.names, betting.ante / UNIT, np.array(parents), actors, np.array(verbs), put)


def _estimated_decisions(betting: Betting, top: Overrides) -> float:
    """Knuth's estimate, from random lines: each decision on one stands for all that it was chosen from."""
    chance, total = random.Random(0), 0
    for _ in range(_PROBES):
        state, here, width = betting.start(), top, 1
        while state.actor != NOBODY:
            action = chance.choice(actions := betting.actions(state, here.own))
            total, width = total + width, width * len(actions)
            state, here = betting.after(state, action), here.after.get(action, NO_OVERRIDES)
    return total / _PROBES


def _too_large(count: str) -> PokerError:
    return PokerError(
        f"it has {count} decisions, and the limit is {MAX_DECISIONS:,}. Lower max_players, let fewer seats limp or "
        "call cold, or give fewer sizes. Each of these cuts it several times over.",
        place=Option("tree", "The tree"),
    )
