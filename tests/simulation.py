"""Push/fold with real cards: it deals, follows a chart, and settles each pot. It shares only the evaluator."""

from functools import cache

import numpy as np

from pokertui.core.evaluator.strengths import evaluate


def cells(cards):
    """[..., 2] -> the place in the grid, where suited hands lie above the diagonal."""
    high, low = 12 - (cards >> 2).max(axis=-1), 12 - (cards >> 2).min(axis=-1)
    return np.where(cards[..., 0] & 3 == cards[..., 1] & 3, 13 * high + low, 13 * low + high)


def harville(stacks, prizes):
    """Of seats that all have chips."""

    @cache
    def rest(left):
        shares = np.zeros(len(stacks))
        if (place := len(stacks) - len(left)) < len(prizes):
            for seat in left:
                chance = stacks[seat] / sum(stacks[each] for each in left)
                shares += chance * rest(tuple(each for each in left if each != seat))
                shares[seat] += chance * prizes[place]
        return shares

    return rest(tuple(range(len(stacks))))


def posts(table):
    """What each seat has in front of it, and what it has paid for the table."""
    live = [min(stack, table.ante + blind) for stack, blind in zip(table.stacks, blinds(table), strict=True)]
    return live, [0] * (table.seats - 1) + [min(table.bb_ante, table.stacks[-1] - live[-1])]


def blinds(table):
    return [0] * (table.seats - 2) + [0.5, 1]


def settled(table, places):
    """Stacks after the hand, and the whole bounties taken.

    `places` is [seat]: 0 for a fold, and otherwise more for a better hand.
    """
    live, dead = posts(table)
    put = [table.stacks[seat] - dead[seat] if place else live[seat] for seat, place in enumerate(places)]
    after, pot, beaten_by = np.array(table.stacks) - put - dead, sum(dead), {}
    while any(put):
        layer = min(each for each in put if each)
        payers = [seat for seat, each in enumerate(put) if each]
        best = max(places[seat] for seat in payers)
        winners = [seat for seat in payers if places[seat] == best]
        after[winners] += (pot + layer * len(payers)) / len(winners)
        beaten_by |= dict.fromkeys(payers, winners)
        put, pot = [max(round(each - layer, 9), 0) for each in put], 0
    after, taken = after.round(9), np.zeros(table.seats)
    for seat in np.flatnonzero(after == 0) if table.bounties else ():
        taken[beaten_by[seat]] += table.bounties.heads[seat] / len(beaten_by[seat])
    return after, taken


def worth(table, after, taken=0):
    """In (cste) big blinds, at a table that is the whole field."""
    if not table.payouts:
        return after
    alive, prizes = np.flatnonzero(after), [*table.payouts, *[0] * table.seats]
    shares, out = np.zeros(table.seats), [table.stacks[seat] for seat in np.flatnonzero(after == 0)]
    shares[alive] = harville(after[alive], prizes[: min(len(alive), len(table.payouts))])
    for seat in np.flatnonzero(after == 0):
        first = len(alive) + sum(stack > table.stacks[seat] for stack in out)
        shares[seat] = np.mean(prizes[first : first + out.count(table.stacks[seat])])
    if table.bounties:
        cash = taken * table.bounties.cash
        shares += cash + after / sum(table.stacks) * (sum(table.bounties.heads) - np.sum(cash))
    return shares * sum(table.stacks) / money_at(table)


def money_at(table):
    return sum(table.payouts) + (sum(table.bounties.heads) if table.bounties else 0)


def play(chart, decks, luck, forced=None):
    """[deal, seat] changes in worth. `forced` maps seats to whether they play."""
    table, seats, forced = chart.table, chart.table.seats, forced or {}
    hands, boards = decks[:, 5 : 5 + 2 * seats].reshape(-1, seats, 2), decks[:, :5]
    playing = np.zeros((len(decks), seats), bool)
    for seat in range(seats):
        sets, chance = playing @ (1 << np.arange(seats)), np.zeros(len(decks))
        for members in np.unique(sets):
            all_in, these = tuple(each for each in range(seat) if members >> each & 1), sets == members
            if advice := chart.advice.get((seat, all_in)):
                chance[these] = advice.frequency[cells(hands[these, seat])]
            else:  # it has no choice: it has nothing to call, or else three larger stacks are in already
                chance[these] = table.stacks[seat] <= 3 or sum(table.stacks[each] > 3 for each in all_in) < 3
        playing[:, seat] = forced.get(seat, luck[:, seat] < chance)
    ranks = np.zeros(playing.shape, int)
    ranks[playing] = evaluate(np.hstack([boards[playing.nonzero()[0]], hands[playing]]))
    places = (ranks[:, :, None] > ranks[:, None]).sum(axis=2) * playing + playing
    _, firsts, which = np.unique(places @ 11 ** np.arange(seats), return_index=True, return_inverse=True)
    outcomes = np.array([worth(table, *settled(table, each)) for each in places[firsts]])
    return outcomes[which] - worth(table, np.array(table.stacks, float))


def shuffled(deals, seed):
    random = np.random.default_rng(seed)
    return random.random((deals, 52), np.float32).argsort(axis=1)[:, :25].copy(), random.random((deals, 10))


def simulated_evs(chart, deals, seed=0):
    """[seat] means, and their standard errors."""
    results = play(chart, *shuffled(deals, seed))
    return results.mean(axis=0), results.std(axis=0) / deals**0.5


def simulated_gain(chart, situation, deals, seed=0, hand=None):
    """Over the deals that reach a situation: going all-in less folding, its standard error, and the chart's figure.

    With `hand`, which is two cards, the seat is always dealt that.
    """
    (seat, all_in), (decks, luck) = situation, shuffled(deals, seed)
    for at, card in enumerate(hand or (), 5 + 2 * seat):  # it changes places with the card that was there
        decks[:] = np.where(decks == card, decks[:, at, None], decks)
        decks[:, at] = card
    hands, there = cells(decks[:, 5:25].reshape(-1, 10, 2)), np.ones(deals, bool)
    for each in range(seat):
        advice = chart.advice.get((each, tuple(other for other in all_in if other < each)))
        there &= (luck[:, each] < advice.frequency[hands[:, each]]) == (each in all_in) if advice else True
    both = (play(chart, decks[there], luck[there], {seat: plays})[:, seat] for plays in (True, False))
    gains = np.subtract(*both)
    return gains.mean(), gains.std() / len(gains) ** 0.5, chart.advice[situation].gain[hands[there, seat]].mean()


def chart_evs(chart):
    """In the simulation's terms."""
    table = chart.table
    if not table.payouts:
        return np.array(chart.ev)
    return np.array(chart.ev) * sum(table.stacks) / money_at(table) - worth(table, np.array(table.stacks, float))
