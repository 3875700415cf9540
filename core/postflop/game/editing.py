"""Applying a list of lines, and edits to single nodes, to a spot."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.betting import asked_sizes, wagers_of
from pokertui.core.postflop.game.edits import Edit, Offer, Totals
from pokertui.core.postflop.game.lines import find_action
from pokertui.core.postflop.game.locks import ANY_CARD
from pokertui.core.postflop.game.sizes import MAX_SIZES, Size, format_sizes
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.game.totals import listed_nodes
from pokertui.core.postflop.game.walking import Node, Walk

MAX_EDITS = 20_000


class Editing:
    """A spot whose tree is being edited. Each edit meets the tree that the earlier ones have left."""

    def __init__(self, spot: Spot, lines: tuple[Totals, ...] = ()) -> None:
        """It begins from the spot's sizes, or from these lines. The spot's own edits and locks are left behind."""
        self._spot = replace(spot, lines=lines, edits=(), edited=listed_nodes(lines), locks=())
        self._root, self._edits = Node.root(self._spot), list[Edit]()

    @property
    def base(self) -> Spot:
        """For its board and stakes. It does not list the edits."""
        return self._spot

    @property
    def spot(self) -> Spot:
        return replace(self._spot, edits=tuple(self._edits))

    def walk(self, words: Iterable[str]) -> Walk:
        walk = Walk(self._root, list(words))
        if any(card != ANY_CARD for card in walk.cards):
            raise PokerError("every runout has the same betting, so an edit cannot name a card. Write * in its place.")
        return walk

    def apply(self, edit: Edit) -> None:
        walk = self.walk(edit.words)
        node, removed = walk.node, []
        if edit.sizes is not None:
            node.change_to(Offer(node.offer.can_match, self._wagers(node, edit.sizes)))
        if edit.remove:
            actions = [find_action(node.actions, word, self._spot.player_names[node.player]) for word in edit.remove]
            if any(action.verb == "fold" for action in actions):
                raise PokerError("a fold cannot be removed. To stop a player from folding, lock the node.")
            gone, removed = {node.total_of(action) for action in actions}, [action.label for action in actions]
            kept = tuple(wager for wager in node.offer.wagers if wager[0] not in gone)
            node.change_to(Offer(node.offer.can_match and node.theirs not in gone, kept))
        if edit.add:
            self._add(node, edit.add)
        if not node.actions:
            raise PokerError("this leaves the player with no action. Keep the check or a bet.")
        if [action.verb for action in node.actions] == ["fold"]:
            raise PokerError("this leaves only a fold. Keep the call or a raise, or lock the node to fold.")
        self._edits.append(Edit(tuple(walk.words), edit.sizes, tuple(dict.fromkeys(removed)), edit.add, node.totals))

    def _add(self, node: Node, sizes: tuple[Size, ...]) -> None:
        offer, wagers = node.offer, self._wagers(node, sizes)
        there = {node.total_of(action): action.label for action in node.actions}
        for total, asked in wagers:
            if total in there:
                written = format_sizes(asked_sizes(self._spot, asked))
                raise PokerError(f"{written} comes to {there[total]}, which is there already.")
        if not wagers:
            raise PokerError(f"{format_sizes(sizes)} is not offered here, since the all-in is larger than that.")
        if len(offer.wagers) + len(wagers) > MAX_SIZES:
            raise PokerError(f"this makes more than the {MAX_SIZES} sizes allowed at one node.")
        node.change_to(Offer(offer.can_match, tuple(sorted(offer.wagers + wagers))))

    def _wagers(self, node: Node, sizes: tuple[Size, ...]) -> tuple[tuple[int, int], ...]:
        if not sizes:
            return ()
        if node.theirs == self._spot.stack:
            raise PokerError("the player faces an all-in here, and can only fold or call.")
        if node.theirs == node.state.mine[0] and (multiple := next((each for each in sizes if each.unit == "x"), None)):
            raise PokerError(f"{multiple} is a multiple of the bet, so it sizes raises only. Write a percentage.")
        _, totals, bits = wagers_of(self._spot, node.street, node.state, np.zeros(1, np.int64), sizes)
        return tuple(
            (total, self._spot.edited.asking(tuple(size for bit, size in enumerate(sizes) if mask >> bit & 1)))
            for total, mask in zip(totals.tolist(), bits.tolist(), strict=True)
        )


def with_edits(spot: Spot, lines: tuple[Totals, ...], edits: Iterable[Edit]) -> Spot:
    """The spot with these in place of its own, and with no locks."""
    editing = Editing(spot, lines)
    for edit in edits:
        editing.apply(edit)
    return editing.spot


def further_edited(spot: Spot, edits: Iterable[Edit]) -> Spot:
    """The spot with these edits after its own. A lock goes with its node, and one on a changed node is refused."""
    editing, locks = Editing(spot, spot.lines), []
    for edit in (*spot.edits, *edits):
        editing.apply(edit)
    for lock in spot.locks:
        before = Walk(Node.root(spot), lock.words)
        if not (after := _same_line(before, Node.root(editing.spot))):
            continue
        if [each.total for each in before.actions] != [each.total for each in after.actions]:
            raise PokerError(f"the node at {lock.line or 'the root'} is locked. Remove its lock before you change it.")
        locks.append(replace(lock, words=tuple(after.words), path=tuple(after.path)))
    return replace(editing.spot, locks=tuple(locks))


def _same_line(walk: Walk, root: Node) -> Walk | None:
    """The same amounts and cards in another tree, if it has them."""
    node, totals, words = root, iter(walk.node.totals), list[str]()
    for word, step in zip(walk.words, walk.path, strict=True):
        if step is None:
            node, words = node.dealing(), [*words, word]
            continue
        total = next(totals)
        if not (action := next((each for each in node.actions if node.total_of(each) == total), None)):
            return None
        node, words = node.playing(action), [*words, action.label]
    return Walk(root, words)
