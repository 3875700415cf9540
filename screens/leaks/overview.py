"""The review's first page: the winnings, the EV lost on each street, and the costliest findings and hands."""

import asyncio
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.arrays import Ints
from pokertui.core.history.hand import STREETS
from pokertui.core.jobs import queue
from pokertui.core.jobs.job import ReviewOrder
from pokertui.core.review.findings import Finding, Review, review_of
from pokertui.core.review.grades import REASONS, WAITING
from pokertui.core.review.selection import Selection
from pokertui.core.tracker.listing import Listing, Row
from pokertui.core.tracker.winnings import BIG_BLINDS, Graph, Winnings
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.leaks.hand_rows import hand_row, hand_titles
from pokertui.screens.leaks.menus import choose_folder
from pokertui.screens.leaks.tracker_page import OVERVIEW, TrackerPage, Tracking, tracker_keys
from pokertui.screens.leaks.views import list_hands, open_view, replay
from pokertui.screens.text import review as wording
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.jobs import count_text
from pokertui.screens.text.palette import Ink
from pokertui.screens.text.tracker import money_text
from pokertui.screens.text.words import clipped, counted, fitted
from pokertui.screens.widgets.boxes import Across
from pokertui.screens.widgets.pane import Lines, Pane
from pokertui.screens.widgets.plots.side_plot import SidePlot
from pokertui.screens.widgets.rows import Caption, Rows, under_captions

if TYPE_CHECKING:
    from pokertui.screens.widgets.plots.plot import Plot

_COSTLIEST = 20  # hands
Item = Finding | Row | str  # the last is a reason for having no grade


class _Found(NamedTuple):
    selection: Selection
    review: Review
    winnings: Winnings
    graph: Graph
    unit: str
    costliest: Listing


class Overview(TrackerPage[_Found]):
    VIEW = OVERVIEW
    HELP = (
        "Every decision of yours is solved and priced: the loss is the best action's EV less that of yours. A finding "
        "is one kind of error in one situation, and its spots are all the times you were there. The review runs in the "
        f"background, with the biggest pots first. {wording.CAVEAT}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        key("select", "hands", "The hands behind this row"),
        key("train", "drill", "Drill this finding"),
        key("solve", "review", "Review the decisions that are waiting"),
        key("stop", "stop", "Stop the review"),
        *tracker_keys(),
        key("view", "units", "The graph in big blinds, or in each currency"),
        key("presets", "watch", "Watch a folder, and review new hands as they are played"),
        key("flip", "demo", "Demo hands, or your own again"),
    ]

    def __init__(self) -> None:
        super().__init__(Tracking(self._open_view, self._list_hands))
        self.rows = self._list = Rows[Item](self._row, self._moved, empty=self._empty, id="findings", title="")
        self._plot, self._unit, self._has_moved = SidePlot("", self._draw_graph, 0), BIG_BLINDS, False
        self._top_count = 3  # findings, and then hands, that are listed first
        self._started_on: object = None

    async def _open_view(self, view: str) -> None:
        await open_view(self, view)

    async def _list_hands(self, title: str, ids: Ints, sort: str) -> None:
        await list_hands(self, title, ids, sort)

    def content(self) -> ComposeResult:
        with Across(id="above"):
            yield self._plot
            yield Pane(self._street_lines, id="streets", title="EV lost")
        yield self._list
        yield Pane(self._note_lines, id="remarks")

    def fit(self, width: int, height: int) -> None:
        above = self.query_one("#above").styles.height = max(round(0.47 * (height - 4)), 8)
        self.query_one("#streets").styles.width = 23 if width < 110 else 44
        self._top_count = max((height - above - 9) // 2, 2)
        if self.found:
            self.take(self.found)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        job, found = self.review_job, self.found
        is_busy = bool(job and not job.status.ended)
        can = {"select": bool(self._list.current), "train": isinstance(self._list.current, Finding), "stop": is_busy}
        can["solve"] = not is_busy and bool(found and (found.review.waiting or "failed" in found.review.not_graded))
        can |= {"view": bool(found and found.review.hands), "presets": not self.tracking.scope.is_demo}
        return can[action] if action in can else super().check_action(action, parameters)

    def work_out(self, selection: Selection) -> _Found:
        winnings, losses = Winnings(selection), selection.losses
        unit = self._unit if self._unit == BIG_BLINDS or self._unit in winnings.units else BIG_BLINDS
        least = np.partition(losses, -_COSTLIEST)[-_COSTLIEST] if len(losses) > _COSTLIEST else 0
        costliest = Listing(selection.among(losses >= max(least, 0.005)), "EV lost")
        costliest[:_COSTLIEST]  # read here, and not while drawing
        return _Found(selection, review_of(selection), winnings, winnings.graph(unit), unit, costliest)

    def take(self, found: _Found) -> None:
        """The cursor follows its row as the ranking changes, once it has been moved."""

        def name(item: Item | None) -> object:
            return item.habit if isinstance(item, Finding) else item.id if isinstance(item, Row) else item

        review, top, was = found.review, self._top_count, name(self._list.current) if self._has_moved else None
        groups: dict[str, list[Item]] = {
            "Costliest findings": [*review.findings[:top]],
            "Costliest hands": [*found.costliest[: min(top, _COSTLIEST)]],
            "More findings": [*review.findings[top:]],
            "Not graded": [reason for reason in review.not_graded if reason != WAITING],
        }
        items = under_captions(groups)
        if hands := groups["Costliest hands"]:
            titles = hand_titles(self.colours, self.app.size.width - 4, "", descending=True).plain
            items.insert(items.index(hands[0]), Caption(titles, self.colours.faint))
        if items and not review.findings:
            items.insert(0, Caption(self._no_findings(review), ""))
        self._list.index *= self._has_moved
        self._list.fill(items, lambda item: name(item) == was)
        self._plot.later()
        self.review_if_due(found)

    def review_if_due(self, found: _Found) -> None:
        """Not twice with nothing changed, so that a review which cannot finish is not started over and over."""
        job, state = self.review_job, (self.tracking.scope.is_demo, found.selection.stored, sum(found.review.graded))
        is_wanted = not job or job.status.state in ("done", "dead")  # one that was stopped stays so
        if found.review.waiting and is_wanted and self._started_on != state and self.scope.store.is_writable:
            self._started_on = state
            self.shell.soon(self.action_solve)

    def _moved(self) -> None:
        self._has_moved = self._list.index > 1
        self.redraw()

    def update(self) -> None:
        is_full = bool(self.found and self.found.review.hands)
        self.query_one("#above").display = self.query_one("#remarks").display = is_full
        if found := self.found:
            unit = "big blinds" if found.unit == BIG_BLINDS else found.unit
            self._plot.border_title = f"Winnings in {unit}, by hands"
            graded = f"{sum(found.review.graded):,} of {counted(found.review.decisions, 'decision')} graded"
            self._list.caption(f"Review: {graded}" if is_full else "Review", self._state)

    def jobs_changed(self) -> None:
        super().jobs_changed()
        self.redraw()

    @property
    def _state(self) -> str:
        job, waiting = self.review_job, self.found.review.waiting if self.found else 0
        if job and not job.status.ended:
            return f"reviewing: {count_text(job.status)}"
        trouble = f"{job.status.error} " if job and job.status.error else ""
        return f"{trouble}{self.key('solve')} reviews the other {waiting:,}" if waiting else ""

    def summary(self) -> Text | str:
        if not (found := self.found) or not found.review.hands:
            return ""
        won, review = float(found.graph.lines["won"][-1]), found.review
        result = f"{won:+z,.1f} bb" if found.unit == BIG_BLINDS else money_text(won, found.unit, is_signed=True)
        rate = f" ({review.per_hundred(won):+z.1f} bb/100)" if found.unit == BIG_BLINDS else ""
        style = f"bold {self.colours.good if won >= 0 else self.colours.bad}"
        return Text.assemble(f"{counted(int(found.graph.hands[-1]), 'hand')}, ", (result, style), rate)

    def _draw_graph(self, plot: "Plot") -> None:
        from pokertui.screens.widgets.plots.totals import plot_totals, total_keys

        if found := self.found:
            lines, is_wide = found.graph.lines, self.size.width >= 140
            plot_totals(plot, self.colours, found.graph.hands, list(lines.values()))
            names = {name if is_wide else name.removeprefix("all-in "): line for name, line in lines.items()}
            totals = {name: f"{line[-1]:+z,.0f}" if is_wide else "" for name, line in names.items()}
            self._plot.border_subtitle = total_keys(self.colours, totals)

    def _street_lines(self, width: int, height: int) -> Lines:
        if not self.found:
            return
        review, colours, is_wide = self.found.review, self.colours, width > 30
        yield Text(f"{'bb/100':>14}" + (f"{'graded':>8}{'wrong':>7}" if is_wide else ""), colours.faint)
        rows = [*zip(STREETS, review.losses, review.graded, review.mistakes, strict=True)]
        rows.append(("all", sum(review.losses), sum(review.graded), sum(review.mistakes)))
        for name, loss, graded, mistakes in rows:
            figure = f"{review.per_hundred(loss):.1f}" if graded else "-"
            line = Text(f"{name.title():8}{figure:>6}", "bold" if name == "all" else "")
            line.append(f"{graded:8,}{mistakes:7,} " if is_wide else " ", colours.faint)
            share = loss / (max(review.losses) or 1)
            yield (
                line if name == "all" else line + ink_bar(colours, share, Ink(colours.bets[2], "█"), width - len(line))
            )
        if height >= 7 + len(review.by_position) and not review.waiting:
            yield Text()
            for name, rate in review.by_position.items():
                line, share = Text(f"{name:8}{rate:6.1f} "), rate / (max(review.by_position.values()) or 1)
                yield line + ink_bar(colours, share, Ink(colours.bets[2], "█"), width - len(line))
        elif review.waiting and height > 7:
            yield from (Text(), *clipped("So far. More is added as it is graded.", width, height - 7, colours.faint))

    def _row(self, item: Item, width: int) -> Text:
        assert self.found
        colours, review = self.colours, self.found.review
        if isinstance(item, Row):
            return hand_row(colours, item, width)
        if isinstance(item, str):
            return Text(f"{counted(review.not_graded[item], 'decision')} {REASONS[item]}")
        cost = Text(f"{review.per_hundred(item.cost):5.1f} bb/100", "bold")
        name = item.habit.name if width > 100 else item.habit.name.replace("single-raised pot", "SRP")
        if width <= 100:
            return Text.assemble(fitted(name, width - len(cost)), cost)
        spots = f"{item.mistakes:6,} of {counted(item.spots, 'spot'):12}"
        share, room = item.cost / (review.findings[0].cost or 1), min(width - 110, 50)
        bar = ink_bar(colours, share, Ink(colours.bets[2], "█"), room) if room > 3 else ""
        return Text.assemble(fitted(name, min(width - 34, 76)), cost, (spots, colours.faint), bar)

    def _no_findings(self, review: Review) -> str:
        return "Findings appear here as your decisions are graded." if review.waiting else "No mistakes found."

    def _empty(self, width: int) -> Iterator[Text]:
        text = ""
        if self.found and self.found.review.hands:
            text = self._no_findings(self.found.review)
        elif not self.tracking.scope.filters:
            text = "None of these hands has a hero. Name one: pokertui import PATH --hero NAME"
        yield from self.empty_lines(width, text)

    def _note_lines(self, width: int, height: int) -> Lines:
        item, text = self._list.current, wording.CAVEAT
        if isinstance(item, Finding):
            cost = f"{item.cost:.1f} bb lost, {counted(item.mistakes, 'mistake')} in {counted(item.spots, 'spot')}."
            text = " ".join([cost, wording.shares_text(item), *wording.finding_notes(item)])
        elif item == "bounty":
            text = f"They need the payouts, or the buy-in and the starting stack. {self.key('payouts')} attaches them."
        return (Text.assemble(" ", line) for line in clipped(text, width - 2, height, self.colours.faint))

    async def action_select(self) -> None:
        item, found = self._list.current, self.found
        if not (item and found):
            return
        rows = found.selection.decisions
        if isinstance(item, Row):
            await replay(self, found.costliest, found.costliest.place_of(item.id))
        elif isinstance(item, Finding):
            await list_hands(
                self, item.habit.name, rows["hand"][item.habit.mistakes_among(rows)], "EV lost", item.habit
            )
        else:
            ids = rows["hand"][rows["reason"] == list(REASONS).index(item)]
            await list_hands(self, f"Decisions {REASONS[item]}", ids, "time")

    async def action_train(self) -> None:
        if isinstance(item := self._list.current, Finding):
            filters = {"leak": None, "habit": item.habit, "is_demo": self.tracking.scope.is_demo}
            await self.shell.train({"trainer": "leaks", **filters})

    async def action_solve(self) -> None:
        await self._start(ReviewOrder(is_demo=self.tracking.scope.is_demo))

    async def action_presets(self) -> None:
        await choose_folder(self, lambda folder: self._start(ReviewOrder(folder=str(folder.absolute()))))

    async def _start(self, order: ReviewOrder) -> None:
        await asyncio.to_thread(queue.submit_review, order, self.shell.preferences.threads or None, None)
        await self.shell.poll_jobs()

    def action_stop(self) -> None:
        if job := self.review_job:
            queue.ask_to_stop(job.job)
            self.notify(f"Stopping. What is graded is kept, and {self.key('solve')} goes on.")

    def action_view(self) -> None:
        if found := self.found:
            units = found.winnings.units
            self._unit = units[(units.index(found.unit) + 1) % len(units)]
            self.found = found._replace(graph=found.winnings.graph(self._unit), unit=self._unit)
            self._plot.later()
            self.redraw()

    async def action_flip(self) -> None:
        await self.show_demo()
