"""The arrays that the survey's kernels work on.

A *row* is one player's reach for each of its starting combos. An *ending* is a fold on any street, or a showdown.
"""

from typing import NamedTuple

from pokertui.core.arrays import Array, Floats, Ints, Shorts

# Columns of a table of decisions: the row that arrives, the first action's row, the number of actions, and the first
# row of cumulative frequencies.
SOURCE, TARGET, COUNT, CUMULATIVE = range(4)
# What is added up over the pairs of hands that reach an ending: their chance, and that times my share at a showdown,
# and times my payoff.
CHANCE, EQUITY, PAYOFF = range(3)


class Side(NamedTuple):
    """One player on the rivers of one turn."""

    cards: Ints  # [combo, 2]
    twins: Ints  # [combo]: its place among the opponent's, or one past the last
    decisions: Ints  # [river decision, 4]
    ending_rows: Ints  # [block, WIDTH]
    payoffs: Floats  # [block, (win, tie, lose), WIDTH]
    cumulative: Shorts  # [river, ...]: each begins with its [row, live combo] cumulative frequencies
    strengths: Array  # [river, combo]: 0 if it is blocked
    order: Ints  # [river, place]: the combos from the weakest up
    groups: Array  # [river, combo, grouping]: the groups that it counts in
    reach: Floats  # [row, combo]
    lanes: Floats  # [combo + 1, WIDTH]: the reach at one block of endings. The last is always 0
    beaten: Floats  # [(beaten, beaten or tied, met), combo, WIDTH]: of the opponent's reach
    totals: Floats  # [block, group, 3, WIDTH]
