"""The usual statistics, each with its sample, for the hero or for any set of seats."""

import numpy as np

from pokertui.core.arrays import Array, Doubles, Ints
from pokertui.core.history.player_stats import FLAGS, POSITIONS
from pokertui.core.history.rates import ALL, Rate

Rates = dict[str, Rate]  # by name
_HALF = 12  # bits of FLAGS that are counted at once
_BITS = np.arange(1 << _HALF)[:, None] >> np.arange(_HALF) & 1  # [value, bit]
_CHECK_RAISES = [name for name in FLAGS if name.startswith("check_raise")]


def hero_rates(hands: Array) -> dict[str, Rates]:
    """Of `columns.HAND` rows that have a hero: overall, and by position."""
    nets = {
        "net_bb_per_100": hands["net"] / hands["big_blind"],
        "adjusted_bb_per_100": hands["expected_net"] / hands["big_blind"],
    }
    return _by_position(hands, nets)


def seat_rates(seats: Array) -> dict[str, Rates]:
    """The same of `player_stats.SEAT` rows. All-ins are adjusted only for the hero."""
    return _by_position(seats, {"net_bb_per_100": seats["net"]})


def _by_position(rows: Array, nets: dict[str, Doubles]) -> dict[str, Rates]:
    places, count = rows["position"].astype(np.int64), len(POSITIONS)
    taken, chances = (_bit_counts(rows[name], places) for name in ("taken", "chances"))
    hands, bets, calls, folds = (
        np.bincount(places, rows[name] if name else None, count) for name in ("", "bets", "calls", "folds")
    )
    pairs: dict[str, tuple[Array, Array]] = {name: (taken[:, at], chances[:, at]) for at, name in enumerate(FLAGS)}
    for name in ("net_bb_per_100", "adjusted_bb_per_100"):
        pairs[name] = (100 * np.bincount(places, nets[name], count), hands) if name in nets else (0 * hands, 0 * hands)
    check_raises = np.sum([pairs[name] for name in _CHECK_RAISES], axis=0)
    pairs["check_raise"] = check_raises[0], check_raises[1]
    pairs |= {"aggression": (bets, bets + calls + folds), "aggression_factor": (bets, calls)}
    groups: dict[str, slice] = {ALL: slice(None)} | {name: slice(at, at + 1) for at, name in enumerate(POSITIONS)}
    return {
        group: {
            name: Rate(float(total[part].sum()), int(sample[part].sum())) for name, (total, sample) in pairs.items()
        }
        for group, part in groups.items()
    }


def _bit_counts(values: Array, places: Ints) -> Ints:
    """[position, flag]: how many rows have that bit."""
    size = len(POSITIONS) << _HALF
    halves = [(places << _HALF) + (values >> shift & (1 << _HALF) - 1) for shift in range(0, len(FLAGS), _HALF)]
    return np.hstack([np.bincount(each, minlength=size).reshape(len(POSITIONS), -1) @ _BITS for each in halves])
