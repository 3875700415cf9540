"""Attaching a structure to many imported tournaments at once."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.errors import PokerError
from pokertui.core.history.store.payouts import Event, attach, events
from pokertui.core.history.store.scope import Scope
from pokertui.core.review.worker import update_in_subprocess
from pokertui.core.tournament.form import TournamentForm
from pokertui.core.tournament.keys import named_structure, whole_structure
from pokertui.core.tournament.structure import Structure
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.text.leaks import tournament_line
from pokertui.screens.text.words import counted, spread
from pokertui.screens.widgets.rows import Rows


async def open_events(page: Page, form: TournamentForm) -> None:
    structure = whole_structure(form.keys)
    with suppress(PokerError):  # it keeps its name until it is changed
        if form.name and replace(saved := named_structure(form.name), name=structure.name) == structure:
            structure = saved

    async def read() -> list[Event]:
        await update_in_subprocess(Scope(), lambda tally: None)
        if not (found := await asyncio.to_thread(events, Scope())):
            raise PokerError(
                f"No tournament has been imported. {page.key('leaks')} and then {page.key('import')} imports hands."
            )
        return found

    await Wait("Listing your tournaments").run(
        page.app, read(), lambda found: page.app.push_screen(Attaching(structure, found))
    )


class Attaching(Page):
    HELP = (
        "Every hand of the tournaments that you pick is graded in the structure. If it has more entrants than one "
        "table, the players left are estimated from the chips that are not at your table."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        key("flip", "pick", "Pick this tournament, or put it back"),
        key("every", "all", "Pick all that are listed, or none"),
        key("find", "find", "List only those with some words"),
        key("select", "attach", "Attach the structure to those that are picked, or to this one"),
        key("delete", "detach", "Grade them in chips again"),
        key("close", "close"),
    ]

    def __init__(self, structure: Structure, found: list[Event]) -> None:
        super().__init__()
        self._structure, self._events, self._words = structure, found, ""
        self._picked = set[tuple[str, str]]()
        self.rows = self._list = Rows[Event](
            self._row, empty=lambda width: [Text(" Nothing matches.")], id="events", title=""
        )

    def body(self) -> ComposeResult:
        yield self._list

    @property
    def _listed(self) -> list[Event]:
        words = self._words.casefold().split()
        return [each for each in self._events if all(word in tournament_line(each).casefold() for word in words)]

    def update(self) -> None:
        self._list.fill(self._listed)
        found = f" · {self._words}" if self._words else ""
        self._list.caption(
            f"Attach {self._structure.name or 'the structure'}{found}",
            f"{len(self._picked):,} of {len(self._list.items):,} picked",
        )

    def _row(self, event: Event, width: int) -> Text:
        mark = "[x] " if event[:2] in self._picked else "[ ] ", self.colours.accent
        bare = tournament_line(event._replace(prizes="", structure=""))
        return spread(
            Text.assemble(mark, bare), Text((event.structure_name or event.prizes)[:24], self.colours.accent), width
        )

    def action_flip(self) -> None:
        if event := self._list.current:
            self._picked ^= {event[:2]}
            self._list.move(1)
            self.redraw()

    def action_every(self) -> None:
        listed = {each[:2] for each in self._listed}
        self._picked = set() if self._picked == listed else listed
        self.redraw()

    async def action_find(self) -> None:
        def narrow(words: str) -> None:
            self._words, self._picked = words, set()
            self.redraw()

        advice = "Words from the title, the site or the date. Empty lists them all."
        await self.app.push_screen(Prompt("Find", advice, str.strip, narrow, self._words))

    async def action_select(self) -> None:
        await self._ask(self._structure)

    async def action_delete(self) -> None:
        await self._ask(None)

    async def _ask(self, structure: Structure | None) -> None:
        if not (
            chosen := [each for each in self._events if each[:2] in self._picked]
            or [*filter(None, [self._list.current])]
        ):
            return

        def store() -> list[Event]:
            attach(Scope(), chosen, structure)
            return events(Scope())

        def show(found: list[Event]) -> None:
            self._events, self._picked = found, set()
            self.redraw()
            self.notify(f"{counted(len(chosen), 'tournament')} will be graded again on the Leaks page.")

        async def agree() -> None:
            await Wait("Storing").run(self.app, asyncio.to_thread(store), show)

        which = f"tournament {chosen[0].number}" if len(chosen) == 1 else counted(len(chosen), "tournament")
        question = f"Attach the structure to {which}?" if structure else f"Grade {which} in chips again?"
        if held := sum(bool(each.prizes or each.structure) for each in chosen):
            question += f" The payouts of {held:,} will be lost."
        await self.app.push_screen(Confirm("Attach" if structure else "Detach", question, agree, harmless=not held))
