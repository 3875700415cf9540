"""The tour: a card beside each panel in turn."""

import re
from typing import Any, ClassVar, NamedTuple

from textual.app import App
from textual.binding import Binding, BindingType

from pokertui.screens.base.dialogs.notice import Notice
from pokertui.screens.base.page import Page


class Step(NamedTuple):
    section: str
    panel: str
    place: str  # the card's classes
    title: str
    text: str  # {id} stands for that id's key


STEPS = (
    Step("inspector", "#grid", "-bottom -right", "The grid",
         "Every hand of the player to act, with suited hands above the diagonal. A cell is split between its actions, "
         "and filled by how much of the hand gets here. The arrows move over it, and {view} changes the view: EV, best "
         "action, regret, equity."),
    Step("inspector", "#side", "-bottom", "Actions",
         "How often the whole range takes each action, and below that, the hand under the cursor. {fold} folds, {call} "
         "checks or calls, {bet} bets, and {back} takes it back. {select} lists every combo with its EVs."),
    Step("inspector", "#heading", "", "The line",
         "The board, the pot, and the line that led here. The exploitability is measured, never assumed, and anything "
         "to distrust is flagged under it. {tree} opens the whole tree."),
    Step("inspector", "#players", "-top", "Both ranges",
         "EV, equity and equity realisation for each player. {player} puts the other range in the grid, and "
         "{distribution} plots both ranges' equity."),
    Step("inspector", "", "", "Runouts",
         "At the end of a street you get the whole deck, coloured by how good each card is. After that, {previous} and "
         "{next} step through the cards and keep your line, and {runouts} shows the deck again."),
    Step("inspector", "", "", "What if?",
         "{lock} locks a node: make him fold too much, or never bluff. Solve again, and you get before beside after. "
         "{compare} compares any two solutions, and {copy} copies a range for another tool."),
    Step("editor", "#form", "-bottom -right", "Your own spot",
         "{select} types in a field, and {flip} paints a range or picks the board. {presets} has the usual preflop "
         "pots. The tree's size and memory follow as you type. {solve} solves it, and {report} does so on many flops."),
    Step("solves", "#list", "-bottom", "Solves",
         "The queue and your library. A solve goes on if you quit or lose the connection. When it is done, {newest} "
         "opens it from anywhere."),
    Step("lab", "#ladder", "-bottom", "The range lab",
         "How a range hits a board, and its equity against another. {flip} keeps a category, and {runouts} deals the "
         "next card. In the inspector, {categories} shows the strategy by category, and {analyse} sends a node here."),
    Step("preflop", "#strip", "-bottom", "Before the flop",
         "Any table, solved with raises, limps and calls. {fold}, {call} and {bet} act, {edit} changes the table, and "
         "{presets} has others ready. Where two players see a flop, {board} takes both ranges to the editor."),
    Step("pushfold", "#seats", "-bottom", "Push/fold and training",
         "Solved shoving and calling ranges for a whole table, in chips, or with the payouts and bounties on the "
         "{payouts} page. {train} trains on a table here, or on a node in the inspector, and every answer is graded by "
         "the EV that it loses."),
    Step("leaks", "#findings", "-bottom", "Review",
         "{import} imports your hand histories. Every decision is solved, and your mistakes are ranked by cost. "
         "{train} drills one. To see the page filled first, {flip} shows demo hands."),
    Step("inspector", "#footer", "", "That is all",
         "The first letter of a section goes to it, and {section_after} goes to the next. {help} lists a page's keys, "
         "{palette} finds anything by name, and {settings} changes the theme and the keys."),
)  # fmt: skip


class TourCard(Notice):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l,space", "select"),
        Binding("left,h,backspace", "turn(-1)"),
    ]

    def __init__(self, page: Page, number: int) -> None:
        step, self._number = STEPS[number], number
        text = re.sub(
            r"\{(\w+)\}",
            lambda found: f"‘{page.key(found[1])}’" if page.colours.blocks else f"'{page.key(found[1])}'",
            step.text,
        )
        super().__init__(f"{step.title} ({number + 1} of {len(STEPS)})", text, "enter next  ← back  esc leave", 52)
        self.add_class(*step.place.split())
        self._highlighted = page.query(f"{step.panel}.framed") if step.panel else None

    async def begin(self) -> None:
        if self._highlighted:
            self._highlighted.add_class("-lit")

    async def action_close(self) -> None:
        if self._highlighted:
            self._highlighted.remove_class("-lit")
        await super().action_close()

    async def action_select(self) -> None:
        await self.action_turn(1)

    async def action_turn(self, by: int) -> None:
        await self.action_close()
        if self._number + by < len(STEPS):
            await show_step(self.app, max(self._number + by, 0))


async def show_step(app: App[Any], number: int) -> None:
    await app.run_action(f"go('{STEPS[number].section}')")
    if isinstance(app.screen, Page):
        await app.push_screen(TourCard(app.screen, number))
