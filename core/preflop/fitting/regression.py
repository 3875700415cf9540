"""Fits a pair of combos' results on one flop, and averages that over all flops into the model's tables.

On a flop, each of the model's quantities is `f' A g + (equity - 1/2) f' B g + a' u + b' v`. There `f` and `g` are
OOP's and IP's paired features, and `u` and `v` their single ones. A solve shows only each combo's mean over the other
range, which is linear in the same coefficients. Those are blended by the pot and its ranges, and found by
ridge regression.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, Floats, Ints
from pokertui.core.cards import Cards
from pokertui.core.postflop.game.spot import IP, OOP
from pokertui.core.preflop.fitting.features import PAIRED, OnFlop
from pokertui.core.preflop.fitting.samples import Pot, Sample
from pokertui.core.preflop.model.flops import GAIN
from pokertui.core.ranges.classes import CELL_OF

RIDGE = 0.015


class Rows(NamedTuple):
    """One sample, with a row for each combo of each player."""

    inputs: Floats  # [row, coefficient]
    results: Floats  # [row, quantity], from OOP's side
    weights: Floats  # [row]: each player's add up to 1
    hands: Ints  # [row]: its hand of the 169, plus 169 for IP
    leads: Floats  # [row]: OOP's equity less a half


def rows_of(sample: Sample) -> Rows:
    known, combos = OnFlop(sample.flop), [np.flatnonzero(each > 0) for each in sample.weights]
    apart, edge = known.matchups(*combos)
    found = []
    for player in (OOP, IP):
        own, other = combos[player], combos[1 - player]
        met, lead = ((each if player == OOP else each.T) * sample.weights[1 - player, other] for each in (apart, edge))
        met, lead = (each / met.sum(axis=1, keepdims=True) for each in (met, lead))
        crossed = "ra,rb->rab" if player == OOP else "ra,rb->rba"
        paired = [np.einsum(crossed, known.paired[own], each @ known.paired[other]) for each in (met, lead)]
        single = [known.single[own], met @ known.single[other]][:: 1 if player == OOP else -1]
        share = sample.shares[player, own] if player == OOP else 1 - sample.shares[player, own]
        results = np.column_stack(
            [share - 0.5 - lead.sum(axis=1), sample.middle[player, own], sample.all_in[player, own]]
        )
        # A rare hand counts for little. It wins more by surprise than it would if the range really held it.
        weights = sample.weights[player, own] * np.isfinite(results).all(axis=1)
        inputs = np.hstack([each.reshape(len(own), -1) for each in paired + single])
        found.append(
            (inputs, np.nan_to_num(results), weights / weights.sum(), CELL_OF[own] + 169 * player, lead.sum(axis=1))
        )
    return Rows(*map(np.concatenate, zip(*found, strict=True)))


def fitted(pots: Iterable[tuple[Pot, list[Rows]]], ridge: float = RIDGE) -> Doubles:
    """[term, coefficient, quantity], from each pot and its samples.

    Each pot is also fitted with its players swapped, so that only the terms for position tell the two apart.
    """
    blends, squares, products = [], [], []
    for pot, samples in pots:
        inputs, results, weights, *_ = map(np.concatenate, zip(*samples, strict=True))
        weighted = (inputs * weights[:, None]).T.astype(np.float64)
        square, product, (order, signs) = weighted @ inputs, weighted @ results, _swapping(inputs.shape[1])
        blends += [pot.blend(), pot.blend(-1)]
        squares += [square, square[np.ix_(order, order)] * np.outer(signs, signs)]
        products += [product, product[order] * signs[:, None] * np.where(np.arange(3) == GAIN, -1, 1)]
    mixes, (size, quantities) = np.array(blends), products[0].shape
    unknowns = mixes.shape[1] * size
    normal = (
        np.tensordot(mixes[:, :, None] * mixes[:, None], squares, (0, 0)).transpose(0, 2, 1, 3).reshape(unknowns, -1)
    )
    normal[np.diag_indices(unknowns)] += ridge
    solved = np.linalg.solve(normal, np.tensordot(mixes, products, (0, 0)).reshape(unknowns, quantities))
    return np.asarray(solved).reshape(-1, size, quantities)


def _swapping(size: int) -> tuple[Ints, Ints]:
    """[coefficient]: the input that takes its place when the players are swapped, and its sign."""
    crossed, singles = np.arange(PAIRED**2).reshape(PAIRED, -1).T.ravel(), np.arange(2 * PAIRED**2, size)
    order = np.concatenate([crossed, PAIRED**2 + crossed, np.roll(singles, len(singles) // 2)])
    return order, np.where(order // PAIRED**2 == 1, -1, 1)


def hand_inputs(flops: list[tuple[Cards, int]]) -> Doubles:
    """[OOP's hand, IP's hand, coefficient and then 1]: the inputs of every pair of combos, summed over these flops.

    Each flop comes with the number that it stands for.
    """
    parts: list[Doubles] = []
    for flop, count in flops:
        known = OnFlop(flop)
        combos = known.live[np.argsort(CELL_OF[known.live], kind="stable")]
        bounds = np.searchsorted(CELL_OF[combos], np.arange(170))
        spans = [slice(*each) for each in pairwise(bounds)]
        apart, edge = known.matchups(combos, combos)
        paired, single = known.paired[combos], np.column_stack([known.single[combos], np.ones(len(combos), np.float32)])

        def summed(pairs: Floats, first: Floats, second: Floats, spans: list[slice] = spans) -> Floats:
            """[first hand, its feature, second hand, its feature]"""
            by_second = np.hstack([pairs[:, span] @ second[span] for span in spans])
            return np.array([first[span].T @ by_second[span] for span in spans]).reshape(169, first.shape[1], 169, -1)

        found = summed(apart, paired, paired), summed(edge, paired, paired), summed(apart, single, single[:, -1:])
        parts = parts or [np.zeros(each.shape) for each in found]
        for total, each in zip(parts, found, strict=True):
            total += count * each
    flat, lead, own = (each.transpose(0, 2, 1, 3).reshape(169, 169, -1) for each in parts)
    return np.concatenate([flat, lead, own[:, :, :-1], own.transpose(1, 0, 2)], axis=2)


def averaged(coefficients: Doubles, inputs: Doubles) -> Doubles:
    """[term, quantity, OOP's hand, IP's hand], from the sum of `hand_inputs` over all flops."""
    return np.asarray(np.einsum("oic,tcq->tqoi", inputs[:, :, :-1] / inputs[:, :, -1:], coefficients, optimize=True))
