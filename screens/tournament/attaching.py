"""Attaching a structure to many imported tournaments at once."""

import asyncio
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.errors import PokerError
from pokertui.core.history.store.hands import Scope
from pokertui.core.history.store.payouts import Event, attach, events
from pokertui.core.review.worker import update_in_subprocess
from pokertui.core.tournament.form import TournamentForm
from pokertui.core.tournament.keys import whole_structure
from pokertui.core.tournament.structure import Structure
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.text.leaks import tournament_line
from pokertui.screens.text.words import counted
from pokertui.screens.widgets.rows import Rows


async def open_events(page: Page, form: TournamentForm) -> None:
    structure = whole_structure(form.keys)
    structure = replace(structure, name=structure.name or form.name or "your structure")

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
            f"Attach {self._structure.name}{found}", f"{len(self._picked):,} of {len(self._list.items):,} picked"
        )

    def _row(self, event: Event, width: int) -> Text:
        return Text.assemble(
            ("[x] " if event[:2] in self._picked else "[ ] ", self.colours.accent), tournament_line(event)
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

    def action_select(self) -> None:
        self._store(self._structure)

    def action_delete(self) -> None:
        self._store(None)

    def _store(self, structure: Structure | None) -> None:
        chosen = [each for each in self._events if each[:2] in self._picked] or list(filter(None, [self._list.current]))
        attach(Scope(), chosen, structure)
        self._events, self._picked = events(Scope()), set()
        self.redraw()
        self.notify(f"{counted(len(chosen), 'tournament')} will be graded again on the Leaks page.")
