"""What postflop hands are dealt from: a solution, a sample, or a spot that is set up in place."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

import numpy as np

from pokertui.core.editor.draft import Draft
from pokertui.core.inspector.catalogue import entries
from pokertui.core.jobs.library import known_reports
from pokertui.core.jobs.starting import start
from pokertui.core.postflop.solving.task import Settings
from pokertui.core.postflop.spotfile.keys import read_spot
from pokertui.core.system.samples import sample_spots
from pokertui.core.training.filters import LIBRARY
from pokertui.core.training.onto_flop import on_solved_flop
from pokertui.core.training.postflop_deals import PostflopDeal
from pokertui.core.training.preflop_deals import PreflopDeal
from pokertui.screens.base.dialogs.files import file_choices
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.page import Page


def played_on(deal: PostflopDeal | PreflopDeal, action: int) -> PostflopDeal | PreflopDeal:
    """The hero's next decision, or the end of the hand. A preflop hand goes on into any solved flop of its pot."""
    after = deal.playing(action, random := np.random.default_rng())
    if isinstance(after, PreflopDeal) and after.sees_flop:
        return on_solved_flop(after, known_reports(()), random) or after
    return after


async def choose_source(
    page: Page, use: Callable[[Path], Awaitable[None]], wait_for: Callable[[int], Awaitable[None]]
) -> None:
    """`wait_for` is given the job that will make the solution."""

    async def solve_sample(path: Path) -> None:
        job = await asyncio.to_thread(start, read_spot(path), Settings(path.stem), page.shell.preferences.threads)
        await wait_for(job.id)

    async def set_up() -> None:
        study = page.shell.study
        await page.shell.edit_in_place(Draft.of_solution(study.solution.header.spot, "training"), wait_for)

    solved = [each for each in await asyncio.to_thread(entries, page.shell.recent) if not each.trouble]
    unsolved = {name: path for name, path in sample_spots().items() if name not in {each.name for each in solved}}
    choices = [
        Choice("The whole library", partial(use, Path(LIBRARY)), "boards and pots from every solution and report"),
        *(Choice(each.name, partial(use, each.path), f"solution, {each.saved:%d %b %H:%M}") for each in solved),
        *(Choice(each.name, partial(use, each), "flop report") for each in await asyncio.to_thread(known_reports, ())),
        Choice("Set up a spot", set_up, "training starts once it is solved"),
        *(Choice(name, partial(solve_sample, path), "sample, to solve first") for name, path in unsolved.items()),
    ]
    typed = partial(file_choices, (".solution", ".json"), use)
    await page.app.push_screen(Menu("Train on", choices, hint="Type to search, or a path", typed=typed))
