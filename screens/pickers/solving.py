"""Waiting for a preflop table's solution, in a box that shows its progress."""

from collections.abc import Awaitable, Callable

from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import table_name
from pokertui.core.preflop.solving import Progress
from pokertui.core.preflop.worker import solution_for
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.page import Page
from pokertui.screens.text.preflop import solving_text


async def once_solved(page: Page, spot: PreflopSpot, then: Callable[[PreflopSolution], Awaitable[object]]) -> None:
    wait = Wait(f"Solving the table: {table_name(spot)}", solving_text(None))

    def tell(update: str | Progress) -> None:
        wait.say(solving_text(update))

    await wait.run(page.app, solution_for(spot, page.shell.preferences.threads, tell), then)
