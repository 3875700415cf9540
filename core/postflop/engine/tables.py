"""The arrays that kernels work on, each shape stated once.

A *slot* holds one hand on one board, or several that suit symmetry makes twins. Per-slot data has two forms:

- *rows*: [row][stride], one row per node, for decisions, which treat all slots alike;
- *lanes*: [block][stride][8], eight rows side by side, for terminals and for moving between boards.

The stride is wider than any board's slots, and the last slot of a block always holds zero.
Row 0 is a dummy, always zero, that pads blocks to eight. Values are in starting pots.
"""

from typing import NamedTuple

from pokertui.core.arrays import Bools, Floats, Ints, Shorts

# Columns of Plan.nodes. Children's rows are neighbours. ACTION counts the actor's actions at earlier nodes.
# LOCK is the column of `lock_starts`, or -1 if the node has no lock on any board.
ACTOR, COUNT, ROW, CHILD_ROW, REACH_ROW, ACTION, LOCK = range(7)
# Columns of Plan.chunks: where each chunk starts.
NODE, BATCH, BLOCK = range(3)
# Columns of Hands.sizes. BASE is where the board's regrets and strategy sums start.
SLOTS, COMBOS, STEPS, BASE = range(4)

# Stands in for zero in regret matching, so that a hand with no positive regret plays every action alike.
TINY = 1e-18
# In place of a locked frequency, for a hand that is left to the solver.
FREE = -1.0
# How many stored values ahead of use to fetch.
AHEAD = 512


class Plan(NamedTuple):
    """One street's betting, for the pass that values one player's hands. A chunk is rounds that run together."""

    nodes: Ints  # [decision with a choice, 7], parents first
    chunks: Ints  # [chunk + 1, 3]
    roots: Ints  # [block * 8] each round's row
    terminal_reach: Ints  # [batch * 8] the row of the opponent's reach
    terminal_rows: Ints  # [batch * 8]
    payoffs: Floats  # [batch, (win - tie, tie - lose, lose), 8]
    showdowns: Bools  # [batch]: holds a showdown, not only folds
    exit_reach: Ints  # [next street's block * 8]
    exit_rows: Ints  # [next street's block * 8]


class Hands(NamedTuple):
    """One player's hands on every board of a street, weakest first on the river. Cards and slots are times 8."""

    sizes: Ints  # [board, 4]
    slots: Shorts  # [board, slot, (card, card, the opponent's slot for this combo, slot on the parent board)]
    shares: Floats  # [board, slot]: the weight of its value in its parent slot's
    combos: Shorts  # [board, combo, (card, card, slot)]
    steps: Shorts  # [board, step, (end of my slots, of the opponent's weaker combos, of weaker or equal ones)]


class Stage(NamedTuple):
    """Everything constant about one street in one player's pass."""

    me: int
    stride: int
    plan: Plan
    own: Hands
    other: Hands
    lock_starts: Ints  # [board, locked node]: where its mixes start, or -1 if it has no lock on this board
    lock_mixes: Floats  # frequencies, laid out as a node's stored values are


class Scratch(NamedTuple):
    """One thread's working space for one street."""

    reach: Floats  # rows: the opponent's
    value: Floats  # [layer] rows: mine. Layer 0 is counterfactual value; best response adds a second
    theirs: Floats  # one block of lanes
    mine: Floats  # one block of lanes
    cards: Floats  # [card][8]: the opponent's reach that holds the card


class Span(NamedTuple):
    """Where one player's decisions lie on one board. A node is stored as [slot // 8][action][slot % 8]."""

    me: int  # whose pass this is
    stride: int
    base: int
    width: int  # slots, padded to eight
    lock_starts: Ints  # this board's
    lock_mixes: Floats


class Relay(NamedTuple):
    """What passes between the boards of one street and the cards dealt on them, in lanes."""

    reach: Floats  # [board] lanes: the opponent's, at each chance node
    value: Floats  # [board, layer] lanes: mine, averaged over the next card


class Crew(NamedTuple):
    """Tasks for several threads. Each task has its own result, and results are added in order afterwards."""

    next_task: Ints  # [1]
    rivers: Ints  # [task + 1]: where each task's river boards start
    results: Floats  # [task, layer] lanes
