"""How the 169 hands fare against each other, two at a time and three at a time."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Floats
from pokertui.core.cards import COMBO_COUNT
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.system.samples import sample_folder

BASIS_SIZE = 80
MEMBERS: Doubles = np.eye(169)[CELL_OF]  # [combo, hand]
COMBOS = np.bincount(CELL_OF)  # [hand]
DEALT: Doubles = COMBOS / COMBO_COUNT  # [hand]: its chance


class ThreeWay(NamedTuple):
    """The chance that hands i, j and k are dealt and finish in that order is basis[i] basis[j] basis[k] core."""

    basis: Floats  # [hand, term]
    core: Floats  # [term, term, term]


def two_way_path() -> Path:
    return sample_folder() / "tables" / "two-way.npz"


@cache
def two_way() -> Doubles:
    """[(wins, ties, loses), first, second]: the exact chance that the two are dealt, and that the first does that."""
    with np.load(two_way_path(), allow_pickle=False) as stored:
        deals, wins = stored["deals"], stored["wins"]
    return np.array([wins, deals - wins - wins.T, wins.T])


def three_way_path() -> Path:
    return sample_folder() / "tables" / "three-way.npz"


@cache
def three_way() -> ThreeWay:
    with np.load(three_way_path(), allow_pickle=False) as stored:
        core = stored["core"] * np.float32(1326**2 / (1225 * 1128))
        return ThreeWay((stored["basis"] * DEALT[:, None]).astype(np.float32), core)


def board_effects_path() -> Path:
    return sample_folder() / "tables" / "board-effects.npy"


@cache
def board_effects() -> Doubles:
    """[rank, first, second]: what the first's equity gains for each unit of the logarithm of that rank's weight."""
    return np.asarray(np.load(board_effects_path(), allow_pickle=False), np.float64)
