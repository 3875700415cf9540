"""ICM equities and bubble factors, as tables to print."""

import math
from collections.abc import Callable, Iterator, Sequence

from pokertui.core.tournament.icm import required_equity
from pokertui.core.tournament.payouts import sample_ladders

_COLUMNS = 10  # of a matrix, in 80 characters


def factor_text(factor: float, digits: int = 2) -> str:
    """A bubble factor, or a dash for NaN."""
    return "-" if math.isnan(factor) else f"{factor:z.{digits}f}" if factor < 1000 else f"{factor:.0e}"


def required_text(factor: float, digits: int = 1) -> str:
    """The equity that an even-money all-in needs at this bubble factor, as a percentage, or a dash for NaN."""
    return "-" if math.isnan(factor) else f"{required_equity(factor):z.{digits}%}"


def icm_lines(stacks: Sequence[float], equity: Sequence[float], factors: Sequence[Sequence[float]]) -> Iterator[str]:
    """Each seat's stack and prize equity, and then matrices of the factors, which are [seat, opponent]."""
    yield f"{'seat':>4}{'stack':>14}{'of chips':>10}{'equity':>16}{'of prizes':>11}"
    for seat, (stack, worth) in enumerate(zip(stacks, equity, strict=True)):
        yield f"{seat:4}{stack:14,.12g}{stack / sum(stacks):10.2%}{worth:16,.4f}{worth / sum(equity):11.2%}"
    yield from _matrix("Bubble factor of each row's seat, against each column's", factors, factor_text)
    yield from _matrix("Equity that it needs for an even-money all-in", factors, required_text)
    if any(math.isnan(factor) for row in factors for factor in row):
        yield "A dash means that winning would gain nothing."


def _matrix(title: str, factors: Sequence[Sequence[float]], text: Callable[[float], str]) -> Iterator[str]:
    yield f"\n{title}"
    for first in range(0, len(factors), _COLUMNS):
        columns = range(len(factors))[first : first + _COLUMNS]
        yield "    " + "".join(f"{column:7}" for column in columns)
        for seat, row in enumerate(factors):
            yield f"{seat:4}" + "".join(f"{'·' if seat == column else text(row[column]):>7}" for column in columns)


def payouts_advice() -> str:
    return f"Prizes from first place down, or one of: {', '.join(sample_ladders())}. Empty is chips."
