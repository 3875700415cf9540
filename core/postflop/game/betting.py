"""The betting rules, applied to many decisions at once. The tree and its census both grow by `expand`."""

from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Array, Bools, Ints
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.edits import UNMARKED
from pokertui.core.postflop.game.sizes import MAX_SIZES, Size
from pokertui.core.postflop.game.spot import IP, OOP, RIVER, Spot

MAX_DEPTH = 100  # decisions in a row on one street
_NOT_OFFERED = -1  # in place of a total
CHECKED_THROUGH, NO_LEAD = 2, 3  # a lead is one of these, or else OOP or IP


class Decisions(NamedTuple):
    """Decisions at one depth of one street. OOP acts at even depths. Amounts are cents put in since the root."""

    base: Ints  # what each player had put in when the street began
    mine: Ints
    theirs: Ints
    raises: Ints  # so far on this street
    lead: Ints  # who bet or raised last on the street before. It is forgotten once somebody bets
    mark: Ints  # among the spot's edited nodes

    def pick(self, chosen: Array) -> "Decisions":
        return Decisions._make(column[chosen] for column in self)


class Expansion(NamedTuple):
    """What follows some decisions."""

    folds: Bools  # [decision]: faces a bet
    closes: Bools  # [decision]: has a check or a call that ends the street
    passed_on: tuple[Ints, Ints]  # [decision]: and if so, the next street's lead and mark
    following: Decisions  # one depth down, by parent and then by amount
    parents: Ints  # [following] -> decision
    asked: Ints  # [following]: the configured sizes that come to this amount, for `asked_sizes`


def opening(invested: Ints, lead: Ints, mark: Ints) -> Decisions:
    """The first decisions of a street, after each player has put in `invested` cents."""
    return Decisions(invested, invested, invested, np.zeros_like(invested), lead, mark)


def first_decision(spot: Spot) -> Decisions:
    return opening(np.zeros(1, np.int64), np.array([NO_LEAD]), np.array([spot.edited.marks.get((), UNMARKED)]))


def most_sizes(spot: Spot) -> int:
    """The most that any one list of sizes has."""
    return max(map(len, spot.sizings.values()), default=0)


def asked_sizes(spot: Spot, asked: int) -> tuple[Size, ...]:
    """Unpacks the number of a table of sizes, above a bit for each size in it. A negative number is an edit's."""
    if asked <= 0:
        return spot.edited.sizes[-1 - asked] if asked else ()
    return tuple(size for bit, size in enumerate(list(spot.sizings.values())[asked >> MAX_SIZES]) if asked >> bit & 1)


def opening_wager(spot: Spot, player: int, street: int, lead: int) -> str:
    """The list of sizes that a player uses for the first bet of a street."""
    if (player, lead) == (OOP, IP):
        return "donk"
    situation = {player: "barrel", CHECKED_THROUGH: "probe" if player == OOP else "delayed"}.get(lead, "bet")
    return situation if (player, street, situation) in spot.sizings else "bet"


def expand(spot: Spot, street: int, depth: int, decisions: Decisions) -> Expansion:
    """Every action at these decisions, by the spot's sizes, rules and edits."""
    if depth > MAX_DEPTH:
        raise PokerError(f"these sizes allow about {MAX_DEPTH} raises on one street, or more. Lower raise_cap.")
    player, facing = depth % 2, decisions.theirs > decisions.mine
    is_edited, can_match, edited_wagers = _edited(spot, decisions)
    checks = np.flatnonzero(~facing & can_match & (player == OOP))
    found = [(checks, decisions.theirs[checks], np.zeros(len(checks), np.int64)), edited_wagers]
    for wager, applies in _lists_in_use(spot, player, street, decisions).items():
        if (sizes := spot.sizings.get((player, street, wager))) and len(chosen := np.flatnonzero(applies & ~is_edited)):
            parents, totals, bits = wagers_of(spot, street, decisions, chosen, sizes)
            found.append((parents, totals, list(spot.sizings).index((player, street, wager)) << MAX_SIZES | bits))
    parents, totals, asked = (np.concatenate(column) for column in zip(*found, strict=True))
    order = np.argsort(parents, kind="stable")
    parents, totals, before = parents[order], totals[order], decisions.pick(parents[order])
    lead, mark = np.where(totals > before.theirs, NO_LEAD, before.lead), spot.edited.marks_after(before.mark, totals)
    following = Decisions(before.base, before.theirs, totals, before.raises + facing[parents], lead, mark)
    passed_on = np.where(facing, 1 - player, CHECKED_THROUGH), spot.edited.marks_after(decisions.mark, decisions.theirs)
    return Expansion(facing, can_match & (facing | (player == IP)), passed_on, following, parents, asked[order])


def _lists_in_use(spot: Spot, player: int, street: int, decisions: Decisions) -> dict[str, Bools]:
    """For each list of sizes, the decisions that it serves."""
    facing, open_to_bets = decisions.theirs > decisions.mine, decisions.theirs < spot.stack
    may_raise = facing & (decisions.raises < spot.raise_cap) & open_to_bets
    reraising = (decisions.raises > 0) & ((player, street, "reraise") in spot.sizings)
    lists = {"raise": may_raise & ~reraising, "reraise": may_raise & reraising}
    for lead in (OOP, IP, CHECKED_THROUGH, NO_LEAD):
        wager = opening_wager(spot, player, street, lead)
        lists[wager] = lists.get(wager, False) | (~facing & open_to_bets & (decisions.lead == lead))
    return lists


def _edited(spot: Spot, decisions: Decisions) -> tuple[Bools, Bools, tuple[Ints, Ints, Ints]]:
    """Which decisions are edited, which can check or call, and each edited wager's decision, total and sizes."""
    is_edited, can_match, wagers = np.zeros(len(decisions.mark), bool), np.ones(len(decisions.mark), bool), []
    for at in np.flatnonzero(decisions.mark != UNMARKED).tolist():
        if offer := spot.edited.offers.get(int(decisions.mark[at])):
            is_edited[at], can_match[at] = True, offer.can_match
            wagers += [(at, *wager) for wager in offer.wagers]
    parents, totals, asked = np.array(wagers, np.int64).reshape(-1, 3).T
    return is_edited, can_match, (parents, totals, asked)


def wagers_of(
    spot: Spot, street: int, decisions: Decisions, chosen: Ints, sizes: tuple[Size, ...]
) -> tuple[Ints, Ints, Ints]:
    """The distinct totals that these sizes come to, ascending: each one's decision, amount, and a bit per size."""
    at = decisions.pick(chosen)
    wanted = np.column_stack([_wanted_total(spot, street, at, size) for size in sizes])
    mine, theirs = at.mine[:, None], at.theirs[:, None]
    # Halves round up, also when binary fractions leave a product just short of one.
    units = np.floor(np.minimum(wanted * (1 + 1e-14) / spot.bet_unit + 0.5, spot.stack)).astype(np.int64)
    totals = np.maximum(units * spot.bet_unit, theirs + np.maximum(theirs - mine, spot.bet_unit))
    totals[(totals > spot.stack) | (wanted >= spot.stack)] = spot.stack
    if (all_in_from := spot.all_in_from) is None:
        totals[100 * (totals - mine) >= spot.allin_threshold * (1 - 1e-14) * (spot.stack - mine)] = spot.stack
    else:
        totals[totals >= all_in_from] = spot.stack
    for column, size in enumerate(sizes):
        if size.unit == "a" and size.amount:
            totals[100 * (spot.stack - at.theirs) > size.amount * (spot.pot + 2 * at.theirs), column] = _NOT_OFFERED
    if spot.merge_within:
        totals = _without_close_sizes(spot, totals, at.theirs)
    order = np.argsort(totals, axis=1, kind="stable")
    totals = np.take_along_axis(totals, order, axis=1)
    distinct = np.diff(totals, axis=1, prepend=_NOT_OFFERED - 1) > 0
    bits = np.bitwise_or.reduceat(1 << order.ravel(), np.flatnonzero(distinct))
    offered = totals[distinct] != _NOT_OFFERED
    return chosen[distinct.nonzero()[0]][offered], totals[distinct][offered], bits[offered]


def _without_close_sizes(spot: Spot, totals: Ints, theirs: Ints) -> Ints:
    """[decision, size] totals. From the largest down, each that is kept takes away those just under it."""
    with_pot = totals + (spot.pot + theirs)[:, None]  # the size over the call, and the pot after the call
    kept, rows, totals = np.full(len(totals), np.inf), np.arange(len(totals)), totals.copy()
    for column in np.argsort(-totals, axis=1, kind="stable").T:
        size = with_pot[rows, column]
        is_close = (size < kept) & (100 * kept < (100 + spot.merge_within) * size)
        totals[rows[is_close], column[is_close]] = _NOT_OFFERED
        kept = np.where(is_close, kept, size)
    return totals


def _wanted_total(spot: Spot, street: int, at: Decisions, size: Size) -> Array:
    """What the player would have put in after this size, before rounding and limits."""
    called_pot = spot.pot + 2.0 * at.theirs
    match size.unit:
        case "%":
            return at.theirs + called_pot * size.amount / 100
        case "x":
            return at.base + (at.theirs - at.base) * size.amount
        case "c":
            return at.base + 100 * size.amount
        case "e":
            growth = (1 + 2 * (spot.stack - at.theirs) / called_pot) ** (1 / (size.amount or RIVER + 1 - street))
            return at.theirs + called_pot * (growth - 1) / 2
        case "a":
            return np.full(len(called_pot), float(spot.stack))
