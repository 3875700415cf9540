"""Opening a reviewed decision on the page that studies its kind of solve."""

from pokertui.core.cards import combo_name
from pokertui.core.errors import PokerError
from pokertui.core.history.store.scope import Scope
from pokertui.core.inspector.links import Link
from pokertui.core.preflop.editing import TableView
from pokertui.core.pushfold.setup import Setup
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.review.decision_store import grades_of
from pokertui.core.review.worker import street_in_subprocess
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.page import Page


async def study_decision(page: Page, is_demo: bool, hand: int, move: int, combo: int) -> None:
    """The review keeps no solutions, so a decision after the flop is solved again, into the library."""
    scope, cell = Scope(is_demo=is_demo), int(CELL_OF[combo])
    if not (grade := grades_of(scope, hand).get(move)) or not (node := grade.node):
        raise PokerError("That decision has no grade now. Review its hand again first.")
    if node.model == "pushfold":
        await page.shell.chart(Setup.at_place(node.place | {"hand": cell}))
    elif node.model == "preflop":
        await page.shell.study_table(TableView(values=node.place["values"], line=node.place["line"], hand=cell))
    else:
        solving = street_in_subprocess(scope, hand, move, page.shell.preferences.threads)
        await Wait("Solving this hand again", "It takes a few seconds.").run(
            page.app, solving, lambda found: page.shell.inspect(Link(*found, combo_name(combo)))
        )
