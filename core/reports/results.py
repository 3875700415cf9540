"""Each flop's figures, in a small file beside its solution, and their averages."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from pokertui.core.arrays import ratio
from pokertui.core.cards import Cards, card_names, parse_cards
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.measurement import LOCK_TOLERANCE
from pokertui.core.postflop.game.tree import build_tree
from pokertui.core.postflop.solution.formats.sqlitefile import is_whole
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import view_at
from pokertui.core.reports.plan import PLAN_FILE, Plan, read_plan
from pokertui.core.reports.survey.files import SurveyReader
from pokertui.core.system.files import atomic_write

ROOT = "root"
Pair = tuple[float, float]


class Node(msgspec.Struct, frozen=True):
    reach: float  # the chance that play gets here
    frequencies: dict[str, float]  # by action. Empty if it never does


class Figures(msgspec.Struct, frozen=True, omit_defaults=True):
    """The figures at the root of one flop, or their average over many. Pairs are (OOP, IP).

    An EV is the player's share of the pot in chips. Equities and frequencies are from 0 to 1.
    """

    ev: Pair
    equity: Pair
    exploitability_pct: float  # percent of the starting pot
    nodes: dict[str, Node]  # each decision on the flop, by its line
    lock_miss: float = 0.0  # as in a `Measurement`

    def meets(self, target: float) -> bool:
        return self.exploitability_pct <= target and self.lock_miss <= LOCK_TOLERANCE


class Result(msgspec.Struct, frozen=True):
    board: str
    figures: Figures | None = None
    deals: float = 0.0  # the weight of the pairs of hands that can be dealt with this flop
    iterations: int = 0
    seconds: float = 0.0
    error: str | None = None


class Flop(NamedTuple):
    board: str
    cards: Cards
    weight: float  # in the plan
    chance: float  # that weight with card removal, on any scale
    figures: Figures


def result_of(solution: Solution) -> Result:
    """What a report keeps of a solved flop: its figures at the root, and the frequencies at each flop decision."""
    apart, views, nodes, deals = solution.matchups.apart, [view_at(solution, Line())], {}, 0.0
    for view in views:
        if view.player is not None:
            met = view.reach[1 - view.player].astype(np.float32) @ (apart if view.player else apart.T)
            shares = view.strategy @ (view.reach[view.player] * met)
            total, labels = float(shares.sum()), [action.label for action in view.actions]
            deals = deals or total
            frequencies = dict(zip(labels, (shares / total).tolist(), strict=True)) if total else {}
            nodes[str(view.line) or ROOT] = Node(total / deals, frequencies)
            views += map(view.playing, view.actions)
    measured, header = solution.measurement, solution.header
    figures = Figures(measured.pot_share, header.equity, measured.percent_of_pot, nodes, measured.lock_miss)
    return Result(card_names(solution.spot.board, ""), figures, deals, measured.iterations, header.seconds)


def solution_path(folder: Path, board: str) -> Path:
    return folder / "flops" / f"{board}.solution"


def save_result(folder: Path, result: Result) -> None:
    """Saves the result. Call it after saving the solution: a flop counts as done once both files are there."""
    with atomic_write(solution_path(folder, result.board).with_suffix(".json"), durable=False) as draft:
        draft.write_bytes(msgspec.json.encode(result))


class Results:
    """A report as it stands. Reading it again reads only what is new."""

    def __init__(self, folder: Path, plan: Plan | None = None) -> None:
        """Without a `plan`, the one in the folder is read."""
        self.folder, self._opened_mtime = folder, None if plan else _plan_mtime(folder)
        self.plan = plan or read_plan(folder)
        self.flops: list[Flop] = []
        self.failed: dict[str, str] = {}  # reasons, by board
        self._read: dict[str, Result] = {}
        self.read()

    @property
    def missing(self) -> list[str]:
        """The plan's boards that have no figures yet, including those that failed."""
        done = {each.board for each in self.flops}
        return [board for board in self.plan.flops if board not in done]

    def unsurveyed(self) -> list[str]:
        """The solved boards that have no figures for the later streets, as in a report from an older version."""
        reader = SurveyReader(self.folder, build_tree(self.plan.any_spot()))
        return [each.board for each in self.flops if not reader.is_whole(each.board)]

    @property
    def is_outdated(self) -> bool:
        """Whether the plan's file has changed since it was read, so that the report has to be opened again."""
        return self._opened_mtime != _plan_mtime(self.folder)

    def drop_damaged(self) -> None:
        """Counts a flop as missing if its solution file is incomplete. Damage inside one shows only on opening it."""
        self.flops = [each for each in self.flops if is_whole(solution_path(self.folder, each.board))]

    def read(self) -> None:
        present: set[str] = set()
        with suppress(OSError):
            present = set(os.listdir(self.folder / "flops"))  # noqa: PTH208 (it is several times as fast)
        for board in self.plan.flops:
            if f"{board}.json" in present and not (board in self._read and self._read[board].figures):
                with suppress(OSError, ValueError, RecursionError):  # a damaged one is missing
                    data = solution_path(self.folder, board).with_suffix(".json").read_bytes()
                    self._read[board] = msgspec.json.decode(data, type=Result)
        found = [each for board in self.plan.flops if (each := self._read.get(board)) and each.board == board]
        weights = self.plan.flops
        self.flops = [
            Flop(
                each.board, parse_cards(each.board), weights[each.board], weights[each.board] * each.deals, each.figures
            )
            for each in found
            if each.figures and f"{each.board}.solution" in present
        ]
        self.failed = {each.board: each.error for each in found if each.error}


def _plan_mtime(folder: Path) -> object:
    with suppress(OSError):
        return (folder / PLAN_FILE).stat().st_mtime_ns
    return None


def average(flops: Iterable[Flop], lines: Iterable[str] | None = None) -> Figures | None:
    """The flops' average figures, with the nodes at these lines (by default, all). None if there are no flops.

    Each flop is weighted by its chance, and at a node, also by how often play gets there.
    """
    if not (flops := list(flops)):
        return None
    chances = np.array([each.chance for each in flops]) / sum(each.chance for each in flops)
    rows = [(*each.figures.ev, *each.figures.equity, each.figures.exploitability_pct) for each in flops]
    means, nodes = (chances @ np.array(rows)).tolist(), {}
    for line in flops[0].figures.nodes if lines is None else lines:
        here = [each.figures.nodes.get(line, Node(0, {})) for each in flops]
        reach = chances * [each.reach for each in here]
        labels = next((list(each.frequencies) for each in here if each.frequencies), [])
        mixes = np.array([[each.frequencies.get(label, 0) for label in labels] for each in here])
        shares = ratio(reach @ mixes, np.array(reach.sum())).tolist()
        nodes[line] = Node(float(reach.sum()), dict(zip(labels, shares, strict=True)))
    return Figures((means[0], means[1]), (means[2], means[3]), means[4], nodes)


def realisation(figures: Figures, plan: Plan) -> Pair:
    """(OOP, IP): EV divided by equity times the pot. NaN with no equity, and under ICM."""
    pot = 0 if "tournament" in plan.spot else plan.spot["starting_pot"]
    oop, ip = (
        ev / (equity * pot) if equity * pot > 0 else np.nan
        for ev, equity in zip(figures.ev, figures.equity, strict=True)
    )
    return oop, ip
