"""The runout report: one line's figures on every card, as a table."""

import asyncio
import re
from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from pokertui.core.cards import card_name, parse_cards
from pokertui.core.errors import PokerError
from pokertui.core.inspector.runout_report import RunoutReport
from pokertui.core.inspector.study import Study
from pokertui.core.postflop.game.lines import Action, Line, past_forced_steps
from pokertui.core.postflop.game.spot import STREET_NAMES
from pokertui.core.postflop.solution.summaries import Summary
from pokertui.screens.base.dialogs.export import export_file
from pokertui.screens.base.keys import acting, digits, key, scrolling
from pokertui.screens.inspector.study_page import StudyPage
from pokertui.screens.text.solve_report import accuracy_text
from pokertui.screens.text.words import counted, percent, spread, wrapped
from pokertui.screens.widgets.figure_table import Column, Entry, FigureTable, summary_columns, summary_values
from pokertui.screens.widgets.line_bar import line_bar
from pokertui.screens.widgets.pane import Lines, Pane


class RunoutTable(StudyPage):
    HELP = (
        "Each row is the node above the table, on one card or averaged over a group of them. EV, equity and "
        "realisation (EQR) are the named player's. A card may be in several groups, and a brick is in no other. Share "
        "is a card's chance, given that play gets here."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *scrolling(""),
        *acting(shown=False),
        *digits("play", "Play an action, on every card"),
        key("back", "back"),
        key("left", "sort", "Sort by the previous or the next column", "shift(-1)"),
        key("right", "sort", "Sort by the previous or the next column", "shift(1)"),
        key("select", "open", "Inspect this card, or list only this group's cards"),
        key("export", "export", "Export the table as CSV"),
        key("close", "close"),
        key("flip", "reverse", "Reverse the order"),
        key("player", "player", "The other player's EV and equity"),
        key("switch", "turn/river", "Vary the turn, or the river"),
    ]

    def __init__(self, study: Study, line: Line, index: int | None = None) -> None:
        """It opens on the line's next real choice. `index` is the dealt card to vary, and is the last by default."""
        super().__init__()
        self._line = past_forced_steps(study.spot, study.solution.tree, line)
        if not study.actions_after(self._line) and line.end.dealt:
            self._line = line
        if not self._line.end.dealt:
            raise PokerError("No card is dealt on this line yet. Play on to the end of the street first.")
        self._index = len(self._line.end.dealt) - 1 if index is None else index
        self._report: RunoutReport | None = None
        self._other, self._group, self._trouble = False, "", ""
        self.rows = self._table = FigureTable(self._empty)

    def body(self) -> ComposeResult:
        yield Pane(self._heading_lines, id="heading")
        yield self._table

    async def begin(self) -> None:
        self._go(self._line)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "switch" or len(self._line.end.dealt) > 1

    @property
    def _actions(self) -> list[Action]:
        return self.study.actions_after(self._line)

    @property
    def _player(self) -> int:
        actor = self._report.view.player if self._report else 0
        return ((actor or 0) + self._other) % 2

    def _go(self, line: Line) -> None:
        self._line, self._report, self._table.items, self._trouble = line, None, (), "Working out each card…"
        self._index = min(self._index, len(line.end.dealt) - 1)
        self.redraw()
        self.in_background(self._load)

    async def _load(self) -> None:
        study, line, from_end = self.study, self._line, len(self._line.end.dealt) - self._index

        def work() -> RunoutReport:
            RunoutReport.check_held(study.solution, line, from_end)
            return RunoutReport(study.locate(line), from_end)

        try:
            self._report = await asyncio.to_thread(work)
        except PokerError as error:
            self._trouble = str(error)[0].upper() + str(error)[1:]
        self._fill(follows=False)

    def _fill(self, *, follows: bool) -> None:
        if report := self._report:
            faint, player = self.colours.faint, self._player

            def entry(name: str, label: Text, summary: Summary) -> Entry:
                return Entry(
                    name, label, list(summary.frequencies.values()), [*summary_values(summary, player), summary.share]
                )

            groups = [
                entry(name, Text.assemble((f"{name:9}", "bold"), (f"{report.count_in(name):2}", faint)), each)
                for name, each in report.groups.items()
            ]
            cards = [
                entry(
                    card_name(card),
                    Text.assemble(self.colours.cards([card]), " ", (_groups_text(report.groups_of[card]), faint)),
                    each,
                )
                for card, each in report.cards.items()
                if self._group not in report.groups or self._group in report.groups_of[card]
            ]
            columns = [Column("card"), *summary_columns(self._actions), Column("share", percent, lambda _: faint)]
            title = f"{self._group.capitalize()} cards" if self._group in report.groups else "Cards"
            average = entry("average", Text("average", "bold"), report.average)
            self._table.show(columns, self._actions, average, {"": groups, title: cards}, follows=follows)
        self.redraw()

    def update(self) -> None:
        street = STREET_NAMES[len(self.study.spot.board) + self._index + 1]
        whose = f" · {self.study.spot.player_names[self._player]}'s EV and equity here" if self._report else ""
        legend = counted(len(self._report.cards), "card") if self._report else ""
        self._table.caption(
            f"Each {street}{whose}", legend + (", re-solved" if self._report and self._report.view.origin else "")
        )

    def _heading_lines(self, width: int, height: int) -> Lines:
        study, colours = self.study, self.colours
        accuracy = accuracy_text(study.solution).replace("exploitability", "expl." if width < 110 else "exploitability")
        pot = study.spot.pot + int(study.solution.street(self._line.end.dealt).invested[self._line.end.node].sum())
        facts = Text.assemble(
            " ", colours.cards(study.spot.board), ("  pot ", colours.faint), f"{pot / 100:g}  ", (study.name, "bold")
        )
        yield spread(facts, Text(f"{accuracy} ", colours.faint), width)
        yield line_bar(colours, study.spot, study.solution.tree, self._line, self._actions, width, self._index)

    def _empty(self, width: int) -> Iterator[Text]:
        yield Text()
        yield from (Text.assemble("  ", line) for line in wrapped(self._trouble, width - 4))

    @property
    def choices(self) -> list[str]:
        return [action.verb for action in self._actions]

    def action_pick(self, index: int) -> None:
        if index < len(self._actions):
            line = past_forced_steps(
                self.study.spot, self.study.solution.tree, self._line.playing(self._actions[index])
            )
            if not self.study.actions_after(line):
                raise PokerError("That ends the betting, so there is nothing further to show.")
            self._index = len(line.end.dealt) - 1 if len(line.end.dealt) > len(self._line.end.dealt) else self._index
            self._go(line)

    async def action_back(self) -> None:
        """To the last real choice. From the first one after the card, that leaves the page."""
        line = self._line.cut(-1)
        while line.steps and len(self.study.actions_after(line)) < 2:
            line = line.cut(-1)
        self._go(line) if line.end.dealt else await self.go_beneath(line)

    def action_shift(self, by: int) -> None:
        self._table.shift(by)

    def action_flip(self) -> None:
        self._table.reverse()

    def action_player(self) -> None:
        self._other = not self._other
        self._fill(follows=True)

    def action_switch(self) -> None:
        self._index = 1 - self._index
        self._go(self._line)

    async def action_select(self) -> None:
        if self._report and (row := self._table.current) and row.name in self._report.groups:
            self._group = "" if self._group == row.name else row.name
            self._fill(follows=True)
        elif self._report and (row := self._table.current):
            await self.go_beneath(self._line.swapping(self._index, parse_cards(row.name)[0]))

    async def action_export(self) -> None:
        if report := self._report:
            name = re.sub(
                r"[^\w.]+", "-", f"{self.study.name} {','.join(self._line.on_any_cards).replace(':', '')} runouts"
            )
            await export_file(self, "Export the runouts", "A row for each card and each group.", name, report.save)


def _groups_text(groups: tuple[str, ...]) -> str:
    """In short if there are several."""
    return (
        groups[0]
        if len(groups) == 1
        else "+".join({"overcard": "over", "pairing": "pair", "straight": "str"}.get(each, each) for each in groups)
    )
