"""Measures the flop model's error for one table: its most played pots are solved on real flops.

The model's tables are the average, over all flops, of its fit on one flop. So the mean of a real solve less that fit
estimates the tables' error, and far more closely than the real values alone would.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.spot import IP, OOP, PLAYERS
from pokertui.core.postflop.solving.session import Session
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.preflop.fitting.regression import rows_of
from pokertui.core.preflop.fitting.samples import fitting_tree, random_deal, sample_of
from pokertui.core.preflop.model.beliefs import apartness
from pokertui.core.preflop.model.flops import PotKind, coefficients_for, equities, tables_for
from pokertui.core.preflop.model.prices import Prices
from pokertui.core.preflop.solution.flop_spots import flop_lines, flop_values, heads_up_flop
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.pushfold.showdowns import DEALT
from pokertui.core.ranges.classes import cell_shares

POTS = 3
MAX_FLOPS = 1755


class PotCheck(NamedTuple):
    """Values are (cste) big blinds, counted from giving up the pot. Pairs are OOP's and IP's."""

    name: str
    line: str
    reach: float
    pot: float
    flops: int
    positions: tuple[str, str]
    model: tuple[float, float]  # each range's value
    error: tuple[float, float]  # the model's value less the real one
    sampling_error: tuple[float, float]  # one standard error of that. NaN with one flop
    hand_error: float  # the root mean square of a hand's error, over both ranges
    hand_sampling_error: float  # what that would be from sampling alone


class _Pricing(NamedTuple):
    """[player, ...]: an ending's value is `even`, plus `weights` times the model's quantities and then OOP's lead."""

    kind: PotKind
    ranges: Doubles  # [player, hand]: its chance
    even: Doubles
    weights: Doubles


def check_flops(
    solution: PreflopSolution,
    count: int,
    threads: int | None = None,
    on_progress: Callable[[float, str], None] = lambda share, words: None,
    should_stop: Callable[[], bool] = lambda: False,
) -> list[PotCheck]:
    """The pots take their flops in turn, so that a check which is stopped still has some of each."""
    if not (nodes := [node for node in flop_lines(solution) if not solution.is_rare(node)][:POTS]):
        raise PokerError("no line of this solution sees a flop heads-up, so there is no model to check.")
    pricings, found = _pricings(solution, nodes), {node: list[Doubles]() for node in nodes}
    for done, (turn, node) in enumerate((turn, node) for turn in range(count) for node in nodes):
        flop = heads_up_flop(solution, node)
        deal = random_deal(np.array(flop.weights), np.random.default_rng([node, turn]))
        on_progress(done / (count * len(nodes)), f"{flop.name}, on {deal['board']}")
        keys = flop_values(solution, node) | fitting_tree(flop.kind.spr, flop.kind.raiser) | deal
        session = Session(spot_from(keys), threads).start().run(should_stop=should_stop)
        if should_stop():
            break
        found[node].append(_errors(session, pricings[node]))
    return [_summary(solution, node, pricings[node], np.array(found[node])) for node in nodes if found[node]]


def _pricings(solution: PreflopSolution, nodes: list[int]) -> dict[int, _Pricing]:
    spot = solution.spot
    # A postflop spot cannot have bounties without payouts, so such a table is checked for chips.
    spot = spot if spot.table.payouts else replace(spot, table=spot.table.within(None))
    with ThreadPoolExecutor(1) as pool:
        prices = Prices(spot, solution.tree, pool)
    contest, found = next(each for each in prices.contests if each.seats.shape[1] == 2), {}
    for duels in prices.duels:
        for at in np.flatnonzero(np.isin(duels.nodes, nodes)):
            row = int(np.searchsorted(contest.rows, node := int(duels.nodes[at])))
            wins, _, loses = contest.prices[row][:, duels.seats[at]][
                :: 1 if contest.seats[row, 0] == duels.seats[at, OOP] else -1
            ]
            weights = duels.prices[at][:, duels.seats[at]].T.astype(np.float64)
            weights[:, -1] += wins - loses
            ranges = DEALT * [cell_shares(solution.range_at(node, seat).weights) for seat in duels.seats[at]]
            found[node] = _Pricing(duels.kind, ranges, abs(wins - loses) / 2, weights)
    return found


def _errors(session: Session, pricing: _Pricing) -> Doubles:
    """[(weighted error, weight), OOP's hands and then IP's] on one flop."""
    with session.solution() as solved:
        sample = sample_of(solved)
    rows, reach = rows_of(sample), sample.weights[sample.weights > 0]
    quantities, players = (
        np.column_stack([rows.inputs @ coefficients_for(pricing.kind, pricing.ranges), rows.leads]),
        rows.hands // 169,
    )
    model = pricing.even[players] + (quantities * pricing.weights[players]).sum(axis=1)
    errors = model - sample.shares[sample.weights > 0] * session.spot.pot / 100
    weights = reach / np.bincount(players, reach)[players] * np.isfinite(errors)  # each flop counts alike
    return np.array([np.bincount(rows.hands, each, 2 * 169) for each in (weights * np.nan_to_num(errors), weights)])


def _summary(solution: PreflopSolution, node: int, pricing: _Pricing, found: Doubles) -> PotCheck:
    """`found` is [flop, (weighted error, weight), hand]."""
    flop = heads_up_flop(solution, node)
    pairs, tables = np.outer(*pricing.ranges) * apartness(), tables_for(pricing.kind, pricing.ranges)
    means = (np.concatenate([tables, equities()[None] - 0.5]) * pairs).sum(axis=(1, 2)) / pairs.sum()
    model = pricing.even + pricing.weights @ means
    errors, spreads = _ratio_with_error(found.reshape(len(found), 2, len(PLAYERS), 169).sum(axis=3))
    # A hand that was dealt on only one of several flops says nothing of its sampling error.
    counts = (found[:, 1] > 0).sum(axis=0)
    dealt = found[:, :, counts >= min(int(counts.max()), 2)]
    by_hand = (np.sqrt(np.average(each**2, weights=dealt[:, 1].sum(axis=0))) for each in _ratio_with_error(dealt))
    values, error, spread = ((float(each[OOP]), float(each[IP])) for each in (model, errors, spreads))
    line, reach = solution.tree.line(node), float(solution.reach[node])
    positions = tuple(flop_values(solution, node)["table"]["positions"])
    return PotCheck(flop.name, line, reach, flop.pot, len(found), positions, values, error, spread, *by_hand)


def _ratio_with_error(sums: Doubles) -> tuple[Doubles, Doubles]:
    """[flop, (weighted error, weight), ...] -> the mean error, and its standard error."""
    errors, weights = sums.swapaxes(0, 1)
    mean, counts = errors.sum(axis=0) / weights.sum(axis=0), (weights > 0).sum(axis=0)
    squares = ((errors - mean * weights) ** 2).sum(axis=0) * counts / np.where(counts > 1, counts - 1, np.nan)
    return mean, np.sqrt(squares) / weights.sum(axis=0)
