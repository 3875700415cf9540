"""The equity of two to ten ranges: exact where it can be, and otherwise sampled and said to be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pokertui.core.cards import Cards
from pokertui.core.equity.exact import can_be_exact, showdown
from pokertui.core.equity.sampling import sample_shares
from pokertui.core.errors import PokerError, errors_at
from pokertui.core.ranges import Range
from pokertui.core.ranges.boards import check_dead, live_range

MAX_PLAYERS = 10
SAMPLES = 1_000_000


@dataclass(frozen=True)
class Equities:
    equity: tuple[float, ...]  # each range's share of the pot, from 0 to 1
    exact: bool
    samples: int | None = None  # the number of deals. This and the errors are None if the result is exact
    standard_error: tuple[float, ...] | None = None


def equities_of(
    ranges: Sequence[Range],
    board: Cards,
    dead: Cards,
    samples: int = SAMPLES,
    seed: int = 0,
    tell: Callable[[float], None] = lambda share: None,
) -> Equities:
    """`tell` hears the share of a sample that is done."""
    if not 2 <= len(ranges) <= MAX_PLAYERS:
        raise PokerError(f"equity takes 2 to {MAX_PLAYERS} ranges, not {len(ranges)}. `random` is any two cards.")
    check_dead(board, dead, len(ranges))
    for number, hands in enumerate(ranges, 1):
        with errors_at(f"range {number}"):
            live_range(hands, board, dead)
    if can_be_exact(len(ranges), board, dead):
        return Equities(showdown(ranges[0], ranges[1], board, dead).equity, True)
    equity, errors, dealt = sample_shares(ranges, board, dead, samples, seed, tell)
    return Equities(tuple(equity.tolist()), False, dealt, tuple(errors.tolist()))
