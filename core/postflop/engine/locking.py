"""A street's locks and profiles, laid out for the kernels."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from pokertui.core.arrays import Bools, Doubles, Floats, Ints
from pokertui.core.cards import unblocked
from pokertui.core.categories.ladder import Classes, classify
from pokertui.core.compiler.vectors import WIDTH, zeros
from pokertui.core.postflop.engine.boards import SlotLayout
from pokertui.core.postflop.engine.footprint import padded, stride_of
from pokertui.core.postflop.engine.kernels.tables import FREE, SLOTS, STATE_COLUMNS, Quotas
from pokertui.core.postflop.game.locks import ANY_CARD, Lock, overall_in_force
from pokertui.core.postflop.game.profiling import profile_locks
from pokertui.core.postflop.game.runouts import Runout
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.game.tree import Tree, locks_by_node

_MOST_REWARD = 4  # times all the chips in play. A frequency that needs more than this cannot be met


class StreetLocks:
    def __init__(
        self, spot: Spot, tree: Tree, street: int, runouts: list[Runout], layouts: Sequence[SlotLayout]
    ) -> None:
        self._spot, self._street, self._layouts = spot, tree[street], layouts
        self._dealt = np.array([runout.dealt for runout in runouts], np.int64)
        own, profiled = locks_by_node(spot, tree, street), profile_locks(spot, tree, street)
        # By node: each lock, and the boards on which it holds.
        self._held = {node: self._holding(own.get(node, []), profiled.get(node)) for node in sorted({*own, *profiled})}
        self.fixed = [
            node for node, held in self._held.items() if any(not each.overall or each.banned for each, _ in held)
        ]
        self.steered = [node for node, held in self._held.items() if any(each.steered for each, _ in held)]

    def _holding(self, locks: list[Lock], of_profile: Lock | None) -> list[tuple[Lock, Bools]]:
        """Boards on which the same locks apply are taken together."""
        if of_profile and not locks:
            return [(of_profile, np.ones(len(self._dealt), bool))]
        applies = [((self._dealt == lock.cards) | np.equal(lock.cards, ANY_CARD)).all(axis=1) for lock in locks]
        held = [(lock, boards) for lock, boards in zip(locks, applies, strict=True) if not lock.overall]
        if len(held) == len(locks) and not of_profile:
            return held
        patterns, pattern_of = np.unique(applies, axis=1, return_inverse=True)
        for at, pattern in enumerate(patterns.T):
            here = [lock for lock, is_here in zip(locks, pattern, strict=True) if is_here]
            named = [card for lock in here for card in lock.cards if card != ANY_CARD]
            live = (self._spot.weights[locks[0].player] > 0) & unblocked(named)
            in_force = overall_in_force([*filter(None, [of_profile]), *here], live)
            held += [(lock, pattern_of.ravel() == at) for lock in in_force]
        return held

    @cached_property
    def _classes(self) -> Classes:
        return classify(np.hstack([np.tile(self._spot.board, (len(self._dealt), 1)), self._dealt]))

    def _hands(self, lock: Lock) -> Bools:
        """[board, starting combo]: those that the lock is about."""
        combos = self._spot.combos[lock.player]
        hands = (self._layouts[lock.player].slot_of >= 0) & lock.hands[combos]
        found: Bools = hands & (lock.categories.weights(self._classes)[:, combos] > 0) if lock.categories else hands
        return found

    def mix_tables(self) -> tuple[Ints, Floats]:
        """A stage's `lock_starts` and `lock_mixes`, for the `fixed` nodes in order."""
        starts, blocks, size = np.full((len(self._dealt), len(self.fixed)), -1), [np.zeros(0, np.float32)], 0
        shared: dict[tuple[int, ...], int] = {}  # where the bans start that hold for every hand
        for column, node in enumerate(self.fixed):
            (lock, boards), *others = held = self._held[node]
            if others or not lock.overall or lock.categories or lock.among is not None:
                for board, rows in self._mixes_by_board(held).items():
                    blocks.append(_interleaved(rows))
                    starts[board, column], size = size, size + rows.size
                continue
            if (bans := (len(lock.mixes), *sorted(lock.banned))) not in shared:
                rows = np.full((len(lock.mixes), stride_of(self._spot)), FREE, np.float32)
                rows[list(lock.banned)] = 0
                blocks.append(_interleaved(rows))
                shared[bans], size = size, size + rows.size
            starts[boards, column] = shared[bans]
        return starts, np.concatenate(blocks)

    def _mixes_by_board(self, held: list[tuple[Lock, Bools]]) -> dict[int, Floats]:
        """[action, slot] for each board that has any. A fixed mix wins over a ban, and a later one over an earlier."""
        found: dict[int, Floats] = {}
        for lock, boards in sorted(held, key=lambda each: not each[0].overall):
            layout, hands, mixes = (
                self._layouts[lock.player],
                self._hands(lock),
                lock.mixes[:, self._spot.combos[lock.player]],
            )
            for board in np.flatnonzero(boards).tolist():
                width, slots = padded(layout.hands.sizes[board, SLOTS]), layout.slot_of[board, hands[board]]
                rows = found.setdefault(board, np.full((len(mixes), width), FREE, np.float32))
                if lock.overall:
                    rows[:, slots[~np.delete(rows[:, slots], list(lock.banned), axis=0).any(axis=0)]] = FREE
                    rows[np.ix_(np.array(list(lock.banned), np.int64), slots)] = 0
                else:
                    rows[:, slots] = mixes[:, hands[board]] / mixes[:, hands[board]].sum(axis=0)
        return found

    def quotas(self, player: int) -> tuple[Quotas, Ints]:
        """The player's, at the `steered` nodes in order. It also gives each one's lock, as 1 + its place or else 0."""
        spot, boards, layout = self._spot, len(self._dealt), self._layouts[player]
        nodes = [node for node in self.steered if self._street.player[node] == player]
        listed = [
            (at, *each, quota)
            for at, node in enumerate(nodes)
            for each in self._held[node]
            for quota in each[0].steered
        ]
        sets = {lock.part: lock for _, lock, _, _ in listed}
        actions = np.zeros((len(listed), self._street.child_count.max()), bool)
        shares, is_held = np.full((boards, len(listed)), FREE, np.float32), np.zeros((boards, len(nodes)), bool)
        for number, (at, _, there, quota) in enumerate(listed):
            actions[number, list(quota.actions)], shares[there, number], is_held[there, at] = True, quota.share, True
        widths = is_held * padded(layout.hands.sizes[:, SLOTS, None])
        pots = (spot.pot + self._street.invested[nodes].sum(axis=1)) / spot.pot
        most = np.full(len(nodes), _MOST_REWARD * (1 + 2 * spot.stack / spot.pot))
        tables = Quotas(
            firsts=np.searchsorted([each[0] for each in listed], np.arange(len(nodes) + 1)),
            pots=np.column_stack([pots, most]).astype(np.float32),
            actions=actions,
            hands=np.array([list(sets).index(lock.part) for _, lock, _, _ in listed], np.int64),
            counts=np.array([self._counts(lock) for lock in sets.values()], np.float32).reshape(
                -1, boards, stride_of(spot)
            ),
            shares=shares,
            met_starts=np.where(is_held, np.cumsum(widths).reshape(widths.shape) - widths, -1),
            met=zeros(int(widths.sum())),
            state=zeros(boards, len(listed), STATE_COLUMNS),
            measured=zeros(boards, len(listed), 2),
        )
        places = {id(lock.mixes): at for at, lock in enumerate(spot.locks, 1)}  # a merged lock has those of its last
        return tables, np.array([places.get(id(lock.mixes), 0) for _, lock, _, _ in listed], np.int64)

    def _counts(self, lock: Lock) -> Doubles:
        """[board, slot]: how many of its combos the lock is about."""
        counts, hands = np.zeros((len(self._dealt), stride_of(self._spot))), self._hands(lock)
        np.add.at(counts, (hands.nonzero()[0], self._layouts[lock.player].slot_of[hands]), 1)
        return counts


def _interleaved(rows: Floats) -> Floats:
    """[action, slot], in the order of a node's regrets."""
    return rows.reshape(len(rows), rows.shape[1] // WIDTH, WIDTH).transpose(1, 0, 2).ravel()
