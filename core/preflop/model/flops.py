"""The flop model: what a flop is worth to each pair of hands. `fitting/` makes its tables.

It is a sum of terms, each a table over the pairs. The first are weighted by the kind of pot. The rest are weighted by
the traits of the two ranges, since a weak hand wins much more often from within a strong range than within a weak one.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Doubles, Floats
from pokertui.core.postflop.game.spot import IP, OOP
from pokertui.core.pushfold.showdowns import DEALT, two_way
from pokertui.core.system.samples import sample_folder

# What the tables give: how much more than its equity OOP's share of the pot is, and the chances that the two go on to
# stake MIDDLE_STAKE of the stack, or all of it. Otherwise they stake no more.
GAIN, MIDDLE, ALL_IN = range(3)
MIDDLE_STAKE = 0.3
TRAITS = 3
# Each trait's usual value, its usual spread, and in those spreads, the least and the most that the fit has seen.
_USUAL, _SPREAD = np.array([0.6, -2.5, 0.15]), np.array([0.06, 1.2, 0.15])
_LEAST, _MOST = np.array([-2.3, -2.4, -1.0]), np.array([2.6, 1.9, 4.0])


class PotKind(NamedTuple):
    spr: float  # the stack behind, over the pot
    raiser: int | None  # the last one: OOP, IP, or None for neither


def hats(values: Array | float, knots: list[float] | Doubles) -> Doubles:
    """[..., knot]: the weights that interpolate in straight lines between the knots."""
    return np.stack([np.interp(values, knots, row) for row in np.eye(len(knots))], axis=-1)


def kind_weights(kind: PotKind, side: int = 1) -> Doubles:
    """[term]. With no chips behind, all are 0 and a hand gets its equity. A `side` of -1 swaps the two players."""
    initiative = {OOP: 1, IP: -1, None: 0}[kind.raiser]
    # The fit shrinks every table towards 0, so a small weight here keeps a term small unless the solves insist on it.
    position, lead = 0.2 * _by_depth(kind, 1.5, 10), 0.15 * initiative * _by_depth(kind, 3)
    return np.concatenate([_by_depth(kind, 0.8, 3, 10, 40), side * position, side * lead])


def traits_of(sums: Array) -> Doubles:
    """[..., trait], from a range's chances times `trait_table`.

    They are its equity against a random hand, the logarithm of its share of the very best hands, and its share of a few
    more.
    """
    strength, best, premium = np.moveaxis(sums[..., :TRAITS] / sums[..., TRAITS:], -1, 0)
    traits = np.stack([strength, np.log(best + 0.005), premium], axis=-1)
    return np.asarray(((traits - _USUAL) / _SPREAD).clip(_LEAST, _MOST))


def trait_scale(kind: PotKind) -> float:
    return 0.2 * float(_by_depth(kind, 2.5)[0])


def trait_weights(kind: PotKind, ranges: Array) -> Doubles:
    """[..., (OOP, IP), hand] chances -> [..., term]."""
    return trait_scale(kind) * traits_of(ranges @ trait_table()).reshape(*ranges.shape[:-2], 2 * TRAITS)


def blend(kind: PotKind, ranges: Array, side: int = 1) -> Doubles:
    """[term]: the weights of all the tables."""
    return np.concatenate([kind_weights(kind, side), trait_weights(kind, ranges[::side])])


def usual_tables(kind: PotKind) -> Floats:
    """[(GAIN, MIDDLE, ALL_IN), OOP's hand, IP's hand], between ranges of the usual traits."""
    weights = kind_weights(kind).astype(np.float32)
    return np.asarray(np.einsum("t,tqoi->qoi", weights[weights != 0], _stored("terms")[np.flatnonzero(weights)]))


def tables_by_trait() -> Floats:
    """[term, quantity, OOP's hand, IP's hand]"""
    return _stored("terms")[-2 * TRAITS :]


def tables_for(kind: PotKind, ranges: Array) -> Doubles:
    """[quantity, OOP's hand, IP's hand], averaged over all flops."""
    return np.tensordot(blend(kind, ranges), _stored("terms"), 1)


def coefficients_for(kind: PotKind, ranges: Array) -> Doubles:
    """[coefficient, quantity] of the fit on a single flop, whose average over all flops the tables are."""
    return np.tensordot(blend(kind, ranges), _stored("coefficients"), 1)


@cache
def equities() -> Floats:
    """[hand, the other hand], all-in."""
    wins, ties, _ = two_way()
    return np.asarray((wins + ties / 2) / two_way().sum(axis=0), np.float32)


@cache
def trait_table() -> Floats:
    """[hand, trait and then 1]. The very best hands are the top 3% against a random hand, and a few more make 4%."""
    ranks = hand_ranks()
    return np.column_stack([equities() @ DEALT, ranks < 0.03, ranks < 0.04, np.ones(169)]).astype(np.float32)


@cache
def hand_ranks() -> Doubles:
    """[hand]: the share of all hands that have more equity against a random hand."""
    strengths = equities() @ DEALT
    return np.asarray((strengths[:, None] < strengths) @ DEALT)


@cache
def usual_range() -> Doubles:
    """[hand]: the chances of a range that stands for any, where a rough figure will do."""
    weights = DEALT * (equities() @ DEALT > 0.55)
    return np.asarray(weights / weights.sum())


def model_path() -> Path:
    return sample_folder() / "preflop" / "flop-model.npz"


@cache
def model_name() -> str:
    """It changes whenever the model's tables do."""
    return hashlib.sha256(model_path().read_bytes()).hexdigest()[:12]


def _by_depth(kind: PotKind, *sprs: float) -> Doubles:
    return hats(np.log1p(kind.spr), np.log1p([0, *sprs]))[1:]


@cache
def _stored(name: str) -> Floats:
    with np.load(model_path(), allow_pickle=False) as stored:
        return np.asarray(stored[name], np.float32)
