"""A few weighted flops that stand for all of them."""

from pathlib import Path

import numpy as np

from pokertui.core.arrays import Doubles, Ints
from pokertui.core.cards import Cards
from pokertui.core.reports.textures import TEXTURES, texture_of
from pokertui.core.suits import flop_classes
from pokertui.core.system.samples import sample_folder

_TEXTURE_DISTANCE = 0.35  # the distance that a difference of texture counts as, where the traits' spread is 1
_TYPICAL_WEIGHT = 0.02  # how much it matters that each flop is typical of its group, beside the mean being right


def traits_path() -> Path:
    return sample_folder() / "tables" / "flop-traits.npy"


def subset(size: int) -> dict[Cards, int]:
    """`size` flops, each with how many of the 22,100 it stands for.

    Similar flops are grouped, and one from each group takes the whole group's weight. They are picked so that their
    differences from their groups' averages cancel out.
    """
    flops, weights = list(flop_classes()), np.array(list(flop_classes().values()), np.float64)
    kinds = [
        [texture_of(flop)[name] == value for name, values in TEXTURES.items() for value in values] for flop in flops
    ]
    points = np.hstack([np.load(traits_path(), allow_pickle=False), _TEXTURE_DISTANCE * np.array(kinds)])
    groups = _groups(points, weights, size)
    shares = [weights[members].sum() / weights.sum() for members in groups]
    errors = [share * _centred(points, weights, members) for share, members in zip(shares, groups, strict=True)]
    own = [(each**2).sum(axis=1) for each in errors]
    picks = [int(each.round(14).argmin()) for each in own]
    total = np.sum([each[pick] for each, pick in zip(errors, picks, strict=True)], axis=0)
    for _ in range(20):
        for at, each in enumerate(errors):
            total -= each[picks[at]]
            picks[at] = int((((total + each) ** 2).sum(axis=1) + _TYPICAL_WEIGHT * own[at]).round(14).argmin())
            total += each[picks[at]]
    chosen = sorted((members[pick], int(weights[members].sum())) for members, pick in zip(groups, picks, strict=True))
    return {flops[at]: weight for at, weight in chosen}


def _groups(points: Doubles, weights: Doubles, count: int) -> list[Ints]:
    """The flops' indexes in `count` groups, made by repeatedly splitting the most spread-out one on its main axis."""

    def scatter(members: Ints) -> float:
        return (
            float(weights[members] @ (_centred(points, weights, members) ** 2).sum(axis=1)) if len(members) > 1 else -1
        )

    groups = [np.arange(len(points))]
    scatters = [scatter(groups[0])]
    while len(groups) < count:
        at = int(np.round(scatters, 9).argmax())
        members, _ = groups.pop(at), scatters.pop(at)
        centred = _centred(points, weights, members)
        along = centred @ np.linalg.svd(centred * weights[members, None] ** 0.5, full_matrices=False)[2][0]
        is_first = along * along[0] > 0 if np.abs(along).max() > 1e-9 else members == members[0]
        groups += [members[is_first], members[~is_first]]
        scatters += map(scatter, groups[-2:])
    return groups


def _centred(points: Doubles, weights: Doubles, members: Ints) -> Doubles:
    return np.asarray(points[members] - np.average(points[members], axis=0, weights=weights[members]))
