"""A range as short standard text that parses back to exactly the same weights."""

from collections.abc import Iterable, Iterator
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.cards import COMBO_COUNT, Cards, combo_name, unblocked
from pokertui.core.ranges.classes import CELL_OF, class_name
from pokertui.core.ranges.weights import Range

_CELL_SIZES = np.bincount(CELL_OF)
_NAMES = np.array([combo_name(combo) for combo in range(COMBO_COUNT)], object)
_RANKS_FIRST = np.array([name[::2] + name[1::2] for name in _NAMES], object)


class _Run(NamedTuple):
    """Hands of one top card, from the best kicker down to the worst."""

    high: int
    best: int
    worst: int
    kind: str

    def __str__(self) -> str:
        first, last = class_name(self.high, self.best, self.kind), class_name(self.high, self.worst, self.kind)
        return _span(first, last, open_ended=self.best == self.high - 1)


def format_range(hands: Range) -> str:
    """Heaviest hands first; within a weight, pairs, then classes, then single combos."""
    words = []
    for weight in sorted(set(hands.weights.tolist()) - {0}, reverse=True):
        suffix = "" if weight == 1 else ":" + np.format_float_positional(weight)
        words.append(f"{suffix},".join(_words(hands.weights == weight)) + suffix)
    return ",".join(words)


def format_on_board(hands: Range, gone: Cards) -> str:
    """Shorter, for reading: a class is named whole if all of it that these cards leave has one weight."""
    live, (least, most) = unblocked(gone), (np.ones(169), np.zeros(169))
    np.minimum.at(least, CELL_OF[live], hands.weights[live])
    np.maximum.at(most, CELL_OF[live], hands.weights[live])
    return format_range(Range(np.where(live, hands.weights, (most * (least == most))[CELL_OF])))


def rank_first_names(hands: Range) -> list[str]:
    """Its combos, highest first, as two ranks and then two suits: 86cc."""
    names: list[str] = _RANKS_FIRST[hands.weights > 0].tolist()[::-1]
    return names


def _words(chosen: Bools) -> list[str]:
    if chosen.all():
        return ["random"]
    whole = np.bincount(CELL_OF, chosen, 169) == _CELL_SIZES
    singles: list[str] = _NAMES[chosen & ~whole[CELL_OF]].tolist()[::-1]
    if not whole.any():
        return singles
    grid = whole[::-1].reshape(13, 13).tolist()  # [rank, rank], with suited hands beneath the diagonal
    pairs = [
        _span(class_name(best, best, ""), class_name(worst, worst, ""), open_ended=best == 12)
        for best, worst in _stretches(rank for rank in range(13) if grid[rank][rank])
    ]
    runs = [run for high in range(12, 0, -1) for run in _kicker_runs(high, grid)]
    return pairs + _joining_diagonals(sorted(runs, key=lambda run: ["", "s", "o"].index(run.kind))) + singles


def _span(first: str, last: str, *, open_ended: bool) -> str:
    return first if first == last else f"{last}+" if open_ended else f"{first}-{last}"


def _stretches(ranks: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The highest and lowest of each unbroken stretch of ranks, from the top."""
    for _, stretch in groupby(enumerate(sorted(ranks, reverse=True)), key=sum):
        members = [rank for _, rank in stretch]
        yield members[0], members[-1]


def _kicker_runs(high: int, grid: list[list[bool]]) -> list[_Run]:
    """The shortest way to write one top card's classes: each stretch held both ways may drop its s and o."""
    held = {"s": {low for low in range(high) if grid[high][low]}, "o": {low for low in range(high) if grid[low][high]}}
    if held["s"] == held["o"]:
        return [_Run(high, best, worst, "") for best, worst in _stretches(held["s"])] if held["s"] else []
    shared = list(_stretches(held["s"] & held["o"]))
    spellings = []
    for picks in product([False, True], repeat=len(shared)):
        runs = [_Run(high, best, worst, "") for (best, worst), picked in zip(shared, picks, strict=True) if picked]
        covered = {low for run in runs for low in range(run.worst, run.best + 1)}
        for kind, lows in held.items():
            for best, worst in _stretches(lows):
                if rest := set(range(worst, best + 1)) - covered:
                    trimmed, whole = _Run(high, max(rest), min(rest), kind), _Run(high, best, worst, kind)
                    runs.append(min(trimmed, whole, key=lambda run: len(str(run))))
        spellings.append(runs)
    return min(spellings, key=lambda runs: sum(len(str(run)) + 1 for run in runs))


def _joining_diagonals(runs: list[_Run]) -> list[str]:
    """Three or more lone classes with one gap become a run, such as 76s-54s."""
    words = {run: str(run) for run in runs}
    lone = [run for run in runs if run.best == run.worst]
    for gap, kind in {(run.high - run.best, run.kind) for run in lone}:
        for top, bottom in _stretches(run.high for run in lone if (run.high - run.best, run.kind) == (gap, kind)):
            if top - bottom >= 2:
                first, *others = (_Run(high, high - gap, high - gap, kind) for high in range(top, bottom - 1, -1))
                words[first] = f"{first}-{others[-1]}"
                for run in others:
                    del words[run]
    return list(words.values())
