"""The arrays that kernels work on, each shape stated once.

A *slot* holds one hand on one board, or several that suit symmetry makes twins. Per-slot data has two forms:

- *rows*: [row][stride], one row per action, for decisions, which treat all slots alike;
- *lanes*: [block][stride][WIDTH], rows side by side, for showdowns and for moving between boards.

The stride is wider than any board's slots, and the last slot of a block always holds zero.

An *end* is where a round's betting closes: a showdown, or a chance node. Values are in starting pots, and count from
a *baseline*: what I would win if the opponent folded to my last action. So the opponent's folds are worth nothing,
and need no work. My own fold is a multiple of the reach that the call beside it *meets*, which its end finds anyway.
"""

from typing import NamedTuple

from pokertui.core.arrays import Array, Bools, Doubles, Floats, Ints, Shorts
from pokertui.core.compiler.vectors import WIDTH

# The first rows of scratch: one that always holds zero, and one that takes what nothing will read.
ZERO_ROW, SPARE_ROW, FIRST_ROW = range(3)
# Columns of a table of decisions. ACTION counts the actor's actions at earlier nodes, and CUMULATIVE the rows of the
# average strategy there: a node has one fewer of those than it has actions.
# LOCK is the column of `lock_starts`, or -1 if the node has no lock on any board.
COUNT, ACTION, CUMULATIVE, LOCK = range(4)
# The opponent's go on with the rows of what arrives: its reach now, and under its average strategy.
REACH_ROW, AVERAGE_REACH_ROW = 4, 5
# Mine go on with my actions' first row, the row that the node adds to, and the row that holds the sum so far.
CHILD_ROW, PARENT_ROW, PRIOR_ROW = 4, 5, 6
# Columns of Plan.chunks: where each chunk starts.
OWN, OTHER, BATCH, BLOCK, REWARDED, COUNTED = range(6)
# Columns of Hands.sizes. The last two are where the board's regrets and average strategy start.
SLOTS, COMBOS, STEPS, REGRETS, AVERAGE = range(5)
# Columns of Training.factors: the shares of old regret that are kept; this iteration's share of the average; the least
# that it may be for any hand; the schedule's blend; a number from 0 to 1 that decides rounding to 16 bits; and then
# for each street, from the flop on, the optimism in this iteration and in the one before.
KEEP_POSITIVE, KEEP_NEGATIVE, NEWEST, LEAST, BLEND, DITHER, OPTIMISM, LAST_OPTIMISM = range(8)
FACTORS = OPTIMISM + 2 * 3
# Columns of Quotas.state: the reward now, its average, its slow part, the sum of the squared errors so far, and the
# opponent's reach that it was last paid for. There is one to spare, since a checkpoint is read in 64-bit words.
REWARD, AVERAGE_REWARD, BASE_REWARD, ERRORS, MET = range(5)
STATE_COLUMNS = 6
# Places in ThreadTeam.counters, a cache line apart.
LINE = 8
NEXT_TICKET, TICKETS_DONE, END_TICKET = 0, LINE, 2 * LINE
# The most batches of showdowns that are swept together, and the size of each one's scratch. As constants, the sizes
# leave the processor's registers free. A block holds any stride, and is no power of two, which caches dislike.
GROUP = 4
BLOCK_SIZE, ALL_CARDS, CARDS_SIZE = 1361 * WIDTH, 52 * WIDTH, 53 * WIDTH

# Stands in for zero in regret matching, so that a hand with no positive regret plays every action alike.
TINY = 1e-18
# In place of a locked frequency, for one that is left to the solver. A hand with any is locked only at 0 elsewhere.
FREE = -1.0
# How many stored values ahead of use to fetch.
AHEAD = 1024


class Training(NamedTuple):
    """The job of some iterations. A node's values are stored as [slot // WIDTH][action][slot % WIDTH]."""

    regrets: Array
    average: Array  # the average strategy, as cumulative frequencies. The last is always 1, and is not stored
    factors: Floats  # [iteration, FACTORS]


class Measuring(NamedTuple):
    """The job of a best response to the average strategy."""

    average: Array


class Plan(NamedTuple):
    """One street's betting, for the pass that values one player's hands. A chunk is rounds that run together."""

    chunks: Ints  # [chunk + 1, 6]
    own: Ints  # [my decision with a choice, 7], parents first
    scales: Floats  # [the same, 2]: the first action's row times these is its value, and the change of baseline
    other: Ints  # [the opponent's, 6]
    routes: Ints  # [the opponent's action, (reach, average reach)]: the rows that they go to
    root_reach: Ints  # [(reach, average reach), block * WIDTH]: each round's row
    root_values: Ints  # [block * WIDTH]
    end_reach: Ints  # [(reach, average reach), batch * WIDTH]. Before the river, a batch is the next street's block
    end_values: Ints  # [batch * WIDTH]
    end_met: Ints  # [batch * WIDTH]: the row of my fold, if I end the round by calling
    payoffs: Floats  # [batch, (lose - tie, tie - win, win - baseline), WIDTH]
    needs: Bools  # [batch, (a change of baseline, rows for folds)]
    rewarded: Ints  # [my decision with a quota, (its place in `own`, the row of the opponent's average reach there)]
    counted: Ints  # [the opponent's]: its place in `other`


class Hands(NamedTuple):
    """One player's hands on every board of a street, strongest first on the river. Cards and slots are times WIDTH."""

    sizes: Ints  # [board, 5]
    slots: Shorts  # [board, slot, (card, card, the opponent's slot for this combo, slot on the parent board)]
    shares: Floats  # [board, slot]: the weight of its value in its parent slot's
    combos: Shorts  # [board, combo, (card, card, slot)]
    steps: Shorts  # [board, step, (end of my slots, of the opponent's stronger combos, of stronger or equal ones)]
    stand_ins: Shorts  # [board, slot]: the slot on the leader of its family that is most like it


class Quotas(NamedTuple):
    """One player's overall frequencies on every board of a street. `quotas.py` says how they are kept."""

    firsts: Ints  # [decision + 1]: where each one's quotas start
    pots: Floats  # [decision, (its pot, the largest reward)], in starting pots
    actions: Bools  # [quota, action]: counts towards it
    hands: Ints  # [quota]: its place in `counts`
    counts: Floats  # [set of hands, board, slot]: how many of the slot's combos are in the set
    shares: Floats  # [board, quota]: its frequency, or FREE if it does not hold on this board
    met_starts: Ints  # [board, decision]: where its row of `met` starts, or -1 if no quota holds
    met: Floats  # rows: how much of the opponent's average reach each hand can be dealt against
    state: Floats  # [board, quota, STATE_COLUMNS]
    measured: Floats  # [board, quota, (all that arrives, what takes the actions)] under the average strategies


class Stage(NamedTuple):
    """Everything constant about one street in one player's pass."""

    street: int  # from 0 for the flop
    stride: int
    plan: Plan
    own: Hands
    other: Hands
    lock_starts: Ints  # [board, locked node]: where its mixes start, or -1 if it has no lock on this board
    lock_mixes: Floats  # frequencies, laid out as a node's regrets are
    quotas: tuple[Quotas, ...]  # mine and the opponent's, or none if the whole spot has none
    families: Ints  # [board, (its leader, the next of its family or -1)]. Only leaders are played
    first_all_in: int  # the first batch of ends that a table prices. It is past the last, except on a turn
    all_ins: Floats  # [board, my slot, the opponent's slot]: what one unit of its reach is worth to me there


class Scratch(NamedTuple):
    """One thread's working space."""

    reach: Floats  # rows: the opponent's
    value: Floats  # [layer] rows: mine. Layer 0 is counterfactual value; best response adds a second
    theirs: Floats  # [GROUP, BLOCK_SIZE] lanes
    mine: Floats  # the same
    cards: Floats  # [GROUP, CARDS_SIZE]: lanes of the opponent's reach that holds each card, and then of all of it
    holding: Doubles  # [card]: the same for one row


class Span(NamedTuple):
    """Where one player's decisions lie on one board."""

    street: int
    stride: int
    regrets: int
    average: int
    width: int  # slots, padded to whole vectors
    lock_starts: Ints  # this board's
    lock_mixes: Floats


class ChanceBuffers(NamedTuple):
    """What passes between a board and the cards dealt on it."""

    reach: Floats  # [layer] lanes: the opponent's, at each chance node. Training adds its average reach
    value: Floats  # [part, layer] lanes: mine, over some of the next cards. The first part ends up holding their sum


class Route(NamedTuple):
    """One player's pass. A street that the spot lacks repeats the one after it, and is not played."""

    streets: int  # 3 from the flop, 1 from the river
    flop: Stage
    turn: Stage
    river: Stage
    into_flop: ChanceBuffers
    into_turn: ChanceBuffers  # with a part for each turn
    into_river: ChanceBuffers  # [room]: one for each turn that is under way, with a part for each group of rivers


class ThreadTeam(NamedTuple):
    """What threads share, to divide the work. A task is one group of one turn's rivers."""

    counters: Ints
    progress: Ints  # [turn, LINE]: it counts one on entering the turn, one for each group, and one on leaving
    groups: int  # in a turn
    rivers: Ints  # [task + 1]: where each task's river boards start
