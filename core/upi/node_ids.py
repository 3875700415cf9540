"""Nodes as the protocol names and describes them, such as `r:0:c:b100:c:8h:b250`."""

from collections.abc import Iterator
from typing import NamedTuple

from pokertui.core.cards import card_name, card_names
from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.postflop.game.lines import Action, Line, actions_at, find_card
from pokertui.core.postflop.game.spot import PLAYER_NAMES, Spot
from pokertui.core.postflop.game.tree import CHANCE, DECISION, FOLD, Street, Tree, round_after
from pokertui.core.units import chips_text

ABOVE_ROOT, ROOT = "r", "r:0"


class Child(NamedTuple):
    word: str
    line: Line


class NodeIds:
    def __init__(self, spot: Spot, tree: Tree) -> None:
        self._spot, self._tree = spot, tree

    def _street(self, line: Line) -> Street:
        return self._tree[len(self._spot.board + line.end.dealt)]

    def actions(self, line: Line) -> list[Action]:
        """In our own order, which is the reverse of the protocol's."""
        return actions_at(self._spot, self._street(line), line.end.node)

    def children(self, line: Line) -> list[Child]:
        street, board = self._street(line), self._spot.board + line.end.dealt
        if street.kind[line.end.node] == CHANCE:
            return [Child(card_name(card), line.dealing(card, self._tree)) for card in range(52) if card not in board]
        return [Child(_word(street, action.node), line.playing(action)) for action in reversed(self.actions(line))]

    def line(self, node_id: str) -> Line:
        """`r` stands for the first decision too."""
        if node_id != ABOVE_ROOT and node_id.split(":")[:2] != ROOT.split(":"):
            raise PokerError(f"{quoted(node_id)} is not a node. One begins with r:0, as in r:0:c:b100.")
        line = Line()
        with errors_at(f"node {quoted(node_id)}"):
            for word in node_id.split(":")[2:]:
                if self._street(line).kind[line.end.node] == CHANCE:
                    line = line.dealing(find_card(word, self._spot.board + line.end.dealt), self._tree)
                elif word in (children := dict(self.children(line))):
                    line = children[word]
                else:
                    raise PokerError(f"there is no {quoted(word)}. Legal: {' '.join(children) or 'nothing'}.")
        return line

    def description(self, node_id: str, line: Line, flags: list[str]) -> list[str]:
        street, node = self._street(line), line.end.node
        board = self._spot.board + line.end.dealt
        kind, count = "END_NODE", int(street.child_count[node])
        if node_id == ABOVE_ROOT:
            kind, count = "ROOT", 1
        elif street.kind[node] == DECISION:
            kind = f"{PLAYER_NAMES[street.player[node]]}_DEC"
        elif street.kind[node] == CHANCE:
            kind, count = "SPLIT_NODE", 52 - len(board)
        pot = " ".join(map(chips_text, [*street.invested[node].tolist(), self._spot.pot]))
        return [node_id, kind, card_names(board), pot, f"{count} children", " ".join(["flags:", *flags])]

    def all_lines(self) -> Iterator[str]:
        """With no cards, so that a street's end and the next street's start are one line."""
        yield ABOVE_ROOT
        yield from self._lines_below(len(self._spot.board), 0, ROOT)

    def _lines_below(self, number: int, node: int, node_id: str) -> Iterator[str]:
        yield node_id
        while self._tree[number].kind[node] == CHANCE:
            number, node = number + 1, round_after(self._tree, number, node)
        for child in reversed(self._tree[number].children(node)):
            yield from self._lines_below(number, child, f"{node_id}:{_word(self._tree[number], child)}")


def _word(street: Street, child: int) -> str:
    """Of the action that leads to this node."""
    before = street.parent[child]
    total = int(street.invested[child, street.player[before]])
    return (
        "f" if street.kind[child] == FOLD else f"b{chips_text(total)}" if total > street.invested[before].max() else "c"
    )
