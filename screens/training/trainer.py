"""The trainer: dealing, taking one key for an answer, and playing on."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

import numpy as np
from msgspec.structs import replace
from textual.binding import BindingType

from pokertui.core.cards import Cards, card_names
from pokertui.core.errors import PokerError
from pokertui.core.grading.verdict import verdict_on
from pokertui.core.history.importing.demo import make_demo
from pokertui.core.inputs.values import whole
from pokertui.core.jobs.library import known_reports
from pokertui.core.jobs.starting import start
from pokertui.core.postflop.solving.task import Settings
from pokertui.core.preflop.solving import Progress
from pokertui.core.preflop.worker import solution_for
from pokertui.core.review.findings import review_of
from pokertui.core.review.leaks import report_of
from pokertui.core.review.selection import select
from pokertui.core.system.files import file_stem
from pokertui.core.table.actions import FOLD, kind_of
from pokertui.core.training import answers, drills
from pokertui.core.training.dealer import Dealer
from pokertui.core.training.filters import ANY, TRAINERS, Filters
from pokertui.core.training.mistakes import Deal
from pokertui.core.training.mixing import SIDES
from pokertui.core.training.onto_flop import flop_spot, on_flop
from pokertui.core.training.postflop_deals import PostflopDeal
from pokertui.core.training.preflop_deals import PreflopDeal, PreflopDealer, tables_for
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.keys import acting, digits, key
from pokertui.screens.text.jobs import progress_text
from pokertui.screens.text.preflop import solving_text
from pokertui.screens.training.deal_page import DealPage
from pokertui.screens.training.options import Options
from pokertui.screens.training.review import Review, open_place
from pokertui.screens.training.sources import choose_source, played_on
from pokertui.screens.widgets.pane import Pane

_ENOUGH_GRADED = 60


class Trainer(DealPage):
    HELP = (
        "The loss is the best action's EV less yours, for the hand that you hold. An action that the solver takes a "
        "tenth of the time or more is never a mistake, and nor is a loss within the solve's own error. To play a mixed "
        "hand, go by the random number: low is passive. Every answer is saved as it is given."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *acting(),
        *digits("", "Take an action by its number"),
        key("flip", "next", "The next hand, or play on", "next"),
        key("select", "", "The next hand, or play on", "next"),
        key("solve", "solve flop", "Solve a flop for this hand, and play on"),
        key("switch", "trainer", "The next trainer: preflop, push/fold, postflop and the rest"),
        key("filters", "filters"),
        key("history", "progress"),
        key("presets", "spot", "Choose the solution to train on, or set up a spot"),
        key("about", "study it", "Open this decision in the inspector or the grid"),
        key("find", "", "Answer with a later action, by its number"),
        key("model"),
    ]

    def __init__(self, filters: Filters) -> None:
        super().__init__(filters)
        self._kept, self._began = filters, time.time()
        self._dealer: Dealer | None = None
        self._job: int | None = None
        self._once_solved: Callable[[Path], Awaitable[None]] = self._train_on  # is given what that job saves

    @property
    def choices(self) -> list[str]:
        return self.deal.decision.actions if self.deal else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        asking = bool(self.deal) and not self._verdict and not self._ending
        is_postflop = self.filters.trainer == "postflop"
        if action == "pick" and parameters and self.deal:
            return asking and parameters[0] in range(len(self.deal.decision.actions))
        can = {
            "pick": asking,
            "act": asking and any(kind_of(each) in parameters for each in self.choices),
            "find": asking and isinstance(self.deal, PostflopDeal),
            "next": bool(self.deal) and not asking,
            "about": bool(self._verdict),
        }
        can["solve"] = isinstance(self.deal, PreflopDeal) and bool(self._ending) and self.deal.sees_flop
        has_model = self.filters.trainer in ("pushfold", "leaks")
        return (can | {"presets": is_postflop, "model": has_model}).get(action, True)

    def keep(self) -> None:
        if self.filters != self._kept:
            self.filters.keep()
            self._kept = self.filters

    def refilter(self, changes: Mapping[str, object]) -> None:
        self._job = None
        self._take(replace(self.filters, **changes))
        self.redraw()

    def _take(self, filters: Filters) -> None:
        self.filters = filters
        self.shell.remember()

    def update(self) -> None:
        model, dealer = self.shell.preferences.model, self._dealer
        if self._job is None and (not dealer or (dealer.filters, dealer.model) != (self.filters, model)):
            self._dealer = Dealer(self.filters, model, self.shell.study.path, partial(known_reports, ()))
            self._next_deal()
        super().update()

    def _next_deal(self) -> None:
        assert self._dealer
        ready, self._waiting = self._dealer.ready, "Dealing…"
        self._show(ready.popleft() if ready else None)
        if not self._dealer.is_busy:
            self.in_background(self._deal_ahead)

    def _show(self, deal: Deal | None, ending: tuple[Cards, str] | None = None) -> None:
        self.deal, self._verdict, self._ending, self._drawn = deal, None, ending, None
        self._roll = int(np.random.default_rng().integers(SIDES)) + 1

    async def _deal_ahead(self) -> None:
        assert self._dealer
        dealer = self._dealer
        dealer.is_busy = True
        try:
            await asyncio.sleep(0.05 if self.deal else 0)  # the hand that is ready is drawn first
            if dealer.filters.trainer == "leaks" and not dealer.filters.finding_name and not dealer.has_dealt:
                await self._grade_first(dealer)
            if dealer.filters.trainer in ("preflop", "hand") and not dealer.preflop:
                await self._solve_first(dealer)
            while len(dealer.ready) < dealer.ahead or not (self.deal or dealer.ready):
                dealer.ready.append(await asyncio.to_thread(dealer.deal))
                if not self.deal and self._job is None:
                    self._next_deal()
                    self.redraw()
        except PokerError as error:
            keys = f"{self.key('filters')} changes the filters, and {self.key('switch')} the trainer."
            self._waiting = f"{error}\n\n{keys}"
            self.redraw()
        finally:
            dealer.is_busy = False

    async def _solve_first(self, dealer: Dealer) -> None:
        def tell(update: str | Progress) -> None:
            self._waiting = f"Training starts when the table is solved.\n\n{solving_text(update)}"
            self.redraw()

        solutions = [
            await solution_for(spot, self.shell.preferences.threads, tell) for spot in tables_for(dealer.filters)
        ]
        dealer.preflop = await asyncio.to_thread(PreflopDealer, solutions, dealer.filters)

    async def _grade_first(self, dealer: Dealer) -> None:
        """Enough of the new hands to know some leaks. The rest are graded meanwhile."""
        scope = drills.scope_for(dealer.filters, dealer.model)
        if scope.is_demo:
            await asyncio.to_thread(make_demo)
        if (report := await asyncio.to_thread(report_of, scope)).waiting:
            self.shell.grade(scope)
        while (grading := self.shell.grading) and report.graded + grading[0] < _ENOUGH_GRADED:
            self._waiting = f"Grading your hands first: {grading[0]} of {report.waiting:,} spots."
            self.redraw()
            await asyncio.sleep(0.2)
        review = await asyncio.to_thread(lambda: review_of(select(scope)))
        if not (report.waiting or report.findings or review.findings):
            self.notify(f"No leaks are known, so every deal is plain. {self.key('leaks')} imports hands.")

    async def begin(self) -> None:
        self.run_worker(self._count_answers(), group="counting")

    async def _count_answers(self) -> None:
        with suppress(PokerError):  # saving an answer says what is wrong
            self._by_position = await asyncio.to_thread(answers.groups, "position")
            self.query_one("#side", Pane).redraw()

    def resumed(self) -> None:
        self.jobs_changed()
        super().resumed()

    def jobs_changed(self) -> None:
        super().jobs_changed()
        if self._job is not None and (state := self.shell.jobs.find(self._job)):
            self._waiting = f"Play goes on when {state.name} is solved.\n\n{progress_text(state)}"
            if state.status.ended and state.status.saved:
                self.shell.jobs.unseen, self._job, saved = None, None, Path(state.status.saved)
                self.shell.soon(partial(self._once_solved, saved))
            self.redraw()

    def action_pick(self, index: int) -> None:
        if self.deal and not self._verdict and not self._ending and index < len(self.deal.decision.actions):
            self._verdict = verdict_on(self.deal.decision, index)
            self.verdicts.append(self._verdict)
            self.redraw()
            answers.record(self._verdict)
            self.run_worker(self._count_answers(), group="counting")
            if self.filters.trainer == "leaks":
                drills.schedule(drills.scope_for(self.filters, self.shell.preferences.model), self._verdict)

    async def action_find(self) -> None:
        assert self.deal
        read = whole(1, len(self.deal.decision.actions))
        await self.app.push_screen(
            Prompt("Your action", "Its number.", read, lambda number: self.action_pick(number - 1))
        )

    async def action_next(self) -> None:
        is_whole_hand = self.filters.trainer == "hand"
        plays_on = is_whole_hand or (self.filters.plays_on and self.filters.trainer != "mistakes")
        is_still_in = self._verdict and kind_of(self.choices[self._verdict.chosen]) != FOLD
        if isinstance(self.deal, PostflopDeal | PreflopDeal) and self._verdict and plays_on and is_still_in:
            self._go_on(await asyncio.to_thread(played_on, self.deal, self._verdict.chosen))
            if is_whole_hand and self.check_action("solve", ()):
                await self.action_solve()
        else:
            self._next_deal()
        self.redraw()

    def _go_on(self, deal: PostflopDeal | PreflopDeal) -> None:
        ending = None if deal.is_heros_turn else deal.outcome(np.random.default_rng())
        if ending and isinstance(deal, PreflopDeal) and deal.sees_flop:
            ending = (
                (),
                f"{ending[1]} None is solved for these two hands. {self.key('solve')} solves one, and plays on.",
            )
        self._show(deal, ending)

    async def action_solve(self) -> None:
        async def play_on(path: Path) -> None:
            self._go_on(await asyncio.to_thread(on_flop, deal, path, random))
            self.redraw()

        assert isinstance(self.deal, PreflopDeal)
        deal, random = self.deal, np.random.default_rng()
        spot = flop_spot(deal, random)
        settings = Settings(file_stem(f"{card_names(spot.board, '')} {spot.name}"), keep_state=False)
        job = await asyncio.to_thread(start, spot, settings, self.shell.preferences.threads)
        await self._wait_for(job.id, play_on)

    async def _wait_for(self, job: int, then: Callable[[Path], Awaitable[None]]) -> None:
        self._job, self._once_solved, self.deal, self._verdict, self._ending = job, then, None, None, None
        await self.shell.poll_jobs()
        self.resumed()

    async def _train_on(self, path: Path) -> None:
        self._dealer = None
        self.refilter({"solution": str(path), "textures": (), "line": "", "street": ANY, "hand": ""})

    def action_switch(self) -> None:
        names = list(TRAINERS)
        self.action_trainer(names[(names.index(self.filters.trainer) + 1) % len(names)])

    def action_trainer(self, name: str) -> None:
        self.refilter({"trainer": name, "leak": None, "habit": None})

    async def action_filters(self) -> None:
        await self.app.push_screen(Options(self.filters, self._take))

    async def action_history(self) -> None:
        await self.app.push_screen(Review(self._began))

    async def action_about(self) -> None:
        if self._verdict:
            decision = self._verdict.decision
            await open_place(self, decision.trainer, decision.model, decision.place)

    async def action_presets(self) -> None:
        await choose_source(self, self._train_on, partial(self._wait_for, then=self._train_on))
