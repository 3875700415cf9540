"""Solving again, on request, a street that a small save left out."""

from pokertui.core.inspector.study import Study
from pokertui.core.postflop.game.measurement import Progress
from pokertui.core.postflop.game.spot import STREET_NAMES
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.postflop.solution.subgame import subgame
from pokertui.core.postflop.solving.resolve import solve_in_subprocess
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.page import Page
from pokertui.screens.base.shell import Callback


async def offer_to_solve(page: Page, study: Study, start: NodeView, then: Callback) -> None:
    spot, street = subgame(start), STREET_NAMES[len(start.board)]
    wait = Wait(f"Solving the {street} again", "Starting the solver…")

    def on_progress(update: str | Progress) -> None:
        if isinstance(update, str):
            wait.say(update)
        elif update.measured:
            reached = f"{update.measured.percent_of_pot:.3g}% of the pot [measured]"
            wait.say(f"Iteration {update.iterations:,}: {reached}, and the target is {spot.target_exploitability:g}%.")

    async def adopt(again: Solution) -> None:
        study.adopt(start, again)
        await then()

    async def solve() -> None:
        await wait.run(page.app, solve_in_subprocess(spot, page.shell.preferences.threads, on_progress), adopt)

    question = (
        f"This small save does not hold the play after {start.line}. Solve that {street} again, from the stored "
        "ranges? It is labelled as re-solved, has its own measured exploitability, and is not saved."
    )
    await page.app.push_screen(Confirm("Not in this save", question, solve, harmless=True))
