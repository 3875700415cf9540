"""Choosing the solution to compare the open one with."""

import asyncio
from dataclasses import replace
from functools import partial
from pathlib import Path

from pokertui.core.errors import PokerError
from pokertui.core.inspector.catalogue import Entry, differences, entries, nearest_first
from pokertui.core.inspector.links import Link
from pokertui.core.inspector.study import open_study
from pokertui.core.jobs.starting import settings_like, start
from pokertui.core.postflop.solution.header import Header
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


async def compare_with_twin(page: Page) -> None:
    """A tournament spot beside the same spot in chips, which is solved first if it has not been."""
    study = page.shell.study
    if not study.spot.tournament:
        raise PokerError("This spot is played for chips already.")
    if twins := [each for each in await _others(page) if _is_twin(each, study.solution.header)]:
        await compare_with(page, twins[0].path)
        return
    twin = replace(study.spot, tournament=None)
    settings = settings_like(study.solution.header, twin, f"{study.name}-chips")
    job = await asyncio.to_thread(start, twin, settings, page.shell.preferences.threads)
    await page.shell.poll_jobs()
    await page.app.push_screen(Compare(job.id))


async def _others(page: Page) -> list[Entry]:
    study = page.shell.study
    found = nearest_first(await asyncio.to_thread(entries, page.shell.recent), study.solution.header)
    return [entry for entry in found if entry.path.absolute() != study.path and not entry.trouble]


def _is_twin(entry: Entry, header: Header) -> bool:
    return bool(differences(entry, header) == ["tournament"] and entry.header and "tournament" not in entry.header.spot)


async def choose_other_solution(page: Page) -> None:
    """A tournament spot's chip twin comes first, solved or not."""
    study, others, choices = page.shell.study, await _others(page), []
    header = study.solution.header
    for entry in others:
        remark = "its chip twin" if _is_twin(entry, header) else difference_text(differences(entry, header))
        choices.append(
            Choice(entry.name, partial(compare_with, page, entry.path), f"{remark} · {entry.saved:%d %b %H:%M}")
        )
    if study.spot.tournament and not any(_is_twin(entry, header) for entry in others):
        choices.insert(0, Choice("Solve its chip twin", partial(compare_with_twin, page), "the same spot with no ICM"))
    typed = partial(file_choices, (".solution", ".json"), partial(compare_with, page))
    hint = "Type to search, or a path" if choices else "Nothing else is solved yet. Type a solution's path"
    await page.app.push_screen(Menu("Compare with", choices, hint=hint, typed=typed))
