"""One player's range at a node, summed up for each of the 169 cells of the grid."""

from collections.abc import Container
from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from pokertui.core.arrays import Bools, Doubles, Ints, ratio
from pokertui.core.categories.ladder import CATEGORIES, categories_on
from pokertui.core.postflop.solution.nodes import NodeView, RangeView, range_at
from pokertui.core.ranges.classes import CELL_OF, cell_shares

CLEAR_LEAD = 0.05  # of the pot: the best action counts as clearly best when it leads the next by this much
BLUFF_EQUITY = 0.4  # a bet with less than this is counted as a bluff
BUCKETS = ((0, 0.25), (0.25, 0.5), (0.5, 0.75), (0.75, 1))  # of equity


@dataclass(frozen=True)
class HandFigures:
    """Averages over some of one player's hands. The lists are empty unless that player is to act.

    EVs are in chips, and equities and frequencies are from 0 to 1. An average over no hands is NaN.
    """

    combos: float  # counted by reach
    equity: float
    ev: float
    realisation: float  # 1 if the EV is just the equity's share of the pot
    frequencies: list[float]  # [action]
    action_evs: list[float]  # [action]


@dataclass(frozen=True)
class CategoryFigures:
    share: float  # of the range, weighed as its frequencies are, so that the rungs' strategies average to the range's
    hands: HandFigures


@dataclass(frozen=True)
class Cells:
    """The units are those of `HandFigures`. NaN where no hand of the cell arrives, or the figure does not exist."""

    weight: Doubles  # [cell]: the share of its unblocked combos that is here
    equity: Doubles  # [cell]
    ev: Doubles  # [cell]
    realisation: Doubles  # [cell]
    # The rest are empty unless this player is to act.
    frequencies: Doubles  # [action, cell]
    action_evs: Doubles  # [action, cell]
    regret: Doubles  # [cell]: what each combo loses by its worst action, on average

    @property
    def best(self) -> Ints:
        """[cell]: the index of the action with the highest EV."""
        best: Ints = np.nan_to_num(self.action_evs, nan=-np.inf).argmax(axis=0)
        return best

    @property
    def lead(self) -> Doubles:
        """[cell]: the best action's EV minus the second best's, in chips. It is 0 if there is only one action."""
        ranked = np.sort(self.action_evs, axis=0)
        lead: Doubles = ranked[-1] - ranked[-min(2, len(ranked))]
        return lead


def cells_of(view: NodeView, player: int) -> Cells:
    hands, cells = view.ranges[player], CELL_OF[view.spot.combos[player]]
    equity, ev = cell_means(hands, cells, np.array([hands.equity, hands.ev]))
    weight = cell_shares(range_at(view, player).weights, view.board)
    if view.player != player:
        none = np.zeros((0, 169))
        return Cells(weight, equity, ev, realisation(view, ev, equity), none, none, np.zeros(0))
    frequencies, action_evs = cell_means(hands, cells, view.strategy), cell_means(hands, cells, hands.action_evs)
    (regret,) = cell_means(hands, cells, np.ptp(hands.action_evs, axis=0)[None])
    return Cells(weight, equity, ev, realisation(view, ev, equity), frequencies, action_evs, regret)


def hand_figures(view: NodeView, player: int, chosen: Bools | None = None) -> HandFigures:
    """Averages over the hands in the [combo] mask `chosen`, or by default over the player's whole range."""
    hands, acts = view.ranges[player], view.player == player
    among = None if chosen is None else chosen[view.spot.combos[player]]
    equity, ev = hands.mean(hands.equity, among), hands.mean(hands.ev, among)
    return HandFigures(
        float(hands.reach.sum(where=True if among is None else among)),
        float(equity),
        float(ev),
        float(realisation(view, ev, equity)),
        hands.mean(view.strategy, among).tolist() if acts else [],
        hands.mean(hands.action_evs, among).tolist() if acts else [],
    )


def category_figures(
    view: NodeView, player: int, also: Container[str] = (), names: tuple[str, ...] = CATEGORIES
) -> dict[str, CategoryFigures]:
    """Figures by name for each rung and draw that the player has hands in, and for those in `also` even if empty."""
    hands, combos, found = view.ranges[player], view.spot.combos[player], {}
    for name, members in categories_on(view.board, names).items():
        if name in also or hands.reach[members[combos]].any():
            found[name] = CategoryFigures(
                float(hands.mean(members[combos].astype(np.float64))), hand_figures(view, player, members)
            )
    return found


def restricted(view: NodeView, player: int, chosen: Bools) -> NodeView:
    """The same node with only some of one player's hands in view. It is for showing, and not for playing on from."""
    among, part = chosen[view.spot.combos[player]], copy(view.worked_out())
    ranges = list(view.ranges)
    ranges[player] = replace(ranges[player], reach=ranges[player].reach * among, weight=ranges[player].weight * among)
    part.ranges, part.reach = (ranges[0], ranges[1]), (ranges[0].reach, ranges[1].reach)
    return part


def cell_means(hands: RangeView, cells: Ints, values: Doubles) -> Doubles:
    """The [row, cell] averages of [row, combo] values, weighted as in `RangeView.mean`. NaN for an empty cell."""
    weight = np.where(np.bincount(cells, hands.weight, 169)[cells] > 0, hands.weight, hands.reach)
    held = weight > 0
    sums = [np.bincount(cells[held], row[held] * weight[held], 169) for row in values]
    return ratio(np.array(sums), np.bincount(cells, weight, 169))


def realisation(view: NodeView, ev: Doubles, equity: Doubles) -> Doubles:
    """EV divided by equity times the pot. NaN with no equity, and under ICM, where the two have different units."""
    pot_cents = view.pot if view.spot.tournament is None else 0
    return ratio(ev, np.where(equity > 1e-6, equity, 0) * pot_cents / 100)


def bluff_gains(view: NodeView) -> Doubles | None:
    """[combo] of the player to act: the EV of its best bet or raise minus that of its best other action, in chips.

    It is NaN for a combo with too much equity to be a bluff. The result is None if no bet or raise is possible here.
    """
    is_wager = np.array([action.verb in ("bet", "raise") for action in view.actions])
    if view.player is None or not is_wager.any():
        return None
    hands = view.ranges[view.player]
    gains = hands.action_evs[is_wager].max(axis=0) - hands.action_evs[~is_wager].max(axis=0)
    return np.where(hands.equity < BLUFF_EQUITY, gains, np.nan)


def equity_buckets(hands: RangeView) -> Doubles:
    """[bucket]: the share of the range, from 0 to 1, whose equity is in each of `BUCKETS`."""
    bucket = np.digitize(np.nan_to_num(hands.equity), [low for low, _ in BUCKETS[1:]])
    return ratio(np.bincount(bucket, hands.weight, len(BUCKETS)), np.array(hands.weight.sum()))


def strategy_by_equity(view: NodeView, bands: int) -> list[tuple[float, list[float]]]:
    """For each equal band of equity, lowest first: its share of the acting range, and its [action] frequencies."""
    assert view.player is not None
    hands = view.ranges[view.player]
    band = np.minimum(np.nan_to_num(hands.equity) * bands, bands - 1).astype(np.int64)
    shares = ratio(np.bincount(band, hands.weight, bands), np.array(hands.weight.sum())).tolist()
    return [(share, hands.mean(view.strategy, (band == at) & (share > 0)).tolist()) for at, share in enumerate(shares)]


def equity_curve(equity: Doubles, weight: Doubles, points: int = 101) -> Doubles:
    """[point]: the equity at evenly spaced percentiles of the range, weakest first. Empty if the range is."""
    held = weight > 0
    if not held.any():
        return np.zeros(0)
    order = np.argsort(equity[held])
    below = np.cumsum(weight[held][order])
    places = np.searchsorted(below, np.linspace(0, 1, points) * below[-1]).clip(max=len(order) - 1)
    curve: Doubles = equity[held][order][places]
    return curve
