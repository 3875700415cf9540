"""Every combo against every other before the flop, from a table. `make tables` enumerates it again.

Pairs of combos that differ only by a renaming of suits have the same result, so the file holds one pair of each such
class, with the number of boards that each of its combos wins.
"""

from functools import cache
from itertools import chain, combinations
from math import comb
from pathlib import Path

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.cards import COMBO_COUNT, disjoint
from pokertui.core.equity.edges import net_wins
from pokertui.core.suits import ALL_RENAMINGS, renamed, renamed_combos
from pokertui.core.system.samples import sample_folder

BOARDS = comb(48, 5)
_EVERY = np.arange(COMBO_COUNT)


def table_path() -> Path:
    return sample_folder() / "tables" / "preflop.npy"


@cache
def preflop_wins() -> Doubles:
    """[first, second]: the chance of winning outright, and 0 where the two share a card."""
    first, second, won, lost = np.load(table_path(), allow_pickle=False)
    wins = np.zeros((COMBO_COUNT, COMBO_COUNT))
    for combos in map(renamed_combos, ALL_RENAMINGS):
        wins[combos[first], combos[second]], wins[combos[second], combos[first]] = won / BOARDS, lost / BOARDS
    return wins


@cache
def preflop_edges() -> Doubles:
    """[first, second]: the chance of winning minus the chance of losing, and 0 where the two share a card."""
    return preflop_wins() - preflop_wins().T


def enumerate_table() -> Ints:
    """[(first combo, second combo, boards won, boards lost), pair]: the contents of the table's file.

    Of the boards that differ only by a renaming of suits, one is evaluated, and it is counted once for each of them.
    """
    boards = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.int8).reshape(-1, 5)
    bits = [1 << np.array(renamed(range(52), renaming)) for renaming in ALL_RENAMINGS]
    keys = bits[0][boards].sum(axis=1)
    for each in bits[1:]:
        keys = np.minimum(keys, each[boards].sum(axis=1))
    _, firsts, sizes = np.unique(keys, return_index=True, return_counts=True)
    net = sum(
        size
        * net_wins(boards[firsts[sizes == size]].astype(np.int64), _EVERY, _EVERY, less_losses=False).astype(np.int64)
        for size in set(sizes)
    )
    total, lowest = np.zeros((COMBO_COUNT, COMBO_COUNT), np.int64), np.full((COMBO_COUNT, COMBO_COUNT), COMBO_COUNT**2)
    for combos in map(renamed_combos, ALL_RENAMINGS):
        total += np.asarray(net)[combos][:, combos]
        pairs = combos[:, None] * COMBO_COUNT + combos
        lowest = np.minimum(lowest, np.minimum(pairs, pairs.T))
    first, second = np.divmod(np.unique(lowest[disjoint(_EVERY, _EVERY)]), COMBO_COUNT)
    wins = total // len(ALL_RENAMINGS) - (comb(50, 5) - BOARDS)  # less the boards that block only the loser
    return np.array([first, second, wins[first, second], wins[second, first]])


if __name__ == "__main__":
    np.save(table_path(), enumerate_table().astype("<i4"))
