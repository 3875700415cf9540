"""Makes the table that subsets of flops are chosen by: `make tables`.

A flop's traits are how it moves the equity of many made-up ranges, reduced to their main directions.
"""

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import Cards
from pokertui.core.equity.exact import showdown
from pokertui.core.processes.pool import parallel_map
from pokertui.core.ranges import Range
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.ranges.ranking import top_share
from pokertui.core.reports.subsets import traits_path
from pokertui.core.suits import flop_classes

_OPPONENTS = ((100, 45), (22, 7))  # percent of all hands
_RANGES, _DIRECTIONS = 400, 64


def _by_hand(flop: Cards) -> Doubles:
    """[(weight that is won, weight that is met), opponent, hand]."""
    sums = []
    for pair in _OPPONENTS:
        first, second = (Range(top_share(percent).astype(np.float64)) for percent in pair)
        found = showdown(first, second, flop, every_hand=True)
        for equity, met, other in zip(np.nan_to_num(found.by_combo), found.met, (second, first), strict=True):
            sums.append([np.bincount(CELL_OF, each / other.weights.sum()) for each in (equity * met, met)])
    return np.array(sums).transpose(1, 0, 2)


def _made_up_ranges() -> Doubles:
    """[range, cell]: random top-percent ranges, about half of them capped, with some hands dropped or added."""
    random, ranges = np.random.default_rng(0), []
    for _ in range(_RANGES):
        width = float(np.exp(random.uniform(np.log(4), np.log(90))))
        cap, is_capped = width * random.uniform(0, 0.4), random.integers(2) == 1
        combos = top_share(width) & ~top_share(cap if is_capped else 0.0)
        held = np.bincount(CELL_OF, combos) > 0
        ranges.append(np.maximum(held * (random.random(169) < 0.85), 0.5 * (random.random(169) < 0.04)))
    return np.array(ranges)


def main() -> None:
    weights = np.array(list(flop_classes().values())) / 22_100
    ranges = _made_up_ranges()
    won, met = (np.array(list(parallel_map(_by_hand, flop_classes()))) @ ranges.T).transpose(1, 0, 2, 3)
    won, met = (each.reshape(len(weights), -1) for each in (won, met))
    shifts = (won - met * (weights @ won) / (weights @ met)) / (weights @ met)
    directions = np.linalg.svd(shifts * weights[:, None] ** 0.5, full_matrices=False)[2][:_DIRECTIONS]
    traits = shifts @ directions.T
    np.save(traits_path(), (traits / np.sqrt(weights @ (traits**2).sum(axis=1))).astype(np.float16))


if __name__ == "__main__":
    from pokertui.core.reports import traits

    traits.main()
