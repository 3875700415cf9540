"""Tournament results: a graph of profit or of chip EV, and each tournament."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.history.facts import game_key
from pokertui.core.history.results import TournamentResult
from pokertui.core.history.store.results import tournament_results
from pokertui.core.history.store.scope import TOURNAMENT
from pokertui.core.review.selection import Selection
from pokertui.core.tracker.tournaments import ResultsTotal, results_totals, running_total
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.leaks.tracker_page import RESULTS, TrackerPage, Tracking, tracker_keys
from pokertui.screens.text.tracker import RESULTS_HEADING, cents_text, finish_text, results_line
from pokertui.screens.text.words import fitted
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.plots.side_plot import SidePlot
from pokertui.screens.widgets.rows import Rows

if TYPE_CHECKING:
    from pokertui.screens.widgets.plots.plot import Plot


class _Found(NamedTuple):
    selection: Selection
    results: list[TournamentResult]  # the oldest first
    totals: list[ResultsTotal]


class TournamentResults(TrackerPage[_Found]):
    VIEW = RESULTS
    FOLLOWS_REVIEW = False
    HELP = (
        "Results come from tournament summaries, or else from the hands. ROI and the in-the-money rate count the "
        "tournaments whose buy-in and prize are both known. Chip EV is the chips that you won, with each all-in taken "
        "at its equity. It compares tournaments of one format, so filter by that."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(),
        key("select", "hands", "The hands of this tournament"),
        key("view", "graph", "Graph the profit in each currency, or the chip EV"),
        *tracker_keys(),
        key("close", "close"),
    ]

    def __init__(self, tracking: Tracking) -> None:
        super().__init__(tracking)
        tracking.scope = replace(tracking.scope, game=TOURNAMENT if tracking.has_both_games else tracking.scope.game)
        self.rows = self._list = Rows[TournamentResult](
            self._row, header=self._header, empty=self.empty_lines, id="list", title="Tournaments"
        )
        self._plot, self._shown = SidePlot("", self._draw_graph, 0), 0

    def content(self) -> ComposeResult:
        yield Pane(self._total_lines, id="totals")
        yield self._plot
        yield self._list

    def work_out(self, selection: Selection) -> _Found:
        results = tournament_results(selection.scope)
        return _Found(selection, results, results_totals(results))

    def take(self, found: _Found) -> None:
        self._list.fill(found.results[::-1])
        self._plot.display = bool(found.results)
        self._plot.later()

    @property
    def _currency(self) -> str | None:
        """Of the graph. None is chip EV."""
        graphs = [*(each.currency for each in (self.found.totals if self.found else ()) if each.known), None]
        return graphs[self._shown % len(graphs)]

    def update(self) -> None:
        self.query_one("#totals").styles.height = 1 + min(len(self.found.totals), 3) if self.found else 0
        title = "Chip EV" if self._currency is None else f"Profit in {self._currency or 'play money'}"
        self._plot.border_title = f"{title}, by tournaments"

    def _draw_graph(self, plot: "Plot") -> None:
        from pokertui.screens.widgets.plots.totals import plot_totals

        if self.found:
            counts, line = running_total(self.found.results, self._currency)
            plot_totals(plot, self.colours, counts, [line])

    def _total_lines(self, width: int, height: int) -> Lines:
        if self.found and self.found.totals:
            yield Text(f"  {RESULTS_HEADING}", self.colours.faint)
            yield from (Text(f"  {results_line(total)}") for total in self.found.totals)

    def _header(self, width: int) -> Iterator[Text]:
        more = f"{'prize':>12}{'bounties':>11}" * (width > 100)
        titles = f"{'':11}{'format':11}{'cost':>11}{'finish':>10}{more}{'profit':>13}{'chip EV':>12}"
        yield Text(titles, self.colours.faint)

    def _row(self, result: TournamentResult, width: int) -> Text:
        colours, currency, profit = self.colours, result.currency, result.profit
        bounties = cents_text(result.bounties_won, currency) if result.bounties_won else ""
        more = f"{cents_text(result.prize, currency):>12}{bounties:>11}" * (width > 100)
        return Text.assemble(
            (f"{result.began[:10]:11}", colours.faint),
            f"{result.format:11}{cents_text(result.cost, currency):>11}{finish_text(result):>10}{more}",
            (
                f"{cents_text(profit, currency, is_signed=True):>13}",
                f"bold {colours.good}" if (profit or 0) > 0 else "",
            ),
            f"{result.chip_ev:+z12,.0f}  " if result.hands else " " * 14,
            fitted(f"{result.site} {result.title}", max(width - 70 - len(more), 1), colours.faint),
        )

    def action_view(self) -> None:
        self._shown += 1
        self._plot.later()
        self.redraw()

    async def action_select(self) -> None:
        if self.found and (result := self._list.current):
            hands = self.found.selection.hands
            ids = hands["id"][np.flatnonzero(hands["game"] == game_key(result.site, result.tournament))]
            await self.tracking.list_hands(f"Tournament {result.tournament}", ids, "time")
