"""The arrays that the pass works on, each shape stated once.

A *grid* is the 169 hands as 13 rows of WIDTH, whose last three columns stand for no hand. Values are in (cste) big
blinds, given that the *hero*, whose pass it is, gets to the node with the hand.
"""

from typing import NamedTuple

from pokertui.core.arrays import Array, Floats, Ints
from pokertui.core.compiler.vectors import WIDTH

GRID = 13 * WIDTH
MAX_ACTIONS = 8

# Columns of the table of nodes. MOVER is the seat whose action leads to the node. EARLIER is the depth of that seat's
# previous action, and ACTOR_EARLIER the same for the seat that acts here: 0 if it has taken none. LOCK and TASK are -1
# where there is none.
PARENT, FIRST_CHILD, CHILDREN, ACTOR, MOVER, DEPTH, EARLIER, ACTOR_EARLIER, LOCK, TASK = range(10)
# Columns of the table of links.
OPPONENT_DEPTH, TABLE = range(2)
# A depth's grids in scratch. RANGE and EFFECT are the mover's, and TOTAL is the product of all effects but the hero's.
# OTHERS leaves out the actor's too. OWN is the hero's reach, and SHARES its shares against RANGE. STRATEGY and VALUES
# have a grid for each action.
RANGE, EFFECT, TOTAL, OTHERS, OWN, SHARES, WEIGHTS, STRATEGY = range(8)
VALUES = STRATEGY + MAX_ACTIONS
GRIDS = VALUES + MAX_ACTIONS
# A depth's numbers in scratch: the chance of its action, that of the opponents' line, and the sum of the actor's range.
CHANCE, LINE_CHANCE, ARRIVING = range(3)
# A depth's places in scratch: where its TOTAL and its OWN are, which may be higher up, and the table of its SHARES.
TOTAL_AT, OWN_AT, SHARES_TABLE = range(3)
# Columns of an iteration's factors.
KEEP_POSITIVE, KEEP_NEGATIVE, KEEP_AVERAGE, KEEP_USUAL = range(4)
# The counters that threads share.
NEXT_TICKET, TICKETS_DONE, END_TICKET = 0, 16, 32


class Layout(NamedTuple):
    """A hero's pass ends at a *leaf*: its own fold, or an ending. A leaf's value is its offset, drift and links."""

    nodes: Array  # [node, column]
    powers: Floats  # [node]: what the effect of its action is stretched by
    leaf_of: Array  # [seat, node]: -1 if it is not one
    first_link: Array  # [leaf + 1]
    links: Array  # [link, column]: each is the hero's share against one opponent's range, less a half
    slopes: Floats  # [link]: what each unit of that is worth
    shares: Floats  # [table, the opponent's hand as a place in a grid, grid], times how often the two hands fit
    responses: Floats  # [response, grid]: see `Sketch`
    per_combo: Floats  # [grid]: 1 over the hand's combos. Then [WIDTH]: 1 for each column that has hands
    locks: Floats  # [row, grid]: see `Locks`


class Training(NamedTuple):
    offsets: Floats  # [leaf, grid]
    drifts: Floats  # [leaf, response]
    trembles: Floats  # [node, grid]: see `trembles.py`
    regrets: Floats  # [node, grid]: of the action that leads there
    average: Floats  # [node, grid]
    usual: Floats  # [node]: a running mean of the chance of the opponents' line
    factors: Floats  # [iteration, column]


class ThreadTeam(NamedTuple):
    counters: Ints
    paths: Array  # [task + 1, depth]: the nodes down to the top of its subtree, and then zeros
    results: Floats  # [task + 1, grid]


class Scratch(NamedTuple):
    grids: Floats  # [depth, GRIDS, grid]
    numbers: Floats  # [depth, column]
    places: Array  # [depth, column]
    held: Floats  # [WIDTH]: by rank
    hands: Array  # [GRID + 4]: the places in a range that have weight
