"""A list of imported hands."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.cards import parse_cards
from pokertui.core.errors import PokerError
from pokertui.core.history.store.hands import Listed, Scope
from pokertui.core.review.export import save_hands
from pokertui.core.review.leaks import MAX_LISTED, Finding, hands_behind
from pokertui.screens.base.dialogs.export import export_csv
from pokertui.screens.base.keys import key, scrolling
from pokertui.screens.base.page import Page
from pokertui.screens.leaks.menus import choose_payouts
from pokertui.screens.leaks.replayer import Replayer
from pokertui.screens.text.grades import grade_style
from pokertui.screens.text.words import chips, counted, fitted, wrapped
from pokertui.screens.widgets.rows import Rows


class HandList(Page):
    HELP = (
        "Stacks, losses and results are big blinds. In a push/fold spot the stack is the effective one. "
        "A loss is that of the decision, whatever the cards did next."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(),
        key("select", "replay", "Replay this hand"),
        key("payouts", "payouts", "Attach payouts to this tournament, for ICM"),
        key("export", "export", "Export this list as CSV"),
        key("close", "close"),
    ]

    def __init__(self, scope: Scope, group: Finding | str | None, title: str, entries: list[Listed]) -> None:
        super().__init__()
        self._scope, self._group, self._title, self._entries = scope, group, title, entries
        self.rows = self._list = Rows[Listed](self._row, header=self._header, empty=self._empty, id="list", title="")
        self._list.items = entries

    def body(self) -> ComposeResult:
        yield self._list

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._entries) or action not in ("select", "payouts", "export")

    def update(self) -> None:
        count = counted(len(self._entries), "hand")
        count = f"the first {count}: filters reach the rest" if len(self._entries) == MAX_LISTED else count
        self._list.caption(f"DEMO: {self._title}" if self._scope.is_demo else self._title, count)

    def grades_changed(self) -> None:
        if not self.shell.grading:
            self.in_background(self._read)

    async def _read(self) -> None:
        was = self._list.current
        try:
            self._entries = await asyncio.to_thread(hands_behind, self._scope, self._group)
        except PokerError as error:
            self.notify(str(error), severity="error")
        self._list.fill(self._entries, lambda each: bool(was and each.id == was.id))
        self.redraw()

    def _header(self, width: int) -> Iterator[Text]:
        yield Text(f"{'':22}{'stack':>5} {'':19}{'lost':>5}{'result':>8}", self.colours.faint)

    def _row(self, entry: Listed, width: int) -> Text:
        colours, facts, blind = self.colours, entry.facts, entry.facts.big_blind
        marks = "ICM " if entry.is_icm else ""
        if facts.has_bounties:
            marks += "bounty "
        place = f"{facts.site} {facts.title or facts.tournament or 'cash'}" if width > 90 or not marks else ""
        grade = entry.grade or ""
        choice = facts.choice or ("heads-up flop" if facts.is_heads_up_flop else "")
        return Text.assemble(
            (f"{facts.time[:10]:11}", colours.faint),
            f"{facts.position or '':4}",
            fitted(colours.cards(parse_cards(facts.cards or ""), ""), 5),
            f"{'' if facts.stack is None else chips(facts.depth or facts.stack / blind, 4):>7} ",
            fitted(choice, 8 if grade else 19),
            (f"{grade:11}" if grade else "", grade_style(colours, grade)),
            f"{chips(entry.loss, 5) if entry.loss else '':>5}",
            f"{chips(facts.net / blind, 6, '+') if facts.net else '':>8} ",
            (marks, colours.accent),
            (place, colours.faint),
        )

    def _empty(self, width: int) -> list[Text]:
        return wrapped(f"No hands here. {self.key('close')} goes back.", width)

    async def action_select(self) -> None:
        def follow(index: int) -> None:
            self._list.move(index - self._list.index)

        await self.app.push_screen(Replayer(self._scope, self._entries, self._list.index, follow))

    async def action_payouts(self) -> None:
        if entry := self._list.current:
            regrade = partial(self.shell.grade, replace(self._scope, model=self.shell.preferences.model))
            await choose_payouts(self, self._scope, entry, regrade)

    async def action_export(self) -> None:
        await export_csv(
            self, "Export these hands", "A row for each hand.", "hands", partial(save_hands, self._entries)
        )
