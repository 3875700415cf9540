"""One decision across a report's flops: by flop, by texture, or broken down by the hands or the cards in play."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.categories.card_groups import CARD_GROUPS
from pokertui.core.categories.ladder import EVERY_CATEGORY, FINER
from pokertui.core.errors import PokerError
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.spot import PLAYERS
from pokertui.core.postflop.solution.summaries import Summary, weighted_mean
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.core.reports.browsing import BY_CARD, BY_CATEGORY, BY_HAND, OpenReport, line_text
from pokertui.core.reports.results import ROOT, Flop, Node
from pokertui.core.reports.survey.files import GROUPS
from pokertui.core.reports.textures import TEXTURES, fits, texture_of

_NAMES = {BY_CATEGORY: EVERY_CATEGORY, BY_HAND: CELL_NAMES, BY_CARD: CARD_GROUPS}


class Row(NamedTuple):
    """For some flops, the share is their chance among all that are solved. Otherwise it is the part of the range."""

    summary: Summary
    flops: int
    reach: float  # how often play gets here on these flops, and with these hands or cards
    exploitability_pct: float  # the mean over the flops

    def values(self) -> dict[str, object]:
        return {"flops": self.flops, "reach": self.reach, **self.summary._asdict()}


class AcrossFlops:
    """EVs count from the decision, but at the root they are the report's own: each player's share of the pot."""

    def __init__(
        self, report: OpenReport, line: Line, textures: tuple[str, ...] = (), among: Collection[str] | None = None
    ) -> None:
        """`among` limits it to some boards."""
        self.report, self.line, self.actions = report, line, report.actions_after(line)
        self.actor, self._labels = report.actor_after(line), [action.label for action in self.actions]
        solved = [each for each in report.results.flops if among is None or each.board in among]
        wanted = [each for each in solved if fits(each.cards, textures)]
        street = len(report.spot.board + line.end.dealt)
        boards, surveyed = report.surveys.read([each.board for each in wanted], street, line.end.node)
        place_of, self._groups = {board: at for at, board in enumerate(boards)}, surveyed.groups
        self.unsurveyed = len(wanted) - len(boards)
        self.flops = [each for each in wanted if each.board in place_of or not line.end.dealt]
        self._is_surveyed = np.array([each.board in place_of for each in self.flops], bool)
        self.pot = (report.spot.pot + int(report.street_of(line).invested[line.end.node].sum())) / 100

        table = np.full((len(self.flops), 5 + len(self.actions)), np.nan)
        table[self._is_surveyed] = surveyed.whole
        table[~(table[:, 0] > 0), 1:] = np.nan
        if not line.end.dealt:
            self._take_stored(table)
        self._reach, self._figures = table[:, 0], table[:, 1:]
        self._chances = np.array([each.chance for each in self.flops]) / (sum(each.chance for each in solved) or 1)
        self._exploitability = np.array([each.figures.exploitability_pct for each in self.flops])

    def _take_stored(self, table: Doubles) -> None:
        """Every report has the flop's frequencies, and the root's EVs and equities."""
        text = line_text(self.line) or ROOT
        for row, flop in zip(table, self.flops, strict=True):
            node = flop.figures.nodes.get(text, Node(0, {}))
            row[0], row[5:] = node.reach, [node.frequencies.get(label, np.nan) for label in self._labels]
            if text == ROOT:
                row[1:5] = *flop.figures.ev, *flop.figures.equity

    @property
    def average(self) -> Row | None:
        return self._of_flops(np.ones(len(self.flops), bool)) if self.flops else None

    def flop(self, board: str) -> Flop:
        return next(each for each in self.flops if each.board == board)

    def rows(self, grouping: str, player: int) -> dict[str, Row]:
        """By name. A breakdown by category or by hand is of this player's range, and has only his EV and equity."""
        if grouping in _NAMES:
            return self._broken_down(grouping, player)
        if not grouping:
            return {
                flop.board: Row(self._summary(chance, figures), 1, reach, flop.figures.exploitability_pct)
                for flop, chance, figures, reach in zip(
                    self.flops, self._chances, self._figures, self._reach.tolist(), strict=True
                )
            }
        kinds = np.array([texture_of(each.cards)[grouping] for each in self.flops], str)
        return {name: self._of_flops(kinds == name) for name in TEXTURES[grouping] if name in kinds}

    def _summary(self, share: float, figures: Doubles) -> Summary:
        return Summary.of(share, self._labels, figures, 0 if self.report.spot.tournament else self.pot)

    def _of_flops(self, chosen: Bools) -> Row:
        chances, reach = self._chances[chosen], self._reach[chosen]
        summary = self._summary(chances.sum(), weighted_mean(self._figures[chosen], chances * reach))
        means = np.average([reach, self._exploitability[chosen]], axis=1, weights=chances).tolist()
        return Row(summary, int(chosen.sum()), means[0], means[1])

    def _broken_down(self, grouping: str, player: int) -> dict[str, Row]:
        if grouping == BY_CARD and not self.line.end.dealt:
            raise PokerError("no card is dealt on this line. Go on to the turn or the river for the groups of cards.")
        if grouping == BY_HAND and player != self.actor:
            raise PokerError("figures by hand are kept only for the player who is to act.")
        if not (known := self._of_flops(self._is_surveyed) if self._is_surveyed.any() else None):
            return {}
        weights = (self._chances * self._reach)[self._is_surveyed]
        weights, rows = weights / (weights.sum() or 1), {}
        for name in _NAMES[grouping]:
            parts = [f"{name} card"] if grouping == BY_CARD else FINER.get(name, (name,))
            groups = self._groups[:, :, [GROUPS.index(part) for part in parts]].astype(np.float64)
            shares = groups[..., 0] * weights[:, None, None]  # [flop, player, part]
            if not (share := float(shares[:, player].sum())):
                continue
            means = np.einsum("fpg,fpgc->pc", shares, groups[..., 1:]) / share
            means[[each for each in PLAYERS if each != player and grouping != BY_CARD]] = np.nan
            figures = np.r_[means[:, 0] * self.pot, means[:, 1], means[player, 2:]]
            rows[name] = known._replace(summary=self._summary(share, figures), reach=known.reach * share)
        return rows


def beside(
    first: OpenReport, second: OpenReport, text: str, textures: tuple[str, ...]
) -> tuple[AcrossFlops, AcrossFlops]:
    """One line in two reports, on the flops for which both have it."""
    try:
        lines = first.follow(text), second.follow(text)
    except PokerError as error:
        first.follow(text)
        raise PokerError(f"{second.results.folder.name} has no such node: ", error.message) from None
    boards = {each.board for each in first.results.flops} & {each.board for each in second.results.flops}
    if lines[0].end.dealt:
        boards = {board for board in boards if first.surveys.is_whole(board) and second.surveys.is_whole(board)}
    if not boards:
        raise PokerError(
            "the two reports have figures for none of the same flops here. Solve both on one list of flops."
        )
    return AcrossFlops(first, lines[0], textures, boards), AcrossFlops(second, lines[1], textures, boards)


def ev_change(first: AcrossFlops, second: AcrossFlops, before: Row, after: Row) -> tuple[float, float]:
    """From the first report to the second. NaN unless the two are of one pot, in one unit."""
    is_alike = (first.pot, first.report.spot.payoff_unit) == (second.pot, second.report.spot.payoff_unit)
    oop, ip = (new - old if is_alike else np.nan for old, new in zip(before.summary.ev, after.summary.ev, strict=True))
    return oop, ip
