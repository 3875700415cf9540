"""One row of a report: the figures at a node for some card, flop, group or kind of hand, and a table of such rows."""

import csv
import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, ratio
from pokertui.core.system.files import atomic_write

Pair = tuple[float, float]  # OOP's and IP's
_SEATS = ("oop", "ip")


class Summary(NamedTuple):
    """EVs are in chips, and the rest are from 0 to 1. NaN is a figure that does not exist."""

    share: float  # of the whole that the row is part of
    frequencies: dict[str, float]  # by action
    ev: Pair
    equity: Pair
    realisation: Pair

    @classmethod
    def of(cls, share: float, labels: Sequence[str], figures: Doubles, pot: float) -> "Summary":
        """`figures` is both EVs, both equities, and the frequencies. Under ICM the pot is 0: nothing is realised."""
        ev, equity = figures[:2], figures[2:4]
        realised = ratio(ev, np.where(equity > 1e-6, equity, 0) * pot)
        (oop_ev, ip_ev, oop_equity, ip_equity, *frequencies), (oop, ip) = figures.tolist(), realised.tolist()
        shares = dict(zip(labels, frequencies, strict=True))
        return cls(float(share), shares, (oop_ev, ip_ev), (oop_equity, ip_equity), (oop, ip))

    @property
    def aggression(self) -> float:
        """How often it bets or raises."""
        return sum(share for label, share in self.frequencies.items() if label not in ("fold", "check", "call"))

    @property
    def cells(self) -> dict[str, float]:
        """Its figures by the titles that a CSV file gives them."""
        pairs = {"ev": self.ev, "equity": self.equity, "realisation": self.realisation}
        sides = {f"{seat}_{name}": pair[at] for name, pair in pairs.items() for at, seat in enumerate(_SEATS)}
        return {"share": self.share, **self.frequencies, **sides}


def weighted_mean(figures: Doubles, weights: Doubles) -> Doubles:
    """[row, column] -> [column]. Weights are [row] or of the same shape, and a NaN figure has none."""
    weights = np.where(np.isnan(figures), 0, weights if weights.ndim > 1 else weights[:, None])
    return ratio((np.nan_to_num(figures) * weights).sum(axis=0), weights.sum(axis=0))


def save_table(path: Path, rows: Iterable[Mapping[str, str | float]]) -> None:
    """A CSV file with every column that a row has. No cell holds text that a user wrote."""
    rows = list(rows)
    with atomic_write(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(title for row in rows for title in row)))
        writer.writeheader()
        writer.writerows({title: _cell(value) for title, value in row.items()} for row in rows)


def _cell(value: str | float) -> str:
    return value if isinstance(value, str) else "" if math.isnan(value) else f"{value + 0.0:.8g}"
