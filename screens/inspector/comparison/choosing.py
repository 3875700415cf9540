"""Choosing the solution to compare the open one with."""

import asyncio
from dataclasses import replace
from functools import partial
from pathlib import Path

from pokertui.core.inspector.catalogue import differences, entries, nearest_first
from pokertui.core.inspector.links import Link
from pokertui.core.inspector.study import open_study
from pokertui.core.jobs.starting import settings_like, start
from pokertui.screens.base.dialogs.files import file_choices
from pokertui.screens.base.dialogs.menu import Choice, Menu
from pokertui.screens.base.dialogs.wait import Wait
from pokertui.screens.base.page import Page
from pokertui.screens.inspector.comparison.compare import Compare, difference_text


async def compare_with(page: Page, path: Path) -> None:
    if (unseen := page.shell.jobs.unseen) and unseen.solution == path:
        page.shell.jobs.unseen = None
    opening = asyncio.to_thread(open_study, Link(str(path)))
    await Wait(f"Opening {path.name}").run(page.app, opening, lambda other: page.app.push_screen(Compare(other)))


async def choose_other_solution(page: Page) -> None:
    """A tournament spot's chip twin comes first, solved or not."""
    study, header = page.shell.study, page.shell.study.solution.header

    async def solve_twin() -> None:
        twin = replace(study.spot, tournament=None)
        settings = settings_like(header, twin, f"{study.name}-chips")
        job = await asyncio.to_thread(start, twin, settings, page.shell.preferences.threads)
        await page.shell.poll_jobs()
        await page.app.push_screen(Compare(job.id))

    choices, has_twin = [], False
    for entry in nearest_first(await asyncio.to_thread(entries, page.shell.recent), header):
        if entry.path.absolute() != study.path and not entry.trouble:
            keys = differences(entry, header)
            is_twin = bool(keys == ["tournament"] and entry.header and "tournament" not in entry.header.spot)
            remark = f"{'its chip twin' if is_twin else difference_text(keys)} · {entry.saved:%d %b %H:%M}"
            choices.append(Choice(entry.name, partial(compare_with, page, entry.path), remark))
            has_twin |= is_twin
    if study.spot.tournament and not has_twin:
        choices.insert(0, Choice("Solve its chip twin", solve_twin, "the same spot with no ICM"))
    typed = partial(file_choices, (".solution", ".json"), partial(compare_with, page))
    hint = "Type to search, or a path" if choices else "Nothing else is solved yet. Type a solution's path"
    await page.app.push_screen(Menu("Compare with", choices, hint=hint, typed=typed))
