"""Makes the tables of showdowns between the 169 hands, the three-way one by dealing boards.

Only `make tables` runs this.
"""

import numpy as np

from pokertui.core.arrays import Array, Doubles, Floats, Ints, ratio
from pokertui.core.cards import COMBO_CARDS, COMBO_COUNT, disjoint
from pokertui.core.compiler.jit import kernel
from pokertui.core.compiler.native import Call
from pokertui.core.equity.preflop import preflop_wins
from pokertui.core.evaluator.strengths import showdown_strengths
from pokertui.core.pushfold.showdowns import BASIS_SIZE, COMBOS, MEMBERS, three_way_path, two_way_path
from pokertui.core.ranges.classes import CELL_OF

BOARDS = 192_000
_BLOCK = 32
_EVERY = np.arange(COMBO_COUNT)
_CARDS = (1 << COMBO_CARDS).sum(axis=1)


def two_way_chances() -> tuple[Doubles, Doubles]:
    """[first, second], exactly: the chance that the two are dealt, and that they are dealt and the first wins."""
    deals, wins = (MEMBERS.T @ each @ MEMBERS / (1326 * 1225) for each in (disjoint(_EVERY, _EVERY), preflop_wins()))
    return deals, wins


def deal_orders(boards: int, seed: int = 0) -> Doubles:
    """[first, second, third], by hand: the chance that three combos share no card and finish in this order.

    On each board, one live combo stands for each hand in each place. A tie is shared among its orders.
    """
    random, apart, total = np.random.default_rng(seed), disjoint(_EVERY, _EVERY), np.zeros((169, 169, 169))
    by_cell, starts = np.argsort(CELL_OF, kind="stable"), np.cumsum(COMBOS) - COMBOS
    lower, outer, row = (np.zeros(shape, np.float32) for shape in [(2, _BLOCK, 169), (169, _BLOCK, 169), (169,)])
    for _ in range(boards // _BLOCK):
        strengths = showdown_strengths(random.random((_BLOCK, 52)).argsort(axis=1)[:, :5], _EVERY)
        live = (strengths > 0) @ MEMBERS
        keys = (random.random((3, _BLOCK, COMBO_COUNT)) - (strengths > 0) + 2 * CELL_OF)[:, :, by_cell]
        picks = by_cell[keys.argsort(axis=2)[:, :, starts]]  # [place, board, hand]
        ranks, shares = np.take_along_axis(strengths[None], picks, axis=2), (live / COMBOS).astype(np.float32)
        dealt = map(np.ascontiguousarray, (ranks, _CARDS[picks], shares))
        Call("pokertui.core.pushfold.dealing:_add_orders", *dealt, lower, outer, row, total)()
    deals = _deal_chances(apart)
    orders = sum(total.transpose(axes) for axes in [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)])
    return np.nan_to_num(ratio(total * deals, np.asarray(orders)))


@kernel
def _add_orders(
    ranks: Array, cards: Ints, shares: Floats, lower: Floats, outer: Floats, row: Floats, total: Doubles
) -> None:
    """`lower` is [the first two tie, board, third], for one second hand. `outer` is [first, board, third]."""
    for first in range(169):
        for board in range(_BLOCK):
            for third in range(169):
                outer[first, board, third] = shares[board, third] * (
                    cards[0, board, first] & cards[2, board, third] == 0
                )
    for second in range(169):
        for board in range(_BLOCK):
            for third in range(169):
                fits = cards[1, board, second] & cards[2, board, third] == 0
                lead = ranks[1, board, second] - ranks[2, board, third]
                lower[0, board, third] = fits * ((lead > 0) + (lead == 0) / 2)
                lower[1, board, third] = fits * ((lead > 0) / 2 + (lead == 0) / 6)
        for first in range(169):
            for third in range(169):
                row[third] = 0
            for board in range(_BLOCK):
                lead = ranks[0, board, first] - ranks[1, board, second]
                if lead >= 0 and cards[0, board, first] & cards[1, board, second] == 0:
                    weight, tied = shares[board, first] * shares[board, second], int(lead == 0)
                    for third in range(169):
                        row[third] += weight * lower[tied, board, third] * outer[first, board, third]
            for third in range(169):
                total[first, second, third] += row[third]


def _deal_chances(apart: Array) -> Doubles:
    """[hand, hand, hand]: the exact chance that a combo of each shares no card."""
    chances = np.zeros((169, 169, 169))
    for cell in range(169):
        left = apart[np.flatnonzero(cell == CELL_OF)[0]]
        members = MEMBERS[left] / COMBOS
        chances[cell] = members.T @ apart[left][:, left] @ members
    return chances


def compress(orders: Doubles, size: int = BASIS_SIZE) -> tuple[Doubles, Doubles]:
    """A [hand, size] basis and a [size, size, size] core, whose product is near the table: its higher-order SVD."""
    sides = [np.moveaxis(orders, axis, 0).reshape(169, -1) for axis in range(3)]
    basis = np.linalg.eigh(sum((side @ side.T for side in sides), np.zeros((169, 169))))[1][:, : -size - 1 : -1]
    return basis, np.einsum("ijk,ip,jq,kr->pqr", orders, basis, basis, basis, optimize=True)


if __name__ == "__main__":
    deals, wins = two_way_chances()
    np.savez_compressed(two_way_path(), deals=deals, wins=wins)
    basis, core = compress(deal_orders(BOARDS))
    np.savez(three_way_path(), basis=basis.astype("<f4"), core=core.astype("<f4"))
