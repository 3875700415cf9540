"""The solved model: a table's equilibrium as a chart, with what is approximate in it."""

from collections.abc import Mapping
from functools import cache, partial

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import PokerError
from pokertui.core.pushfold.chart import Advice, Chart
from pokertui.core.pushfold.equilibrium import equilibrium
from pokertui.core.pushfold.model import NASH
from pokertui.core.pushfold.table import MAX_ALL_IN, TINY_STACK, Situation, Table
from pokertui.core.pushfold.tree import tree_of
from pokertui.core.pushfold.values import Game
from pokertui.core.ranges.classes import CELL_NAMES


def target_for(table: Table) -> float:
    """NashConv, in (cste) big blinds."""
    return 0.00005 if table.seats == 2 else 0.0002 * table.seats


def solve_table(table: Table, locks: Mapping[Situation, Doubles] | None = None) -> Chart:
    """A lock is [hand] frequencies. The rest of the table adapts to them."""
    game, locks = Game(table), locks or {}
    for seat, _ in locks.keys() - set(game.situations):
        raise PokerError(f"{table.names[seat]} has no choice in that situation, so it cannot be locked.")
    start = np.array([locks.get(each, np.full(169, 0.2)) for each in game.situations]).reshape(-1, 169)
    is_free = np.array([each not in locks for each in game.situations], bool)[:, None]

    best, iterations = equilibrium(game, start, is_free, target_for(table))
    advice = {
        each: Advice(best.strategy[at], best.values.gain[at], None, best.values.reach[at], each in locks)
        for at, each in enumerate(game.situations)
    }

    def reason(situation: Situation, hand: int) -> str:
        gain, unit = advice[situation].strength[hand], table.unit_name
        verb = "Calling" if situation[1] else "Shoving"
        return f"{verb} {CELL_NAMES[hand]} {'gains' if gain >= 0 else 'loses'} {abs(gain):.2f} {unit} against folding."

    ev = game.prices.before + best.values.ev / game.prices.scale if table.payouts else best.values.ev
    return Chart(
        *(NASH, table, advice, _caveats(table), reason, tuple(ev.tolist()), best.nashconv, iterations),
        converged=best.nashconv <= target_for(table) and not best.unclean,
        cap_errors=cache(partial(_cap_errors, table, best.strategy)),
    )


def _cap_errors(table: Table, strategy: Doubles) -> dict[Situation, Doubles]:
    """By situation, [hand]: how far its gain moves if one more seat may go all-in, and answers as best it can."""
    if len(tree_of(table, MAX_ALL_IN + 1).choices) == len(strategy):
        return {}
    capped, wider = Game(table), Game(table, MAX_ALL_IN + 1)
    kept, answers = [wider.situations.index(each) for each in capped.situations], np.zeros((len(wider.situations), 169))
    answers[kept] = strategy
    for _ in range(2):
        answers = (wider.values(answers, rough=True).gain > 0).astype(np.float64)
        answers[kept] = strategy
    errors = wider.values(answers, rough=True).gain[kept] - capped.values(strategy, rough=True).gain
    return dict(zip(capped.situations, abs(errors), strict=True))


def _caveats(table: Table) -> tuple[str, ...]:
    tiny = sum(stack <= TINY_STACK for stack in table.stacks)
    found = {
        "every place pays the same, so any play is as good as another": not table.has_stakes,
        "three-way showdowns are sampled": table.seats > 2,
        "folded cards are removed to first order": table.seats > 2,
        f"at most {MAX_ALL_IN} go all-in, beside stacks of {TINY_STACK:g} bb or less": table.seats - tiny > MAX_ALL_IN,
        "with four or more all-in, the shortest stacks' pots are estimated": tiny and table.seats > 3,
    }
    own = tuple(words for words, applies in found.items() if applies)
    return own + (table.tournament.approximations if table.tournament else ())
