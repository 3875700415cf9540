"""Following both ranges to every ending, and adding up what happens there. Endings go WIDTH at a time."""

from pokertui.core.arrays import Array, Floats, Ints, Shorts
from pokertui.core.compiler.jit import kernel, unrolled
from pokertui.core.compiler.lanes import Lanes, fill, item, larger, load, store
from pokertui.core.compiler.vectors import WIDTH
from pokertui.core.reports.survey.tables import CHANCE, COUNT, CUMULATIVE, EQUITY, PAYOFF, SOURCE, TARGET, Side

_FULL = 65535
_ALL = 52 * WIDTH  # where the sum over all cards lies


@kernel
def follow(decisions: Ints, cumulative: Shorts, is_live: Array, reach: Floats) -> None:
    """Split the reach among the actions at one player's decisions on one board. Blocked combos are passed over."""
    live = 0
    for each in is_live:
        live += each > 0
    for node in decisions:
        for action in range(node[COUNT]):
            at, arriving, leaving = (
                (node[CUMULATIVE] + action) * live,
                reach[node[SOURCE]],
                reach[node[TARGET] + action],
            )
            for combo in range(len(is_live)):
                if is_live[combo] > 0:
                    above = item(cumulative, at) if action < node[COUNT] - 1 else _FULL
                    below = item(cumulative, at - live) if action else 0
                    leaving[combo] = arriving[combo] * ((above - below) * (1 / _FULL))
                    at += 1


@kernel
def add_rivers(sides: tuple[Side, Side], chances: Floats, wholes: Array, sums: Floats) -> None:
    """`chances` is [river], `wholes` is [river, group]: those that every hand counts in. `sums` is scratch."""
    for river in range(len(chances)):
        for side in sides:
            follow(side.decisions, side.cumulative[river], side.strengths[river], side.reach)
        for block in range(len(sides[0].ending_rows)):
            for side in sides:
                for lane in range(WIDTH):
                    row = side.reach[side.ending_rows[block, lane]]
                    for combo in range(len(row)):
                        side.lanes[combo, lane] = row[combo]
            for me in range(2):
                for kind in range(3):
                    _sweep(sides[me], sides[1 - me], river, kind, sums)
                _add(sides[me], river, block, chances[river], wholes[river])


@kernel
def _sweep(mine: Side, theirs: Side, river: int, kind: int, sums: Floats) -> None:
    """For each of my hands, the opponent's reach that it can meet: weaker (0), no stronger (1) or any (2)."""
    strengths, others, order, found = (
        mine.strengths[river],
        theirs.strengths[river],
        theirs.order[river],
        mine.beaten[kind],
    )
    for at in range(0, _ALL + WIDTH, WIDTH):
        store(sums, at, fill(0.0))
    place = 0
    for combo in mine.order[river]:
        if strengths[combo] > 0:
            limit = strengths[combo] + (0, 1, 1 << 14)[kind]
            while place < len(order) and others[order[place]] < limit:
                if others[order[place]] > 0:
                    _hold(theirs, order[place], sums)
                place += 1
            left = load(sums, _ALL) - load(sums, WIDTH * item(mine.cards, 2 * combo))
            left = left - load(sums, WIDTH * item(mine.cards, 2 * combo + 1))
            if kind:  # the same combo has been taken off twice
                left = left + load(theirs.lanes, WIDTH * item(mine.twins, combo))
            store(found, WIDTH * combo, larger(left, fill(0.0)))


@unrolled
def _hold(side: Side, combo: int, sums: Floats) -> None:
    reach = load(side.lanes, WIDTH * combo)
    for at in (_ALL, WIDTH * item(side.cards, 2 * combo), WIDTH * item(side.cards, 2 * combo + 1)):
        store(sums, at, load(sums, at) + reach)


@kernel
def _add(side: Side, river: int, block: int, chance: float, wholes: Array) -> None:
    totals, groups, paid = side.totals[block], side.groups[river], side.payoffs[block]
    win, tie, lose = load(paid, 0), load(paid, WIDTH), load(paid, 2 * WIDTH)
    beaten, no_stronger, met = side.beaten[0], side.beaten[1], side.beaten[2]
    all_chance, all_equity, all_payoff = fill(0.0), fill(0.0), fill(0.0)
    for combo in range(len(groups)):
        if side.strengths[river, combo] > 0:
            at = WIDTH * combo
            own = load(side.lanes, at) * fill(chance)
            wins, no_losses, pairs = own * load(beaten, at), own * load(no_stronger, at), own * load(met, at)
            equity, payoff = (
                (wins + no_losses) * fill(0.5),
                win * wins + tie * (no_losses - wins) + lose * (pairs - no_losses),
            )
            for group in groups[combo]:
                _add_to(totals, group, pairs, equity, payoff)
            all_chance, all_equity, all_payoff = all_chance + pairs, all_equity + equity, all_payoff + payoff
    for group in range(len(wholes)):
        if wholes[group]:
            _add_to(totals, group, all_chance, all_equity, all_payoff)


@unrolled
def _add_to(totals: Floats, group: int, chance: Lanes, equity: Lanes, payoff: Lanes) -> None:
    at = 3 * WIDTH * group
    store(totals, at + WIDTH * CHANCE, load(totals, at + WIDTH * CHANCE) + chance)
    store(totals, at + WIDTH * EQUITY, load(totals, at + WIDTH * EQUITY) + equity)
    store(totals, at + WIDTH * PAYOFF, load(totals, at + WIDTH * PAYOFF) + payoff)
