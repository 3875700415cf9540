"""The flop model: what a flop is worth to each pair of hands, by the kind of pot. `fitting/` makes its tables."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Doubles, Floats
from pokertui.core.postflop.game.spot import IP, OOP
from pokertui.core.system.samples import sample_folder

# What the tables give: how much more than its equity OOP's share of the pot is, and the chances that the two go on to
# stake MIDDLE_STAKE of the stack, or all of it. Otherwise they stake no more.
GAIN, MIDDLE, ALL_IN = range(3)
MIDDLE_STAKE = 0.3


class PotKind(NamedTuple):
    spr: float  # the stack behind, over the pot
    raises: int
    raiser: int | None  # the last one: OOP, IP, or None for neither


def hats(values: Array | float, knots: list[float] | Doubles) -> Doubles:
    """[..., knot]: the weights that interpolate in straight lines between the knots."""
    return np.stack([np.interp(values, knots, row) for row in np.eye(len(knots))], axis=-1)


def blend(kind: PotKind) -> Doubles:
    """[term]: the weight of each of the model's tables. With no chips behind, all are 0 and a hand gets its equity."""

    def by_depth(*sprs: float) -> Doubles:
        return hats(np.log1p(kind.spr), np.log1p([0, *sprs]))[1:]

    initiative = {OOP: 1, IP: -1, None: 0}[kind.raiser]
    # The fit shrinks every table towards 0, so a small weight here makes a term stay near what all pots share.
    return np.concatenate(
        [
            by_depth(0.7, 1.8, 4.5, 12, 40),
            by_depth(1.5, 5, 20) * 0.25 * initiative,
            by_depth(4, 25) * 0.3 * (kind.raises == 0),
            by_depth(1.5, 7) * 0.3 * (kind.raises >= 2),
            by_depth(1.5) * 0.2 * (kind.raises >= 3),
        ]
    )


def tables_for(kind: PotKind) -> Floats:
    """[(GAIN, MIDDLE, ALL_IN), OOP's hand, IP's hand], averaged over all flops."""
    weights = blend(kind).astype(np.float32)
    found: Floats = np.einsum("t,tqoi->qoi", weights[weights != 0], _terms()[weights != 0])
    found[MIDDLE:].clip(0, 1, out=found[MIDDLE:])
    return found


def model_path() -> Path:
    return sample_folder() / "preflop" / "flop-model.npz"


@cache
def model_name() -> str:
    """It changes whenever the model's tables do."""
    return hashlib.sha256(model_path().read_bytes()).hexdigest()[:12]


def coefficients_for(kind: PotKind) -> Doubles:
    """[coefficient, quantity] of the fit on a single flop, whose average over all flops the tables are."""
    with np.load(model_path(), allow_pickle=False) as stored:
        return np.tensordot(blend(kind), stored["coefficients"], 1)


@cache
def _terms() -> Floats:
    with np.load(model_path(), allow_pickle=False) as stored:
        return np.asarray(stored["terms"], np.float32)
