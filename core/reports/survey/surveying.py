"""Making a survey from a solver's memory.

Each pair of hands that reaches a decision goes on to exactly one ending, on one river. So everything is added up at
the endings, and a decision's figures are the sums over those below it.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import numpy as np

from pokertui.core.arrays import Array, Doubles, Floats, Ints, Shorts, ratio
from pokertui.core.cards import COMBO_CARDS, COMBO_COUNT, Cards
from pokertui.core.categories.card_groups import CARD_GROUPS, groups_of
from pokertui.core.categories.ladder import FINE_DRAWS, FINE_RUNGS, classify
from pokertui.core.compiler.native import Call
from pokertui.core.compiler.vectors import WIDTH, zeros
from pokertui.core.evaluator.strengths import showdown_strengths
from pokertui.core.postflop.engine.footprint import padded
from pokertui.core.postflop.engine.solver import Solver
from pokertui.core.postflop.game.payoffs import giving_up, payoff_bounds, payoffs
from pokertui.core.postflop.game.spot import FLOP, PLAYERS, RIVER, TURN
from pokertui.core.postflop.game.tree import DECISION, FOLD, SHOWDOWN
from pokertui.core.postflop.solution.records import FULL
from pokertui.core.postflop.spotfile.keys import spot_from
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.reports.survey.files import GROUPS, Surveyed, survey_bytes
from pokertui.core.reports.survey.tables import CHANCE, COUNT, EQUITY, PAYOFF, Side

_KERNELS = "pokertui.core.reports.survey.kernel"
_MOST_THREADS = 8  # more would only wait for Python's lock
# The groups that are added up: the whole range, the turn's card groups, the river's, the hands, and then the
# categories on each street. The first eleven hold every hand.
_CARDS_AT = {TURN: 1, RIVER: 1 + len(CARD_GROUPS)}
_HANDS_AT = 1 + 2 * len(CARD_GROUPS)
_CATEGORIES = len(FINE_RUNGS) + len(FINE_DRAWS)
_CATEGORIES_AT = {street: _HANDS_AT + 169 + (street - FLOP) * _CATEGORIES for street in (FLOP, TURN, RIVER)}
_GROUP_COUNT = _CATEGORIES_AT[RIVER] + _CATEGORIES


def survey(solver: Solver, threads: int) -> bytes:
    """The contents of a flop's survey file. The solver must have been measured since it last iterated."""
    surveyor = _Surveyor(solver)
    with ThreadPoolExecutor(min(threads, _MOST_THREADS)) as pool:
        totals = np.zeros((len(PLAYERS), len(surveyor.ending_rows[0]), _GROUP_COUNT, 3, WIDTH))
        turns, batch = range(len(solver.game.runouts[TURN])), min(threads, _MOST_THREADS)
        for start in range(0, len(turns), batch):  # in a fixed order, so that no sum depends on the threads
            for part in pool.map(surveyor.on_turn, turns[start : start + batch]):
                totals += part
    return survey_bytes(solver.game.tree, list(surveyor.decisions(totals)))


def prepare_survey() -> None:
    """Load its kernels, or compile them."""
    tiny = {"board": "2c 2d 2h", "oop_range": "AA", "ip_range": "KK", "starting_pot": 1, "effective_stack": 1}
    (solver := Solver(spot_from(tiny))).iterate()
    _Surveyor(solver).on_turn(0)


class _Surveyor:
    def __init__(self, solver: Solver) -> None:
        self._solver, self._game, self._spot = solver, solver.game, solver.game.spot
        tree = self._game.tree
        self._endings = {
            number: np.flatnonzero(np.isin(street.kind, (FOLD, SHOWDOWN))) for number, street in tree.items()
        }
        self._tables: list[dict[int, Ints]] = [{}, {}]  # [player][street]: its decisions
        self._row_counts, self.ending_rows, self._payoffs = list[int](), list[Ints](), list[Floats]()
        for player in PLAYERS:
            self._lay_out(player)
        self._rivers = {
            turn: [board for board, _ in boards]
            for turn, boards in groupby(enumerate(self._game.runouts[RIVER]), lambda each: each[1].parent)
        }
        # Card removal is by subtraction, so the figures of a sliver of a range could be anything.
        self._bounds = np.array([payoff_bounds(self._spot, player) for player in PLAYERS])
        self._categories = {street: self._classified(street) for street in tree}

    def _lay_out(self, player: int) -> None:
        """A node has the row of its player's last action, and the root has the first row."""
        count, roots, rows, paid = 1, np.zeros(1, np.int64), [], []
        for number, street in self._game.tree.items():
            row_of, choices = np.zeros(len(street.kind), np.int64), street.choices(player)
            sizes = street.child_count[choices]
            targets = count + np.cumsum(sizes) - sizes
            first_rows = dict(zip(choices.tolist(), targets.tolist(), strict=True))
            row_of[street.starts[:-1]] = roots
            for node in np.flatnonzero(street.kind == DECISION).tolist():
                children = street.children(node)
                row_of[children] = first_rows[node] + np.arange(len(children)) if node in first_rows else row_of[node]
            cumulative = np.cumsum(sizes - 1) - (sizes - 1)
            self._tables[player][number] = np.column_stack([row_of[choices], targets, sizes, cumulative])
            count, roots = count + int(sizes.sum()), row_of[street.exits]
            rows.append(row_of[self._endings[number]])
            paid.append(payoffs(self._spot, street, self._endings[number], player))
        spare = (0, padded(endings := sum(map(len, rows))) - endings)
        self._row_counts.append(count)
        self.ending_rows.append(np.pad(np.concatenate(rows), spare).reshape(-1, WIDTH))
        by_block = np.pad(np.concatenate(paid), [spare, (0, 0)]).reshape(-1, WIDTH, 3)
        self._payoffs.append(np.ascontiguousarray(by_block.transpose(0, 2, 1), np.float32))

    def _boards(self, street: int) -> Ints:
        return np.array([self._spot.board + runout.dealt for runout in self._game.runouts[street]])

    def _classified(self, street: int) -> Array:
        """[board, combo of the 1,326, 2]: the groups of its rung and of its draw."""
        distinct, places = np.unique(np.sort(self._boards(street)), axis=0, return_inverse=True)
        rungs, draws = classify(distinct)
        groups: Array = np.stack([rungs, draws + len(FINE_RUNGS)], axis=-1).astype(np.uint16) + _CATEGORIES_AT[street]
        return np.asarray(groups[places.ravel()])

    def _strategies(self, street: int, boards: list[int], player: int) -> Shorts:
        """[board, ...]: each begins with its [row, live combo] cumulative frequencies."""
        rows = int((self._tables[player][street][:, COUNT] - 1).sum())
        slot_of = self._game.layouts[street][player].slot_of
        found = np.zeros((len(boards), rows * slot_of.shape[1]), np.uint16)
        for exported, board in zip(found, boards, strict=True):
            live = int((slot_of[board] >= 0).sum())
            self._solver.exporting(street, board, player, FULL, exported[: rows * live].reshape(rows, live))()
        return found

    def on_turn(self, turn: int) -> Floats:
        """[player, block, group, 3, WIDTH]: the totals over this turn's rivers."""
        runouts, rivers = self._game.runouts, self._rivers[turn]
        boards = np.array([self._spot.board + runouts[RIVER][river].dealt for river in rivers])
        oop, ip = (self._side(player, turn, boards) for player in PLAYERS)
        chances = np.array([runouts[TURN][turn].twins * runouts[RIVER][river].twins for river in rivers], np.float32)
        wholes = np.array([_whole_groups(tuple(board)) for board in boards.tolist()])
        Call(f"{_KERNELS}:add_rivers", (oop, ip), chances, wholes, zeros(53 * WIDTH))()
        return np.array([oop.totals, ip.totals])

    def _side(self, player: int, turn: int, boards: Ints) -> Side:
        combos, others, rivers = self._spot.combos[player], self._spot.combos[1 - player], self._rivers[turn]
        reach = zeros(self._row_counts[player], len(combos))
        reach[0] = self._game.weights[player]
        for street, board in [(FLOP, 0), (TURN, turn)]:
            is_live = (self._game.layouts[street][player].slot_of[board] >= 0).astype(np.int16)
            Call(
                f"{_KERNELS}:follow",
                self._tables[player][street],
                self._strategies(street, [board], player)[0],
                is_live,
                reach,
            )()
        twins = np.full(COMBO_COUNT, len(others))
        twins[others] = np.arange(len(others))
        groups = np.empty((len(rivers), len(combos), 7), np.uint16)
        groups[:, :, 0] = _HANDS_AT + CELL_OF[combos]
        groups[:, :, 1:3], groups[:, :, 3:5] = self._categories[FLOP][0, combos], self._categories[TURN][turn, combos]
        groups[:, :, 5:] = self._categories[RIVER][rivers][:, combos]
        strengths = showdown_strengths(boards, combos)
        return Side(
            cards=np.ascontiguousarray(COMBO_CARDS[combos], np.int64),
            twins=twins[combos],
            decisions=self._tables[player][RIVER],
            ending_rows=self.ending_rows[player],
            payoffs=self._payoffs[player],
            cumulative=self._strategies(RIVER, rivers, player),
            strengths=strengths,
            order=np.argsort(strengths, axis=1, kind="stable"),
            groups=groups,
            reach=reach,
            lanes=zeros(len(combos) + 1, WIDTH),
            beaten=zeros(3, len(combos), WIDTH),
            totals=zeros(len(self.ending_rows[player]), _GROUP_COUNT, 3, WIDTH),
        )

    def decisions(self, totals: Doubles) -> Iterator[Surveyed]:
        """In the tree's order."""
        at_endings = totals.transpose(1, 4, 0, 2, 3).reshape(-1, len(PLAYERS), _GROUP_COUNT, 3)
        sums, end = dict[int, Doubles](), sum(map(len, self._endings.values()))
        for number, street in reversed(self._game.tree.items()):
            sums[number] = here = np.zeros((len(street.kind), *at_endings.shape[1:]))
            endings = self._endings[number]
            here[endings], end = at_endings[end - len(endings) : end], end - len(endings)
            if number < RIVER:
                here[street.exits] = sums[number + 1][self._game.tree[number + 1].starts[:-1]]
            for node in np.flatnonzero(street.kind == DECISION)[::-1].tolist():
                here[node] = here[street.children(node)].sum(axis=0)
        for number, street in self._game.tree.items():
            for node in np.flatnonzero(street.kind == DECISION).tolist():
                yield self._figures(number, node, sums[number], sums[FLOP][0, 0, 0, CHANCE])

    def _figures(self, number: int, node: int, sums: Doubles, deals: float) -> Surveyed:
        street = self._game.tree[number]
        actor, chances = int(street.player[node]), sums[node, :, :, CHANCE]
        given_up = np.array([[giving_up(self._spot, street, node, player)] for player in PLAYERS])
        evs = ratio(sums[node, :, :, PAYOFF], chances).clip(self._bounds[:, :1], self._bounds[:, 1:]) - given_up
        equities = ratio(sums[node, :, :, EQUITY], chances).clip(0, 1)
        mixes = [ratio(sums[child, :, :, CHANCE], chances) for child in street.children(node)]
        whole = [chances[actor, 0] / deals, *evs[:, 0], *equities[:, 0], *(mix[actor, 0] for mix in mixes)]

        pot = (self._spot.pot + street.invested[node].sum()) / 100
        figures = np.stack([ratio(chances, chances[:, :1]), evs / pot, equities, *mixes], axis=-1)
        groups = np.zeros((len(PLAYERS), len(GROUPS), figures.shape[-1]))
        groups[actor, :169] = figures[actor, _HANDS_AT : _HANDS_AT + 169]
        groups[:, 169 : 169 + _CATEGORIES] = figures[:, _CATEGORIES_AT[number] :][:, :_CATEGORIES]
        if number > FLOP:
            groups[:, 169 + _CATEGORIES :] = figures[:, _CARDS_AT[number] :][:, : len(CARD_GROUPS)]
        return Surveyed(np.nan_to_num(whole), np.nan_to_num(groups))


def _whole_groups(board: Cards) -> list[bool]:
    """Which of the groups that hold every hand this river board counts in."""
    turn, river = groups_of(board[:FLOP], board[FLOP]), groups_of(board[:TURN], board[TURN])
    return [True, *(name in turn for name in CARD_GROUPS), *(name in river for name in CARD_GROUPS)]
