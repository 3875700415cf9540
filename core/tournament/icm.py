"""Malmuth-Harville ICM: each place goes to a remaining player with a chance in proportion to their chips.

That is a race of clocks. A player's clock rings after an exponential time whose rate is their stack, and the order of
ringing is the finishing order. A player's equity is therefore an integral over time: the chance of ringing now, times
the mean prize given how many others have rung. Gauss-Legendre quadrature gives it to about twelve digits.
"""

from collections.abc import Sequence

import numpy as np

from pokertui.core.arrays import Array, Doubles, Ints
from pokertui.core.tournament.field import Field

_NODES = 12  # of the quadrature, in each panel of time
_PANEL_WIDTH = 3.0  # in standard deviations of the count of clocks that have rung
_NEVER = 36  # a chance of exp(-36) is below the precision of a double
_BLOCK = 1 << 16  # numbers worked on together, to stay in the cache


def prize_equities(
    tables: Doubles, before: Doubles, payouts: Sequence[float], field: Field | None = None, seats: Ints | None = None
) -> Doubles:
    """[table, seat] stacks -> [table, seat] prize equity. With [table, n] `seats`, only theirs, in that order.

    `before` is [seat], the stacks as the hand began. A seat that has busted since keeps the prize of the place it
    takes, and of several, the one that began with more finishes higher. Seats that were already out get nothing.
    """
    stacks, counts = field.groups() if field else (np.zeros(0), np.zeros(0, np.int64))
    ladder = np.append(np.trim_zeros(np.array(payouts, np.float64), "b"), np.zeros(len(before) + counts.sum()))
    times, weights = _quadrature(tables, stacks, counts, paid := int(np.count_nonzero(ladder)))
    prizes = np.array([_prizes_at(time, stacks, counts, ladder, min(len(before), paid)) for time in times]).T

    seats = np.broadcast_to(np.arange(len(before)), tables.shape) if seats is None else seats
    is_rest = np.ones(tables.shape, bool)
    np.put_along_axis(is_rest, seats, False, axis=1)
    # The seats that are not asked about are averaged over first, and once for all the tables that share them.
    rests, rest_of = np.unique(tables[is_rest].reshape(len(tables), -1), axis=0, return_inverse=True)
    height, own, equities = max(_BLOCK // prizes.size, 1), np.take_along_axis(tables, seats, axis=1), []
    blocks = (np.exp(-rests[top : top + height].T[:, :, None] * times) for top in range(0, len(rests), height))
    given_rest = np.hstack([_after(prizes[:, None], waiting, seats.shape[1]) for waiting in blocks])
    for top in range(0, len(tables), height):
        rates = own[top : top + height].T[:, :, None]
        waiting = np.exp(-rates * times)  # [seat, table, time]: the chance that its clock has not rung
        mean_prizes = _each_seats_prize(given_rest[:, rest_of[top : top + height]], waiting)
        equities.append((rates * waiting * mean_prizes) @ weights)
    busted = _busted_prizes(tables, before, ladder[counts.sum() :])
    result: Doubles = np.hstack(equities).T + np.take_along_axis(busted, seats, axis=1)
    return result


def _quadrature(tables: Doubles, field: Doubles, counts: Ints, paid: int) -> tuple[Doubles, Doubles]:
    """Times and their weights. They lie closest where the count of rung clocks moves fastest against its spread."""
    step, ranked, counts = 0.05, np.sort(tables, axis=1), np.append(np.ones(tables.shape[1], np.int64), counts)
    usual, least = np.append(ranked.mean(axis=0), field), np.append(ranked.min(axis=0), field)
    shortest = np.append(tables[tables > 0], field).min()
    logs = np.arange(-float(np.log(usual @ counts)), np.log(_NEVER / shortest) + step, step)
    waiting = np.exp(-np.exp(logs)[:, None] * usual)
    rung, spread = (1 - waiting) @ counts, np.sqrt((waiting * (1 - waiting)) @ counts + 1)
    panels = np.cumsum(step + np.diff(rung, prepend=rung[0]) / spread / _PANEL_WIDTH)
    # Chernoff's bound says when every prize has surely gone, even if each seat has the least that it has at any table.
    waiting = np.exp(-np.exp(logs)[:, None] * least)
    bounds = [np.log(waiting + (1 - waiting) * base) @ counts - paid * np.log(base) for base in (0.7, 0.2, 0.003)]
    last = panels[np.min(bounds, axis=0) > -_NEVER][-1]
    edges = np.append(0, np.exp(np.interp(np.append(np.arange(0, last), last), panels, logs)))
    nodes, weights = np.polynomial.legendre.leggauss(_NODES)
    halves = np.diff(edges)[:, None] / 2
    return (edges[:-1, None] + halves * (nodes + 1)).ravel(), (halves * weights).ravel()


def _prizes_at(time: float, stacks: Doubles, counts: Ints, ladder: Doubles, places: int) -> Doubles:
    """[how many at the table have rung]: the mean prize for ringing at this time, over the rest of the field.

    The chances of each count in the field come from its characteristic function, of which few terms matter.
    """
    if not len(stacks):
        return ladder[:places]
    rung = -np.expm1(-time * stacks)
    mean, variance = rung @ counts, (rung * (1 - rung)) @ counts
    reach = int(9 * np.sqrt(variance) + 25)  # by Bernstein's bound, the count is never further from its mean
    least = max(int(mean) - reach, 0)
    size = min(int(mean) + reach, int(counts.sum())) + 1 - least
    angles = 2 * np.pi * np.arange(size // 2 + 1) / size
    angles = angles[variance * (1 - np.cos(angles)) < _NEVER]
    factors = 1 + np.outer(np.exp(-1j * angles) - 1, rung)
    terms = (factors if counts.max() == 1 else factors**counts).prod(axis=1) * np.exp(1j * angles * least)
    return np.correlate(ladder[least : least + size + places - 1], np.fft.irfft(terms, size))


def _after(prizes: Array, waiting: Array, places: int) -> Array:
    """[how many have rung, table, time] mean prizes, once these [seat, table, time] are no longer among those counted.

    `places` is how many counts are still needed. Counts past the end of `prizes` win nothing.
    """
    for left, chance in zip(range(len(waiting), 0, -1), waiting, strict=True):
        kept, lower = prizes[: places + left - 1], prizes[1 : places + left]
        prizes = kept * chance
        prizes[: len(lower)] += lower * (1 - chance)
    return prizes[:places]


def _each_seats_prize(prizes: Array, waiting: Array) -> Array:
    """[seat, table, time]: its mean prize for ringing then. Each half of the seats is averaged over for the other."""
    if len(waiting) == 1:
        return prizes
    first, second = np.array_split(waiting, 2)
    halves = [(first, second), (second, first)]
    return np.vstack([_each_seats_prize(_after(prizes, other, len(own)), own) for own, other in halves])


def _busted_prizes(tables: Doubles, before: Doubles, ladder: Doubles) -> Doubles:
    """[table, seat]: the prize of a seat that has just busted. `ladder` begins below the other tables' players."""
    is_out, totals = (tables <= 0) & (before > 0), np.append(0, np.cumsum(ladder[: 2 * len(before)]))
    out = is_out.astype(np.int64)
    place = (tables > 0).sum(axis=1, keepdims=True) + out @ (before[:, None] > before)
    tied = np.maximum(out @ (before[:, None] == before), 1)
    return np.where(is_out, (totals[(place + tied).clip(max=len(before))] - totals[place]) / tied, 0)
