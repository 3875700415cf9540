"""Changing the tree of the open solution, solving it again, and showing what the change cost."""

import asyncio
import threading
from functools import partial

from pokertui.core.editor.draft import Draft
from pokertui.core.errors import PokerError
from pokertui.core.inputs.values import percentage
from pokertui.core.inspector.study import Study
from pokertui.core.jobs.starting import settings_like, start
from pokertui.core.postflop.engine.footprint import footprint_of
from pokertui.core.postflop.game.editing import further_edited
from pokertui.core.postflop.game.edits import Edit
from pokertui.core.postflop.game.lines import Action
from pokertui.core.postflop.game.sizes import parse_sizes
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.solution.branching import spot_from_node
from pokertui.core.postflop.solution.figures import node_figures
from pokertui.core.postflop.solution.pruning import USUAL_LIMIT, Pruned, pruned
from pokertui.core.postflop.spotfile.keys import spot_values
from pokertui.core.system.files import file_stem
from pokertui.core.units import bytes_text
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.notice import Confirm
from pokertui.screens.base.dialogs.prompt import Prompt
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.page import Page
from pokertui.screens.inspector.comparison.compare import Compare
from pokertui.screens.text.words import SIZES_ADVICE, action_name, counted, percent


async def remove_an_action(page: Page) -> None:
    study = page.shell.study
    shares = zip(_actions(study), node_figures(study.view).frequencies, strict=True)

    async def remove(action: Action) -> None:
        edit = Edit(study.line.on_any_cards, remove=(action.label,))
        await _solve(page, await asyncio.to_thread(further_edited, study.spot, [edit]), "edited")

    choices = [
        Choice(action_name(action), partial(remove, action), f"taken {percent(share)}")
        for action, share in shares
        if action.verb != "fold" and sum(each.verb != "fold" for each in study.view.actions) > 1
    ]
    choices.append(Choice("Every action that is almost never taken", partial(prune, page), "in the whole tree"))
    await page.app.push_screen(Menu(f"Remove an action{_where(study)}, and solve again", choices))


async def try_a_size(page: Page) -> None:
    study = page.shell.study
    is_raise = _actions(study)[0].verb == "fold"

    def read(text: str) -> Spot:
        if not (sizes := parse_sizes(text, raising=is_raise)):
            raise PokerError(SIZES_ADVICE)
        return further_edited(study.spot, [Edit(study.line.on_any_cards, add=sizes)])

    title = f"Add a {'raise' if is_raise else 'bet'}{_where(study)}, and solve again"
    await page.app.push_screen(Prompt(title, SIZES_ADVICE, read, lambda spot: _solve(page, spot, "edited")))


async def prune(page: Page) -> None:
    study, is_cancelled = page.shell.study, threading.Event()

    def check_wanted() -> None:
        if is_cancelled.is_set():
            raise PokerError("Cancelled.")

    async def work(limit: float) -> Pruned:
        try:
            return await asyncio.to_thread(pruned, study.solution, limit, check_wanted)
        finally:
            is_cancelled.set()

    async def offer(lean: Pruned) -> None:
        if not lean.removed:
            raise PokerError("There is nothing to prune: no action is that rare. Try a higher percent.")
        before, after = (bytes_text(footprint_of(spot, 1).storage_bytes) for spot in (study.spot, lean.spot))
        question = f"Without {counted(lean.removed, 'action')}, the storage goes from {before} to {after}. Solve that?"
        await page.app.push_screen(
            Confirm("Prune", question, partial(_solve, page, lean.spot, "pruned"), harmless=True)
        )

    async def search(limit: float) -> None:
        await Wait("Reading every runout").run(page.app, work(limit), offer)

    advice = "An action goes if it is taken less than this percent of the time at its node."
    await page.app.push_screen(Prompt("Prune the tree", advice, percentage(0, 50), search, f"{USUAL_LIMIT:g}"))


async def edit_from_here(page: Page) -> None:
    study = page.shell.study
    values = await asyncio.to_thread(lambda: spot_values(spot_from_node(study.view)))
    await page.shell.edit(Draft.of_solution(values, file_stem(f"{study.name} {values['board']}")))


def _actions(study: Study) -> list[Action]:
    if not study.view.actions:
        raise PokerError("Nobody is to act here. Go to a decision first.")
    return study.view.actions


def _where(study: Study) -> str:
    return " here on every runout" if study.line.end.dealt else " here"


async def _solve(page: Page, spot: Spot, suffix: str) -> None:
    study = page.shell.study
    if lost := len(study.spot.locks) - len(spot.locks):
        page.notify(f"The new solve is without {counted(lost, 'lock')} below that action.")
    settings = settings_like(study.solution.header, spot, f"{study.name.removesuffix(f'-{suffix}')}-{suffix}")
    job = await asyncio.to_thread(start, spot, settings, page.shell.preferences.threads)
    await page.shell.poll_jobs()
    await page.app.push_screen(Compare(job.id))
