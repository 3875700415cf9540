"""The solver's memory, laid out for the kernel, and the threads that iterate on it."""

from collections.abc import Callable
from concurrent.futures import Executor, wait

import numpy as np

from pokertui.core.arrays import Array, Doubles, Floats, Ints
from pokertui.core.compiler.native import Call
from pokertui.core.compiler.vectors import WIDTH, zeros
from pokertui.core.preflop.engine.kernels import tables
from pokertui.core.preflop.engine.kernels.tables import GRID, Layout, Scratch, ThreadTeam, Training
from pokertui.core.preflop.engine.sketch import Sketch
from pokertui.core.preflop.game.tree import Tree
from pokertui.core.preflop.model.beliefs import earlier_actions, effect_powers
from pokertui.core.preflop.model.flops import TRAITS, trait_table, traits_of
from pokertui.core.preflop.model.measuring import Measured, Model
from pokertui.core.preflop.model.trembles import LEAST_FREQUENCY
from pokertui.core.pushfold.showdowns import COMBOS, DEALT

_WORK = "pokertui.core.preflop.engine.kernels.threads:work"
_PLACES = np.arange(169) // 13 * WIDTH + np.arange(169) % 13  # [hand] -> its place in a grid
_PAGE = 4  # iterations in one call, after which the drifts are set again
_LEAST_TASK, _NODES_PER_THREAD = 8, 300
ALPHA, BETA, GAMMA = 1.25, 0.5, 4.0  # the discounts of positive regrets, of negative ones, and of the average strategy
KEEP_USUAL = 0.8  # of the running mean of a line's chance, at each iteration


class Solver:
    def __init__(self, model: Model, pool: Executor, threads: int, before_compiling: Callable[[], None]) -> None:
        self._tree = tree = model.tree
        self._sketch, self._pool, self.iterations = Sketch(model), pool, 0
        threads = min(threads, 1 + len(tree) // _NODES_PER_THREAD)
        depths, tasks = np.zeros(len(tree), np.int64), _tasks(tree, threads)
        for depth, level in enumerate(tree.levels, 1):
            depths[level] = depth
        paths = np.zeros((len(tasks) + 1, len(tree.levels) + 1), np.int32)
        for path, task in zip(paths, tasks, strict=False):
            path[1 : depths[task] + 1] = tree.path(task)
        self._team = ThreadTeam(zeros(tables.END_TICKET + 1, dtype=np.int64), paths, zeros(len(paths), GRID))
        trembles, regrets, average = (zeros(len(tree), GRID) for _ in range(3))
        offsets, drifts = zeros(self._sketch.leaves, GRID), zeros(self._sketch.leaves, 2 * TRAITS)
        self._corrected_at, self._is_played = np.zeros((len(tree), TRAITS)), np.zeros((len(tree), 1), bool)
        self._job = Training(offsets, drifts, trembles, regrets, average, zeros(len(tree)), zeros(_PAGE, 4))
        layout = _layout(model, self._sketch, depths, tasks)
        self._calls = [
            Call(_WORK, layout, self._job, self._team, _scratch(len(paths[0])), before_compiling=before_compiling)
            for _ in range(threads)
        ]

    def correct(self, measured: Measured, trembles: Floats) -> None:
        """Make the sketch agree with the model at the average strategy, and go on with these trembles."""
        _hands(self._job.trembles)[:] = trembles.reshape(-1, 13, 13)
        _hands(self._job.offsets)[:] = self._sketch.offsets(measured).reshape(-1, 13, 13)
        self._job.drifts[:], self._corrected_at = 0, self._traits()
        self._is_played = (measured.beliefs.frequencies > LEAST_FREQUENCY)[:, None]  # trembles stand in for the rest

    def iterate(self, count: int) -> None:
        """How they are divided among calls changes no result."""
        end = self.iterations + count
        while self.iterations < end:
            if self.iterations and not self.iterations % _PAGE:
                self._job.drifts[:] = self._sketch.drifts((self._traits() - self._corrected_at) * self._is_played)
            run, t = (
                min(end - self.iterations, _PAGE - self.iterations % _PAGE),
                self.iterations + np.arange(1.0, _PAGE + 1),
            )
            discounts = t**ALPHA / (t**ALPHA + 1), t**BETA / (t**BETA + 1), (1 - 1 / t) ** GAMMA
            self._job.factors[:] = np.column_stack([*discounts, KEEP_USUAL * (t > 1)])
            self._team.counters[:] = 0
            self._team.counters[tables.END_TICKET] = run * len(self._tree.names) * len(self._team.results)
            others = [self._pool.submit(call) for call in self._calls[1:]]
            self._calls[0]()
            wait(others)
            self.iterations += run

    def _traits(self) -> Doubles:
        """[node, trait] of the average range after each action. Before any iteration, that is every hand."""
        table = _grids((trait_table() * DEALT[:, None]).T)
        return traits_of((self._job.average @ table.T).astype(np.float64) + 1e-30 * table.sum(axis=1, dtype=np.float64))

    def strategy(self) -> Floats:
        """[node, hand]: the average."""
        tree, average = self._tree, _hands(self._job.average).reshape(-1, 169) + np.float32(1e-37)
        totals = np.zeros(average.shape, np.float32)
        for action in range(tree.child_count.max()):
            nodes = np.flatnonzero(tree.child_count > action)
            totals[nodes] += average[tree.first_child[nodes] + action]
        average[1:] /= totals[tree.parent[1:]]
        average[0] = 1
        return average


def _hands(grids: Floats) -> Floats:
    return grids.reshape(-1, 13, WIDTH)[:, :, :13]


def _grids(rows: Array) -> Floats:
    """[..., hand] -> [..., grid]"""
    grids = zeros(*rows.shape[:-1], GRID)
    grids[..., _PLACES] = rows
    return grids


def _tasks(tree: Tree, threads: int) -> list[int]:
    """The tops of the subtrees that threads share out, the largest first. How the tree is cut changes no result."""
    sizes = np.ones(len(tree), np.int64)
    for level in reversed(tree.levels):
        np.add.at(sizes, tree.parent[level], sizes[level])
    most = max(len(tree) // (8 * threads), 4 * _LEAST_TASK)
    tops = np.flatnonzero((sizes <= most) & (sizes[tree.parent] > most) & (sizes >= _LEAST_TASK) & (threads > 1))
    return sorted(tops.tolist(), key=lambda node: -sizes[node])


def _layout(model: Model, sketch: Sketch, depths: Ints, tasks: list[int]) -> Layout:
    tree, task_of = model.tree, np.full(len(model.tree), -1)
    task_of[tasks] = np.arange(len(tasks))
    earlier = depths[earlier_actions(tree)], depths[tree.latest[np.arange(len(tree)), tree.actor]]
    columns = tree.parent, tree.first_child, tree.child_count, tree.actor, tree.mover, depths, *earlier
    shares = zeros(len(sketch.shares), GRID, GRID)
    shares[:, _PLACES[:, None], _PLACES] = sketch.shares
    return Layout(
        np.column_stack([*columns, model.locks.row_of, task_of]).astype(np.int32),
        effect_powers(tree),
        sketch.leaf_of.T.astype(np.int32, order="C"),
        sketch.first_link,
        np.column_stack([depths[sketch.actions], sketch.tables]).astype(np.int32),
        sketch.slopes,
        shares,
        _grids(sketch.responses),
        np.append(_grids(1 / COMBOS), np.arange(WIDTH) < 13).astype(np.float32),
        _grids(model.locks.rows),
    )


def _scratch(depths: int) -> Scratch:
    grids, numbers, places = zeros(depths, tables.GRIDS, GRID), zeros(depths, 3), np.zeros((depths, 3), np.int64)
    grids[0, [tables.EFFECT, tables.TOTAL, tables.OWN]], grids[0, tables.RANGE] = 1, _grids(DEALT)
    numbers[0, tables.LINE_CHANCE], places[0] = 1, (tables.TOTAL * GRID, tables.OWN * GRID, -1)
    return Scratch(grids, numbers, places, zeros(WIDTH), np.zeros(GRID + 4, np.int32))
